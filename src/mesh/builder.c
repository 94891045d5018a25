#include "mesh/builder.h"

#include "base/numbers.h"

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
        piece->materials[i] = (uint8_t)shape->skins[i];
    }
}

void add_patch(Builder *builder, PieceKind kind, Facing facing, LevelRect patch, int y,
               Material material) {
    PieceAxes frame = {facing, builder->x, builder->z, POSITION_BIAS_CM, 1, 1, 1};
    bool up = facing == FACING_UP;
    Rect rect = {patch.x0, patch.x1, up ? patch.z1 : patch.z0, up ? patch.z0 : patch.z1};
    add_quad(builder, kind, &frame, rect, y, material);
}

LevelRect frame_patch(const Builder *builder, const PieceAxes *frame, int left, int right, int near,
                      int far) {
    int u0 = frame->u + min_int(frame->du * left, frame->du * right);
    int w0 = frame->w + min_int(frame->dw * near, frame->dw * far);
    bool along_x = facing_along(frame->facing) == ALONG_X;
    int x = (along_x ? u0 : w0) - builder->x;
    int z = (along_x ? w0 : u0) - builder->z;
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
