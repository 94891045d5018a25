// The templates as constants, for the table in piece.c and for code that the compiler unrolls.
#pragma once

#include "kit/piece.h"

// clang-format off

// Templates are put together from these faces. Each lists its corners anticlockwise.
#define AT(u, v, w, side, skin, lean) {u, v, w, side, skin, lean, {0}}

#define FREE_CORNER(n) AT(n, n, n, SIDE_FRONT, SKIN_FRONT, 0)
#define FRONT(left, right, bottom, top, w, skin)                                                   \
    AT(left, bottom, w, SIDE_FRONT, skin, 0), AT(right, bottom, w, SIDE_FRONT, skin, 0),           \
    AT(right, top, w, SIDE_FRONT, skin, 0), AT(left, top, w, SIDE_FRONT, skin, 0)
#define BACK(left, right, bottom, top, w, skin)                                                    \
    AT(right, bottom, w, SIDE_BACK, skin, 0), AT(left, bottom, w, SIDE_BACK, skin, 0),             \
    AT(left, top, w, SIDE_BACK, skin, 0), AT(right, top, w, SIDE_BACK, skin, 0)

// A face that runs into the wall, from the edge between two corners at depth `near` to the edge
// between two at depth `far`. Both its triangles end on the near edge, because the shader takes a
// leaning face's plane from the last vertex.
#define INWARD(near, u0, v0, u1, v1, far, far_u0, far_v0, far_u1, far_v1, skin, look)              \
    AT_LOOKING(far_u0, far_v0, far, skin, look), AT_LOOKING(far_u1, far_v1, far, skin, look),      \
    AT_LOOKING(u1, v1, near, skin, look), AT_LOOKING(u0, v0, near, skin, look)
#define AT_LOOKING(u, v, w, skin, look) AT(u, v, w, (look) % 8, skin, (look) / 8)
#define SQUARE(side) (side)
#define LEANING(side) (SIDE_FRONT + 8 * (1 + (side)))

#define LOOKS_RIGHT(u, bottom, top, near, far, skin)                                               \
    INWARD(near, u, bottom, u, top, far, u, bottom, u, top, skin, SIDE_RIGHT)
#define LOOKS_LEFT(u, bottom, top, near, far, skin)                                                \
    INWARD(near, u, top, u, bottom, far, u, top, u, bottom, skin, SIDE_LEFT)
#define LOOKS_UP(v, left, right, near, far, skin)                                                  \
    INWARD(near, right, v, left, v, far, right, v, left, v, skin, SIDE_TOP)
#define LOOKS_DOWN(v, left, right, near, far, skin)                                                \
    INWARD(near, left, v, right, v, far, left, v, right, v, skin, SIDE_BOTTOM)

// The reveals from the opening in the front face to the pane, which a splay makes smaller.
#define JAMBS(angle, bottom, top, pane_bottom, pane_top)                                           \
    INWARD(W_FRONT, U_JAMB_LEFT, bottom, U_JAMB_LEFT, top,                                         \
           W_PANE, U_PANE_LEFT, pane_bottom, U_PANE_LEFT, pane_top, SKIN_FRONT, angle(SIDE_RIGHT)),\
    INWARD(W_FRONT, U_JAMB_RIGHT, top, U_JAMB_RIGHT, bottom,                                       \
           W_PANE, U_PANE_RIGHT, pane_top, U_PANE_RIGHT, pane_bottom, SKIN_FRONT, angle(SIDE_LEFT))
#define SILL_AND_HEAD(angle, left, right, pane_left, pane_right)                                   \
    INWARD(W_FRONT, right, V_SILL, left, V_SILL,                                                   \
           W_PANE, pane_right, V_PANE_SILL, pane_left, V_PANE_SILL, SKIN_FRONT, angle(SIDE_TOP)),  \
    INWARD(W_FRONT, left, V_HEAD, right, V_HEAD,                                                   \
           W_PANE, pane_left, V_PANE_HEAD, pane_right, V_PANE_HEAD, SKIN_FRONT, angle(SIDE_BOTTOM))

