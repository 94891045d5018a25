// Hands each building of a city to an engine, which here only counts what it is given.
#include <citymark.h>
#include <stdio.h>

typedef struct Engine {
    citymark_city *city;
    citymark_error error;
    size_t buildings, draws, triangles;
} Engine;

// A real one would copy mesh->vertices and mesh->indices to buffers, place them at mesh->origin,
// and draw each part with its tint and the citymark_texture of its material.
static void upload(Engine *engine, const citymark_mesh *mesh) {
    engine->buildings++;
    for (size_t i = 0; i < mesh->part_count; i++) {
        engine->draws++;
        engine->triangles += mesh->parts[i].index_count / 3;
    }
}

static bool add_building(void *context, const citymark_lot *lot) {
    Engine *engine = context;
    citymark_mesh_options how = {
        .merge = CITYMARK_MERGE_FULL, .detail = CITYMARK_DETAIL_SHELL, .sealed = true};
    citymark_mesh *mesh =
        citymark_mesh_building(engine->city, lot->x, lot->z, &how, &engine->error);
    if (!mesh) {
        return false;
    }
    upload(engine, mesh);
    citymark_mesh_destroy(mesh);
    return true;
}

int main(void) {
    citymark_options options = citymark_default_options();
    options.width = options.depth = 100;

    Engine engine = {0};
    engine.city = citymark_city_create(&options, &engine.error);
    if (engine.city) {
        citymark_city_visit(engine.city, NULL, add_building, &engine, &engine.error);
    }
    citymark_city_destroy(engine.city);
    if (engine.error.status != CITYMARK_OK) {
        fprintf(stderr, "%s\n", engine.error.message);
        return 1;
    }
    printf("%zu buildings, %zu draws, %zu triangles\n", engine.buildings, engine.draws,
           engine.triangles);
    return 0;
}
