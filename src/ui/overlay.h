// What is drawn over a finished frame, as one list of blended triangles: panels, text, and marks
// in the world. Lengths are in points, which the scale turns into pixels, from the top left.
#pragma once

#include "frame/camera.h"
#include "ui/font.h"

typedef uint32_t Rgba; // 0xRRGGBBAA, sRGB

static inline Rgba with_alpha(Rgba colour, uint8_t alpha) {
    return (colour & ~0xFFU) | alpha;
}

typedef struct OverlayVertex {
    float x, y;    // pixels
    uint16_t u, v; // texels of the font's atlas
    uint8_t rgba[4];
} OverlayVertex;

typedef struct Overlay {
    int pixels_x, pixels_y;
    double width, height; // points
    Font font;
    Lens lens; // for marks in the world
    ARRAY(OverlayVertex) vertices;
    bool out_of_memory; // some shapes are missing
} Overlay;

typedef struct Spot {
    double x, y;
} Spot;

typedef struct Area {
    double x, y, width, height;
} Area;

typedef enum Align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

static inline bool area_contains(Area area, Spot spot) {
    return spot.x >= area.x && spot.x < area.x + area.width && spot.y >= area.y &&
           spot.y < area.y + area.height;
}

// Empties the list for a new frame. `overlay` is zero at first. False when memory runs out.
bool overlay_begin(Overlay *overlay, const Lens *lens, double scale);
void overlay_free(Overlay *overlay);

void overlay_rect(Overlay *overlay, Area area, Rgba colour);
void overlay_rounded(Overlay *overlay, Area area, double radius, Rgba colour);
void overlay_polygon(Overlay *overlay, const Spot *corners, int count, Rgba colour); // convex
void overlay_clipped_quad(Overlay *overlay, const Spot corners[4], Area within, Rgba colour);
void overlay_line(Overlay *overlay, Spot from, Spot to, double width, Rgba colour);

// `at.y` is the middle of the capitals. The text is UTF-8. Returns the width.
double overlay_text(Overlay *overlay, Spot at, Align align, Rgba colour, const char *text);
double overlay_text_width(const Overlay *overlay, const char *text);

// Marks in the world are clipped to the view, but nothing hides them.
void overlay_world_line(Overlay *overlay, Vec3 from, Vec3 to, double width, Rgba colour);
void overlay_world_quad(Overlay *overlay, const Vec3 corners[4], Rgba colour);
void overlay_world_box(Overlay *overlay, Vec3 low, Vec3 high, double width, Rgba colour); // edges

// The edges of what another lens sees, up to `reach` metres ahead of it.
void overlay_world_frustum(Overlay *overlay, const Lens *lens, double reach, Rgba colour);

// Where a point of the world appears; false behind the eye.
bool overlay_locate(const Overlay *overlay, Vec3 point, Spot *spot);
