#include "view/selection.h"

#include "city/background.h"
#include "view/detail.h"

// One walk down the quadtree of tiles, nearest branch first.
typedef struct Walk {
    Selection *selection;
    City *city;
    const Viewpoint *viewpoint;
    DetailRanges ranges;
    Frustum frustum;
    double ceiling;
    int tiles_x, tiles_z;
    bool occlusion, draws_ground;
    size_t own_meshes;
} Walk;

static bool in_frustum(const Walk *walk, const Bounds *bounds) {
    return walk->viewpoint->settings->strategy.cull == CULL_NONE ||
           frustum_touches(&walk->frustum, bounds);
}

static bool can_be_seen(const Walk *walk, const Bounds *bounds) {
    return in_frustum(walk, bounds) &&
           !(walk->occlusion && horizon_hides(&walk->selection->horizon, bounds));
}

// False for a building that has not appeared yet.
static bool sight_building(const Walk *walk, const Building *building, VisibleBuilding *seen) {
    double lift = 0;
    if (!appearing_lift(&walk->viewpoint->appearing, building->order,
                        building_height(building->lot.floors), &lift)) {
        return false;
    }
    *seen = (VisibleBuilding){.building = building, .bounds = lot_bounds(&building->lot, lift)};
    seen->distance = bounds_distance(&seen->bounds, walk->frustum.eye);
    choose_detail(seen, walk->viewpoint, &walk->ranges);
    return true;
}

static void add_occluder(const Walk *walk, const VisibleBuilding *seen) {
    const Building *building = seen->building;
    bool at_rest = seen->bounds.max.y == lot_bounds(&building->lot, 0).max.y;
    // From inside a building, and through a cut, its walls are seen from behind, as is its glass.
    if (building->edited || !at_rest || seen->storey_limit > 0 || seen->distance < 1) {
        return;
    }
    for (int i = 0; i < building->massing.block_count; i++) {
        Bounds block = block_bounds(&building->lot, &building->massing.blocks[i]);
        horizon_add(&walk->selection->horizon, &block);
    }
}

static int by_distance(const void *a, const void *b) {
    const VisibleBuilding *first = a;
    const VisibleBuilding *second = b;
    if (first->distance != second->distance) {
        return first->distance < second->distance ? -1 : 1;
    }
    return first->index - second->index;
}

// Keeps those of the newest buildings that are drawn, in order.
static void cull_buildings(Walk *walk, size_t first) {
    Selection *selection = walk->selection;
    const Strategy *strategy = &walk->viewpoint->settings->strategy;
    bool device_culls = strategy->batch == BATCH_INDIRECT && strategy->cull == CULL_FRUSTUM;
    size_t kept = first;
    for (size_t i = first; i < selection->buildings.count; i++) {
        VisibleBuilding seen = selection->buildings.items[i];
        seen.visible = (device_culls && seen.own_mesh) || can_be_seen(walk, &seen.bounds);
        if (seen.visible && walk->occlusion) {
            add_occluder(walk, &seen);
        }
        if (seen.visible || (seen.own_mesh && strategy->batch == BATCH_CHUNK)) {
            selection->buildings.items[kept++] = seen;
            walk->own_meshes += seen.own_mesh;
        }
    }
    selection->buildings.count = kept;
    selection->too_many = walk->own_meshes > walk->viewpoint->max_own_meshes;
}

static GroundSight ground_sight(const Walk *walk, TileSquare square, double distance) {
    if (!walk->draws_ground || distance >= walk->ranges.boxes) {
        return GROUND_UNSEEN;
    }
    Bounds own = cell_bounds(square.x * TILE_CELLS, square.z * TILE_CELLS,
                             (square.x + 1) * TILE_CELLS, (square.z + 1) * TILE_CELLS, 0);
    return bounds_distance(&own, walk->viewpoint->detail_eye) < walk->ranges.close_ground
               ? GROUND_CLOSE
               : GROUND_DISTANT;
}

static const Tile *find_tile(const Walk *walk, TileSquare square) {
    return (walk->viewpoint->live ? city_tile_or_later : city_tile)(walk->city, square.x, square.z);
}

static bool see_tile(Walk *walk, TileSquare square, const Bounds *bounds, double distance) {
    Selection *selection = walk->selection;
    const Tile *tile = find_tile(walk, square);
    if (!tile) {
        return walk->viewpoint->live;
    }
    if (!array_reserve(&selection->buildings, (size_t)tile->count + 1)) {
        return false;
    }
    size_t first = selection->buildings.count;
    for (int i = 0; i < tile->count; i++) {
        VisibleBuilding *seen = &selection->buildings.items[selection->buildings.count];
        if (sight_building(walk, &tile->buildings[i], seen)) {
            seen->index = i;
            selection->buildings.count++;
        }
    }
    qsort(selection->buildings.items + first, selection->buildings.count - first,
          sizeof(VisibleBuilding), by_distance);
    cull_buildings(walk, first);

    Bounds ground = square_bounds(walk->city, square, GROUND_TOP);
    return array_push(&selection->tiles,
                      (SeenTile){square.x, square.z, tile, *bounds,
                                 can_be_seen(walk, &ground) ? ground_sight(walk, square, distance)
                                                            : GROUND_UNSEEN,
                                 first, selection->buildings.count - first});
}

static bool see_far(const Walk *walk, const Bounds *bounds, FarSquare far) {
    far.pixels = bounds_on_screen(bounds, &walk->viewpoint->lens, &far.nearest, &far.farthest);
    return pixel_rect_empty(far.pixels) || array_push(&walk->selection->far, far);
}

