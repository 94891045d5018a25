// The renderer's insides, for the files of src/render alone.
#pragma once

#include "render/device.h"
#include "render/effects.h"
#include "render/materials.h"
#include "render/models.h"
#include "render/pass_timer.h"
#include "render/picture.h"
#include "render/shadow_cache.h"
#include "render/submit_stateful.h"
#include "render/target.h"
#include "render/triangle_counter.h"
#include "render/variants.h"

typedef struct ShadowLayers {
    GLuint texture, framebuffers[CASCADE_COUNT];
} ShadowLayers;

typedef struct ShadowMaps {
    ShadowLayers standing, with_traffic;
    ShadowCache kept[CASCADE_COUNT]; // in the first,
    bool copied[CASCADE_COUNT];      // and whether the second holds just the same
    MapUpdate update;
} ShadowMaps;

typedef struct IndoorObjects {
    GLuint room_map;
    ShadowLayers sun;
    uint64_t light_key, sun_key; // of what they hold
} IndoorObjects;

typedef struct FarObjects {
    GLuint inverse_depth, surfaces; // the far layer's textures,
    int width, height;              // and their size
    GLuint words;                   // a texture, through which shaders read a store's far meshes
    GLuint vertex_array, indices;
    GLuint light_table;
    uint64_t light_digest; // of what that holds
} FarObjects;

typedef struct LandObjects {
    GLuint relief, vertex_array, buffers[2];
    uint64_t terrain_version, mesh_key; // of what they hold
} LandObjects;

struct Renderer {
    DeviceInfo device;
    DebugLog log;
    Materials materials;
    Variants variants;
    Target target;
    Effects effects;
    Picture picture;
    Uploader uploader;
    PassTimer pass_timer;
    TriangleCounter triangle_counter;
    GLuint scene_block, no_vertices;
    GLuint placements; // a texture, through which shaders read a store's table

    Pooling pooling;
    Instancing instancing;
    Indirect indirect;
    Stateful stateful;
    PartRanges part_ranges;
    ShadowMaps shadows;
    IndoorObjects indoors;
    FarObjects far;
    LandObjects land;
    ModelObjects models;
    GLuint glow_array;
    RefilledBuffer glows;
    uint64_t mesh_serial;
};

// One frame on its way through the passes.
typedef struct Drawing {
    Renderer *renderer;
    const MeshStore *store;
    const Frame *frame;
    FrameStats *stats;
    Error *error;
    unsigned lighting; // the features that all lit shaders share
    unsigned moving;   // FEATURE_APPEARING, or 0
} Drawing;

// How the meshes of one pass are coloured.
typedef struct MeshPaint {
    Shader shader;
    unsigned features;
    bool colour_each_draw;
    float colour[3];
} MeshPaint;

// For draws that all have their program's own colour.
static inline Pass plain_pass(const Drawing *drawing) {
    return (Pass){drawing->store, drawing->stats, -1, drawing->renderer->device.software};
}

// Brings the shadow maps up to date, and leaves them bound to their unit.
bool draw_shadows(const Drawing *drawing);
void shadow_maps_free(ShadowMaps *maps);

// Makes them on first use.
void shadow_layers_bind(ShadowLayers *layers, int unit, GLenum format, int count, const char *name);
void shadow_layers_free(ShadowLayers *layers);

// The same for the maps of the eye's own storey, which shaders read with these features.
bool bind_indoors(const Drawing *drawing);
void indoor_objects_free(IndoorObjects *objects);

static inline unsigned indoor_features(const Drawing *drawing) {
    return drawing->frame->indoors.light ? FEATURE_INDOORS : 0;
}

// Runs a shader over some pixels of the bound framebuffer.
bool fill_rect(const Drawing *drawing, Shader shader, unsigned features, PixelRect rect);

// Blends the effects into the resolved picture. A part of a picture takes them from the whole,
// which must have been drawn before it, so that the parts meet without a seam.
bool draw_effects(const Drawing *drawing);

// Shades the pixels for which the G-buffer holds a face.
bool shade_gbuffer(const Drawing *drawing);

void upload_far_layer(const Drawing *drawing);
bool draw_far_layer(const Drawing *drawing);

// Call before any other draw of the far city, or any that lamps light.
bool bind_far_store(const Drawing *drawing);
bool bind_light_table(const Drawing *drawing);
bool draw_far_casters(const Drawing *drawing, const FarDrawList *casters, int cascade);

// The far layer, then the boxes, the greens between them, and the patches.
bool draw_far_city(const Drawing *drawing);

void far_objects_free(FarObjects *far);

// Call the first before any shader reads the terrain. `features` are land.frag's.
bool upload_land(const Drawing *drawing);
bool draw_hill_casters(const Drawing *drawing, int cascade);
bool draw_hills(const Drawing *drawing, unsigned features);
void land_objects_free(LandObjects *land);

// Sky and land, wherever nothing else was drawn.
bool draw_backdrop(const Drawing *drawing);

// Call the first before the others. `pass` is a MODEL_PASS_ and a cascade.
bool upload_models(const Drawing *drawing);
bool draw_model_casters(const Drawing *drawing, int pass);
bool draw_models(const Drawing *drawing);

// A model that stands in for the city. The paint matters only for --shade batch and wire. In a lit
// picture its glass waits for the second call.
bool draw_scene(const Drawing *drawing, const MeshPaint *paint);
bool draw_scene_glass(const Drawing *drawing);
bool draw_scene_casters(const Drawing *drawing, int cascade);

bool draw_glows(const Drawing *drawing);

// For colours that are premultiplied. The picture's alpha marks water, and stays as it is.
void begin_blending(GLenum source_factor);
void end_blending(void);

// Selects a program for meshes, and clips sunk buildings at the ground if it moves them.
bool use_mesh_program(const Drawing *drawing, Shader shader, unsigned features, Variant *variant);

// The features that a program needs to draw the strategy's meshes, and their draws with it.
unsigned batch_features(const Strategy *strategy);
void bind_batches(const Drawing *drawing, const Strategy *strategy); // goes before them
bool submit_batches(const Drawing *drawing, const Strategy *strategy, const Pass *pass,
                    const Variant *variant, const DrawList *draws);

// Ends the pass before, if any. What follows is timed and named as this one. Always true, to chain
// with passes.
bool begin_pass(const Drawing *drawing, GpuPass pass);
