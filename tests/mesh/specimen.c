#include "mesh/specimen.h"

#include "base/hash.h"
#include "io/plan_text.h"
#include "mesh/bake.h"

#include <criterion/criterion.h>
#include <string.h>

// Far from the origin and across a tile's edge, where offsets and wrapping would show.
enum { MAP_CELLS = 8000, CORNER_X = 7039, CORNER_Z = 129 };

Specimen specimen_generated(uint32_t seed, int cells, int floors) {
    CityOptions options = city_options_default();
    options.seed = seed;
    options.lot = (Range){1 + cells / 3, cells};
    options.floors = (Range){1, floors};
    options.width = options.depth = 400;
    Specimen specimen = {.city = city_create(&options, NULL)};
    cr_assert(specimen.city);
    const Tile *tile = city_tile(specimen.city, 1, 1);
    specimen.building = tile->buildings[seed % (uint32_t)tile->count];
    return specimen;
}

Specimen specimen_stored(Entry *entry) {
    CityOptions options = city_options_default();
    options.width = options.depth = MAP_CELLS;
    options.empty = true;
    Specimen specimen = {.city = city_create(&options, NULL)};
    entry->x = CORNER_X;
    entry->z = CORNER_Z;
    cr_assert(specimen.city && city_store(specimen.city, entry, NULL));
    specimen.building = *city_entry_building(specimen.city, 0);
    plan_free(&entry->plan);
    return specimen;
}

static Edge scribble_edge(const Plan *plan, int storey, int column, int row, uint64_t bits,
                          int tidiness) {
    bool low = plan_cell(plan, storey, (column + 1) / 2 - 1, (row + 1) / 2 - 1) != CELL_OUTSIDE;
    bool high = plan_cell(plan, storey, column / 2, row / 2) != CELL_OUTSIDE;
    int chance = low != high ? tidiness : low ? 50 : 25;
    static const Edge KINDS[] = {EDGE_PLAIN,  EDGE_PLAIN,  EDGE_PLAIN,
                                 EDGE_WINDOW, EDGE_WINDOW, EDGE_DOOR};
    return pick(bits, 0, 99) < chance ? KINDS[pick(bits >> 21, 0, 5)] : EDGE_NONE;
}

static void scribble_storey(Plan *plan, int storey, uint64_t stream, int tidiness) {
    for (int z = 0; z < plan->depth; z++) {
        for (int x = 0; x < plan->width; x++) {
            int roll = pick(stream = mix(stream, 0), 0, 99);
            *plan_at(plan, storey, 2 * x + 1, 2 * z + 1) = roll < 35   ? CELL_OUTSIDE
                                                           : roll < 90 ? CELL_FLOOR
                                                                       : CELL_STAIRS;
        }
    }
    for (int row = 0; row <= 2 * plan->depth; row++) {
        for (int column = 1 - row % 2; column <= 2 * plan->width; column += 2) {
            *plan_at(plan, storey, column, row) =
                scribble_edge(plan, storey, column, row, stream = mix(stream, 0), tidiness);
        }
    }
}

Specimen specimen_scribbled(uint32_t seed, int width, int depth, int floors, int tidiness) {
    Entry entry = {.look.style = (uint8_t)(seed % STYLE_COUNT)};
    cr_assert(plan_reset(&entry.plan, width, depth, floors));
    uint64_t stream = mix(seed, 0);
    for (int storey = 0; storey < floors; storey++) {
        // Some storeys repeat, so that facades merge upwards.
        stream = mix(seed, (uint64_t)storey) % 3 ? mix(stream, 1) : stream;
        scribble_storey(&entry.plan, storey, stream, tidiness);
    }
    return specimen_stored(&entry);
}

Specimen specimen_drawn(int width, int depth, const char *const *storeys) {
    int floors = 0;
    while (storeys[floors]) {
        floors++;
    }
    Entry entry = {0};
    cr_assert(plan_reset(&entry.plan, width, depth, floors));
    for (int storey = 0; storey < floors; storey++) {
        const char *text = storeys[storey];
        for (int row = 0; *text; row++, text = strchr(text, '\n') + 1) {
            char line[MAX_PLAN_ROW + 1] = {0};
            memcpy(line, text, strcspn(text, "\n"));
            cr_assert(plan_row_parse(&entry.plan, storey, row, line, NULL));
        }
    }
    return specimen_stored(&entry);
}

void specimen_free(Specimen *specimen) {
    city_destroy(specimen->city);
}

static Triangle triangle_of(const Mesh *mesh, Lot lot, size_t first_index) {
    Triangle triangle = {0};
    for (int k = 0; k < 3; k++) {
        if (mesh->indices.items[first_index + k] >= mesh->vertices.count) {
            cr_assert_fail("an index past the vertices");
        }
        Vertex vertex = triangle.last = mesh->vertices.items[mesh->indices.items[first_index + k]];
        triangle.corners[k] = vec3_sub(
            placement_point(&mesh->placements.items[vertex.placement], vertex_position(&vertex)),
            (Vec3){lot.x % TILE_CELLS * CELL_CM, 0, lot.z % TILE_CELLS * CELL_CM});
    }
    triangle.normal = vec3_cross(vec3_sub(triangle.corners[1], triangle.corners[0]),
                                 vec3_sub(triangle.corners[2], triangle.corners[0]));
    return triangle;
}