static bool see_square(Walk *walk, TileSquare square) {
    if (square.x >= walk->tiles_x || square.z >= walk->tiles_z || walk->selection->too_many) {
        return true;
    }
    Bounds bounds = square_bounds(walk->city, square, walk->ceiling);
    if (!can_be_seen(walk, &bounds)) {
        return true;
    }
    Vec3 eye = walk->viewpoint->detail_eye;
    double distance = bounds_distance(&bounds, eye);
    bool automatic = walk->viewpoint->settings->strategy.detail == DETAIL_AUTO;
    // A large slab beside the eye would reach behind it, and so be tested against every pixel.
    double side = square.side * TILE_CELLS * CELL_METRES;
    if (automatic && distance >= walk->ranges.far.slabs_start &&
        (side < distance / 2 || square.side == 1)) {
        return see_far(walk, &bounds, (FarSquare){.square = square, .slab = true});
    }
    if (square.side > 1) {
        int half = square.side / 2;
        int near_x = eye.x >= (square.x + half) * TILE_CELLS * CELL_METRES;
        int near_z = eye.z >= (square.z + half) * TILE_CELLS * CELL_METRES;
        for (int i = 0; i < 4; i++) {
            TileSquare quarter = {square.x + ((i & 1) ^ near_x) * half,
                                  square.z + ((i >> 1) ^ near_z) * half, half};
            if (!see_square(walk, quarter)) {
                return false;
            }
        }
        return true;
    }
    bool beyond_boxes = distance >= walk->ranges.boxes;
    FarSquare far = {
        .square = square,
        .buildings = automatic && beyond_boxes,
        .greens = walk->draws_ground && beyond_boxes && distance < walk->ranges.far.greens_end,
    };
    return (!(far.buildings || far.greens) || see_far(walk, &bounds, far)) &&
           (far.buildings || see_tile(walk, square, &bounds, distance));
}

static double tile_distance(const Walk *walk, TileSquare square) {
    Bounds bounds = square_bounds(walk->city, square, walk->ceiling);
    return bounds_distance(&bounds, walk->viewpoint->detail_eye);
}

// The far layer draws massings, so an edited building keeps its mesh at any distance.
static bool see_distant_edits(Walk *walk) {
    Selection *selection = walk->selection;
    for (size_t i = 0; i < city_entry_count(walk->city); i++) {
        const Building *building = city_entry_building(walk->city, i);
        VisibleBuilding seen;
        if (!building || !building->edited || !sight_building(walk, building, &seen)) {
            continue;
        }
        TileSquare square = {building->lot.x / TILE_CELLS, building->lot.z / TILE_CELLS, 1};
        if (tile_distance(walk, square) < walk->ranges.boxes || !can_be_seen(walk, &seen.bounds)) {
            continue;
        }
        seen.visible = true;
        SeenTile tile = {.x = square.x,
                         .z = square.z,
                         .first_building = selection->buildings.count,
                         .building_count = 1};
        if (!array_push(&selection->buildings, seen) || !array_push(&selection->tiles, tile)) {
            return false;
        }
    }
    return true;
}

static bool find_casters(const Walk *walk, TileSquare square) {
    const Cascades *cascades = walk->viewpoint->cascades;
    if (square.x >= walk->tiles_x || square.z >= walk->tiles_z) {
        return true;
    }
    Bounds bounds = square_bounds(walk->city, square, walk->ceiling);
    if (!cascade_touches(cascades, CASCADE_COUNT - 1, &bounds)) {
        return true;
    }
    if (square.side == 1) {
        // Trees are too small for the coarsest map.
        GroundSight ground = cascade_touches(cascades, CASCADE_COUNT - 2, &bounds)
                                 ? ground_sight(walk, square, tile_distance(walk, square))
                                 : GROUND_UNSEEN;
        const Tile *tile = find_tile(walk, square);
        return tile ? array_push(&walk->selection->casters,
                                 (SeenTile){square.x, square.z, tile, bounds, ground, 0, 0})
                    : walk->viewpoint->live;
    }
    int half = square.side / 2;
    for (int i = 0; i < 4; i++) {
        if (!find_casters(
                walk, (TileSquare){square.x + (i & 1) * half, square.z + (i >> 1) * half, half})) {
            return false;
        }
    }
    return true;
}

bool select_visible(Selection *selection, City *city, const Viewpoint *viewpoint) {
    const DrawSettings *settings = viewpoint->settings;
    Walk walk = {
        .selection = selection,
        .city = city,
        .viewpoint = viewpoint,
        .ranges = detail_ranges(viewpoint, city),
        .frustum = frustum_from(&viewpoint->cull_lens),
        .ceiling = city_ceiling(city, &viewpoint->appearing),
        .tiles_x = tiles_across(city_options(city)->width),
        .tiles_z = tiles_across(city_options(city)->depth),
        .occlusion = settings->strategy.cull == CULL_OCCLUSION,
        .draws_ground = settings->shade != SHADE_MASK,
    };
    selection->tiles.count = selection->buildings.count = 0;
    selection->far.count = selection->casters.count = 0;
    selection->too_many = false;
    selection->far_ranges = walk.ranges.far;
    horizon_reset(&selection->horizon, viewpoint->cull_lens.eye);

    TileSquare map = {0, 0, 1};
    while (map.side < max_int(walk.tiles_x, walk.tiles_z)) {
        map.side *= 2;
    }
    return see_square(&walk, map) &&
           (settings->strategy.detail != DETAIL_AUTO || see_distant_edits(&walk)) &&
           (!viewpoint->cascades || find_casters(&walk, map));
}

void selection_free(Selection *selection) {
    array_free(&selection->tiles);
    array_free(&selection->buildings);
    array_free(&selection->far);
    array_free(&selection->casters);
}
