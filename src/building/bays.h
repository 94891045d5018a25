// Where a footprint's windows and its entrance are. Its walls are cut into equal bays, and its
// height into equal rows. The facade and the rooms behind it both follow this. Pure: any thread.
#pragma once

#include "base/span.h"
#include "building/footprint.h"

enum { MOST_BAYS = 64 }; // of one run

// The rows, the same all round, in centimetres. A building that does not stand on the ground starts
// at row 1, since row 0 has the ground floor's look.
typedef struct Stack {
    int origin; // the true height of row 0
    double storey_cm;
    Span storeys;
    int parapet; // for rows of CELL_CM
} Stack;

Stack footprint_stack(const Footprint *footprint, const Style *style);

// In metres above the base.
static inline double stack_level(const Stack *stack, double row) {
    return (stack->origin + row * stack->storey_cm) / 100;
}

// Where the rows end that a cutaway leaves. It is past the last if the building is not cut.
int stack_cut(const Stack *stack, int storey_limit);

// An edge of the footprint, or up to MOST_BAYS of it.
typedef struct BayRun {
    uint32_t edge;
    PointCm from, to;
    bool starts_edge, ends_edge;
    int bays;       // 0 if it is too short for one
    int length;     // were its bays CELL_CM wide
    double stretch; // to its true length
    uint64_t windows, doors;
    int first_glazed; // row
    double ground[2]; // at its start and its end, in rows
} BayRun;

// An edge of no length has none. Any other has at least one, however narrow.
int edge_bays(const Polygon *polygon, uint32_t edge);

// The run that starts at this bay. Unless it is `flat`, openings need room for their reveals.
BayRun bay_run(const Footprint *footprint, const Style *style, const Stack *stack, uint32_t edge,
               int first_bay, bool flat);

// The bays whose windows would be wholly above the ground in this row.
uint64_t bays_in_the_open(const BayRun *run, const Style *style, int row);

static inline uint64_t row_doors(const BayRun *run, const Footprint *footprint, int row) {
    return row == footprint->entrance_storey ? run->doors : 0;
}

uint64_t row_windows(const BayRun *run, const Footprint *footprint, const Style *style, int row);

// These two need an entrance edge. The second is the middle of the door, in metres.
int entrance_bay(const Footprint *footprint);
PointXZ entrance_point(const Footprint *footprint);

static inline PointXZ edge_step(const Polygon *polygon, uint32_t edge) {
    return xz_sub(xz_of(polygon->points[polygon_next(polygon, edge)]),
                  xz_of(polygon->points[edge]));
}

// The stretch of a wall, from its left, behind which another edge comes within a depth.
typedef struct Intrusion {
    double left, right;
} Intrusion;

bool find_intrusion(const Polygon *polygon, uint32_t edge, PointXZ origin, PointXZ along,
                    double depth, Intrusion *intrusion);
