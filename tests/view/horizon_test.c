#include "base/hash.h"
#include "view/horizon.h"

#include <criterion/criterion.h>

static Horizon horizon;

static Bounds seeded_box(uint64_t bits) {
    Vec3 corner = {pick(bits, -150, 150), 0, pick(bits >> 21, -150, 150)};
    uint64_t more = mix(bits, 0);
    return (Bounds){corner, vec3_add(corner, (Vec3){pick(more, 3, 57), pick(more >> 21, 3, 57),
                                                    pick(more >> 42, 3, 57)})};
}

static Occluder occluder_of(Bounds box, double degrees) {
    return (Occluder){{box.min.x, box.min.z},
                      rotation_of(degrees),
                      box.max.x - box.min.x,
                      box.max.z - box.min.z,
                      box.max.y};
}

static bool blocked(Vec3 eye, Vec3 point, const Occluder *boxes, int count) {
    for (int step = 0; step < 600; step++) {
        Vec3 on_ray = vec3_lerp(eye, point, step / 600.0);
        for (int i = 0; i < count; i++) {
            const Occluder *box = &boxes[i];
            PointXZ own =
                unrotated(box->turn, (PointXZ){on_ray.x - box->corner.x, on_ray.z - box->corner.z});
            Bounds solid = {.max = {box->width, box->top, box->depth}};
            if (bounds_distance(&solid, (Vec3){own.x, on_ray.y, own.z}) < 0.3) {
                return true;
            }
        }
    }
    return false;
}

Test(horizon, hides_only_what_no_ray_can_reach) {
    enum { OCCLUDERS = 12 };
    int hidden = 0;
    for (uint64_t scene = 0; scene < 40; scene++) {
        Vec3 eye = {0.5, pick(mix(1, scene), 1, 70), 0.25};
        Occluder occluders[OCCLUDERS];
        horizon_reset(&horizon, eye);
        for (int i = 0; i < OCCLUDERS; i++) {
            occluders[i] =
                occluder_of(seeded_box(mix(scene, (uint64_t)i)), (double)(scene % 2) * 37 * i);
            horizon_add(&horizon, &occluders[i]);
        }
        for (uint64_t i = 100; i < 160; i++) {
            Bounds box = seeded_box(mix(scene, i));
            if (!horizon_hides(&horizon, &box)) {
                continue;
            }
            hidden++;
            for (int corner = 0; corner < 4; corner++) {
                Vec3 top = {corner & 1 ? box.max.x : box.min.x, box.max.y,
                            corner & 2 ? box.max.z : box.min.z};
                cr_assert(blocked(eye, top, occluders, OCCLUDERS));
            }
        }
    }
    cr_expect_gt(hidden, 100);
}

Test(horizon, a_wall_hides_what_is_behind_it_in_every_direction) {
    for (int degrees = 0; degrees < 360; degrees += 15) {
        Vec3 way = {cos(radians(degrees)), 0, sin(radians(degrees))};
        Vec3 wall = vec3_scale(way, 50);
        Vec3 hut = vec3_scale(way, 200);
        Bounds occluder = {{wall.x - 15, 0, wall.z - 15}, {wall.x + 15, 30, wall.z + 15}};
        Bounds low = {{hut.x - 5, 0, hut.z - 5}, {hut.x + 5, 10, hut.z + 5}};
        Bounds tall = {low.min, {low.max.x, 300, low.max.z}};
        horizon_reset(&horizon, (Vec3){0, 2, 0});
        cr_expect(!horizon_hides(&horizon, &low));
        Occluder solid = occluder_of(occluder, 0);
        horizon_add(&horizon, &solid);
        cr_expect(horizon_hides(&horizon, &low), "%d degrees", degrees);
        cr_expect(!horizon_hides(&horizon, &tall));
        cr_expect(!horizon_hides(&horizon, &occluder));
    }
}
