#include "far/far_city.h"

#include "city/background.h"
#include "far/box_cast.h"

#include <stdatomic.h>

// Upright strips share the work evenly, because most of it lies along the horizon.
enum { STRIPS_PER_THREAD = 3, NARROWEST_STRIP = 32 };

typedef struct StripJob {
    FarCity *scratch;
    const FarJob *far_job;
    FarLayer *layer;
    int strip_width;
    atomic_uint_fast64_t buildings;
    atomic_bool failed;
} StripJob;

typedef struct Painter {
    Canvas canvas;
    const FarJob *far_job;
    Vec3 eye;
    int storey_limit;
    float plant_room_range; // beyond it a cell is under a quarter of a pixel
    GreenList *greens;
    uint64_t buildings;
} Painter;

// A tile's corner as seen from the eye, so that floats are exact enough within the tile.
typedef struct TileOrigin {
    int cell_x, cell_z;
    float x, y, z;
} TileOrigin;

static TileOrigin origin_of(const Painter *painter, TileSquare square) {
    int x = square.x * TILE_CELLS;
    int z = square.z * TILE_CELLS;
    return (TileOrigin){x, z, (float)(x * CELL_METRES - painter->eye.x), (float)-painter->eye.y,
                        (float)(z * CELL_METRES - painter->eye.z)};
}

static float metres(int cells) {
    return (float)(cells * CELL_METRES);
}

static PixelRect lane_rect(const RectLanes *rects, int lane) {
    return (PixelRect){rects->x0[lane], rects->y0[lane], rects->x1[lane], rects->y1[lane]};
}

static void set_lane(BoxLanes *lanes, int lane, const CastBox *box) {
    for (int axis = 0; axis < 3; axis++) {
        lanes->min[axis][lane] = box->min[axis];
        lanes->max[axis][lane] = box->max[axis];
    }
}

// Where a building stands in this frame, from the eye.
typedef struct BoxBase {
    float x, z, ground, base;
} BoxBase;

static CastBox box_on(const BoxBase *footing, int x0, int z0, int x1, int z1, float height) {
    float bottom = footing->base > footing->ground ? footing->base : footing->ground;
    return (CastBox){
        .min = {footing->x + metres(x0), bottom, footing->z + metres(z0)},
        .max = {footing->x + metres(x1), footing->base + height, footing->z + metres(z1)}};
}

static void paint_plant_room(const Painter *painter, const Building *building,
                             const BoxBase *footing, PixelRect pixels) {
    const RoofStructure *room = &building->look.roof;
    int floors = 0;
    for (int i = 0; i < building->massing.block_count; i++) {
        const Block *block = &building->massing.blocks[i];
        if (room->x0 < block->x1 && room->x1 > block->x0 && room->z0 < block->z1 &&
            room->z1 > block->z0) {
            floors = max_int(floors, block->floors);
        }
    }
    if (room->x0 == room->x1 || floors >= painter->storey_limit) {
        return;
    }
    CastBox box =
        box_on(footing, room->x0, room->z0, room->x1, room->z1, (float)building_height(floors));
    for (int axis = 0; axis < 3; axis += 2) {
        box.min[axis] += ROOF_STRUCTURE_INSET_CM / 100.0F;
        box.max[axis] -= ROOF_STRUCTURE_INSET_CM / 100.0F;
        box.surfaces[axis] =
            far_surface(0, STYLES[building->look.style].wall, 0, building->look.colour);
    }
    box.surfaces[1] = far_surface(0, MATERIAL_ROOFING, 0, building->look.colour);
    if (box.max[1] > box.min[1]) {
        canvas_cast(&painter->canvas, &box, pixels);
    }
}

static void paint_building(const Painter *painter, const Building *building, const BoxBase *footing,
                           PixelRect pixels) {
    const Massing *massing = &building->massing;
    const Look *look = &building->look;
    Material facade = (Material)(MATERIAL_FACADE + look->style);
    for (int i = 0; i < massing->block_count; i++) {
        const Block *block = &massing->blocks[i];
        float height = block->floors < painter->storey_limit
                           ? metres(block->floors) + (float)STYLES[look->style].parapet / 100
                           : metres(painter->storey_limit);
        CastBox box = box_on(footing, block->x0, block->z0, block->x1, block->z1, height);
        box.surfaces[0] = far_surface(0, facade, massing->windows_z, look->colour);
        box.surfaces[1] = far_surface(0, MATERIAL_ROOFING, 0, look->colour);
        box.surfaces[2] = far_surface(0, facade, massing->windows_x, look->colour);
        if (box.max[1] > box.min[1]) {
            canvas_cast(&painter->canvas, &box, pixels);
        }
    }
}

// Up to LANES buildings that may show.
typedef struct BuildingPacket {
    const Building *buildings[LANES];
    float lifts[LANES];
    int count;
} BuildingPacket;

