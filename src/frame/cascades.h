// Where the shadow maps lie. A map is a height field seen along the light: each point slides down
// its sun ray to the ground, and the texel there holds the highest caster on that ray. Each map
// covers a stretch of the view's depth. It moves in steps of many whole texels and turns only with
// the sun, so shadows hold still as the camera moves, and a map serves for many frames.
#pragma once

#include "frame/bounds.h"
#include "kit/measures.h"

// The ground that a map covers: across the way that shadows fall, then along it.
typedef struct Cascade {
    double centre[2], half[2];
} Cascade;

typedef struct Cascades {
    double along_x, along_z; // the way that shadows fall; a unit vector
    double slide;            // how far a point slides for each metre of height
    double floor;            // the lowest ground, to which points slide
    double ceiling;          // no caster is higher above that
    double reach;            // shadows fade out this far from the eye
    int count;               // finest first; none where nothing in view is within reach
    int rows;                // of CASCADE_TEXELS, that are used along the shadows
    Cascade maps[CASCADE_COUNT];
} Cascades;

typedef struct ShadowScene {
    Bounds city;
    double building_width; // a typical one's
    double wall_density;   // wall that faces any one way, for each square metre of ground
    double floor;          // as in Cascades
} ShadowScene;

// Depends on the lens's pose and field of view, and not on its resolution.
Cascades cascades_for(const Lens *lens, Vec3 to_light, const ShadowScene *scene);

// Where a point lands on the ground, across and along the shadows.
static inline void cascades_foot(const Cascades *cascades, Vec3 point, double foot[2]) {
    foot[0] = point.x * cascades->along_z - point.z * cascades->along_x;
    foot[1] = point.x * cascades->along_x + point.z * cascades->along_z +
              (point.y - cascades->floor) * cascades->slide;
}

Vec3 cascade_middle(const Cascades *cascades, int index);
bool cascade_touches(const Cascades *cascades, int index, const Bounds *caster);

// A texel's width in metres.
static inline double cascade_texel(const Cascades *cascades, int index) {
    return 2 * cascades->maps[index].half[0] / CASCADE_TEXELS;
}

// Trees are too small for the coarser maps.
static inline bool cascade_shows_trees(const Cascades *cascades, int index) {
    return cascade_texel(cascades, index) < 0.8;
}
