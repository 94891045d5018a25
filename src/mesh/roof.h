// Pitched roofs. Each covers one convex part of a building and is closed above its base, so the
// roof of any plan or footprint is several that overlap: where they cut into each other are its
// valleys.
#pragma once

#include "base/convex.h"
#include "building/roof.h"
#include "mesh/builder.h"

// What the parts of one roof share. Both placements have the same axes, and differ in their tints.
typedef struct Roof {
    int base;   // the height at which the walls end
    int knee;   // how much higher the slopes are where they cross the walls; 0 if they are thin
    int apron;  // how far gables reach down over the walls, to seal the joint
    bool rough; // round shapes get few faces
    Material wall, covering;
    uint32_t wall_placement, covering_placement;
} Roof;

// A roof that stands in the builder's placement, which it leaves as it is.
Roof roof_start(Builder *builder, Material wall, Material covering, const uint8_t tint[3]);

enum { MAX_SLOPES = 2 * MAX_CONVEX_SIDES + 4 };

// At each point the roof is as high above its knee as the lowest of these.
typedef struct Slopes {
    int count;
    Plane planes[MAX_SLOPES];
} Slopes;

// Adds a plane that rises at this pitch from where a distance is 0.
static inline void slopes_add(Slopes *slopes, Plane distance, double pitch) {
    slopes->planes[slopes->count++] = (Plane){
        {distance.gradient.x * pitch, distance.gradient.z * pitch}, distance.offset * pitch};
}

// The distance in a direction from where the part starts.
static inline Plane distance_across(const Convex *part, PointXZ direction) {
    return (Plane){direction, convex_reach(part, (Plane){{-direction.x, -direction.z}, 0})};
}

double slopes_peak(const Slopes *slopes, const Convex *part);

// With gables wherever a side is not at the foot of a slope. Given a knee, side i has eaves if bit
// i is set.
void add_slopes(Builder *builder, const Roof *roof, const Convex *part, const Slopes *slopes,
                uint64_t eaves);

// A pyramid, dome or onion, which draws the part in to its middle.
void add_peaked(Builder *builder, const Roof *roof, const Convex *part, RoofShape shape,
                int height);

// The same round a hole in the part: it rises to the hole's rim, from which a wall drops. False,
// having added nothing, if some of the rim cannot be seen from the hole's middle.
enum { MAX_RIM_CORNERS = 128 };
bool add_peaked_ring(Builder *builder, const Roof *roof, const Convex *part, const Polygon *hole,
                     RoofShape shape, int height);

// Any shape but flat, as a ProxyBox has it. `eaves` has a bit for each Facing.
typedef struct RectangleRoof {
    LevelRect plan;
    RoofShape shape;
    RoofPitch pitch;
    unsigned eaves;
} RectangleRoof;
void add_rectangle_roof(Builder *builder, const Roof *roof, const RectangleRoof *rectangle);