#define LOT_LANES(packet, member)                                                                  \
    __builtin_convertvector(                                                                       \
        ((Ints){(packet)->buildings[0]->lot.member, (packet)->buildings[1]->lot.member,            \
                (packet)->buildings[2]->lot.member, (packet)->buildings[3]->lot.member}),          \
        Floats)

static void paint_packet(Painter *painter, const TileOrigin *origin, const BuildingPacket *packet) {
    Floats x = origin->x + (LOT_LANES(packet, x) - (float)origin->cell_x) * CELL_METRES;
    Floats z = origin->z + (LOT_LANES(packet, z) - (float)origin->cell_z) * CELL_METRES;
    Floats base = origin->y + floats_load(packet->lifts);
    BoxLanes lanes = {
        .min = {x, floats_max(base, floats_all(origin->y)), z},
        .max = {x + LOT_LANES(packet, width) * CELL_METRES,
                base + LOT_LANES(packet, floors) * CELL_METRES + (float)building_height(0),
                z + LOT_LANES(packet, depth) * CELL_METRES},
    };
    RectLanes rects = canvas_rects(&painter->canvas, &lanes);
    for (int lane = 0; ints_any(rects.any) && lane < packet->count; lane++) {
        if (!rects.any[lane]) {
            continue;
        }
        PixelRect pixels =
            canvas_open_part(&painter->canvas, lane_rect(&rects, lane), rects.nearest[lane]);
        if (pixel_rect_empty(pixels)) {
            continue;
        }
        BoxBase footing = {x[lane], z[lane], origin->y, base[lane]};
        paint_building(painter, packet->buildings[lane], &footing, pixels);
        if (rects.nearest[lane] < painter->plant_room_range) {
            paint_plant_room(painter, packet->buildings[lane], &footing, pixels);
        }
        painter->buildings++;
    }
}

// Buildings whose tops are lower than `lowest` metres cannot show.
static void paint_buildings(Painter *painter, const Tile *tile, const TileOrigin *origin,
                            double lowest) {
    const Appearing *appearing = &painter->far_job->viewpoint->appearing;
    bool moving = appearing->animate != ANIMATE_NONE;
    int fewest_floors =
        moving ? 0 : (int)clamp_real((lowest - building_height(0)) / CELL_METRES, 0, MAX_FLOORS);
    const Building *first = tile->buildings;
    BuildingPacket packet = {.buildings = {first, first, first, first}};
    for (int i = 0; i < tile->count; i++) {
        const Building *building = &tile->buildings[i];
        bool shows = (building->lot.floors >= fewest_floors) & !building->edited;
        if (moving) {
            double lift = 0;
            shows &= appearing_lift(appearing, building->order,
                                    building_height(building->lot.floors), &lift);
            packet.lifts[packet.count] = (float)lift;
        }
        packet.buildings[packet.count] = building;
        packet.count += shows;
        if (packet.count == LANES || (packet.count > 0 && i + 1 == tile->count)) {
            paint_packet(painter, origin, &packet);
            packet.count = 0;
        }
    }
}

// The least height at which any ray through these pixels passes over a tile.
static double lowest_ray(const Painter *painter, const FarSquare *far, PixelRect pixels) {
    double rise = painter->canvas.corner_ray[1] + (float)pixels.y0 * painter->canvas.ray_per_y[1];
    return painter->eye.y + rise * (rise < 0 ? far->farthest : far->nearest);
}

static bool paint_greens(const Painter *painter, TileSquare square, const TileOrigin *origin) {
    GreenList *greens = painter->greens;
    greens->count = 0;
    if (!tile_greens(painter->far_job->city, square.x, square.z, greens)) {
        return false;
    }
    const BoxBase sheet = {origin->x, origin->z, origin->y - 1, origin->y - 1};
    for (size_t first = 0; first < greens->count; first += LANES) {
        BoxLanes lanes;
        CastBox boxes[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            size_t index = first + (size_t)lane;
            const Green *green = &greens->items[index < greens->count ? index : first];
            boxes[lane] = box_on(&sheet, green->x0, green->z0, green->x1, green->z1, 1);
            for (int axis = 0; axis < 3; axis++) {
                boxes[lane].surfaces[axis] = far_surface(0, (Material)green->paint.material, 0, 0);
            }
            set_lane(&lanes, lane, &boxes[lane]);
        }
        RectLanes rects = canvas_rects(&painter->canvas, &lanes);
        for (int lane = 0; lane < LANES; lane++) {
            if (rects.any[lane]) {
                canvas_cast(&painter->canvas, &boxes[lane], lane_rect(&rects, lane));
            }
        }
    }
    return true;
}

