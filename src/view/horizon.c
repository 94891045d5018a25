#include "view/horizon.h"

// Closer than this, the near plane may cut a wall open.
static const double NEAREST_OCCLUDER = 1.0;

// A box as the eye sees it from above: its sectors, which may run past the last one and wrap, and
// its nearest and farthest distance over the ground.
typedef struct Silhouette {
    double first, last;
    double nearest, farthest;
} Silhouette;

// Rises with the compass angle, once round, without the cost of atan2.
static double sector_of(PointXZ way) {
    double lean = way.z / (fabs(way.x) + fabs(way.z));
    return (way.x >= 0 ? 1 + lean : 3 - lean) * (HORIZON_SECTORS / 4.0);
}

// Of the rectangle between two corners, given from the eye along axes that are turned so.
static inline bool silhouette_of(PointXZ low, PointXZ high, Rotation turn, Silhouette *silhouette) {
    double x0 = low.x, z0 = low.z, x1 = high.x, z1 = high.z;
    double near_x = clamp_real(0, x0, x1);
    double near_z = clamp_real(0, z0, z1);
    double far_x = max_real(-x0, x1);
    double far_z = max_real(-z0, z1);
    silhouette->nearest = sqrt(near_x * near_x + near_z * near_z);
    silhouette->farthest = sqrt(far_x * far_x + far_z * far_z);
    if (silhouette->nearest < NEAREST_OCCLUDER) {
        return false;
    }
    // Sectors rise from -z through +x and +z, which tells the two corners that bound the box.
    PointXZ first = {z0 > 0 ? x1 : (z1 < 0 || x0 > 0 ? x0 : x1),
                     x0 > 0 ? z0 : (x1 < 0 || z1 < 0 ? z1 : z0)};
    PointXZ last = {z0 > 0 ? x0 : (z1 < 0 || x1 < 0 ? x1 : x0),
                    x0 > 0 ? z1 : (x1 < 0 || z0 > 0 ? z0 : z1)};
    silhouette->first = sector_of(rotated(turn, first));
    silhouette->last = sector_of(rotated(turn, last));
    if (silhouette->last < silhouette->first) {
        silhouette->last += HORIZON_SECTORS;
    }
    return true;
}

void horizon_reset(Horizon *horizon, Vec3 eye) {
    horizon->eye = eye;
    for (int sector = 0; sector < HORIZON_SECTORS; sector++) {
        horizon->slope[sector] = -INFINITY;
        horizon->distance[sector] = INFINITY;
    }
}

void horizon_add(Horizon *horizon, const Occluder *occluder) {
    Vec3 eye = horizon->eye;
    PointXZ low = unrotated(occluder->turn,
                            (PointXZ){occluder->corner.x - eye.x, occluder->corner.z - eye.z});
    PointXZ high = {low.x + occluder->width, low.z + occluder->depth};
    Silhouette silhouette;
    if (!silhouette_of(low, high, occluder->turn, &silhouette)) {
        return;
    }
    double rise = occluder->top - eye.y;
    float slope = (float)(rise / (rise > 0 ? silhouette.farthest : silhouette.nearest));
    // Only sectors that are wholly covered, with a little to spare for the rasteriser's rounding.
    int end = (int)(silhouette.last - 0.05);
    for (int i = (int)(silhouette.first + 1.05); i < end; i++) {
        int sector = i & (HORIZON_SECTORS - 1);
        if (slope > horizon->slope[sector]) {
            horizon->slope[sector] = slope;
            horizon->distance[sector] = (float)silhouette.farthest;
        }
    }
}

bool horizon_hides(const Horizon *horizon, const Bounds *bounds) {
    Vec3 low = vec3_sub(bounds->min, horizon->eye);
    Vec3 high = vec3_sub(bounds->max, horizon->eye);
    Silhouette silhouette;
    if (!silhouette_of((PointXZ){low.x, low.z}, (PointXZ){high.x, high.z}, (Rotation){1, 0},
                       &silhouette)) {
        return false;
    }
    double rise = high.y;
    double slope = rise / (rise > 0 ? silhouette.nearest : silhouette.farthest) + 1e-4;
    for (int i = (int)silhouette.first; i <= (int)silhouette.last; i++) {
        int sector = i & (HORIZON_SECTORS - 1);
        if (horizon->slope[sector] < slope || horizon->distance[sector] > silhouette.nearest) {
            return false;
        }
    }
    return true;
}
