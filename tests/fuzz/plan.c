// Any text, one row a line and a form feed between storeys, is refused or is a plan that prints as
// itself, has rooms, and meshes at every level.
#include "building/rooms.h"
#include "fuzz.h"
#include "io/plan_text.h"
#include "mesh/bake.h"
#include "mesh/pieces.h"

#include <string.h>

enum { SIDE = 4, FLOORS = 3 };

static bool parse(char *text, Plan *plan) {
    require(plan_reset(plan, SIDE, SIDE, FLOORS));
    for (int storey = 0; text && storey < FLOORS; storey++) {
        char *rows = strsep(&text, "\f");
        for (int row = 0; rows && row <= 2 * SIDE; row++) {
            const char *line = strsep(&rows, "\n");
            if (plan_row_width(line) > SIDE) {
                return false;
            }
            Error error;
            if (!plan_row_parse(plan, storey, row, line, &error)) {
                require_refusal(&error);
                return false;
            }
        }
    }
    return true;
}

static void require_round_trip(const Plan *plan) {
    Plan again = {0};
    require(plan_reset(&again, SIDE, SIDE, FLOORS));
    for (int storey = 0; storey < FLOORS; storey++) {
        for (int row = 0; row <= 2 * SIDE; row++) {
            char text[MAX_PLAN_ROW + 1];
            plan_row_format(plan, storey, row, text);
            require(plan_row_parse(&again, storey, row, text, NULL));
        }
    }
    require(plan_equal(plan, &again));
    plan_free(&again);
}

static void require_mesh(const Building *building, const Plan *plan, MeshOptions options) {
    static PieceList pieces;
    static Mesh mesh;
    pieces.count = 0;
    mesh_clear(&mesh);
    Interior interior = {.plan = *plan};
    interior_from_plan(&interior, building);
    require(building_pieces(building, &interior, &options, &pieces, &mesh.placements));
    require(bake_pieces(pieces.items, pieces.count, &mesh));
    for (size_t i = 0; i < mesh.indices.count; i++) {
        require(mesh.indices.items[i] < mesh.vertices.count);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    Plan plan = {0};
    if (parse(text, &plan)) {
        require_round_trip(&plan);
        Rooms rooms = {0};
        require(rooms_find(&rooms, &plan));
        rooms_free(&rooms);
        Building building = {.lot = {0, 0, SIDE, SIDE, FLOORS}, .revision = 1, .edited = &plan};
        building.look.style = (uint8_t)(size % STYLE_COUNT);
        for (Merge merge = 0; merge < MERGE_COUNT; merge++) {
            require_mesh(&building, &plan, (MeshOptions){.merge = merge, .detail = DETAIL_SHELL});
            require_mesh(&building, &plan,
                         (MeshOptions){merge, DETAIL_FULL, .storey_limit = (int)(size % FLOORS)});
        }
    }
    plan_free(&plan);
    free(text);
    return 0;
}