#define OUTER_FACE FRONT(U_LEFT, U_RIGHT, V_BOTTOM, V_TOP, W_FRONT, SKIN_FRONT)
#define INNER_FACE BACK(U_BACK_LEFT, U_BACK_RIGHT, V_BACK_BOTTOM, V_BACK_TOP, W_BACK, SKIN_BACK)
#define PANE FRONT(U_PANE_LEFT, U_PANE_RIGHT, V_PANE_SILL, V_PANE_HEAD, W_PANE, SKIN_PANE)

#define OUTER_FRAME OUTER_FACE, FRONT(U_JAMB_LEFT, U_JAMB_RIGHT, V_SILL, V_HEAD, W_FRONT, SKIN_FRONT)
#define INNER_FRAME                                                                                \
    INNER_FACE, BACK(U_PANE_LEFT, U_PANE_RIGHT, V_PANE_SILL, V_PANE_HEAD, W_BACK, SKIN_BACK)
#define OUTER_WINDOW(angle)                                                                        \
    OUTER_FRAME, JAMBS(angle, V_SILL, V_HEAD, V_PANE_SILL, V_PANE_HEAD),                           \
    SILL_AND_HEAD(angle, U_JAMB_LEFT, U_JAMB_RIGHT, U_PANE_LEFT, U_PANE_RIGHT), PANE

// Square reveals of the pane's size, from some depth to the back face.
#define DOOR_REVEALS(near, far, skin)                                                              \
    LOOKS_RIGHT(U_PANE_LEFT, V_PANE_SILL, V_PANE_HEAD, near, far, skin),                           \
    LOOKS_LEFT(U_PANE_RIGHT, V_PANE_SILL, V_PANE_HEAD, near, far, skin),                           \
    LOOKS_DOWN(V_PANE_HEAD, U_PANE_LEFT, U_PANE_RIGHT, near, far, skin)
#define WINDOW_REVEALS(near, far, skin)                                                            \
    DOOR_REVEALS(near, far, skin), LOOKS_UP(V_PANE_SILL, U_PANE_LEFT, U_PANE_RIGHT, near, far, skin)

#define OUTER_DOOR OUTER_FRAME, DOOR_REVEALS(W_FRONT, W_PANE, SKIN_FRONT), PANE
#define INNER_WINDOW INNER_FRAME, WINDOW_REVEALS(W_PANE, W_BACK, SKIN_BACK)

// The outline of a wall from above. Its ends come to a point on the centre line (the jamb and pane
// stops), so that the walls of any junction fill it exactly.
#define OUTLINE(v, side)                                                                           \
    AT(U_LEFT, v, W_FRONT, side, SKIN_FRONT, 0), AT(U_RIGHT, v, W_FRONT, side, SKIN_FRONT, 0),     \
    AT(U_JAMB_RIGHT, v, W_PANE, side, SKIN_FRONT, 0), AT(U_BACK_RIGHT, v, W_BACK, side, SKIN_FRONT, 0), \
    AT(U_BACK_LEFT, v, W_BACK, side, SKIN_FRONT, 0), AT(U_JAMB_LEFT, v, W_PANE, side, SKIN_FRONT, 0)

#define BLOCK                                                                                      \
    OUTER_FACE, BACK(U_LEFT, U_RIGHT, V_BOTTOM, V_TOP, W_BACK, SKIN_FRONT),                        \
    LOOKS_LEFT(U_LEFT, V_BOTTOM, V_TOP, W_FRONT, W_BACK, SKIN_FRONT),                              \
    LOOKS_RIGHT(U_RIGHT, V_BOTTOM, V_TOP, W_FRONT, W_BACK, SKIN_FRONT),                            \
    LOOKS_UP(V_TOP, U_LEFT, U_RIGHT, W_FRONT, W_BACK, SKIN_BACK)

#define LEVEL(from, to, near, far, v, side, skin)                                                  \
    AT(from, v, near, side, skin, 0), AT(to, v, near, side, skin, 0),                              \
    AT(to, v, far, side, skin, 0), AT(from, v, far, side, skin, 0)

