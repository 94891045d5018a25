#include "kit/piece_templates.h"

#define TABLE_ROW(kind, name, vertices, indices, triangles)                                        \
    [kind] = {name, vertices, indices, COUNT_OF(vertices), 3 * (triangles)},

const PieceTemplate PIECE_TEMPLATES[PIECE_KINDS] = {EACH_PIECE_TEMPLATE(TABLE_ROW)};

// Front, back, right, left, top, bottom.
const uint8_t SIDE_FACINGS[FACING_COUNT][6] = {
    {FACING_POS_X, FACING_NEG_X, FACING_NEG_Z, FACING_POS_Z, FACING_UP, FACING_DOWN},
    {FACING_NEG_X, FACING_POS_X, FACING_POS_Z, FACING_NEG_Z, FACING_UP, FACING_DOWN},
    {FACING_POS_Z, FACING_NEG_Z, FACING_POS_X, FACING_NEG_X, FACING_UP, FACING_DOWN},
    {FACING_NEG_Z, FACING_POS_Z, FACING_NEG_X, FACING_POS_X, FACING_UP, FACING_DOWN},
    {FACING_UP, FACING_DOWN, FACING_POS_X, FACING_NEG_X, FACING_NEG_Z, FACING_POS_Z},
    {FACING_DOWN, FACING_UP, FACING_POS_X, FACING_NEG_X, FACING_POS_Z, FACING_NEG_Z},
};
