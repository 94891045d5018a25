#include "engine/staging.h"

static const size_t NO_REQUEST = SIZE_MAX;

static bool place_request(Staging *staging, const SeenTile *tile, MeshRequest request,
                          size_t *index) {
    request.tile_x = tile->x;
    request.tile_z = tile->z;
    *index = staging->list.requests.count;
    return array_push(&staging->list.requests, request);
}

// Chunks count from their tile's corner, so the last in a row may be narrower.
static int chunk_of(const VisibleBuilding *seen, const Strategy *strategy) {
    const Lot *lot = &seen->building->lot;
    int side = strategy_chunk_cells(strategy);
    return lot->x % TILE_CELLS / side + lot->z % TILE_CELLS / side * TILE_CELLS;
}

static int by_corner(const void *a, const void *b) {
    const Lot *first = &((const Member *)a)->building->lot;
    const Lot *second = &((const Member *)b)->building->lot;
    return first->z != second->z ? first->z - second->z : first->x - second->x;
}

// Requests one mesh for a seen and, in a chunk, for its neighbours, whether they are seen or not.
static bool request_group(Staging *staging, const Selection *selection, const SeenTile *tile,
                          size_t leader, const Strategy *strategy) {
    RequestList *list = &staging->list;
    bool chunk = batch_makes_chunks(strategy->batch);
    size_t end = chunk ? tile->first_building + tile->building_count : leader + 1;
    MeshRequest request = {.kind = REQUEST_BUILDINGS,
                           .buildings = {strategy->batch, list->members.count, 0, strategy->state}};
    for (size_t i = chunk ? tile->first_building : leader; i < end; i++) {
        const VisibleBuilding *seen = &selection->buildings.items[i];
        if (!seen->own_mesh ||
            chunk_of(seen, strategy) != chunk_of(&selection->buildings.items[leader], strategy)) {
            continue;
        }
        Member member = {seen->building,
                         {.merge = strategy->merge,
                          .detail = seen->detail,
                          .storey_limit = seen->storey_limit,
                          .bare = seen->bare,
                          .open_doors = seen->visited && seen->building->look.furnished &&
                                        strategy->detail == DETAIL_AUTO,
                          .inside = seen->inside,
                          .with_furniture = true}};
        if (!array_push(&list->members, member)) {
            return false;
        }
        staging->building_requests.items[i] = list->requests.count;
        request.buildings.member_count++;
        // A box cannot stand in for an edit, a cut, or the room that the eye is in.
        request.urgent |=
            seen->building->edited || seen->distance < 1 || seen->visited || seen->singled_out;
    }
    request.urgent |= strategy->batch == BATCH_INSTANCED; // pieces are quick to make
    // Buildings come by distance, but a chunk must stay the same mesh as the camera moves.
    qsort(list->members.items + request.buildings.first_member, request.buildings.member_count,
          sizeof(Member), by_corner);
    size_t index = 0;
    return place_request(staging, tile, request, &index);
}

// As true to the terrain as the land is there, in steps of two.
static int coarse_tolerance(const SeenTile *tile, const Viewpoint *viewpoint) {
    enum { FINEST_CM = 60 };
    if (!viewpoint->land || !viewpoint->land->under_city) {
        return 0;
    }
    double cm =
        100 * viewpoint->land->error * bounds_distance(&tile->bounds, viewpoint->detail_eye);
    return FINEST_CM << (int)clamp_real(log2(cm / FINEST_CM + 1e-9), 0, 8);
}

static bool request_tile(Staging *staging, const SeenTile *tile, const Viewpoint *viewpoint,
                         bool boxes, TileRequests *requests) {
    *requests = (TileRequests){NO_REQUEST, NO_REQUEST, NO_REQUEST, NO_REQUEST};
    MeshRequest box_request = {.kind = REQUEST_TILE_BOXES,
                               .boxes = {tile->tile, common_storey_limit(viewpoint)},
                               .urgent = true};
    MeshRequest fine = {.kind = REQUEST_GROUND, .ground = GROUND_FINE, .urgent = true};
    MeshRequest coarse = {.kind = REQUEST_GROUND,
                          .ground = GROUND_COARSE,
                          .tolerance_cm = coarse_tolerance(tile, viewpoint),
                          .urgent = true};
    return (!boxes || place_request(staging, tile, box_request, &requests->boxes)) &&
           (!tile->ground.fine || place_request(staging, tile, fine, &requests->fine_ground)) &&
           (!tile->ground.coarse || place_request(staging, tile, coarse, &requests->coarse_ground));
}