// Step n of a flight that climbs to the right. The underside is stepped like the top.
#define STEP(n, under)                                                                             \
    LOOKS_UP((n) + 1, n, (n) + 1, W_FRONT, W_BACK, SKIN_FRONT),                                    \
    LOOKS_LEFT(n, n, (n) + 1, W_FRONT, W_BACK, SKIN_FRONT),                                        \
    LOOKS_DOWN(under, n, (n) + 1, W_FRONT, W_BACK, SKIN_FRONT),                                    \
    FRONT(n, (n) + 1, under, (n) + 1, W_FRONT, SKIN_FRONT),                                        \
    BACK(n, (n) + 1, under, (n) + 1, W_BACK, SKIN_FRONT)
#define STEP_BACK(n, top) LOOKS_RIGHT((n) + 1, (n) - 1, top, W_FRONT, W_BACK, SKIN_FRONT)

// Indices, given where a face's vertices start.
#define CORNERS(a, b, c, d) a, b, c, a, c, d
#define QUAD(n) CORNERS(n, (n) + 1, (n) + 2, (n) + 3)
#define QUADS_2(n) QUAD(n), QUAD((n) + 4)
#define QUADS_3(n) QUADS_2(n), QUAD((n) + 8)
#define QUADS_4(n) QUADS_2(n), QUADS_2((n) + 8)
#define QUADS_5(n) QUADS_4(n), QUAD((n) + 16)
#define ARCH(n)                                                                                    \
    CORNERS((n) + 1, (n) + 2, (n) + 6, (n) + 5), CORNERS((n) + 2, (n) + 3, (n) + 7, (n) + 6),      \
    CORNERS((n) + 3, n, (n) + 4, (n) + 7)
#define RING(n) CORNERS(n, (n) + 1, (n) + 5, (n) + 4), ARCH(n)

static const TemplateVertex QUAD_VERTICES[] = {OUTER_FACE};
static const TemplateVertex TRIANGLE_VERTICES[] = {FREE_CORNER(0), FREE_CORNER(1), FREE_CORNER(2)};
static const TemplateVertex QUADRANGLE_VERTICES[] = {
    FREE_CORNER(0), FREE_CORNER(1), FREE_CORNER(2), FREE_CORNER(3)};
static const TemplateVertex WINDOW_VERTICES[] = {OUTER_WINDOW(SQUARE)};
static const TemplateVertex SPLAYED_VERTICES[] = {OUTER_WINDOW(LEANING)};
static const TemplateVertex DOOR_VERTICES[] = {OUTER_DOOR};
static const TemplateVertex TWO_FACE_VERTICES[] = {OUTER_FACE, INNER_FACE};
static const TemplateVertex LINED_WINDOW_VERTICES[] = {OUTER_WINDOW(SQUARE), INNER_WINDOW};
static const TemplateVertex LINED_SPLAYED_VERTICES[] = {OUTER_WINDOW(LEANING), INNER_WINDOW};
static const TemplateVertex LINED_DOOR_VERTICES[] = {
    OUTER_DOOR, INNER_FRAME, DOOR_REVEALS(W_PANE, W_BACK, SKIN_BACK)};
static const TemplateVertex COLUMN_VERTICES[] = {
    OUTER_FACE, JAMBS(SQUARE, V_BOTTOM, V_TOP, V_BOTTOM, V_TOP)};
static const TemplateVertex SPLAYED_COLUMN_VERTICES[] = {
    OUTER_FACE, JAMBS(LEANING, V_BOTTOM, V_TOP, V_BOTTOM, V_TOP)};
static const TemplateVertex ROW_VERTICES[] = {
    OUTER_FACE, SILL_AND_HEAD(SQUARE, U_LEFT, U_RIGHT, U_LEFT, U_RIGHT)};
static const TemplateVertex SPLAYED_ROW_VERTICES[] = {
    OUTER_FACE, SILL_AND_HEAD(LEANING, U_LEFT, U_RIGHT, U_LEFT, U_RIGHT)};
static const TemplateVertex HATCH_VERTICES[] = {
    OUTER_FRAME, INNER_FRAME, JAMBS(SQUARE, V_SILL, V_HEAD, V_PANE_SILL, V_PANE_HEAD),
    SILL_AND_HEAD(SQUARE, U_JAMB_LEFT, U_JAMB_RIGHT, U_PANE_LEFT, U_PANE_RIGHT)};
