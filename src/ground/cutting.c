#include "ground/cutting.h"

#include "base/clip.h"
#include "base/convex.h"
#include "base/vec3.h"

// A quadrilateral gains at most a corner from each of four cuts. Rounding may have made it a little
// concave, which allows twice that.
enum { SIDES = 4, MOST_CORNERS = 16 };

typedef struct Shard {
    Vec3 corners[MOST_CORNERS];
    size_t count;
} Shard;

static Shard shard_of(const GroundFace *face) {
    Shard shard = {.count = is_triangle(face) ? 3 : 4};
    for (size_t i = 0; i < shard.count; i++) {
        shard.corners[i] = (Vec3){face->corners[i].x, face->corners[i].y, face->corners[i].z};
    }
    return shard;
}

// What is to the left of a step. What rounding has left near its line counts as on it.
static Shard shard_part(const Shard *shard, PointCm from, PointCm to) {
    Plane keep = plane_inside(xz_of(from), xz_of(to));
    double inside[MOST_CORNERS], most = 0;
    for (size_t i = 0; i < shard->count; i++) {
        double distance = plane_at(keep, (PointXZ){shard->corners[i].x, shard->corners[i].z});
        inside[i] = fabs(distance) < 0.75 ? 0 : distance;
        most = max_real(most, inside[i]);
    }
    ClippedCorner kept[2 * MOST_CORNERS];
    Shard part;
    part.count = most > 0 ? min_size(clip_polygon(inside, shard->count, kept), MOST_CORNERS) : 0;
    for (size_t i = 0; i < part.count; i++) {
        part.corners[i] =
            vec3_lerp(shard->corners[kept[i].from], shard->corners[kept[i].to], kept[i].share);
    }
    return part;
}

static bool add_shard(GroundFaces *faces, const Shard *shard, TintedMaterial tinted) {
    for (size_t next = 1; next + 1 < shard->count; next += 2) {
        const size_t corners[4] = {0, next, next + 1, min_size(next + 2, shard->count - 1)};
        GroundFace face = {.tinted = tinted};
        for (int i = 0; i < 4; i++) {
            Vec3 point = shard->corners[corners[i]];
            face.corners[i] = (GroundPoint){(int32_t)lround(point.x), (int32_t)lround(point.y),
                                            (int32_t)lround(point.z)};
        }
        if (!array_push(faces, face)) {
            return false;
        }
    }
    return true;
}

bool add_face_inside(GroundFaces *faces, const GroundFace *face, GroundRect frame) {
    GroundRect bounds = face_bounds(face), shared = areas_shared(bounds, frame);
    if (memcmp(&bounds, &shared, sizeof bounds) == 0) {
        return array_push(faces, *face);
    }
    if (!areas_overlap(bounds, frame)) {
        return true;
    }
    Shard shard = shard_of(face);
    for (int side = 0; side < SIDES; side++) {
        shard = shard_part(&shard, area_corner(frame, side), area_corner(frame, side + 1));
    }
    return add_shard(faces, &shard, face->tinted);
}

bool add_face_outside(GroundFaces *faces, const GroundFace *face, const PointCm hole[4]) {
    Shard rests[SIDES + 1];
    rests[0] = shard_of(face);
    for (int side = 0; side < SIDES; side++) {
        rests[side + 1] = shard_part(&rests[side], hole[side], hole[(side + 1) % SIDES]);
        if (rests[side + 1].count == 0) {
            return array_push(faces, *face);
        }
    }
    for (int side = 0; side < SIDES; side++) {
        Shard outside = shard_part(&rests[side], hole[(side + 1) % SIDES], hole[side]);
        if (!add_shard(faces, &outside, face->tinted)) {
            return false;
        }
    }
    return true;
}
