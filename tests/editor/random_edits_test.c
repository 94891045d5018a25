// Seeded runs of real pointer and key input, on a generated city.
#include "base/scratch.h"
#include "building/proxy.h"
#include "editor/hands.h"
#include "frame/bounds.h"
#include "io/city_file.h"
#include "mesh/bake.h"
#include "mesh/pieces.h"

#include <criterion/criterion.h>

enum { RUNS = 24, GESTURES = 120, MAP_CELLS = 36 };

TestSuite(random_edits, .init = scratch_enter, .fini = scratch_leave);

// Of all that stands in the city, as the engine would find it, and of the entries in their order.
static uint64_t digest(City *city) {
    CityCensus census;
    cr_assert(city_census(city, NULL, &census, NULL));
    uint64_t result = census.digest;
    const Tile *tile = city_tile(city, 0, 0);
    Plan plan = {0};
    for (const Building *at = tile->buildings; at < tile->buildings + tile->count; at++) {
        cr_assert(city_plan(city, at, &plan));
        result = mix(result, (uint64_t)at->lot.x * MAP_CELLS + (uint64_t)at->lot.z);
        result = hash_bytes(hash_bytes(result, &at->angle, sizeof at->angle), &at->shift,
                            sizeof at->shift);
        result = plan_digest(hash_bytes(result, &at->look, sizeof at->look), &plan);
    }
    plan_free(&plan);
    return result;
}

// Culling goes by the bounds, so every vertex must be within them. The map is one tile.
static bool is_sound(const Mesh *mesh, const Building *building) {
    Bounds bounds = building_bounds(building);
    bounds.min.y = -SLAB_CM / 100.0;
    bool sound = mesh->indices.count % 3 == 0;
    for (size_t i = 0; sound && i < mesh->indices.count; i++) {
        sound = mesh->indices.items[i] < mesh->vertices.count;
    }
    for (size_t i = 0; sound && i < mesh->vertices.count; i++) {
        Vertex vertex = mesh->vertices.items[i];
        Vec3 local = {vertex.x - POSITION_BIAS_CM, vertex.y - POSITION_BIAS_CM,
                      vertex.z - POSITION_BIAS_CM};
        Vec3 point = placement_point(&mesh->placements.items[vertex.placement], local);
        sound = bounds_distance(&bounds, vec3_scale(point, 0.01)) < 0.01;
    }
    return sound;
}

static void expect_meshes(const Editor *editor, uint64_t bits) {
    Building building;
    if (!editor_has_selection(editor)) {
        return;
    }
    cr_assert(editor_find(editor, editor->building.x, editor->building.z, &building));
    MeshOptions options = {.merge = (Merge)pick(bits, 0, MERGE_COUNT - 1),
                           .detail = (Detail)pick(bits >> 21, DETAIL_BOX, DETAIL_FULL),
                           .storey_limit = pick(bits >> 42, 0, 2)};
    Interior interior = {0};
    PieceList pieces = {0};
    Mesh mesh = {0};
    cr_assert(interior_for_mesh(editor->city, &building, &options, &interior) &&
              building_pieces(&building, &interior, &options, &pieces, &mesh.placements) &&
              bake_pieces(pieces.items, pieces.count, &mesh));
    cr_assert(is_sound(&mesh, &building), "building %d,%d", building.lot.x, building.lot.z);
    interior_free(&interior);
    array_free(&pieces);
    mesh_free(&mesh);
}

static void expect_survives_a_file(City *city) {
    Error error;
    cr_assert(city_file_save("saved.json", city, &error), "%s", error.message);
    City *loaded = city_file_load("saved.json", &error);
    cr_assert(loaded, "%s", error.message);
    cr_assert_eq(digest(loaded), digest(city));
    cr_assert(city_file_save("again.json", loaded, NULL));
    cr_assert(files_equal("saved.json", "again.json"));
    city_destroy(loaded);
}

// Returns the edits that the run made.
static size_t run_edits(uint32_t seed) {
    CityOptions options = city_options_default();
    options.width = options.depth = MAP_CELLS;
    options.seed = seed;
    options.lot = (Range){1, 8};
    options.floors = (Range){1, 4};
    Editor editor = {.city = city_create(&options, NULL)};
    History *history = &editor.history;
    Lens lens = lens_from(&(Camera){{54, 120, 110}, {54, 0, 54}, 60}, 800, 800);
    uint64_t digests[GESTURES + 1] = {digest(editor.city)};
    for (uint64_t i = 0; i < GESTURES; i++) {
        uint64_t version = history_version(history);
        size_t done = history->done;
        Gesture gesture = random_gesture(&editor, &lens, mix(seed, i));
        if (gesture.action >= 0) {
            editor_act(&editor, (Action)gesture.action, false);
        } else {
            editor_take_tool(&editor, gesture.tool);
            editor_input(&editor, &gesture.press, &lens);
            editor_input(&editor, &gesture.release, &lens);
        }
        if (history_version(history) == version) {
            cr_assert_eq(digest(editor.city), digests[done], "a refused edit left a trace");
        } else {
            digests[history->done] = digest(editor.city);
            expect_meshes(&editor, mix(seed, GESTURES + i));
        }
    }
    expect_survives_a_file(editor.city);
    size_t edits = history->done;
    Focus focus;
    while (history_undo(history, editor.city, &focus, NULL)) {
        cr_assert_eq(digest(editor.city), digests[history->done], "seed %u", seed);
    }
    cr_assert_eq(history->done + city_entry_count(editor.city), 0);
    while (history->done < edits) {
        cr_assert(history_redo(history, editor.city, &focus, NULL));
        cr_assert_eq(digest(editor.city), digests[history->done], "seed %u", seed);
    }
    expect_survives_a_file(editor.city);
    editor_free(&editor);
    city_destroy(editor.city);
    return edits;
}

Test(random_edits, undo_exactly_survive_a_file_and_mesh) {
    size_t edits = 0;
    for (uint32_t seed = 1; seed <= RUNS; seed++) {
        edits += run_edits(seed);
    }
    cr_assert_gt(edits, RUNS * GESTURES / 5, "only %zu gestures changed anything", edits);
}