static const TemplateVertex DOORWAY_VERTICES[] = {
    OUTER_FRAME, INNER_FRAME, DOOR_REVEALS(W_FRONT, W_BACK, SKIN_FRONT)};
static const TemplateVertex PARAPET_VERTICES[] = {
    OUTER_FACE, INNER_FACE,
    INWARD(W_FRONT, U_RIGHT, V_TOP, U_LEFT, V_TOP,
           W_BACK, U_BACK_RIGHT, V_TOP, U_BACK_LEFT, V_TOP, SKIN_FRONT, SIDE_TOP)};
static const TemplateVertex LEFT_END_VERTICES[] = {
    LOOKS_LEFT(U_LEFT, V_BOTTOM, V_TOP, W_FRONT, W_BACK, SKIN_FRONT)};
static const TemplateVertex RIGHT_END_VERTICES[] = {
    LOOKS_RIGHT(U_RIGHT, V_BOTTOM, V_TOP, W_FRONT, W_BACK, SKIN_FRONT)};
static const TemplateVertex COPING_VERTICES[] = {OUTLINE(V_TOP, SIDE_TOP)};
static const TemplateVertex UNDERSIDE_VERTICES[] = {OUTLINE(V_BOTTOM, SIDE_BOTTOM)};
static const TemplateVertex PLANT_ROOM_VERTICES[] = {BLOCK};
static const TemplateVertex LANDING_VERTICES[] = {
    BLOCK, LOOKS_DOWN(V_BOTTOM, U_LEFT, U_RIGHT, W_FRONT, W_BACK, SKIN_FRONT)};
static const TemplateVertex FLIGHT_VERTICES[] = {
    STEP(0, 0), STEP(1, 0), STEP(2, 1), STEP(3, 2), STEP(4, 3), STEP(5, 4),
    STEP_BACK(1, 1), STEP_BACK(2, 2), STEP_BACK(3, 3), STEP_BACK(4, 4), STEP_BACK(5, 7)};
static const TemplateVertex SURROUND_VERTICES[] = {
    OUTER_FACE, FRONT(U_JAMB_LEFT, U_JAMB_RIGHT, V_SILL, V_HEAD, W_PANE, SKIN_FRONT)};
static const TemplateVertex SILL_VERTICES[] = {
    OUTER_FACE, LOOKS_UP(V_TOP, U_LEFT, U_RIGHT, W_FRONT, W_BACK, SKIN_FRONT),
    LOOKS_DOWN(V_BOTTOM, U_LEFT, U_RIGHT, W_FRONT, W_BACK, SKIN_FRONT)};
static const TemplateVertex SKIRTING_VERTICES[] = {
    OUTER_FACE, LOOKS_UP(V_TOP, U_LEFT, U_RIGHT, W_FRONT, W_BACK, SKIN_FRONT)};
static const TemplateVertex LEDGE_VERTICES[] = {
    OUTER_FACE,
    INWARD(W_FRONT, U_RIGHT, V_TOP, U_LEFT, V_TOP,
           W_BACK, U_BACK_RIGHT, V_BACK_TOP, U_BACK_LEFT, V_BACK_TOP, SKIN_FRONT, SIDE_TOP),
    INWARD(W_FRONT, U_LEFT, V_BOTTOM, U_RIGHT, V_BOTTOM,
           W_BACK, U_BACK_LEFT, V_BACK_BOTTOM, U_BACK_RIGHT, V_BACK_BOTTOM, SKIN_FRONT, SIDE_BOTTOM),
    INWARD(W_FRONT, U_LEFT, V_TOP, U_LEFT, V_BOTTOM,
           W_BACK, U_BACK_LEFT, V_BACK_TOP, U_BACK_LEFT, V_BACK_BOTTOM, SKIN_FRONT, SIDE_LEFT),
    INWARD(W_FRONT, U_RIGHT, V_BOTTOM, U_RIGHT, V_TOP,
           W_BACK, U_BACK_RIGHT, V_BACK_BOTTOM, U_BACK_RIGHT, V_BACK_TOP, SKIN_FRONT, SIDE_RIGHT)};