static bool request_whole(Staging *staging, const SeenTile *tile, const Viewpoint *viewpoint,
                          TileRequests *requests) {
    const Strategy *strategy = &viewpoint->settings->strategy;
    MeshOptions options = {.merge = strategy->merge,
                           .with_furniture = true,
                           .detail = strategy->detail,
                           .storey_limit = common_storey_limit(viewpoint)};
    MeshRequest request = {.kind = REQUEST_WHOLE_TILE,
                           .whole = {tile->tile, strategy->batch, options}};
    return place_request(staging, tile, request, &requests->whole);
}

bool stage_requests(Staging *staging, const Selection *selection, const Viewpoint *viewpoint,
                    bool stand_ins) {
    staging->list.requests.count = staging->list.members.count = 0;
    if (!array_reserve(&staging->building_requests, selection->buildings.count) ||
        !array_reserve(&staging->tile_requests, selection->tiles.count) ||
        !array_reserve(&staging->caster_requests, selection->casters.count)) {
        return false;
    }
    for (size_t i = 0; i < selection->buildings.count; i++) {
        staging->building_requests.items[i] = NO_REQUEST;
    }
    for (size_t t = 0; t < selection->tiles.count; t++) {
        const SeenTile *tile = &selection->tiles.items[t];
        bool boxes = false;
        for (size_t i = tile->first_building; i < tile->first_building + tile->building_count;
             i++) {
            const VisibleBuilding *seen = &selection->buildings.items[i];
            if (!seen->visible) {
                continue;
            }
            boxes |= !seen->own_mesh || stand_ins;
            if (seen->own_mesh && staging->building_requests.items[i] == NO_REQUEST &&
                !request_group(staging, selection, tile, i, &viewpoint->settings->strategy)) {
                return false;
            }
        }
        TileRequests *requests = &staging->tile_requests.items[t];
        bool whole = meshes_whole_tiles(viewpoint) && (tile->whole || boxes);
        boxes = (whole ? stand_ins : boxes) || (tile->fading_boxes && tile->tile);
        if (!request_tile(staging, tile, viewpoint, boxes, requests) ||
            (whole && !request_whole(staging, tile, viewpoint, requests))) {
            return false;
        }
    }
    for (size_t t = 0; t < selection->casters.count; t++) {
        const SeenTile *caster = &selection->casters.items[t];
        if (!request_tile(staging, caster, viewpoint, caster->tile != NULL,
                          &staging->caster_requests.items[t])) {
            return false;
        }
    }
    return true;
}

static MeshId answer(const Staging *staging, size_t request) {
    return request == NO_REQUEST ? (MeshId){0} : staging->list.requests.items[request].mesh;
}

static bool add_draw(DrawList *draws, Draw draw) {
    return !draw.mesh.number || array_push(draws, draw);
}

