#include "engine/rig.h"

#include "city/edit.h"
#include "io/textures.h"

#include <criterion/criterion.h>
#include <string.h>

void rig_open(Rig *rig, int size) {
    Error error = {0};
    *rig = (Rig){.context = headless_create(&error), .pool = pool_create(3)};
    cr_assert(rig->context, "%s", error.message);
    TextureSet *textures = textures_load(&(TextureSource){.pool = rig->pool}, &error);
    cr_assert(textures, "%s", error.message);
    rig->renderer = renderer_create(&(RendererDesc){headless_load, textures, true}, &error);
    free(textures);
    cr_assert(rig->renderer, "%s", error.message);

    CityOptions options = city_options_default();
    options.width = options.depth = size;
    rig_set_city(rig, &options);
    rig->step.settings = draw_settings_default();
    rig->step.settings.width = RIG_WIDTH;
    rig->step.settings.height = RIG_HEIGHT;
    rig->step.settings.quality = QUALITY_LOW;
    rig->step.camera.fov = 60;
}

void rig_set_city(Rig *rig, const CityOptions *options) {
    Error error = {0};
    City *city = city_create(options, &error);
    cr_assert(city, "%s", error.message);
    rig_take_city(rig, city);
}

void rig_take_city(Rig *rig, City *city) {
    cr_assert(city);
    engine_destroy(rig->engine);
    city_destroy(rig->city);
    rig->city = city;
    Error error = {0};
    rig->engine = engine_create(&(EngineDesc){rig->city, rig->renderer, rig->pool}, &error);
    cr_assert(rig->engine, "%s", error.message);
}

void expect_no_gl_objects(void) {
    for (ObjectKind kind = 0; kind < OBJECT_KINDS; kind++) {
        cr_expect_eq(gl_objects_alive(kind), 0, "%td %s are left", gl_objects_alive(kind),
                     OBJECT_NAMES[kind]);
    }
}

void rig_close(Rig *rig) {
    engine_destroy(rig->engine);
    city_destroy(rig->city);
    const char *first = NULL;
    int messages = renderer_debug_messages(rig->renderer, &first);
    cr_expect_eq(messages, 0, "%s", first);
    renderer_destroy(rig->renderer);
    expect_no_gl_objects();
    pool_destroy(rig->pool);
    headless_destroy(rig->context);
}

void rig_look(Rig *rig, Vec3 eye, Vec3 target) {
    rig->step.camera.eye = eye;
    rig->step.camera.target = target;
}

void rig_shoot(Rig *rig, Shot *shot) {
    Error error = {0};
    cr_assert(engine_step(rig->engine, &rig->step, &shot->stats, &error), "%s", error.message);
    cr_assert(renderer_read_pixels(rig->renderer, shot->rgb, &error), "%s", error.message);
}

void rig_remove_wall(Rig *rig, const Building *building) {
    Entry entry = {0};
    cr_assert(entry_of_building(&entry, rig->city, building));
    for (int storey = 0; storey < entry.plan.floors; storey++) {
        for (int x = 0; x < entry.plan.width; x++) {
            int z = entry.plan.depth;
            while (z > 0 && plan_cell(&entry.plan, storey, x, z - 1) == CELL_OUTSIDE) {
                z--;
            }
            *plan_edge_along_x(&entry.plan, storey, x, z) = EDGE_NONE;
        }
    }
    cr_assert(city_store(rig->city, &entry, NULL));
    plan_free(&entry.plan);
}

Building rig_large_building(Rig *rig, int cell) {
    const Tile *tile = city_tile(rig->city, cell / TILE_CELLS, cell / TILE_CELLS);
    cr_assert(tile && tile->count > 0);
    const Building *largest = tile->buildings;
    for (const Building *next = largest; next < tile->buildings + tile->count; next++) {
        if (next->lot.width * next->lot.depth * next->lot.floors >
            largest->lot.width * largest->lot.depth * largest->lot.floors) {
            largest = next;
        }
    }
    return *largest;
}

int differing_pixels(const Shot *a, const Shot *b) {
    int count = 0;
    for (int i = 0; i < RIG_PIXELS * 3; i += 3) {
        count += memcmp(a->rgb + i, b->rgb + i, 3) != 0;
    }
    return count;
}

double reduced_difference(const Shot *a, const Shot *b) {
    long total = 0;
    for (int y = 0; y < RIG_HEIGHT; y += 4) {
        for (int x = 0; x < RIG_WIDTH; x += 4) {
            for (int channel = 0; channel < 3; channel++) {
                int sum = 0;
                for (int i = 0; i < 16; i++) {
                    int at = ((y + i / 4) * RIG_WIDTH + x + i % 4) * 3 + channel;
                    sum += a->rgb[at] - b->rgb[at];
                }
                total += abs(sum);
            }
        }
    }
    return (double)total / (255.0 * 3 * RIG_PIXELS);
}

void rig_expect_batches_agree(Rig *rig, Merge merge, Detail detail) {
    static Shot reference, shot;
    rig->step.settings.strategy =
        (Strategy){.merge = merge, .batch = BATCH_BUILDING, .detail = detail, .cull = CULL_FRUSTUM};
    rig_shoot(rig, &reference);
    for (Batch batch = 0; batch < BATCH_COUNT; batch++) {
        if (merge > batch_highest_merge(batch) || renderer_refusal(rig->renderer, batch)) {
            continue;
        }
        rig->step.settings.strategy.batch = batch;
        rig_shoot(rig, &shot);
        cr_expect_eq(differing_pixels(&reference, &shot), 0, "%s, %s, %s: %d pixels",
                     MERGE_NAMES[merge], BATCH_NAMES[batch], DETAIL_NAMES[detail],
                     differing_pixels(&reference, &shot));
    }
}

bool rig_ray_meets(Vec3 eye, Vec3 ray, Bounds box) {
    const double from[3] = {box.min.x - eye.x, box.min.y - eye.y, box.min.z - eye.z};
    const double to[3] = {box.max.x - eye.x, box.max.y - eye.y, box.max.z - eye.z};
    const double step[3] = {ray.x, ray.y, ray.z};
    double enter = 0;
    double leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        enter = max_real(enter, min_real(from[axis] / step[axis], to[axis] / step[axis]));
        leave = min_real(leave, max_real(from[axis] / step[axis], to[axis] / step[axis]));
    }
    return enter < leave;
}
