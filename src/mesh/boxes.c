// A building from its proxy alone, and the roof structures that every detail level shares.
#include "base/numbers.h"
#include "building/proxy.h"
#include "mesh/facade.h"
#include "mesh/parts.h"
#include "mesh/roof.h"

#include <string.h>

// A box in its building's placement, in centimetres. The first axis is x, and the second z.
typedef struct LocalBox {
    int from[2], to[2];
    int bottom, top;
} LocalBox;

static int whole_cm(float metres) {
    return (int)(metres * 100 + (POSITION_BIAS_CM + 0.5F)) - POSITION_BIAS_CM;
}

static LocalBox local_box(const ProxyBox *box, Shift shift) {
    float east = box->x - (float)shift.x * 0.01F, south = box->z - (float)shift.z * 0.01F;
    int x = whole_cm(east * box->cos - south * box->sin);
    int z = whole_cm(east * box->sin + south * box->cos);
    return (LocalBox){{x, z},
                      {x + whole_cm(box->width), z + whole_cm(box->depth)},
                      whole_cm(box->bottom),
                      whole_cm(box->top)};
}

// Whether another box stands right before all of a side.
static bool side_is_buried(const LocalBox *boxes, int count, const LocalBox *box, Facing facing) {
    int along = facing_along(facing) == ALONG_X ? 0 : 1, across = 1 - along;
    int before = faces_high_side(facing) ? box->to[across] : box->from[across] - 1;
    for (const LocalBox *other = boxes; other < boxes + count; other++) {
        if (other->top >= box->top && other->bottom <= box->bottom &&
            other->from[along] <= box->from[along] && box->to[along] <= other->to[along] &&
            other->from[across] <= before && before < other->to[across]) {
            return true;
        }
    }
    return false;
}

static void add_box_side(Builder *builder, const ProxyBox *proxy, const LocalBox *box,
                         Facing facing) {
    int along = facing_along(facing) == ALONG_X ? 0 : 1;
    PieceAxes axes = wall_frame((WallPlace){.facing = facing});
    axes.u += runs_backwards(facing) ? box->to[along] : box->from[along];
    axes.w += faces_high_side(facing) ? box->to[1 - along] : box->from[1 - along];
    Rect rect = {0, box->to[along] - box->from[along], box->bottom, box->top};
    if (proxy->style == NO_STYLE) {
        add_quad(builder, PIECE_WALL, &axes, rect, 0, proxy->wall);
        return;
    }
    int first_cell = box->from[along] / CELL_CM;
    bool has_door = proxy->door_bay != NO_DOOR && proxy->door_facing == facing;
    add_quad(builder, PIECE_WALL, &axes, rect, 0, MATERIAL_FACADE + proxy->style)->extra =
        facade_pack(rhythm_from(along == 0 ? proxy->windows_x : proxy->windows_z, -first_cell),
                    has_door ? first_cell + proxy->door_bay : NO_ENTRANCE);
}

static LevelRect plan_of(const LocalBox *box) {
    return (LevelRect){box->from[0], box->to[0], box->from[1], box->to[1]};
}

// A flat roof is of the same kind as the walls, so that most lists need no sorting.
static void add_box(Builder *builder, const ProxyBox *proxy, const LocalBox *boxes, int count,
                    int index) {
    const LocalBox *box = &boxes[index];
    for (Facing facing = 0; facing < FACING_UP && box->bottom < box->top; facing++) {
        if (count == 1 || !side_is_buried(boxes, count, box, facing)) {
            add_box_side(builder, proxy, box, facing);
        }
    }
    if (proxy->roof_shape == ROOF_FLAT || proxy->roof_shape >= ROOF_DOME) {
        add_patch(builder, PIECE_WALL, FACING_UP, plan_of(box), box->top, proxy->roof);
    }
    if (box->bottom > 0 && !proxy->on_roof) {
        add_patch(builder, PIECE_WALL, FACING_DOWN, plan_of(box), box->bottom, MATERIAL_CONCRETE);
    }
}

static void add_roof_structure(Builder *builder, const ProxyBox *proxy, const LocalBox *box) {
    PieceAxes axes = wall_frame((WallPlace){.facing = FACING_POS_Z});
    Stops stops = {
        .u = {box->from[0], box->to[0]},
        .v = {box->bottom, box->top},
        .w = {-box->to[1], -box->from[1]},
        .skins = {proxy->wall, proxy->roof},
    };
    builder->starts_wall = true;
    add_shape(builder, PIECE_PLANT_ROOM, &axes, &stops);
}

static void add_box_roof(Builder *builder, const ProxyBox *proxy, const LocalBox *box) {
    Roof roof = roof_start(builder, proxy->wall, proxy->roof, proxy->roof_tint);
    roof.base = box->top;
    add_rectangle_roof(
        builder, &roof,
        &(RectangleRoof){
            plan_of(box), proxy->roof_shape, {proxy->ridge_along_z, whole_cm(proxy->rise)}, 0});
}