static int by_number(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

// Draws those of a tile's buildings that have no mesh of their own: from the whole tile's mesh if
// there is one, and else as boxes.
static bool draw_rest(MeshId whole, Draw boxes, Frame *frame) {
    if (!whole.number) {
        return add_draw(&frame->boxes, boxes);
    }
    if (boxes.part_count > 1) { // neighbours in the mesh can share a draw
        qsort(frame->box_parts.items + boxes.first_part, boxes.part_count, sizeof(uint32_t),
              by_number);
    }
    boxes.mesh = whole;
    return add_draw(&frame->buildings, boxes);
}

static bool draw_tile_ground(const Staging *staging, const SeenTile *tile,
                             const TileRequests *requests, Frame *frame) {
    Draw fine = {answer(staging, requests->fine_ground),
                 .first_part = (uint32_t)frame->box_parts.count,
                 .hidden_pixels = (uint16_t)~tile->ground.fine};
    for (uint64_t parts = tile->ground_parts; parts; parts &= parts - 1) {
        fine.part_count++;
        if (!array_push(&frame->box_parts, (uint32_t)__builtin_ctzll(parts))) {
            return false;
        }
    }
    Draw coarse = fine;
    coarse.mesh = answer(staging, requests->coarse_ground);
    coarse.hidden_pixels = (uint16_t)~tile->ground.coarse;
    return add_draw(&frame->ground, fine) && add_draw(&frame->ground, coarse);
}

static bool draw_tile(const Staging *staging, const Selection *selection, size_t t, Frame *frame,
                      uint64_t *buildings) {
    const SeenTile *tile = &selection->tiles.items[t];
    const TileRequests *requests = &staging->tile_requests.items[t];
    Draw boxes = {answer(staging, requests->boxes), tile->bounds,
                  .first_part = (uint32_t)frame->box_parts.count};
    size_t next_request = 0; // requests were placed in this same sequence, so a chunk's shows once
    for (size_t i = tile->first_building; i < tile->first_building + tile->building_count; i++) {
        const VisibleBuilding *seen = &selection->buildings.items[i];
        size_t request = staging->building_requests.items[i];
        MeshId mesh = answer(staging, request);
        if (!seen->visible) {
            continue;
        }
        ++*buildings;
        if (!mesh.number) {
            boxes.part_count++;
            if (!array_push(&frame->box_parts, (uint32_t)seen->index)) {
                return false;
            }
        } else if (request >= next_request) {
            next_request = request + 1;
            if (!add_draw(&frame->buildings, (Draw){.mesh = mesh, .bounds = seen->bounds})) {
                return false;
            }
        }
    }
    *buildings += tile->whole ? (uint64_t)tile->tile->count : 0;
    boxes.hidden_pixels = tile->fading_boxes ? (uint16_t)~tile->fading_boxes : 0;
    return ((boxes.part_count == 0 && !tile->whole && !tile->fading_boxes) ||
            draw_rest(answer(staging, requests->whole), boxes, frame)) &&
           draw_tile_ground(staging, tile, requests, frame);
}

bool stage_draws(const Staging *staging, const Selection *selection, Frame *frame,
                 uint64_t *buildings) {
    frame->buildings.count = frame->boxes.count = frame->box_parts.count = frame->ground.count = 0;
    frame->building_casters.count = frame->ground_casters.count = 0;
    frame->ground_range = selection->ground_range;
    frame->box_buildings = frame->settings.strategy.detail == DETAIL_BOX;
    for (size_t t = 0; t < selection->tiles.count; t++) {
        if (!draw_tile(staging, selection, t, frame, buildings)) {
            return false;
        }
    }
    for (size_t t = 0; t < selection->casters.count; t++) {
        const TileRequests *requests = &staging->caster_requests.items[t];
        Bounds bounds = selection->casters.items[t].bounds;
        if (!add_draw(&frame->building_casters,
                      (Draw){.mesh = answer(staging, requests->boxes), .bounds = bounds}) ||
            !add_draw(&frame->ground_casters,
                      (Draw){.mesh = answer(
                                 staging, min_size(requests->fine_ground, requests->coarse_ground)),
                             .bounds = bounds})) {
            return false;
        }
    }
    return true;
}

void staging_free(Staging *staging) {
    array_free(&staging->list.requests);
    array_free(&staging->list.members);
    array_free(&staging->building_requests);
    array_free(&staging->tile_requests);
    array_free(&staging->caster_requests);
}

bool stage_added_models(const City *city, const Horizon *horizon, Frame *frame) {
    for (size_t i = 0; i < city_addition_count(city); i++) {
        const Addition *addition = city_addition(city, i);
        if (!addition->stands || !scheme_is_model(addition->scheme)) {
            continue;
        }
        bool hidden = !frustum_touches(&frame->cull_frustum, &addition->bounds) ||
                      (horizon && horizon_hides(horizon, &addition->bounds));
        bool matters = !hidden || frame->cascades.count > 0;
        for (size_t node = 0; matters && node < addition->scheme->model.nodes.count; node++) {
            ModelInstance instance = city_added_instance(city, addition, node);
            instance.hidden = hidden;
            if (!frame_add_model(frame, &instance, SHADOW_LASTING)) {
                return false;
            }
        }
    }
    return true;
}
