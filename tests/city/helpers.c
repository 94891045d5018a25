#include "city/helpers.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "io/plan_text.h"

#include <criterion/criterion.h>
#include <string.h>

int draw(Draws *draws, int min, int max) {
    return pick(mix(draws->stream, draws->used++), min, max);
}

CityOptions options_of_size(int size) {
    CityOptions options = city_options_default();
    options.width = options.depth = size;
    return options;
}

CityOptions metro_of_size(int size, uint32_t seed) {
    CityOptions options = city_options_for_layout(options_of_size(size), LAYOUT_METRO);
    options.seed = seed;
    options.generator = 1;
    return options;
}

City *make_city(CityOptions options) {
    Error error = {0};
    City *city = city_create(&options, &error);
    cr_assert(city, "%s", error.message);
    return city;
}

Plan plan_from_text(const char *text) {
    int width = 0, rows = 0, storeys = 0;
    for (const char *row = text; *row; rows++) {
        size_t length = strcspn(row, "/\n");
        width = max_int(width, (int)length / 2);
        storeys += row[length] != '/';
        row += length + (row[length] != '\0');
    }
    Plan plan = {0};
    cr_assert(storeys > 0);
    int storey_rows = rows / max_int(storeys, 1);
    cr_assert(plan_reset(&plan, width, storey_rows / 2, storeys));
    for (int n = 0; n < rows; n++) {
        char row[MAX_PLAN_ROW + 1];
        size_t length = strcspn(text, "/\n");
        snprintf(row, sizeof row, "%.*s", (int)length, text);
        cr_assert(plan_row_parse(&plan, n / storey_rows, n % storey_rows, row, NULL), "%s", row);
        text += length + 1;
    }
    return plan;
}

bool store_box(City *city, int x, int z, int width, int depth, int floors, Error *error) {
    Entry entry = {.x = x, .z = z};
    cr_assert(plan_reset(&entry.plan, width, depth, floors));
    for (int n = 0; n < width * depth * floors; n++) {
        *plan_at(&entry.plan, n / width / depth, n % width * 2 + 1, n / width % depth * 2 + 1) =
            CELL_FLOOR;
    }
    bool stored = city_store(city, &entry, error);
    plan_free(&entry.plan);
    return stored;
}

static bool collect(void *context, const Building *building) {
    BuildingList *list = context;
    return array_push(list, *building);
}

BuildingList walk_city(const City *city, const CellRect *region, Pool *pool) {
    BuildingList list = {0};
    cr_assert(city_walk(city, &(CityWalk){region, pool, collect, &list}, NULL));
    return list;
}

uint64_t building_digest(uint64_t digest, const Building *building) {
    Lot lot = building->lot;
    const int numbers[] = {lot.x, lot.z, lot.width, lot.depth, lot.floors, building->order};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        digest = mix(digest, (uint64_t)numbers[i]);
    }
    // What only a metro's buildings have counts only for them, so the grid keeps its digests.
    size_t look_bytes = building->look.ornate ? sizeof(Look) : offsetof(Look, roof_shape);
    Look outside = building->look; // furniture is no part of what a generator promises
    outside.furnished = false;
    outside.use = USE_UNKNOWN;
    digest = hash_bytes(digest, &outside, look_bytes);
    return building->edited ? digest : hash_bytes(digest, &building->massing, sizeof(Massing));
}

uint64_t tiles_digest(City *city) {
    uint64_t digest = 0;
    Plan plan = {0};
    bool made = true;
    for (int z = 0; z * TILE_CELLS < city_options(city)->depth; z++) {
        for (int x = 0; x * TILE_CELLS < city_options(city)->width; x++) {
            const Tile *tile = city_tile(city, x, z);
            for (int i = 0; i < tile->count; i++) {
                made &= city_plan(city, &tile->buildings[i], &plan);
                digest = plan_digest(building_digest(digest, &tile->buildings[i]), &plan);
            }
        }
    }
    cr_assert(made);
    plan_free(&plan);
    return digest;
}
