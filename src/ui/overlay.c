#include "ui/overlay.h"

#include "base/clip.h"
#include "base/numbers.h"

enum { CORNER_STEPS = 3, VIEW_PLANES = 5 };
static const double NEAR_METRES = 0.05;

bool overlay_begin(Overlay *overlay, const Lens *lens, double scale) {
    overlay->pixels_x = lens->width;
    overlay->pixels_y = lens->height;
    overlay->width = lens->width / scale;
    overlay->height = lens->height / scale;
    overlay->lens = *lens;
    overlay->vertices.count = 0;
    overlay->out_of_memory = false;
    return font_begin(&overlay->font, scale);
}

void overlay_free(Overlay *overlay) {
    font_free(&overlay->font);
    array_free(&overlay->vertices);
}

static OverlayVertex vertex(Spot pixel, int u, int v, Rgba colour) {
    return (OverlayVertex){
        .x = (float)pixel.x,
        .y = (float)pixel.y,
        .u = (uint16_t)u,
        .v = (uint16_t)v,
        .rgba = {(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8),
                 (uint8_t)colour},
    };
}

static OverlayVertex solid(const Overlay *overlay, Spot point, Rgba colour) {
    const Font *font = &overlay->font;
    Spot pixel = {point.x * font->scale, point.y * font->scale};
    return vertex(pixel, FONT_SOLID_TEXEL, FONT_SOLID_TEXEL, colour);
}

static void add_triangle(Overlay *overlay, OverlayVertex a, OverlayVertex b, OverlayVertex c) {
    if (!array_reserve(&overlay->vertices, 3)) {
        overlay->out_of_memory = true;
        return;
    }
    overlay->vertices.items[overlay->vertices.count++] = a;
    overlay->vertices.items[overlay->vertices.count++] = b;
    overlay->vertices.items[overlay->vertices.count++] = c;
}

// Corners in the order of a triangle strip.
static void add_quad(Overlay *overlay, const OverlayVertex corners[4]) {
    add_triangle(overlay, corners[0], corners[1], corners[2]);
    add_triangle(overlay, corners[2], corners[1], corners[3]);
}

void overlay_polygon(Overlay *overlay, const Spot *corners, int count, Rgba colour) {
    for (int i = 2; i < count; i++) {
        add_triangle(overlay, solid(overlay, corners[0], colour),
                     solid(overlay, corners[i - 1], colour), solid(overlay, corners[i], colour));
    }
}

void overlay_rect(Overlay *overlay, Area area, Rgba colour) {
    double right = area.x + area.width, bottom = area.y + area.height;
    const Spot corners[] = {{area.x, area.y}, {right, area.y}, {right, bottom}, {area.x, bottom}};
    overlay_polygon(overlay, corners, 4, colour);
}

void overlay_rounded(Overlay *overlay, Area area, double radius, Rgba colour) {
    Spot corners[4 * (CORNER_STEPS + 1)];
    int count = 0;
    for (int corner = 0; corner < 4; corner++) {
        double x = corner == 0 || corner == 3 ? area.x + area.width - radius : area.x + radius;
        double y = corner < 2 ? area.y + area.height - radius : area.y + radius;
        for (int step = 0; step <= CORNER_STEPS; step++) {
            double angle = (corner + (double)step / CORNER_STEPS) * PI / 2;
            corners[count++] = (Spot){x + radius * cos(angle), y + radius * sin(angle)};
        }
    }
    overlay_polygon(overlay, corners, count, colour);
}

// A solid core between two strips that fade out over a pixel, which smooths the edges.
void overlay_line(Overlay *overlay, Spot from, Spot to, double width, Rgba colour) {
    double length = hypot(to.x - from.x, to.y - from.y);
    if (length == 0) {
        return;
    }
    Spot across = {(from.y - to.y) / length, (to.x - from.x) / length};
    double pixel = 1 / overlay->font.scale, core = max_real(width - pixel, 0) / 2;
    const double offsets[] = {-core - pixel, -core, core, core + pixel};
    OverlayVertex strip[8];
    for (int i = 0; i < 8; i++) {
        Spot end = i % 2 ? to : from;
        Spot point = {end.x + across.x * offsets[i / 2], end.y + across.y * offsets[i / 2]};
        strip[i] = solid(overlay, point, i < 2 || i >= 6 ? with_alpha(colour, 0) : colour);
    }
    add_quad(overlay, &strip[0]);
    if (core > 0) {
        add_quad(overlay, &strip[2]);
    }
    add_quad(overlay, &strip[4]);
}

double overlay_text_width(const Overlay *overlay, const char *text) {
    TextLine line;
    font_lay_out(&overlay->font, text, &line);
    return line.width / overlay->font.scale;
}

static void add_glyph(Overlay *overlay, int glyph, Spot pen, Rgba colour) {
    const GlyphImage *image = font_glyph_image(&overlay->font, glyph, pen.x - floor(pen.x));
    overlay->out_of_memory |= !image;
    if (!image || image->width == 0) {
        return;
    }
    OverlayVertex corners[4];
    for (int i = 0; i < 4; i++) {
        int right = i % 2 * image->width, down = i / 2 * image->height;
        Spot pixel = {floor(pen.x) + image->left + right, pen.y + image->top + down};
        corners[i] = vertex(pixel, image->u + right, image->v + down, colour);
    }
    add_quad(overlay, corners);
}

double overlay_text(Overlay *overlay, Spot at, Align align, Rgba colour, const char *text) {
    double scale = overlay->font.scale;
    TextLine line;
    font_lay_out(&overlay->font, text, &line);
    double start = round(at.x * scale - (double)line.width * (int)align / 2);
    double baseline = round((at.y + FONT_CAP_HEIGHT / 2.0) * scale);
    for (int i = 0; i < line.count; i++) {
        add_glyph(overlay, line.glyphs[i], (Spot){start + line.pens[i], baseline}, colour);
    }
    return line.width / scale;
}