static const TemplateVertex FIN_VERTICES[] = {
    FRONT(U_BACK_LEFT, U_BACK_RIGHT, V_BOTTOM, V_TOP, W_BACK, SKIN_FRONT),
    INWARD(W_BACK, U_BACK_LEFT, V_TOP, U_BACK_LEFT, V_BOTTOM,
           W_FRONT, U_LEFT, V_TOP, U_LEFT, V_BOTTOM, SKIN_FRONT, SIDE_LEFT),
    INWARD(W_BACK, U_BACK_RIGHT, V_BOTTOM, U_BACK_RIGHT, V_TOP,
           W_FRONT, U_RIGHT, V_BOTTOM, U_RIGHT, V_TOP, SKIN_FRONT, SIDE_RIGHT)};
static const TemplateVertex WELL_VERTICES[] = {
    LEVEL(U_LEFT, U_RIGHT, W_FRONT, W_BACK, V_TOP, SIDE_TOP, SKIN_FRONT),
    LEVEL(U_JAMB_LEFT, U_JAMB_RIGHT, W_PANE, W_FAR_PANE, V_TOP, SIDE_TOP, SKIN_FRONT),
    LEVEL(U_RIGHT, U_LEFT, W_FRONT, W_BACK, V_BOTTOM, SIDE_BOTTOM, SKIN_BACK),
    LEVEL(U_JAMB_RIGHT, U_JAMB_LEFT, W_PANE, W_FAR_PANE, V_BOTTOM, SIDE_BOTTOM, SKIN_BACK),
    LOOKS_RIGHT(U_JAMB_LEFT, V_BOTTOM, V_TOP, W_PANE, W_FAR_PANE, SKIN_PANE),
    LOOKS_LEFT(U_JAMB_RIGHT, V_BOTTOM, V_TOP, W_PANE, W_FAR_PANE, SKIN_PANE),
    FRONT(U_JAMB_LEFT, U_JAMB_RIGHT, V_BOTTOM, V_TOP, W_FAR_PANE, SKIN_PANE),
    BACK(U_JAMB_LEFT, U_JAMB_RIGHT, V_BOTTOM, V_TOP, W_PANE, SKIN_PANE)};

static const uint8_t QUAD_INDICES[] = {
    QUADS_5(0), QUADS_5(20), QUADS_5(40), QUADS_5(60), QUADS_5(80), QUADS_5(100), QUADS_5(120)};
static const uint8_t WINDOW_INDICES[] = {RING(0), QUADS_5(8), RING(28), QUADS_4(36)};
static const uint8_t DOOR_INDICES[] = {ARCH(0), QUADS_4(8), ARCH(24), QUADS_3(32)};
static const uint8_t HATCH_INDICES[] = {RING(0), RING(8), QUADS_4(16)};
static const uint8_t DOORWAY_INDICES[] = {ARCH(0), ARCH(8), QUADS_3(16)};
static const uint8_t COPING_INDICES[] = {CORNERS(0, 1, 2, 5), CORNERS(5, 2, 3, 4)};
static const uint8_t UNDERSIDE_INDICES[] = {CORNERS(5, 2, 1, 0), CORNERS(4, 3, 2, 5)};

