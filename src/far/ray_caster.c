#include "far/ray_caster.h"

#include "city/background.h"
#include "far/proxy_cast.h"

#include <stdatomic.h>

// Upright strips share the work evenly, because most of it lies along the horizon.
enum { STRIPS_PER_THREAD = 3, NARROWEST_STRIP = 32 };

typedef struct StripJob {
    const RayJob *job;
    FarLayer *layer;
    int strip_width;
    atomic_uint_fast64_t buildings;
    atomic_bool failed;
} StripJob;

typedef struct Painter {
    Canvas canvas;
    const RayJob *job;
    Vec3 eye;
    int storey_limit;
    float roof_box_range; // beyond it a cell is under a quarter of a pixel
    uint64_t buildings;
} Painter;

// Up to LANES buildings that may show, and their bounds from the eye.
typedef struct BuildingPacket {
    const Building *buildings[LANES];
    float lifts[LANES];
    BoxLanes bounds;
    int count;
} BuildingPacket;

static Footing footing_at(const Painter *painter, int cell_x, int cell_z, double base,
                          double foundation, float lift) {
    Vec3 eye = painter->eye;
    return (Footing){cell_x,
                     cell_z,
                     (float)(cell_x * CELL_METRES - eye.x),
                     (float)(cell_z * CELL_METRES - eye.z),
                     (float)(base - foundation - eye.y),
                     (float)(base - eye.y) + lift,
                     0,
                     INFINITY,
                     (float)foundation};
}

static void paint_packet(Painter *painter, const BuildingPacket *packet) {
    RectLanes rects = canvas_rects(&painter->canvas, &packet->bounds);
    for (int lane = 0; ints_any(rects.any) && lane < packet->count; lane++) {
        if (!rects.any[lane]) {
            continue;
        }
        PixelRect pixels = canvas_open_part(
            &painter->canvas,
            (PixelRect){rects.x0[lane], rects.y0[lane], rects.x1[lane], rects.y1[lane]},
            rects.nearest[lane]);
        if (pixel_rect_empty(pixels)) {
            continue;
        }
        const Building *building = packet->buildings[lane];
        Footing footing =
            footing_at(painter, building->lot.x, building->lot.z, building_base(building),
                       building_foundation(building), packet->lifts[lane]);
        footing.nearest = rects.nearest[lane];
        footing.farthest = rects.farthest[lane];
        ProxyBox boxes[MAX_PROXY_BOXES];
        int count = building_proxy(building, painter->storey_limit, boxes);
        for (const ProxyBox *box = boxes; box < boxes + count; box++) {
            if (box_part(box) == FAR_BOXES || rects.nearest[lane] < painter->roof_box_range) {
                cast_proxy_box(&painter->canvas, painter->job->palette, &footing, box, pixels);
            }
        }
        painter->buildings++;
    }
}

static void add_to_packet(BuildingPacket *packet, const Building *building, const Bounds *bounds,
                          double lift, Vec3 eye) {
    int lane = packet->count++;
    packet->buildings[lane] = building;
    packet->lifts[lane] = (float)lift;
    packet->bounds.min[0][lane] = (float)(bounds->min.x - eye.x);
    packet->bounds.min[1][lane] =
        (float)(min_real(bounds->min.y, building_base(building)) + max_real(lift, 0) - eye.y);
    packet->bounds.min[2][lane] = (float)(bounds->min.z - eye.z);
    packet->bounds.max[0][lane] = (float)(bounds->max.x - eye.x);
    packet->bounds.max[1][lane] = (float)(bounds->max.y + lift - eye.y);
    packet->bounds.max[2][lane] = (float)(bounds->max.z - eye.z);
}

// Buildings whose tops are lower than `lowest` metres cannot show.
static void paint_buildings(Painter *painter, const Tile *tile, double lowest) {
    const Appearing *appearing = &painter->job->viewpoint->appearing;
    BuildingPacket packet = {0};
    for (const Building *building = tile->buildings; building < tile->buildings + tile->count;
         building++) {
        double lift = 0;
        if (appearing->animate != ANIMATE_NONE &&
            !appearing_lift(appearing, building->order, building_height(building->lot.floors),
                            &lift)) {
            continue;
        }
        Bounds bounds = building_bounds(building);
        if (bounds.max.y + lift >= lowest) {
            add_to_packet(&packet, building, &bounds, lift, painter->eye);
        }
        if (packet.count == LANES) {
            paint_packet(painter, &packet);
            packet.count = 0;
        }
    }
    if (packet.count > 0) {
        paint_packet(painter, &packet);
    }
}

// The least height at which any ray through these pixels passes over a tile.
static double lowest_ray(const Painter *painter, const RayTile *tile, PixelRect pixels) {
    const PixelRays *rays = &painter->canvas.rays;
    double rise = rays->corner[1] + (float)pixels.y0 * rays->per_y[1];
    return painter->eye.y + rise * (rise < 0 ? tile->farthest : tile->nearest);
}

