#include "view/selection.h"

#include "base/clock.h"
#include "city/background.h"
#include "frame/dither.h"
#include "frame/ground_blocks.h"
#include "view/land_selection.h"

// The shadow maps' filter reaches this far, in texels.
enum { SHADOW_BLUR = 4 };

static const Tile *find_tile(const SelectionContext *context, TileSquare square) {
    return (context->viewpoint->live ? city_tile_or_later : city_tile)(context->city, square.x,
                                                                       square.z);
}

// Whether buildings with meshes of their own are listed even if they are hidden, for their chunk or
// for the device to cull.
static bool lists_unseen(const Strategy *strategy) {
    return batch_makes_chunks(strategy->batch) || strategy_culls_on_device(strategy);
}

// False for a building that has not appeared yet, or that nearer tiles hide and nothing else needs.
static bool sight_building(const SelectionContext *context, const Building *building,
                           VisibleBuilding *seen) {
    double lift = 0;
    if (!appearing_lift(&context->viewpoint->appearing, building->order,
                        building_height(building->lot.floors), &lift)) {
        return false;
    }
    Bounds bounds = building_bounds(building);
    bounds.max.y += lift;
    bool visible = can_be_seen(context, &bounds);
    if (!visible && !lists_unseen(&context->viewpoint->settings->strategy)) {
        return false;
    }
    *seen = (VisibleBuilding){
        .building = building, .bounds = bounds, .visible = visible, .at_rest = lift == 0};
    seen->distance = bounds_distance(&seen->bounds, context->frustum.eye);
    choose_detail(seen, context->viewpoint, &context->ranges);
    return visible || seen->own_mesh;
}

static void add_occluders(Horizon *horizon, const VisibleBuilding *seen) {
    // From inside a building, and through a cut, its walls are seen from behind, as is its glass.
    if (!seen->at_rest || seen->storey_limit > 0 || seen->distance < 1 || seen->visited) {
        return;
    }
    ProxyBox boxes[MAX_PROXY_BOXES];
    int count = building_proxy(seen->building, NO_STOREY_LIMIT, boxes);
    for (const ProxyBox *box = boxes; box < boxes + count; box++) {
        if (box->bottom <= 0 && box->solid_top > 0) {
            BuildingSpace space = box_space(seen->building, box);
            horizon_add(horizon, &(Occluder){space.corner, space.rotation, box->width, box->depth,
                                             space.base + box->solid_top});
        }
    }
}