Solid solid_of(const Specimen *specimen, MeshOptions options) {
    Solid solid = {0};
    Interior interior = {0};
    Mesh mesh = {0};
    cr_assert(interior_for_mesh(specimen->city, &specimen->building, &options, &interior));
    cr_assert(
        building_pieces(&specimen->building, &interior, &options, &solid.pieces, &mesh.placements));
    cr_assert(bake_pieces(solid.pieces.items, solid.pieces.count, &mesh));
    cr_assert(array_reserve(&solid.triangles, mesh.indices.count / 3));
    for (size_t i = 0; i < solid.pieces.count; i++) {
        PieceKind kind = solid.pieces.items[i].kind;
        for (int k = 0; k < PIECE_TEMPLATES[kind].index_count; k += 3) {
            Triangle triangle =
                triangle_of(&mesh, specimen->building.lot, 3 * solid.triangles.count);
            triangle.kind = kind;
            solid.triangles.items[solid.triangles.count++] = triangle;
        }
    }
    cr_assert_eq(3 * solid.triangles.count, mesh.indices.count);
    mesh_free(&mesh);
    interior_free(&interior);
    return solid;
}

void solid_free(Solid *solid) {
    array_free(&solid->pieces);
    array_free(&solid->triangles);
}

// How far along the ray it meets the triangle, if that is nearer than `limit`; else INFINITY.
static double meet(const Triangle *triangle, Ray ray, double slope, double limit) {
    double distance = vec3_dot(triangle->normal, vec3_sub(triangle->corners[0], ray.from)) / slope;
    if (!(distance > 0 && distance < limit)) {
        return INFINITY;
    }
    Vec3 point = vec3_add(ray.from, vec3_scale(ray.direction, distance));
    for (int k = 0; k < 3; k++) {
        Vec3 edge = vec3_sub(triangle->corners[(k + 1) % 3], triangle->corners[k]);
        if (vec3_dot(vec3_cross(edge, vec3_sub(point, triangle->corners[k])), triangle->normal) <
            0) {
            return INFINITY;
        }
    }
    return distance;
}

SelectionContext solid_sight(const Solid *solid, Ray ray) {
    // The ground hides what lies under it, but not the floors that lie on it.
    const double tolerance = 1e-6;
    SelectionContext sight = {
        .distance = ray.direction.y < 0 ? -ray.from.y / ray.direction.y + tolerance : INFINITY};
    double hollow_distance = INFINITY;
    for (size_t i = 0; i < solid->triangles.count; i++) {
        const Triangle *triangle = &solid->triangles.items[i];
        double slope = vec3_dot(triangle->normal, ray.direction);
        double distance = meet(triangle, ray, slope, sight.distance);
        Material material = surface_material(triangle->last.surface);
        if (slope < 0 && distance < sight.distance) {
            sight.seen = triangle;
            sight.distance = distance;
        } else if (distance < hollow_distance && material != MATERIAL_GLASS &&
                   material != MATERIAL_DOOR) {
            sight.hollow = triangle;
            hollow_distance = distance;
        }
    }
    if (hollow_distance > sight.distance - 2 * tolerance) {
        sight.hollow = NULL;
    }
    return sight;
}

static double uniform(uint64_t *stream, double low, double high) {
    *stream = mix(*stream, 0);
    return low + (high - low) * (double)(*stream >> 11) / 0x1p53;
}

// Half the time near a grid line, and otherwise anywhere.
static double aim(uint64_t *stream, int cells) {
    double anywhere = uniform(stream, 0, cells * CELL_CM);
    bool near_line = uniform(stream, 0, 1) < 0.6;
    return near_line ? round(anywhere / CELL_CM) * CELL_CM + uniform(stream, -30, 30) : anywhere;
}

static Ray aimed_ray(Lot lot, Vec3 from, uint64_t stream) {
    Vec3 target;
    target.x = aim(&stream, lot.width);
    target.y = aim(&stream, lot.floors);
    target.z = aim(&stream, lot.depth);
    return (Ray){from, vec3_unit(vec3_sub(target, from))};
}

Ray ray_from_outside(const Specimen *specimen, uint64_t seed) {
    Lot lot = specimen->building.lot;
    double angle = uniform(&seed, 0, 7);
    double reach = (lot.width + lot.depth) * CELL_CM;
    Vec3 from = {lot.width * CELL_CM / 2.0 + reach * cos(angle),
                 uniform(&seed, 10, 2.5 * building_top_cm(lot.floors)),
                 lot.depth * CELL_CM / 2.0 + reach * sin(angle)};
    return aimed_ray(lot, from, seed);
}

// From high in a corner of the cell, which is clear of stairs and of a plant room.
Ray ray_from_a_cell(const Specimen *specimen, uint64_t seed) {
    Lot lot = specimen->building.lot;
    Vec3 from;
    from.x = floor(uniform(&seed, 0, lot.width)) * CELL_CM + (seed & 1 ? 60 : 240);
    from.z = floor(uniform(&seed, 0, lot.depth)) * CELL_CM + (seed & 1 ? 61 : 239);
    from.y = floor(uniform(&seed, 0, lot.floors)) * CELL_CM;
    from.y += uniform(&seed, 241, 275);
    return aimed_ray(lot, from, seed);
}