// X(kind, name, vertices, indices, triangles). Templates that begin alike share their indices.
#define EACH_PIECE_TEMPLATE(X)                                                                     \
    X(PIECE_FINISH_QUADRANGLE, "finish", QUADRANGLE_VERTICES, QUAD_INDICES, 2)                     \
    X(PIECE_FINISH_TRIANGLE, "finish triangle", TRIANGLE_VERTICES, QUAD_INDICES, 1)                \
    X(PIECE_PLINTH, "plinth", QUAD_VERTICES, QUAD_INDICES, 2)                                      \
    X(PIECE_WINDOW, "window", WINDOW_VERTICES, WINDOW_INDICES, 18)                                 \
    X(PIECE_SPLAYED_WINDOW, "splayed window", SPLAYED_VERTICES, WINDOW_INDICES, 18)                \
    X(PIECE_DOOR, "door", DOOR_VERTICES, DOOR_INDICES, 14)                                         \
    X(PIECE_WALL, "wall", QUAD_VERTICES, QUAD_INDICES, 2)                                          \
    X(PIECE_LINED_PLINTH, "lined plinth", TWO_FACE_VERTICES, QUAD_INDICES, 4)                      \
    X(PIECE_LINED_WINDOW, "lined window", LINED_WINDOW_VERTICES, WINDOW_INDICES, 34)               \
    X(PIECE_LINED_SPLAYED_WINDOW, "lined splayed window", LINED_SPLAYED_VERTICES, WINDOW_INDICES, 34) \
    X(PIECE_LINED_DOOR, "lined door", LINED_DOOR_VERTICES, DOOR_INDICES, 26)                       \
    X(PIECE_LINED_WALL, "lined wall", TWO_FACE_VERTICES, QUAD_INDICES, 4)                          \
    X(PIECE_COLUMN, "column", COLUMN_VERTICES, QUAD_INDICES, 6)                                    \
    X(PIECE_SPLAYED_COLUMN, "splayed column", SPLAYED_COLUMN_VERTICES, QUAD_INDICES, 6)            \
    X(PIECE_ROW, "row", ROW_VERTICES, QUAD_INDICES, 6)                                             \
    X(PIECE_SPLAYED_ROW, "splayed row", SPLAYED_ROW_VERTICES, QUAD_INDICES, 6)                     \
    X(PIECE_PARTITION, "partition", TWO_FACE_VERTICES, QUAD_INDICES, 4)                            \
    X(PIECE_HATCH, "hatch", HATCH_VERTICES, HATCH_INDICES, 24)                                     \
    X(PIECE_DOORWAY, "doorway", DOORWAY_VERTICES, DOORWAY_INDICES, 18)                             \
    X(PIECE_PARAPET, "parapet", PARAPET_VERTICES, QUAD_INDICES, 6)                                 \
    X(PIECE_LEFT_END, "left end", LEFT_END_VERTICES, QUAD_INDICES, 2)                              \
    X(PIECE_RIGHT_END, "right end", RIGHT_END_VERTICES, QUAD_INDICES, 2)                           \
    X(PIECE_COPING, "coping", COPING_VERTICES, COPING_INDICES, 4)                                  \
    X(PIECE_UNDERSIDE, "underside", UNDERSIDE_VERTICES, UNDERSIDE_INDICES, 4)                      \
    X(PIECE_FLIGHT, "flight", FLIGHT_VERTICES, QUAD_INDICES, 70)                                   \
    X(PIECE_LANDING, "landing", LANDING_VERTICES, QUAD_INDICES, 12)                                \
    X(PIECE_WELL, "well", WELL_VERTICES, HATCH_INDICES, 24)                                        \
    X(PIECE_PLANT_ROOM, "plant room", PLANT_ROOM_VERTICES, QUAD_INDICES, 10)                       \
    X(PIECE_SLAB, "slab", QUAD_VERTICES, QUAD_INDICES, 2)                                          \
    X(PIECE_SHEET, "sheet", QUAD_VERTICES, QUAD_INDICES, 2)                                        \
    X(PIECE_SURROUND, "surround", SURROUND_VERTICES, WINDOW_INDICES, 8)                            \
    X(PIECE_DOOR_SURROUND, "door surround", SURROUND_VERTICES, DOOR_INDICES, 6)                    \
    X(PIECE_SILL, "sill", SILL_VERTICES, QUAD_INDICES, 6)                                          \
    X(PIECE_SKIRTING, "skirting", SKIRTING_VERTICES, QUAD_INDICES, 4)                              \
    X(PIECE_LEDGE, "ledge", LEDGE_VERTICES, QUAD_INDICES, 10)                                      \
    X(PIECE_FIN, "fin", FIN_VERTICES, QUAD_INDICES, 6)                                             \
    X(PIECE_QUADRANGLE, "quadrangle", QUADRANGLE_VERTICES, QUAD_INDICES, 2)                        \
    X(PIECE_TRIANGLE, "triangle", TRIANGLE_VERTICES, QUAD_INDICES, 1)

// clang-format on
