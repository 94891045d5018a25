// The least heights that meet a system of difference constraints, by Bellman-Ford relaxation with a
// queue. Lengths are metres.
#pragma once

#include "base/array.h"

#include <stdint.h>

// Node `to` may lie at most `drop` below node `from`. A negative drop is a clearance.
typedef struct HeightConstraint {
    uint32_t from, to;
    float drop;
    float most_drop; // how far it may give way, where a loop of constraints cannot all be met
} HeightConstraint;

typedef ARRAY(HeightConstraint) HeightConstraints;

// Raises `heights` no more than they must be. A loop that gains height is loosened in proportion to
// what each of its constraints can give, and what is still wanting comes off its clearance. False
// when memory runs out.
bool meet_constraints(HeightConstraints *constraints, float *heights, size_t node_count);
