#include "city/cutting.h"

#include <math.h>
#include <string.h>

// A quadrilateral gains at most a corner from each side of a rectangle. Rounding may have made it
// a little concave, which allows twice that.
enum { SIDES = 4, MOST_CORNERS = 16 };

// In centimetres, and in the rectangle's own space.
typedef struct Shard {
    Vec3 corners[MOST_CORNERS];
    int count;
} Shard;

typedef struct Cutter {
    BuildingSpace space; // in centimetres
    PointXZ size;
    bool keeps_inside;
} Cutter;

// How far beyond one side of the rectangle. What rounding has left near the side counts as on it.
static double beyond(const Cutter *cutter, int side, Vec3 point) {
    const double distances[SIDES] = {-point.z, point.z - cutter->size.z, -point.x,
                                     point.x - cutter->size.x};
    return fabs(distances[side]) < 0.75 ? 0 : distances[side];
}

// Keeps what is beyond the side if `sign` is 1, or within it if -1.
static Shard shard_part(const Cutter *cutter, const Shard *shard, int side, double sign) {
    Shard part = {.count = 0};
    bool any = false;
    for (int i = 0; i < shard->count && part.count + 2 <= MOST_CORNERS; i++) {
        Vec3 from = shard->corners[i], to = shard->corners[(i + 1) % shard->count];
        double a = sign * beyond(cutter, side, from), b = sign * beyond(cutter, side, to);
        any |= a > 0;
        if (a >= 0) {
            part.corners[part.count++] = from;
        }
        if (a * b < 0) {
            part.corners[part.count++] =
                vec3_add(from, vec3_scale(vec3_sub(to, from), a / (a - b)));
        }
    }
    part.count = any ? part.count : 0;
    return part;
}

static bool add_shard(Ground *ground, const Cutter *cutter, const Shard *shard,
                      TintedMaterial tinted) {
    for (int next = 1; next + 1 < shard->count; next += 2) {
        const int corners[4] = {0, next, next + 1, min_int(next + 2, shard->count - 1)};
        GroundFace face = {.tinted = tinted};
        for (int i = 0; i < 4; i++) {
            Vec3 point = point_to_map(&cutter->space, shard->corners[corners[i]]);
            face.corners[i] = (GroundPoint){(int32_t)lround(point.x), (int32_t)lround(point.y),
                                            (int32_t)lround(point.z)};
        }
        if (!array_push(&ground->faces, face)) {
            return false;
        }
    }
    return true;
}

static bool cut_face(Ground *ground, const Cutter *cutter, GroundFace face) {
    bool triangle = memcmp(&face.corners[2], &face.corners[3], sizeof *face.corners) == 0;
    Shard parts[SIDES + 1];
    parts[0].count = triangle ? 3 : 4;
    for (int i = 0; i < parts[0].count; i++) {
        GroundPoint corner = face.corners[i];
        parts[0].corners[i] = point_from_map(&cutter->space, (Vec3){corner.x, corner.y, corner.z});
    }
    for (int side = 0; side < SIDES; side++) {
        parts[side + 1] = shard_part(cutter, &parts[side], side, -1);
        if (parts[side + 1].count == 0) {
            return cutter->keeps_inside || array_push(&ground->faces, face);
        }
    }
    if (cutter->keeps_inside) {
        return add_shard(ground, cutter, &parts[SIDES], face.tinted);
    }
    for (int side = 0; side < SIDES; side++) {
        Shard outside = shard_part(cutter, &parts[side], side, 1);
        if (!add_shard(ground, cutter, &outside, face.tinted)) {
            return false;
        }
    }
    return true;
}

static bool cut_faces(Ground *ground, size_t first, TurnedRect rect, bool keeps_inside) {
    Cutter cutter = {{{rect.space.corner.x * 100, rect.space.corner.z * 100}, rect.space.rotation},
                     {rect.size.x * 100, rect.size.z * 100},
                     keeps_inside};
    size_t end = ground->faces.count;
    for (size_t i = first; i < end; i++) {
        if (!cut_face(ground, &cutter, ground->faces.items[i])) {
            return false;
        }
    }
    ground_drop_faces(ground, first, end);
    return true;
}

bool ground_cut_out(Ground *ground, size_t first, TurnedRect hole) {
    return cut_faces(ground, first, hole, false);
}

bool ground_crop(Ground *ground, size_t first, TurnedRect frame) {
    return cut_faces(ground, first, frame, true);
}
