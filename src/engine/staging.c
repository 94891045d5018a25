#include "engine/staging.h"

// A chunk is a quarter of a tile: about twenty buildings of the default city.
enum { CHUNK_CELLS = TILE_CELLS / 2 };

static const size_t NO_ORDER = SIZE_MAX;

static bool place_order(Staging *staging, const SeenTile *tile, Order order, size_t *index) {
    order.tile_x = tile->x;
    order.tile_z = tile->z;
    *index = staging->book.orders.count;
    return array_push(&staging->book.orders, order);
}

static int chunk_of(const Sighting *sighting) {
    const Lot *lot = &sighting->building->lot;
    return lot->x / CHUNK_CELLS % 2 + lot->z / CHUNK_CELLS % 2 * 2;
}

static int by_corner(const void *a, const void *b) {
    const Lot *first = &((const Member *)a)->building->lot;
    const Lot *second = &((const Member *)b)->building->lot;
    return first->z != second->z ? first->z - second->z : first->x - second->x;
}

// Orders one mesh for a sighting and, in a chunk, for its neighbours, whether they are seen or not.
static bool order_group(Staging *staging, const Selection *selection, const SeenTile *tile,
                        size_t leader, const Strategy *strategy) {
    OrderBook *book = &staging->book;
    bool chunk = strategy->batch == BATCH_CHUNK;
    size_t end = chunk ? tile->first_sighting + tile->sighting_count : leader + 1;
    Order order = {.kind = ORDER_BUILDINGS, .buildings = {strategy->batch, book->members.count, 0}};
    for (size_t i = chunk ? tile->first_sighting : leader; i < end; i++) {
        const Sighting *sighting = &selection->sightings.items[i];
        if (!sighting->own_mesh ||
            chunk_of(sighting) != chunk_of(&selection->sightings.items[leader])) {
            continue;
        }
        Member member = {sighting->building,
                         {strategy->merge, sighting->detail, sighting->storey_limit, false}};
        if (!array_push(&book->members, member)) {
            return false;
        }
        staging->sighting_orders.items[i] = book->orders.count;
        order.buildings.member_count++;
        // A box cannot stand in for an edit, a cut, or the room that the eye is in.
        order.urgent |=
            sighting->building->edited || sighting->distance < 1 || sighting->singled_out;
    }
    // Sightings come by distance, but a chunk must stay the same mesh as the camera moves.
    qsort(book->members.items + order.buildings.first_member, order.buildings.member_count,
          sizeof(Member), by_corner);
    size_t index = 0;
    return place_order(staging, tile, order, &index);
}

static bool order_tile(Staging *staging, const SeenTile *tile, const Viewpoint *viewpoint,
                       bool boxes, TileOrders *orders) {
    *orders = (TileOrders){NO_ORDER, NO_ORDER};
    Order box_order = {.kind = ORDER_TILE_BOXES,
                       .boxes = {tile->tile, common_storey_limit(viewpoint)},
                       .urgent = true};
    Order ground_order = {.kind = ORDER_GROUND,
                          .ground = tile->ground == GROUND_CLOSE ? GROUND_FINE : GROUND_COARSE,
                          .urgent = true};
    return (!boxes || place_order(staging, tile, box_order, &orders->boxes)) &&
           (tile->ground == GROUND_UNSEEN ||
            place_order(staging, tile, ground_order, &orders->ground));
}