// How far inside one of the view's bounds a point lies: the near plane, then the four sides.
static double clearance(const Lens *lens, int plane, Vec3 point) {
    Vec3 offset = vec3_sub(point, lens->eye);
    double depth = vec3_dot(offset, lens->forward);
    if (plane == 0) {
        return depth - NEAR_METRES;
    }
    double half = plane < 3 ? lens->width / 2.0 : lens->height / 2.0;
    double aside = vec3_dot(offset, plane < 3 ? lens->right : lens->up) * lens->focal;
    return depth * half + (plane % 2 ? aside : -aside);
}

static Spot project(const Overlay *overlay, Vec3 point) {
    Vec3 pixel = lens_project(&overlay->lens, point);
    double scale = overlay->font.scale;
    return (Spot){pixel.x / scale, (overlay->pixels_y - pixel.y) / scale};
}

bool overlay_locate(const Overlay *overlay, Vec3 point, Spot *spot) {
    *spot = project(overlay, point);
    return clearance(&overlay->lens, 0, point) > 0;
}

void overlay_world_line(Overlay *overlay, Vec3 from, Vec3 to, double width, Rgba colour) {
    double shares[2] = {0, 1};
    for (int plane = 0; plane < VIEW_PLANES; plane++) {
        keep_between(clearance(&overlay->lens, plane, from), clearance(&overlay->lens, plane, to),
                     0, INFINITY, shares);
    }
    if (shares[0] <= shares[1]) {
        overlay_line(overlay, project(overlay, vec3_lerp(from, to, shares[0])),
                     project(overlay, vec3_lerp(from, to, shares[1])), width, colour);
    }
}

enum { MOST_CORNERS = 4 + VIEW_PLANES }; // of a quad, as each cut adds at most one

typedef struct ClippedRing {
    Vec3 corners[MOST_CORNERS];
    int count;
} ClippedRing;

// Keeps the part of a convex ring where a measure, given at each corner, is not negative.
static void clip_ring(ClippedRing *ring, const double inside[MOST_CORNERS]) {
    ClippedRing whole = *ring;
    ClippedCorner kept[2 * MOST_CORNERS];
    ring->count = min_int((int)clip_polygon(inside, (size_t)whole.count, kept), MOST_CORNERS);
    for (int i = 0; i < ring->count; i++) {
        ring->corners[i] =
            vec3_lerp(whole.corners[kept[i].from], whole.corners[kept[i].to], kept[i].share);
    }
}

void overlay_clipped_quad(Overlay *overlay, const Spot corners[4], Area within, Rgba colour) {
    ClippedRing ring = {.count = 4};
    bool whole = true;
    for (int i = 0; i < 4; i++) {
        ring.corners[i] = (Vec3){corners[i].x - within.x, corners[i].y - within.y, 0};
        whole = whole && area_contains(within, corners[i]);
    }
    for (int side = 0; side < 4 && !whole; side++) {
        double inside[MOST_CORNERS], extent = side < 2 ? within.width : within.height;
        for (int i = 0; i < ring.count; i++) {
            double along = side < 2 ? ring.corners[i].x : ring.corners[i].y;
            inside[i] = side % 2 ? extent - along : along;
        }
        clip_ring(&ring, inside);
    }
    Spot spots[MOST_CORNERS];
    for (int i = 0; i < ring.count; i++) {
        spots[i] = (Spot){within.x + ring.corners[i].x, within.y + ring.corners[i].y};
    }
    overlay_polygon(overlay, spots, ring.count, colour);
}

void overlay_world_quad(Overlay *overlay, const Vec3 corners[4], Rgba colour) {
    ClippedRing ring = {{corners[0], corners[1], corners[2], corners[3]}, 4};
    for (int plane = 0; plane < VIEW_PLANES; plane++) {
        double inside[MOST_CORNERS];
        for (int i = 0; i < ring.count; i++) {
            inside[i] = clearance(&overlay->lens, plane, ring.corners[i]);
        }
        clip_ring(&ring, inside);
    }
    Spot spots[MOST_CORNERS];
    for (int i = 0; i < ring.count; i++) {
        spots[i] = project(overlay, ring.corners[i]);
    }
    overlay_polygon(overlay, spots, ring.count, colour);
}

static Vec3 box_corner(Vec3 low, Vec3 high, int corner) {
    return (Vec3){corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y,
                  corner & 4 ? high.z : low.z};
}

void overlay_world_box(Overlay *overlay, Vec3 low, Vec3 high, double width, Rgba colour) {
    int flat = (low.x == high.x ? 1 : 0) | (low.y == high.y ? 2 : 0) | (low.z == high.z ? 4 : 0);
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis) && !((corner | axis) & flat)) {
                overlay_world_line(overlay, box_corner(low, high, corner),
                                   box_corner(low, high, corner | axis), width, colour);
            }
        }
    }
}

void overlay_world_frustum(Overlay *overlay, const Lens *lens, double reach, Rgba colour) {
    Vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        Vec3 ray = lens_ray(lens, i == 1 || i == 2 ? lens->width : 0, i >= 2 ? lens->height : 0);
        corners[i] = vec3_add(lens->eye, vec3_scale(ray, reach));
    }
    for (int i = 0; i < 4; i++) {
        overlay_world_line(overlay, lens->eye, corners[i], 1.5, colour);
        overlay_world_line(overlay, corners[i], corners[(i + 1) % 4], 1.5, colour);
    }
}
