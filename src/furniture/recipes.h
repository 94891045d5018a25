// What goes into a room of each purpose.
#pragma once

#include "furniture/arranger.h"

// In recipes.c: all that stands in the arranger's room, or hangs on its walls.
void arrange_for_purpose(Arranger *arranger, Purpose purpose);

// In lift.c. The lift is a storey's first piece, and its room claims the floor for it later.
void arrange_lift(Arranger *arranger);
void claim_lift(Arranger *arranger);

// In nave.c.
void arrange_nave(Arranger *arranger);

#define GROUP(width, depth, access, ...)                                                           \
    {                                                                                              \
        width, depth, access, COUNT_OF(((GroupMember[]){__VA_ARGS__})), (const GroupMember[]) {    \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define AT(what, across, out, ...)                                                                 \
    { .kind = FURNITURE_##what, .x = (across), .z = (out), __VA_ARGS__ }
#define LOOKING(way) .turn = TURN_##way