// One box in the tile's mean colours, until the tile is laid out.
static void paint_stand_in(const Painter *painter, TileSquare square, PixelRect pixels) {
    const City *city = painter->job->city;
    BuiltUp built = city_square_summary(city, square).built;
    CellRect cells = square_cells(city_options(city), square);
    ProxyBox box = {.cos = 1,
                    .width = (float)(cells.width * CELL_METRES),
                    .depth = (float)(cells.depth * CELL_METRES),
                    .top = (float)built_height(&built),
                    .wall = built.walls.material,
                    .roof = built.roofs.material,
                    .style = NO_STYLE};
    memcpy(box.tint, built.walls.tint, sizeof box.tint);
    memcpy(box.roof_tint, built.roofs.tint, sizeof box.roof_tint);
    PointXZ middle = {(square.x + 0.5) * TILE_METRES, (square.z + 0.5) * TILE_METRES};
    Footing footing =
        footing_at(painter, cells.x, cells.z, terrain_height(city_terrain(city), middle), 0, 0);
    cast_proxy_box(&painter->canvas, painter->job->palette, &footing, &box, pixels);
}

static bool paint_tile(Painter *painter, const RayTile *seen) {
    PixelRect pixels = pixel_rect_overlap(seen->pixels, painter->canvas.clip);
    if (!pixel_rect_empty(pixels)) {
        pixels = canvas_open_part(&painter->canvas, pixels, (float)seen->nearest);
    }
    if (pixel_rect_empty(pixels)) {
        return true;
    }
    bool live = painter->job->viewpoint->live;
    const Tile *tile =
        (live ? city_tile_or_later : city_tile)(painter->job->city, seen->x, seen->z);
    if (tile) {
        paint_buildings(painter, tile, lowest_ray(painter, seen, pixels));
    } else if (live) {
        paint_stand_in(painter, (TileSquare){seen->x, seen->z, 1}, pixels);
    }
    return tile || live;
}

static void paint_strip(void *context, size_t strip, int worker) {
    (void)worker;
    StripJob *strips = context;
    const RayJob *job = strips->job;
    FarLayer *layer = strips->layer;
    PixelRect clip = layer->used;
    clip.x0 += (int)strip * strips->strip_width;
    clip.x1 = min_int(clip.x0 + strips->strip_width, clip.x1);
    for (int y = clip.y0; y < clip.y1; y++) {
        memset(layer->inverse_depth.items + (size_t)y * (size_t)layer->stride + clip.x0, 0,
               (size_t)(clip.x1 - clip.x0) * sizeof(float));
    }
    const Lens *lens = &job->viewpoint->lens;
    Painter painter = {
        .canvas = canvas_from(layer, lens, clip),
        .job = job,
        .eye = lens->eye,
        .storey_limit = proxy_storey_limit(job->viewpoint),
        .roof_box_range = (float)(lens->focal * CELL_METRES * 4),
    };
    for (size_t i = 0; i < job->selection->ray_tiles.count; i++) {
        if (!paint_tile(&painter, &job->selection->ray_tiles.items[i])) {
            strips->failed = true;
            return;
        }
    }
    strips->buildings += painter.buildings;
}

static int whole_lanes(int pixels) {
    return (pixels + LANES - 1) & -LANES;
}

bool cast_far_layer(const RayJob *job, FarLayer *layer, uint64_t *buildings) {
    const Lens *lens = &job->viewpoint->lens;
    PixelRect used = {lens->width, lens->height, 0, 0};
    for (size_t i = 0; i < job->selection->ray_tiles.count; i++) {
        PixelRect pixels = job->selection->ray_tiles.items[i].pixels;
        used = (PixelRect){min_int(used.x0, pixels.x0 & -LANES), min_int(used.y0, pixels.y0),
                           max_int(used.x1, pixels.x1), max_int(used.y1, pixels.y1)};
    }
    layer->used = used;
    layer->stride = whole_lanes(lens->width);
    if (pixel_rect_empty(used)) {
        return true;
    }
    size_t size = (size_t)layer->stride * (size_t)lens->height;
    if (!array_reserve(&layer->inverse_depth, size) || !array_reserve(&layer->surface, size)) {
        return false;
    }
    int width = used.x1 - used.x0;
    int share = width / (pool_threads(job->pool) * STRIPS_PER_THREAD) + 1;
    StripJob strips = {
        .job = job, .layer = layer, .strip_width = whole_lanes(max_int(share, NARROWEST_STRIP))};
    pool_for(job->pool, (size_t)((width + strips.strip_width - 1) / strips.strip_width),
             paint_strip, &strips);
    *buildings += strips.buildings;
    return !strips.failed;
}
