// Joins the lanes of some roads into closed circuits, which run straight on wherever they can. No
// lane is in two. A vehicle stays on its circuit for ever, so none has to appear or vanish.
#pragma once

#include "base/rotation.h"
#include "layout/roads.h"

typedef struct Lane {
    Vec3 from, to;     // of its road, in the direction of travel
    PointXZ direction; // a unit vector
    double length;
    double offset, width; // its middle lies this far to the right of its road's
    int rank;
    int kerb; // 1 where traffic keeps right, and -1 where it keeps left
} Lane;

typedef struct Circuits {
    ARRAY(Lane) lanes;  // circuit by circuit, in the order of travel
    ARRAY(size_t) ends; // in `lanes`
} Circuits;

// False when memory runs out. Free them after a failure too.
bool circuits_find(Circuits *circuits, const RoadList *roads);
void circuits_free(Circuits *circuits);

// In radians, and positive to the right.
static inline double turn_between(PointXZ from, PointXZ to) {
    return atan2(from.x * to.z - from.z * to.x, from.x * to.x + from.z * to.z);
}
