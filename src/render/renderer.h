// The GL side: shaders, textures and the picture that frames are drawn into.
// One renderer serves any number of engines, on the thread whose context is current.
#pragma once

#include "base/vec3.h"
#include "frame/settings.h"

#include <stdint.h>

typedef struct Renderer Renderer;
typedef struct TextureSet TextureSet;

typedef void (*RendererFunction)(void);

typedef struct RendererDesc {
    RendererFunction (*loader)(const char *name);
    const TextureSet *textures; // needed only during renderer_create
    bool debug;                 // count the driver's complaints: see renderer_debug_messages
} RendererDesc;

typedef struct DeviceInfo {
    const char *vendor, *renderer, *version, *glsl_version;
    bool software;
    bool timer_queries; // false where they are known to be wrong, as on software renderers
    bool persistent_mapping, reversed_depth, anisotropy;
    bool base_instance, indirect, indirect_count;
    int uniform_alignment; // of a uniform buffer's ranges, in bytes
} DeviceInfo;

Renderer *renderer_create(const RendererDesc *desc, Error *error);
void renderer_destroy(Renderer *renderer);

const DeviceInfo *renderer_device(const Renderer *renderer);

// NULL where the batch mode runs on this device, else the reason that it cannot.
const char *renderer_refusal(const Renderer *renderer, Batch batch);

// Each material's mean colour, in linear light.
const Vec3 *renderer_mean_colours(const Renderer *renderer);

// Turns QUALITY_AUTO into low or high.
Quality renderer_quality(const Renderer *renderer, Quality quality);

// Returns when the device has finished all that was submitted.
void renderer_finish(Renderer *renderer);

// The triangles that the device drew, after its own culling, in the last frame or one of the three
// before it. Waits for that frame. 0 from a device that draws nothing.
uint64_t renderer_triangles_drawn(Renderer *renderer, int frames_ago);

// Starts to copy the last frame from the device, and does not wait. Further frames of the same size
// may be drawn before it is collected, as sRGB with the top row first. A pixel has 3 bytes, or 4,
// which is quicker and of which the last means nothing.
void renderer_request_pixels(Renderer *renderer);
bool renderer_collect_pixels(Renderer *renderer, uint8_t *pixels, int channels, Error *error);

// Both at once, with 3 bytes a pixel.
bool renderer_read_pixels(Renderer *renderer, uint8_t *rgb, Error *error);

// Waits for the last frame, and copies it as four floats a pixel, with the bottom row first.
void renderer_read_floats(Renderer *renderer, float *pixels);

// Fits the last frame into the window's framebuffer of this size, which stays bound for overlays.
void renderer_present(Renderer *renderer, int width, int height);

// How many errors and warnings the driver has reported, and the text of the first.
int renderer_debug_messages(const Renderer *renderer, const char **first);