bool stage_orders(Staging *staging, const Selection *selection, const Viewpoint *viewpoint,
                  bool stand_ins) {
    staging->book.orders.count = staging->book.members.count = 0;
    if (!array_reserve(&staging->sighting_orders, selection->sightings.count) ||
        !array_reserve(&staging->tile_orders, selection->tiles.count) ||
        !array_reserve(&staging->caster_orders, selection->casters.count)) {
        return false;
    }
    for (size_t i = 0; i < selection->sightings.count; i++) {
        staging->sighting_orders.items[i] = NO_ORDER;
    }
    for (size_t t = 0; t < selection->tiles.count; t++) {
        const SeenTile *tile = &selection->tiles.items[t];
        bool boxes = false;
        for (size_t i = tile->first_sighting; i < tile->first_sighting + tile->sighting_count;
             i++) {
            const Sighting *sighting = &selection->sightings.items[i];
            if (!sighting->visible) {
                continue;
            }
            boxes |= !sighting->own_mesh || (stand_ins && !sighting->building->edited);
            if (sighting->own_mesh && staging->sighting_orders.items[i] == NO_ORDER &&
                !order_group(staging, selection, tile, i, &viewpoint->settings->strategy)) {
                return false;
            }
        }
        if (!order_tile(staging, tile, viewpoint, boxes, &staging->tile_orders.items[t])) {
            return false;
        }
    }
    for (size_t t = 0; t < selection->casters.count; t++) {
        if (!order_tile(staging, &selection->casters.items[t], viewpoint, true,
                        &staging->caster_orders.items[t])) {
            return false;
        }
    }
    return true;
}

static MeshId answer(const Staging *staging, size_t order) {
    return order == NO_ORDER ? (MeshId){0} : staging->book.orders.items[order].mesh;
}

static bool add_draw(DrawList *draws, Draw draw) {
    return !draw.mesh.number || array_push(draws, draw);
}

static bool draw_tile(const Staging *staging, const Selection *selection, size_t t, Frame *frame,
                      uint64_t *buildings) {
    const SeenTile *tile = &selection->tiles.items[t];
    const TileOrders *orders = &staging->tile_orders.items[t];
    Draw boxes = {answer(staging, orders->boxes), tile->bounds, (uint32_t)frame->box_parts.count,
                  0};
    size_t next_order = 0; // orders were placed in this same sequence, so a chunk's shows once
    for (size_t i = tile->first_sighting; i < tile->first_sighting + tile->sighting_count; i++) {
        const Sighting *sighting = &selection->sightings.items[i];
        size_t order = staging->sighting_orders.items[i];
        MeshId mesh = answer(staging, order);
        if (!sighting->visible) {
            continue;
        }
        ++*buildings;
        if (!mesh.number) {
            boxes.part_count++;
            if (!array_push(&frame->box_parts, (uint32_t)sighting->index)) {
                return false;
            }
        } else if (order >= next_order) {
            next_order = order + 1;
            if (!add_draw(&frame->buildings, (Draw){.mesh = mesh, .bounds = sighting->bounds})) {
                return false;
            }
        }
    }
    return (boxes.part_count == 0 || add_draw(&frame->boxes, boxes)) &&
           add_draw(&frame->ground, (Draw){.mesh = answer(staging, orders->ground)});
}

bool stage_draws(const Staging *staging, const Selection *selection, Frame *frame,
                 uint64_t *buildings) {
    frame->buildings.count = frame->boxes.count = frame->box_parts.count = frame->ground.count = 0;
    frame->building_casters.count = frame->ground_casters.count = 0;
    frame->far_ranges = selection->far_ranges;
    frame->box_buildings = frame->settings.strategy.detail == DETAIL_BOX;
    for (size_t t = 0; t < selection->tiles.count; t++) {
        if (!draw_tile(staging, selection, t, frame, buildings)) {
            return false;
        }
    }
    for (size_t t = 0; t < selection->casters.count; t++) {
        const TileOrders *orders = &staging->caster_orders.items[t];
        Bounds bounds = selection->casters.items[t].bounds;
        if (!add_draw(&frame->building_casters,
                      (Draw){.mesh = answer(staging, orders->boxes), .bounds = bounds}) ||
            !add_draw(&frame->ground_casters,
                      (Draw){.mesh = answer(staging, orders->ground), .bounds = bounds})) {
            return false;
        }
    }
    return true;
}

void staging_free(Staging *staging) {
    array_free(&staging->book.orders);
    array_free(&staging->book.members);
    array_free(&staging->sighting_orders);
    array_free(&staging->tile_orders);
    array_free(&staging->caster_orders);
}