static int by_key(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

// Stored and mapped buildings keep their proxies elsewhere, and waiting for each would double the
// time of a walk through a tile. Unless it is inlined first, gcc finds it idle and drops the call.
__attribute__((always_inline)) static inline void prefetch_proxies(const Tile *tile, int index) {
    enum { AHEAD = 8 };
    if (index + 2 * AHEAD < tile->count) {
        __builtin_prefetch(tile->buildings[index + 2 * AHEAD].proxy);
    }
    const Proxy *proxy = index + AHEAD < tile->count ? tile->buildings[index + AHEAD].proxy : NULL;
    if (proxy) {
        __builtin_prefetch(&proxy->id);
        __builtin_prefetch(proxy->boxes);
        __builtin_prefetch(proxy->boxes + 1);
    }
}

// Leaves in `unsorted` those that nearer tiles do not hide, and their order in `sort_keys`.
static bool sort_buildings(Selection *selection, const SelectionContext *context,
                           const Tile *tile) {
    selection->unsorted.count = selection->sort_keys.count = 0;
    size_t most = (size_t)tile->count + 1;
    if (!array_reserve(&selection->unsorted, most) || !array_reserve(&selection->sort_keys, most)) {
        return false;
    }
    size_t count = 0;
    for (int i = 0; i < tile->count; i++) {
        prefetch_proxies(tile, i);
        VisibleBuilding *seen = &selection->unsorted.items[count];
        if (sight_building(context, &tile->buildings[i], seen)) {
            seen->index = i;
            uint64_t centimetres = (uint64_t)min_real(seen->distance * 100, UINT32_MAX);
            selection->sort_keys.items[count] = centimetres << 32 | count;
            count++;
        }
    }
    selection->sort_keys.count = count;
    qsort(selection->sort_keys.items, count, sizeof(uint64_t), by_key);
    return true;
}

static bool see_buildings(Selection *selection, const SelectionContext *context, const Tile *tile,
                          size_t *own_meshes) {
    const Strategy *strategy = &context->viewpoint->settings->strategy;
    if (!sort_buildings(selection, context, tile) ||
        !array_reserve(&selection->buildings, selection->sort_keys.count)) {
        return false;
    }
    for (size_t i = 0; i < selection->sort_keys.count; i++) {
        VisibleBuilding *seen = &selection->unsorted.items[(uint32_t)selection->sort_keys.items[i]];
        if (seen->visible && context->horizon) { // which this tile's nearer buildings have raised
            seen->visible = !horizon_hides(context->horizon, &seen->bounds);
            if (seen->visible) {
                add_occluders(context->horizon, seen);
            }
        }
        bool listed = seen->own_mesh && lists_unseen(strategy);
        seen->visible |= listed && strategy_culls_on_device(strategy);
        if (seen->visible || listed) {
            selection->buildings.items[selection->buildings.count++] = *seen;
            *own_meshes += seen->own_mesh;
        }
    }
    return true;
}

// Whether the processor has no need to look at a tile's buildings one by one.
static bool taken_whole(const SelectionContext *context, const Tile *tile) {
    return meshes_whole_tiles(context->viewpoint) && tile->count > 0 &&
           (!context->culls || strategy_culls_on_device(&context->viewpoint->settings->strategy) ||
            (!context->horizon && frustum_contains(&context->frustum, &tile->bounds)));
}

// Fine ground fades into coarse before its range ends. Coarse ground and boxes fade out beyond
// their own, where the far city already lies under them. This is the share of the range that each
// takes.
static const double FADE = 0.06;

static uint16_t pixels_shown(double distance, double range) {
    return dither_pixels((1 - distance / range) / FADE + 1);
}

static double ground_end(const SelectionContext *context) {
    return context->ranges.ground * (1 + FADE);
}

static GroundSight ground_sight(const SelectionContext *context, const SelectedSquare *node) {
    if (!context->draws_ground || node->distance >= ground_end(context)) {
        return (GroundSight){0};
    }
    PointXZ corner = {(double)node->square.x * TILE_METRES, (double)node->square.z * TILE_METRES};
    Bounds own = land_bounds(context->city, corner,
                             (PointXZ){corner.x + TILE_METRES, corner.z + TILE_METRES});
    double close =
        bounds_distance(&own, context->viewpoint->detail_eye) / context->ranges.close_ground;
    uint16_t fine = dither_pixels((1 - close) / FADE);
    uint16_t shown = pixels_shown(node->distance, context->ranges.ground);
    return (GroundSight){fine, (uint16_t)(shown & ~fine)};
}

static uint64_t see_ground_blocks(const SelectionContext *context, TileSquare tile) {
    const double side = GROUND_BLOCK_CM / 100.0, fringe = BLOCK_FRINGE_CM / 100.0;
    uint64_t parts = UINT64_C(1) << GROUND_BLOCKS;
    for (int i = 0; i < GROUND_BLOCKS; i++) {
        int column = i % BLOCKS_ACROSS, row = i / BLOCKS_ACROSS;
        double x = tile.x * TILE_METRES + column * side, z = tile.z * TILE_METRES + row * side;
        Bounds block = ground_bounds(context->city, (PointXZ){x - fringe, z - fringe},
                                     (PointXZ){x + side + fringe, z + side + fringe});
        parts |= (uint64_t)can_be_seen(context, &block) << i;
    }
    return parts;
}

static bool see_tile(Selection *selection, const SelectionContext *context,
                     const SelectedSquare *node, size_t *own_meshes) {
    SeenTile seen = {node->square.x, node->square.z, .bounds = node->bounds,
                     .first_building = selection->buildings.count};
    if (!context->automatic || node->distance < context->ranges.boxes) {
        seen.tile = find_tile(context, node->square);
        seen.whole = seen.tile && taken_whole(context, seen.tile);
        if (seen.tile ? !seen.whole && !see_buildings(selection, context, seen.tile, own_meshes)
                      : !context->viewpoint->live) {
            return false;
        }
    }
    if (context->automatic && context->draws_ground && node->distance >= context->ranges.boxes &&
        city_profile(context->city)->rough_proxies) {
        seen.fading_boxes = pixels_shown(node->distance, context->ranges.boxes);
        seen.tile = seen.fading_boxes ? find_tile(context, node->square) : NULL;
    }
    seen.building_count = selection->buildings.count - seen.first_building;
    if (seen.tile && meshes_whole_tiles(context->viewpoint) &&
        (seen.whole || seen.building_count)) {
        *own_meshes += (size_t)seen.tile->count;
    }
    selection->too_many = *own_meshes > context->viewpoint->max_own_meshes;
    const Bounds *all = &node->bounds;
    Bounds ground = ground_bounds(context->city, (PointXZ){all->min.x, all->min.z},
                                  (PointXZ){all->max.x, all->max.z});
    seen.ground = can_be_seen(context, &ground) ? ground_sight(context, node) : (GroundSight){0};
    if (ground_is_seen(seen.ground) && city_profile(context->city)->dense_ground) {
        seen.ground_parts = see_ground_blocks(context, node->square);
    }
    add_land_occluders(context, node->square);
    return array_push(&selection->tiles, seen);
}

// Walks the near city from front to back, so that each building can hide those behind it.
static bool see_near(Selection *selection, const SelectionContext *context, TileSquare square,
                     size_t *own_meshes) {
    if (!square_in_city(context->city, square) || selection->too_many) {
        return true;
    }
    SelectedSquare node = select_square(context, square);
    if ((context->automatic && node.distance >= ground_end(context)) ||
        !can_be_seen(context, &node.bounds)) {
        return true;
    }
    if (square.side == 1) {
        return see_tile(selection, context, &node, own_meshes);
    }
    for (int i = 0; i < 4; i++) {
        TileSquare quarter = square_quarter(square, i, context->viewpoint->detail_eye);
        if (!see_near(selection, context, quarter, own_meshes)) {
            return false;
        }
    }
    return true;
}

// Whether its shadow can fall on something that is seen.
static bool shades_the_view(const SelectionContext *context, const Bounds *caster) {
    const Cascades *cascades = context->viewpoint->cascades;
    bool mapped = false;
    for (int i = 0; i < cascades->count; i++) {
        mapped |= cascade_touches(cascades, i, caster);
    }
    Bounds blurred =
        bounds_grown(caster, SHADOW_BLUR * cascade_texel(cascades, cascades->count - 1));
    Vec3 cast = vec3_scale((Vec3){cascades->along_x, 0, cascades->along_z},
                           cascades->slide * (blurred.max.y - cascades->floor));
    // On hills a shadow falls lower than the caster stands.
    blurred.min.y = min_real(blurred.min.y, cascades->floor);
    Bounds shaded = bounds_swept(&blurred, cast);
    return mapped && bounds_distance(&shaded, context->viewpoint->lens.eye) < cascades->reach &&
           (!context->culls || (frustum_touches_swept(&context->frustum, &blurred, cast) &&
                                !(context->horizon && horizon_hides(context->horizon, &shaded))));
}

static bool add_caster(Selection *selection, const SelectionContext *context,
                       const SelectedSquare *node) {
    const Cascades *cascades = context->viewpoint->cascades;
    SeenTile caster = {node->square.x, node->square.z, .bounds = node->bounds};
    for (int i = 0; i < cascades->count; i++) {
        if (cascade_shows_trees(cascades, i) && cascade_touches(cascades, i, &node->bounds)) {
            GroundSight ground = ground_sight(context, node);
            caster.ground = ground.fine ? (GroundSight){ground.fine, 0} : ground;
        }
    }
    // Near tiles cast with their meshes of boxes, which follow a footprint that a proxy cannot.
    if (node->distance < context->ranges.boxes) {
        caster.tile = find_tile(context, node->square);
        return (caster.tile || context->viewpoint->live) && array_push(&selection->casters, caster);
    }
    BuiltUp built = cached_summary(context->summaries, context->city, node->square).built;
    return (!ground_is_seen(caster.ground) || array_push(&selection->casters, caster)) &&
           (built.top <= 0 ||
            array_push(&selection->far_casters, square_of_boxes(context, node, &built)));
}

static bool find_casters(Selection *selection, const SelectionContext *context, TileSquare square) {
    if (!square_in_city(context->city, square)) {
        return true;
    }
    SelectedSquare node = select_square(context, square);
    if (!shades_the_view(context, &node.bounds)) {
        return true;
    }
    if (is_far_leaf(context, &node)) {
        return add_caster(selection, context, &node);
    }
    // From the sun's side, so that lower casters fail the depth test.
    const Cascades *cascades = context->viewpoint->cascades;
    Vec3 sun = {-1e9 * cascades->along_x, 0, -1e9 * cascades->along_z};
    for (int i = 0; i < 4; i++) {
        if (!find_casters(selection, context, square_quarter(square, i, sun))) {
            return false;
        }
    }
    return true;
}

Cascades select_cascades(const City *city, const Lens *lens, Vec3 to_light) {
    SquareSummary whole = city_square_summary(city, whole_city(city_options(city)));
    double width = built_width(&whole.built);
    ShadowScene scene = {city_bounds(city, 0), width, whole.built.volume / width / whole.land,
                         city_terrain(city)->range.low};
    return cascades_for(lens, to_light, &scene);
}

bool select_visible(Selection *selection, City *city, const Viewpoint *viewpoint) {
    const DrawSettings *settings = viewpoint->settings;
    Vec3 eye = viewpoint->cull_lens.eye;
    bool above_ground = eye.y > terrain_height(city_terrain(city), (PointXZ){eye.x, eye.z});
    Bounds whole = city_bounds(city, 0);
    SelectionContext context = {
        .city = city,
        .viewpoint = viewpoint,
        .ranges = detail_ranges(viewpoint),
        .frustum = frustum_from(&viewpoint->cull_lens),
        .horizon = strategy_culls_by_horizon(&settings->strategy) && above_ground
                       ? &selection->horizon
                       : NULL,
        .summaries = &selection->summaries,
        .zoom = lens_zoom(&viewpoint->cull_lens),
        .city_distance = bounds_distance(&whole, viewpoint->detail_eye),
        .sketch_parts = city_sketch_parts(city),
        .culls = settings->strategy.cull != CULL_NONE,
        .automatic = settings->strategy.detail == DETAIL_AUTO,
        .draws_ground = settings->shade != SHADE_MASK,
    };
    selection->tiles.count = selection->buildings.count = 0;
    selection->casters.count = selection->far_casters.count = 0;
    selection->too_many = false;
    selection->ground_range = context.ranges.ground;
    summary_cache_follow(&selection->summaries, city);
    horizon_reset(&selection->horizon, viewpoint->cull_lens.eye);

    TileSquare map = whole_city(city_options(city));
    size_t own_meshes = 0;
    bool selected = see_near(selection, &context, map, &own_meshes);
    double start = clock_ms();
    selected = selected && select_far(&selection->far, &context);
    selection->far_ms = clock_ms() - start;
    if (selected && viewpoint->land) {
        selected = select_land_detail(viewpoint->land, city_terrain(city), &viewpoint->cull_lens);
        select_land_parts(viewpoint->land, &context);
    }
    return selected && (!viewpoint->cascades || find_casters(selection, &context, map));
}

void selection_free(Selection *selection) {
    array_free(&selection->tiles);
    array_free(&selection->buildings);
    far_selection_free(&selection->far);
    array_free(&selection->casters);
    array_free(&selection->far_casters);
    array_free(&selection->unsorted);
    array_free(&selection->sort_keys);
}
