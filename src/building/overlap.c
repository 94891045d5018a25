#include "building/overlap.h"

#include "building/cells.h"
#include "building/proxy.h"

#include <math.h>

// Metres. Less than this is rounding, as where two turned buildings share a wall.
#define TOUCHING 0.01

static TurnedRect part_of(BuildingSpace space, double x, double z, PointXZ size) {
    PointXZ step = rotated(space.rotation, (PointXZ){x, z});
    space.corner = (PointXZ){space.corner.x + step.x, space.corner.z + step.z};
    return (TurnedRect){space, size};
}

TurnedRect turned_rect_grown(TurnedRect rect, double metres) {
    return part_of(rect.space, -metres, -metres,
                   (PointXZ){rect.size.x + 2 * metres, rect.size.z + 2 * metres});
}

TurnedRect rect_around(PointXZ centre, double radius) {
    return turned_rect_grown((TurnedRect){{centre, {1, 0}, 0}, {0, 0}}, radius + 1.5 * TOUCHING);
}

TurnedRect rect_along(PointXZ from, PointXZ to, double half_width) {
    double x = to.x - from.x, z = to.z - from.z, length = sqrt(x * x + z * z);
    return part_of((BuildingSpace){from, {x / length, -z / length}, 0}, 0, -half_width,
                   (PointXZ){length, 2 * half_width});
}

typedef struct Corners {
    PointXZ low, high;
} Corners;

// The least upright rectangle of another space that holds it.
static Corners seen_from(BuildingSpace space, TurnedRect rect) {
    PointXZ corner = unrotated(space.rotation, (PointXZ){rect.space.corner.x - space.corner.x,
                                                         rect.space.corner.z - space.corner.z});
    PointXZ u = unrotated(space.rotation, rotated(rect.space.rotation, (PointXZ){rect.size.x, 0}));
    PointXZ v = unrotated(space.rotation, rotated(rect.space.rotation, (PointXZ){0, rect.size.z}));
    return (Corners){{corner.x + min_real(u.x, 0) + min_real(v.x, 0),
                      corner.z + min_real(u.z, 0) + min_real(v.z, 0)},
                     {corner.x + max_real(u.x, 0) + max_real(v.x, 0),
                      corner.z + max_real(u.z, 0) + max_real(v.z, 0)}};
}

static CellRect cells_under(Corners corners) {
    int x = (int)floor((corners.low.x + TOUCHING / 2) / CELL_METRES);
    int z = (int)floor((corners.low.z + TOUCHING / 2) / CELL_METRES);
    return (CellRect){x, z, (int)ceil((corners.high.x - TOUCHING / 2) / CELL_METRES) - x,
                      (int)ceil((corners.high.z - TOUCHING / 2) / CELL_METRES) - z};
}

CellRect turned_rect_cells(TurnedRect rect) {
    return cells_under(seen_from((BuildingSpace){.rotation.cos = 1}, rect));
}

static bool no_side_parts(TurnedRect rect, TurnedRect other) {
    Corners seen = seen_from(rect.space, other);
    return seen.high.x > TOUCHING && seen.low.x < rect.size.x - TOUCHING &&
           seen.high.z > TOUCHING && seen.low.z < rect.size.z - TOUCHING;
}

bool turned_rects_overlap(TurnedRect a, TurnedRect b) {
    return no_side_parts(a, b) && no_side_parts(b, a);
}

static bool proxy_meets(const Building *building, TurnedRect rect) {
    ProxyBox boxes[MAX_PROXY_BOXES];
    for (int i = building_proxy(building, NO_STOREY_LIMIT, boxes); i-- > 0;) {
        BuildingSpace space = box_space(building, &boxes[i]);
        if (turned_rects_overlap((TurnedRect){space, {boxes[i].width, boxes[i].depth}}, rect)) {
            return true;
        }
    }
    return false;
}

bool building_meets(const Building *building, TurnedRect rect) {
    return building->footprint ? proxy_meets(building, rect)
                               : turned_rects_overlap(lot_rect(building), rect);
}

TurnedRect block_rect(BuildingSpace space, Block block) {
    return part_of(
        space, block.x0 * CELL_METRES, block.z0 * CELL_METRES,
        (PointXZ){(block.x1 - block.x0) * CELL_METRES, (block.z1 - block.z0) * CELL_METRES});
}

static bool storey_meets(const Plan *plan, BuildingSpace space, int storey, TurnedRect rect) {
    CellRect near = cells_under(seen_from(space, rect));
    for (int z = max_int(near.z, 0); z < min_int(near.z + near.depth, plan->depth); z++) {
        for (int x = max_int(near.x, 0); x < min_int(near.x + near.width, plan->width); x++) {
            Block cell = {(uint8_t)x, (uint8_t)z, (uint8_t)(x + 1), (uint8_t)(z + 1), 0};
            if (plan_cell(plan, storey, x, z) != CELL_OUTSIDE &&
                turned_rects_overlap(block_rect(space, cell), rect)) {
                return true;
            }
        }
    }
    return false;
}

bool floors_meet(const Plan *a, BuildingSpace a_space, const Plan *b, BuildingSpace b_space) {
    for (int storey = 0; storey < min_int(a->floors, b->floors); storey++) {
        CellSet left;
        cells_of_storey(&left, a, storey);
        for (Block block; cells_take_rectangle(&left, &left, &block);) {
            if (storey_meets(b, b_space, storey, block_rect(a_space, block))) {
                return true;
            }
        }
    }
    return false;
}

bool building_covers(const Building *building, PointXZ place) {
    if (!building->edited) {
        return proxy_meets(building, rect_around(place, 0));
    }
    BuildingSpace space = building_space(building);
    Vec3 own = point_from_world(&space, (Vec3){place.x, 0, place.z});
    int x = (int)floor(own.x / CELL_METRES), z = (int)floor(own.z / CELL_METRES);
    for (int storey = 0; storey < building->edited->floors; storey++) {
        if (plan_cell(building->edited, storey, x, z) != CELL_OUTSIDE) {
            return true;
        }
    }
    return false;
}