static void paint_slab(const Painter *painter, TileSquare square, PixelRect pixels) {
    const CityOptions *options = city_options(painter->far_job->city);
    if (options->empty) {
        return;
    }
    TileOrigin origin = origin_of(painter, square);
    // From a low angle it is the taller buildings that show.
    int floors =
        min_int((options->floors.min + 3 * options->floors.max) / 4, painter->storey_limit);
    CastBox box =
        box_on(&(BoxBase){origin.x, origin.z, origin.y, origin.y}, 0, 0,
               min_int(square.side * TILE_CELLS, options->width - origin.cell_x),
               min_int(square.side * TILE_CELLS, options->depth - origin.cell_z), metres(floors));
    for (int axis = 0; axis < 3; axis++) {
        box.surfaces[axis] = far_surface(0, (Material)MATERIAL_CITY, 0, 0);
    }
    canvas_cast(&painter->canvas, &box, pixels);
}

static bool paint_square(Painter *painter, const FarSquare *far) {
    const FarJob *far_job = painter->far_job;
    TileSquare square = far->square;
    PixelRect pixels = pixel_rect_overlap(far->pixels, painter->canvas.clip);
    if (!pixel_rect_empty(pixels)) {
        pixels = canvas_open_part(&painter->canvas, pixels, (float)far->nearest);
    }
    if (pixel_rect_empty(pixels)) {
        return true;
    }
    bool live = far_job->viewpoint->live;
    const Tile *tile =
        far->slab ? NULL
                  : (live ? city_tile_or_later : city_tile)(far_job->city, square.x, square.z);
    if (far->slab || (!tile && live)) {
        paint_slab(painter, square, pixels);
        return true;
    }
    if (!tile) {
        return false;
    }
    TileOrigin origin = origin_of(painter, square);
    if (far->buildings) {
        paint_buildings(painter, tile, &origin, lowest_ray(painter, far, pixels));
    }
    // At a grazing angle the buildings hide the ground between them.
    bool ground_shows = painter->eye.y > 0.1 * far->nearest;
    return !far->greens || !ground_shows || paint_greens(painter, square, &origin);
}

static void paint_strip(void *context, size_t strip, int worker) {
    StripJob *job = context;
    FarLayer *layer = job->layer;
    const Viewpoint *viewpoint = job->far_job->viewpoint;
    PixelRect clip = layer->used;
    clip.x0 += (int)strip * job->strip_width;
    clip.x1 = min_int(clip.x0 + job->strip_width, clip.x1);
    for (int y = clip.y0; y < clip.y1; y++) {
        memset(layer->inverse_depth.items + (size_t)y * (size_t)layer->stride + clip.x0, 0,
               (size_t)(clip.x1 - clip.x0) * sizeof(float));
    }
    int limit = common_storey_limit(viewpoint);
    Painter painter = {
        .canvas = canvas_from(layer, &viewpoint->lens, clip),
        .far_job = job->far_job,
        .eye = viewpoint->lens.eye,
        .storey_limit = limit > 0 ? limit : MAX_FLOORS + 1,
        .plant_room_range = (float)(viewpoint->lens.focal * CELL_METRES * 4),
        .greens = &job->scratch->greens[worker],
    };
    const Selection *selection = job->far_job->selection;
    for (size_t i = 0; i < selection->far.count; i++) {
        if (!paint_square(&painter, &selection->far.items[i])) {
            job->failed = true;
            return;
        }
    }
    job->buildings += painter.buildings;
}

static int whole_lanes(int pixels) {
    return (pixels + LANES - 1) & -LANES;
}

bool far_city_draw(FarCity *scratch, const FarJob *far_job, FarLayer *layer, uint64_t *buildings) {
    const Lens *lens = &far_job->viewpoint->lens;
    PixelRect used = {lens->width, lens->height, 0, 0};
    for (size_t i = 0; i < far_job->selection->far.count; i++) {
        PixelRect pixels = far_job->selection->far.items[i].pixels;
        used = (PixelRect){min_int(used.x0, pixels.x0 & -LANES), min_int(used.y0, pixels.y0),
                           max_int(used.x1, pixels.x1), max_int(used.y1, pixels.y1)};
    }
    layer->used = used;
    layer->stride = whole_lanes(lens->width);
    *buildings = 0;
    if (pixel_rect_empty(used)) {
        return true;
    }
    size_t size = (size_t)layer->stride * (size_t)lens->height;
    if (!array_reserve(&layer->inverse_depth, size) || !array_reserve(&layer->surface, size)) {
        return false;
    }
    int width = used.x1 - used.x0;
    int share = width / (pool_threads(far_job->pool) * STRIPS_PER_THREAD) + 1;
    StripJob job = {.scratch = scratch,
                    .far_job = far_job,
                    .layer = layer,
                    .strip_width = whole_lanes(max_int(share, NARROWEST_STRIP))};
    pool_for(far_job->pool, (size_t)((width + job.strip_width - 1) / job.strip_width), paint_strip,
             &job);
    *buildings = job.buildings;
    return !job.failed;
}

void far_city_free(FarCity *scratch) {
    for (int i = 0; i < MAX_THREADS; i++) {
        array_free(&scratch->greens[i]);
    }
}