// What stands on the highest roofs would pass the building's placement's range, so it has its own.
// That is a whole number of storeys up, where textures and windows start anew.
static void place_box(Builder *builder, const ProxyBox *proxy, LocalBox *box) {
    Placement placement = builder_placement(builder);
    int lift = box->top + whole_cm(proxy->rise) > MAX_FLOORS * CELL_CM + 10 * CELL_CM
                   ? (box->bottom / CELL_CM - 1) * CELL_CM
                   : 0;
    if (lift > 0 || memcmp(placement.tint, proxy->tint, sizeof placement.tint) != 0) {
        memcpy(placement.tint, proxy->tint, sizeof placement.tint);
        placement_raise(&placement, lift);
        box->bottom -= lift;
        box->top -= lift;
        builder_place(builder, placement);
    }
}

static void add_proxy(Builder *builder, const ProxyBox *proxies, int count, Shift shift) {
    LocalBox boxes[MAX_PROXY_BOXES];
    for (int i = 0; i < count; i++) {
        boxes[i] = local_box(&proxies[i], shift);
    }
    uint32_t own = builder->placement;
    for (int i = 0; i < count; i++) {
        const ProxyBox *proxy = &proxies[i];
        if (proxy->on_roof) {
            place_box(builder, proxy, &boxes[i]);
        }
        if (proxy->on_roof && proxy->roof_shape == ROOF_FLAT && proxy->style == NO_STYLE) {
            add_roof_structure(builder, proxy, &boxes[i]);
        } else {
            add_box(builder, proxy, boxes, count, i);
        }
        if (proxy->roof_shape != ROOF_FLAT) {
            add_box_roof(builder, proxy, &boxes[i]);
        }
        builder->placement = own;
    }
}

void add_boxes(Builder *builder, const Building *building, int floors) {
    ProxyBox proxies[MAX_PROXY_BOXES];
    builder->starts_wall = true;
    add_proxy(builder, proxies, building_proxy(building, floors, proxies), building->shift);
}

void add_roof_structures(Builder *builder, const Building *building, int level) {
    ProxyBox proxies[MAX_ROOF_BOXES];
    add_proxy(builder, proxies, roof_structure_proxy(building, level, proxies), building->shift);
}

void add_roof_plant(Builder *builder, const Proxy *proxy, Placement origin) {
    for (const ProxyBox *box = proxy->boxes; box < proxy->boxes + proxy->count; box++) {
        if (box->on_roof) {
            builder_place(builder,
                          placement_on_box(origin, box, (PointXZ){0, 0}, box->bottom, box->tint));
            add_roof_structure(builder, box,
                               &(LocalBox){.to = {whole_cm(box->width), whole_cm(box->depth)},
                                           .top = whole_cm(box->top - box->bottom)});
        }
    }
}

Placement placement_on_box(Placement origin, const ProxyBox *box, PointXZ own, double y,
                           const uint8_t tint[3]) {
    PointXZ step = rotated((Rotation){box->cos, box->sin}, own);
    origin.x += (int)lround((box->x + step.x) * 100);
    origin.z += (int)lround((box->z + step.z) * 100);
    placement_raise(&origin, (int)lround(y * 100));
    origin.direction[0] = box->cos;
    origin.direction[1] = -box->sin;
    memcpy(origin.tint, tint, sizeof origin.tint);
    return origin;
}

static Piece *add_flat_cells(Builder *builder, const Facade *facade, const Level *level, Span cells,
                             Material material) {
    PieceAxes frame = wall_frame(facade->place);
    Rect rect = {cells.first * CELL_CM, cells.end * CELL_CM, facade->first_storey * CELL_CM,
                 level->index * CELL_CM};
    return add_quad(builder, PIECE_WALL, &frame, rect, 0, material);
}

void add_flat_facade(Builder *builder, const Facade *facade, const Level *level) {
    Material painted = MATERIAL_FACADE + (Material)(builder->style - STYLES);
    uint64_t cells = span_mask((Span){0, facade_cells(facade)});
    for (uint64_t plain = cells & ~(facade->windows | facade->doors); plain;) {
        add_flat_cells(builder, facade, level, take_span(&plain),
                       wall_material(builder, facade->first_storey));
    }
    for (uint64_t windows = facade->windows; windows;) {
        add_flat_cells(builder, facade, level, take_span(&windows), painted)->extra =
            facade_pack(UINT8_MAX, NO_ENTRANCE);
    }
    for (uint64_t doors = facade->doors; doors;) {
        Piece *door = add_flat_cells(builder, facade, level, take_span(&doors), painted);
        door->extra = facade_pack(
            0, (min_int(door->u[U_LEFT], door->u[U_RIGHT]) - POSITION_BIAS_CM) / CELL_CM);
    }
}
