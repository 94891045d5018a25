#include "mesh/builder.h"

#include "base/numbers.h"

void builder_place(Builder *builder, Placement placement) {
    PlacementList *placements = builder->placements;
    if (placements->count < MAX_PLACEMENTS && array_push(placements, placement)) {
        builder->placement = (uint32_t)placements->count - 1;
    } else {
        builder->out_of_memory = true;
    }
}

void mark_roof(Builder *builder, size_t first) {
    for (size_t i = first; i < builder->pieces->count; i++) {
        builder->pieces->items[i].on_roof = true;
    }
}

// Twice the area of the fan's triangle that ends at corner `last`, along its normal.
static Vec3 fan_area(const LocalPoint *corners, int last) {
    LocalPoint a = corners[0], b = corners[last - 1], c = corners[last];
    return vec3_cross((Vec3){b.x - a.x, b.y - a.y, b.z - a.z},
                      (Vec3){c.x - a.x, c.y - a.y, c.z - a.z});
}

void add_polygon_facing(Builder *builder, const LocalPoint *corners, int count, Vec3 normal,
                        Material material) {
    for (int last = 2; last < count; last++) {
        if (vec3_dot(fan_area(corners, last), normal) <= 0) {
            continue;
        }
        bool pair = last + 1 < count && vec3_dot(fan_area(corners, last + 1), normal) > 0;
        // With this facing u, v and w are x, y and z. The normal says where the face looks.
        PieceKind quadrangle = builder->finishing ? PIECE_FINISH_QUADRANGLE : PIECE_QUADRANGLE;
        Piece *piece = add_blank(builder, pair ? quadrangle : quadrangle + 1, FACING_POS_Z);
        for (int i = 0; i < 3 + pair; i++) {
            LocalPoint corner = corners[i == 0 ? 0 : last + i - 2];
            piece->u[i] = (uint16_t)(POSITION_BIAS_CM + corner.x);
            piece->v[i] = (uint16_t)(POSITION_BIAS_CM + corner.y);
            piece->w[i] = (uint16_t)(POSITION_BIAS_CM + corner.z);
        }
        piece->materials[SKIN_FRONT] = (uint16_t)material;
        piece->extra = normal_pack(normal);
        last += pair;
    }
}

void add_polygon(Builder *builder, const LocalPoint *corners, int count, Material material) {
    Vec3 normal = {0};
    for (int last = 2; last < count; last++) {
        normal = vec3_add(normal, fan_area(corners, last));
    }
    add_polygon_facing(builder, corners, count, normal, material);
}

void add_shape(Builder *builder, PieceKind kind, const PieceAxes *frame, const Stops *shape) {
    Piece *piece = add_blank(builder, kind, frame->facing);
    const PieceAxes axes = *frame;
    for (int i = 0; i < PIECE_STOPS; i++) {
        piece->u[i] = (uint16_t)(axes.u + axes.du * shape->u[i]);
        piece->v[i] = (uint16_t)(axes.v + axes.dv * shape->v[i]);
    }
    for (int i = 0; i < PIECE_DEPTH_STOPS; i++) {
        piece->w[i] = (uint16_t)(axes.w + axes.dw * shape->w[i]);
    }
    for (int i = 0; i < PIECE_MATERIALS; i++) {
        piece->materials[i] = (uint16_t)shape->skins[i];
    }
}

void add_patch(Builder *builder, PieceKind kind, Facing facing, LevelRect patch, int y,
               Material material) {
    PieceAxes frame = {facing, POSITION_BIAS_CM, POSITION_BIAS_CM, POSITION_BIAS_CM, 1, 1, 1};
    bool up = facing == FACING_UP;
    Rect rect = {patch.x0, patch.x1, up ? patch.z1 : patch.z0, up ? patch.z0 : patch.z1};
    add_quad(builder, kind, &frame, rect, y, material);
}

LevelRect frame_patch(const PieceAxes *frame, int left, int right, int near, int far) {
    int u0 = frame->u + min_int(frame->du * left, frame->du * right);
    int w0 = frame->w + min_int(frame->dw * near, frame->dw * far);
    bool along_x = facing_along(frame->facing) == ALONG_X;
    int x = (along_x ? u0 : w0) - POSITION_BIAS_CM;
    int z = (along_x ? w0 : u0) - POSITION_BIAS_CM;
    return (LevelRect){x, x + (along_x ? right - left : far - near), z,
                       z + (along_x ? far - near : right - left)};
}

void add_end(Builder *builder, const PieceAxes *frame, End end, const Stops *wall) {
    add_shape(builder, end == END_LEFT ? PIECE_LEFT_END : PIECE_RIGHT_END, frame, wall);
}

static void shape_opening(Stops *shape, Rect opening, int splay) {
    shape->u[U_JAMB_LEFT] = opening.left;
    shape->u[U_JAMB_RIGHT] = opening.right;
    shape->u[U_PANE_LEFT] = opening.left + splay;
    shape->u[U_PANE_RIGHT] = opening.right - splay;
    shape->v[V_SILL] = opening.bottom;
    shape->v[V_HEAD] = opening.top;
    shape->v[V_PANE_SILL] = opening.bottom + splay;
    shape->v[V_PANE_HEAD] = opening.top - splay;
}

void shape_window(Stops *shape, int u, int v, Opening opening, int splay) {
    int left = u + (CELL_CM - opening.width) / 2;
    int sill = v + (CELL_CM - opening.height) / 2;
    shape_opening(shape, (Rect){left, left + opening.width, sill, sill + opening.height}, splay);
}

void shape_door(Stops *shape, int u, int v) {
    int left = u + (CELL_CM - DOOR_WIDTH_CM) / 2;
    shape_opening(shape, (Rect){left, left + DOOR_WIDTH_CM, v, v + DOOR_HEIGHT_CM}, 0);
}

void add_block(Builder *builder, LocalPoint low, LocalPoint high, bool hangs, Material material) {
    PieceAxes axes = wall_frame((WallPlace){.facing = FACING_POS_Z});
    Stops shape = {.u = {low.x, high.x},
                   .v = {low.y, high.y},
                   .w = {-high.z, -low.z},
                   .skins = {material, material}};
    add_shape(builder, hangs ? PIECE_LANDING : PIECE_PLANT_ROOM, &axes, &shape);
}

void add_surround_at(Builder *builder, const PieceAxes *frame, Rect opening, int width, int depth,
                     Material material) {
    bool stands = opening.bottom % CELL_CM == 0;
    Stops shape = {.u = {opening.left - width, opening.right + width},
                   .v = {opening.bottom - (stands ? 0 : width), opening.top + width},
                   .w = {[W_FRONT] = -1, [W_PANE] = -depth},
                   .skins = {material}};
    shape_opening(&shape, opening, 0);
    add_shape(builder, stands ? PIECE_DOOR_SURROUND : PIECE_SURROUND, frame, &shape);
}
