#include "io/textures.h"
#include "library/library.h"
#include "mesh/ground_model.h"
#include "mesh/prop_model.h"
#include "mesh/wall.h"

#include <assert.h>
#include <string.h>

static_assert(sizeof(citymark_vertex) == sizeof(ModelVertex) &&
                  offsetof(citymark_vertex, uv) == offsetof(ModelVertex, uv),
              "a model's vertices are handed over as they are");
static_assert((int)CITYMARK_TEXTURE_SIZE == (int)TEXTURE_SIZE &&
                  (int)CITYMARK_BACK == (int)WALL_BACK &&
                  (int)CITYMARK_REVEALS == (int)WALL_REVEALS &&
                  (int)CITYMARK_EDGES == (int)WALL_EDGES,
              "the public constants are ours");

enum { MAX_WALL_SEGMENTS = 1000000, MAX_REGION_CELLS = 1024 };
static const double MIN_METRES = 1e-6, MAX_METRES = 1e9;

typedef struct OwnedMesh {
    citymark_mesh mesh; // first, so that its address is the whole's
    ARRAY(ModelVertex) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(citymark_part) parts;
    ExportMaterial finishes[EXPORT_MATERIAL_COUNT]; // hold the parts' names
} OwnedMesh;

void citymark_mesh_destroy(citymark_mesh *mesh) {
    OwnedMesh *owned = (OwnedMesh *)mesh;
    if (owned) {
        array_free(&owned->vertices);
        array_free(&owned->indices);
        array_free(&owned->parts);
        free(owned);
    }
}

// `offset` is from the mesh's origin to the model's. False when memory runs out.
static bool append_model(OwnedMesh *owned, const Model *model, float offset_x, float offset_z) {
    if (owned->indices.count + model->indices.count > UINT32_MAX ||
        !array_reserve(&owned->vertices, model->vertices.count) ||
        !array_reserve(&owned->indices, model->indices.count) ||
        !array_reserve(&owned->parts, (size_t)model->part_count)) {
        return false;
    }
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        ExportMaterial *finish = &owned->finishes[part->tinted.material];
        *finish = export_material(part->tinted.material);
        const uint8_t *rgb = part->tinted.tint;
        owned->parts.items[owned->parts.count++] =
            (citymark_part){.material = finish->name,
                            .first_index = (uint32_t)owned->indices.count + part->first_index,
                            .index_count = part->index_count,
                            .tint = {rgb[0], rgb[1], rgb[2], UINT8_MAX}};
    }
    for (size_t i = 0; i < model->indices.count; i++) {
        owned->indices.items[owned->indices.count++] =
            (uint32_t)owned->vertices.count + model->indices.items[i];
    }
    for (size_t i = 0; i < model->vertices.count; i++) {
        ModelVertex vertex = model->vertices.items[i];
        vertex.position[0] += offset_x;
        vertex.position[2] += offset_z;
        owned->vertices.items[owned->vertices.count++] = vertex;
    }
    return true;
}

// The names lie in `finishes`, so their addresses are in the order of the materials.
static int compare_paints(const citymark_part *a, const citymark_part *b) {
    return a->material != b->material ? (a->material > b->material ? 1 : -1)
                                      : memcmp(a->tint, b->tint, sizeof a->tint);
}

static int by_paint(const void *first, const void *second) {
    const citymark_part *a = first, *b = second;
    int order = compare_paints(a, b);
    return order ? order : (a->first_index > b->first_index) - (a->first_index < b->first_index);
}

// Joins the parts of several models that have one material and tint. False when memory runs out.
static bool join_parts(OwnedMesh *owned) {
    if (owned->indices.count == 0) {
        return true;
    }
    uint32_t *indices = malloc(owned->indices.count * sizeof *indices), filled = 0;
    if (!indices) {
        return false;
    }
    citymark_part *parts = owned->parts.items;
    qsort(parts, owned->parts.count, sizeof *parts, by_paint);
    size_t joined = 0;
    for (size_t i = 0; i < owned->parts.count; i++) {
        citymark_part part = parts[i];
        memcpy(indices + filled, owned->indices.items + part.first_index,
               part.index_count * sizeof *indices);
        part.first_index = filled;
        filled += part.index_count;
        if (joined > 0 && compare_paints(&parts[joined - 1], &part) == 0) {
            parts[joined - 1].index_count += part.index_count;
        } else {
            parts[joined++] = part;
        }
    }
    owned->parts.count = joined;
    memcpy(owned->indices.items, indices, filled * sizeof *indices);
    free(indices);
    return true;
}

// `owned` is NULL or incomplete unless `built`.
static citymark_mesh *publish(OwnedMesh *owned, bool built, Vec3 origin, citymark_error *error) {
    if (!built || !join_parts(owned)) {
        Error cause;
        citymark_mesh_destroy((citymark_mesh *)owned);
        report(fail_memory(&cause), &cause, error);
        return NULL;
    }
    owned->mesh = (citymark_mesh){
        .origin = {origin.x, origin.y, origin.z},
        .vertices = (const citymark_vertex *)owned->vertices.items,
        .indices = owned->indices.items,
        .parts = owned->parts.items,
        .vertex_count = owned->vertices.count,
        .index_count = owned->indices.count,
        .part_count = owned->parts.count,
    };
    return &owned->mesh;
}

// Its origin is the corner of the cell x, z.
static citymark_mesh *mesh_pieces(const City *city, const BuildingList *pieces, int x, int z,
                                  const citymark_mesh_options *options, citymark_error *error) {
    static const citymark_mesh_options DEFAULTS = {.merge = CITYMARK_MERGE_RUNS,
                                                   .detail = CITYMARK_DETAIL_FULL};
    options = options ? options : &DEFAULTS;
    Error cause = {0};
    if (!report(check_levels(options->merge, options->detail, &cause), &cause, error)) {
        return NULL;
    }
    Interior interior = {0};
    Model model = {0};
    OwnedMesh *owned = calloc(1, sizeof *owned);
    bool built = owned != NULL;
    for (size_t i = 0; built && i < pieces->count; i++) {
        const Building *piece = &pieces->items[i];
        // A sealed box is for our own shader, which draws its windows.
        MeshOptions ours = {.merge = (Merge)options->merge,
                            .detail = (Detail)options->detail,
                            .unsealed = !options->sealed ||
                                        (options->detail == CITYMARK_DETAIL_BOX && !piece->edited)};
        built = interior_for_mesh(city, piece, &ours, &interior) &&
                model_build(&model, piece, &interior, &ours) &&
                append_model(owned, &model, (float)((piece->lot.x - x) * CELL_METRES),
                             (float)((piece->lot.z - z) * CELL_METRES));
    }
    interior_free(&interior);
    model_free(&model);
    return publish(owned, built, (Vec3){x * CELL_METRES, 0, z * CELL_METRES}, error);
}

citymark_mesh *citymark_mesh_building(const citymark_city *city, int x, int z,
                                      const citymark_mesh_options *options, citymark_error *error) {
    Error cause = {0};
    Building building;
    return report(find_building(city, x, z, &building, &cause), &cause, error)
               ? mesh_pieces(city_of(city), &(BuildingList){.items = &building, .count = 1},
                             building.lot.x, building.lot.z, options, error)
               : NULL;
}

citymark_mesh *citymark_mesh_id(const citymark_city *city, const char *id,
                                const citymark_mesh_options *options, citymark_error *error) {
    Error cause = {0};
    BuildingList pieces = {0};
    citymark_mesh *mesh = report(find_pieces(city, id, &pieces, &cause), &cause, error)
                              ? mesh_pieces(city_of(city), &pieces, pieces.items->lot.x,
                                            pieces.items->lot.z, options, error)
                              : NULL;
    array_free(&pieces);
    return mesh;
}

static bool check_region(CellRect cells, Error *error) {
    return check_argument("width", cells.width, 0, MAX_REGION_CELLS, error) &&
           check_argument("depth", cells.depth, 0, MAX_REGION_CELLS, error);
}

// `cells` lie within the city. False when memory runs out.
static bool list_buildings(City *city, CellRect cells, BuildingList *found) {
    GroundPieces tiles = ground_pieces(city, cells);
    for (size_t i = 0; i < tiles.count; i++) {
        CellRect piece = ground_piece(&tiles, i);
        const Tile *tile = city_tile(city, piece.x / TILE_CELLS, piece.z / TILE_CELLS);
        if (!tile) {
            return false;
        }
        for (int j = 0; j < tile->count; j++) {
            Lot lot = tile->buildings[j].lot;
            if (rects_overlap(piece, (CellRect){lot.x, lot.z, 1, 1}) &&
                !array_push(found, tile->buildings[j])) {
                return false;
            }
        }
    }
    return true;
}

citymark_mesh *citymark_mesh_region(const citymark_city *city, const citymark_region *region,
                                    const citymark_mesh_options *options, citymark_error *error) {
    Error cause = {0};
    const CityOptions *size = city_options(city_of(city));
    CellRect cells = cells_shared(cells_of(region), (CellRect){0, 0, size->width, size->depth});
    BuildingList buildings = {0};
    bool listed = check_region(cells, &cause) &&
                  (list_buildings(city_of(city), cells, &buildings) || fail_memory(&cause));
    citymark_mesh *mesh =
        report(listed, &cause, error)
            ? mesh_pieces(city_of(city), &buildings, cells.x, cells.z, options, error)
            : NULL;
    array_free(&buildings);
    return mesh;
}

citymark_mesh *citymark_mesh_ground(const citymark_city *city, const citymark_region *region,
                                    citymark_error *error) {
    Error cause = {0};
    GroundPieces tiles = ground_pieces(city_of(city), ground_cells_of(city, region));
    CellRect cells = tiles.cells;
    if (!report(check_region(cells, &cause), &cause, error)) {
        return NULL;
    }
    GroundModel ground = {0};
    OwnedMesh *owned = calloc(1, sizeof *owned);
    bool built = owned != NULL;
    for (size_t i = 0; built && i < tiles.count; i++) {
        CellRect piece = ground_piece(&tiles, i);
        built = ground_model_build(&ground, city_of(city), piece) &&
                append_model(owned, &ground.model, (float)((piece.x - cells.x) * CELL_METRES),
                             (float)((piece.z - cells.z) * CELL_METRES));
    }
    ground_model_free(&ground);
    return publish(owned, built, (Vec3){cells.x * CELL_METRES, 0, cells.z * CELL_METRES}, error);
}

citymark_mesh *citymark_mesh_furniture(int shape, const uint8_t tint[3], citymark_error *error) {
    Error cause = {0};
    if (!report(check_argument("shape", shape, 0, FURNITURE_KINDS - 1, &cause), &cause, error)) {
        return NULL;
    }
    Model model = {0};
    OwnedMesh *owned = calloc(1, sizeof *owned);
    bool built = owned && model_build_furniture(&model, (FurnitureKind)shape, tint) &&
                 append_model(owned, &model, 0, 0);
    model_free(&model);
    return publish(owned, built, (Vec3){0, 0, 0}, error);
}

citymark_mesh *citymark_mesh_prop(int shape, citymark_error *error) {
    Error cause = {0};
    if (!report(check_argument("shape", shape, 0, PROP_SHAPES - 1, &cause), &cause, error)) {
        return NULL;
    }
    Model model = {0};
    OwnedMesh *owned = calloc(1, sizeof *owned);
    bool built = owned && model_build_prop(&model, shape) && append_model(owned, &model, 0, 0);
    model_free(&model);
    return publish(owned, built, (Vec3){0, 0, 0}, error);
}

static bool find_finish(const char *name, int *material, Error *error) {
    ExportMaterial finishes[EXPORT_MATERIAL_COUNT];
    const char *names[EXPORT_MATERIAL_COUNT];
    for (int i = 0; i < EXPORT_MATERIAL_COUNT; i++) {
        finishes[i] = export_material(i);
        names[i] = finishes[i].name;
    }
    return find_name("material", name, names, EXPORT_MATERIAL_COUNT, material, error);
}

bool citymark_texture(const char *material, uint8_t *rgb, citymark_error *error) {
    Error cause = {0};
    int index = 0;
    if (!report(find_finish(material, &index, &cause), &cause, error)) {
        return false;
    }
    bool wanted[MATERIAL_COUNT] = {false};
    export_material_mark_images(index, wanted);
    TextureSet *textures = textures_load(&(TextureSource){.wanted = wanted}, &cause);
    bool loaded = textures != NULL;
    if (loaded) {
        export_material_paint(index, textures, false, rgb);
    }
    free(textures);
    return report(loaded, &cause, error);
}

static bool check_metres(const char *name, double value, double low, Error *error) {
    return (value >= low && value <= MAX_METRES) ||
           fail(error, STATUS_BAD_INPUT, "%s: must be from %s to a million kilometres", name,
                low > 0 ? "a micrometre" : "minus a million kilometres");
}

static bool check_kinds(const citymark_edge *kinds, size_t count, bool *has_opening, Error *error) {
    if (count < 1 || count > MAX_WALL_SEGMENTS) {
        return fail(error, STATUS_BAD_INPUT, "count: a wall has 1 to %d segments",
                    MAX_WALL_SEGMENTS);
    }
    for (size_t i = 0; i < count; i++) {
        if (!check_argument("kind", kinds[i], CITYMARK_NO_WALL, CITYMARK_DOOR, error)) {
            return false;
        }
        *has_opening |= kinds[i] >= CITYMARK_WINDOW;
    }
    return true;
}

static bool check_wall(const WallDesc *wall, bool has_opening, Error *error) {
    return check_metres("centre", wall->centre.x, -MAX_METRES, error) &&
           check_metres("centre", wall->centre.y, -MAX_METRES, error) &&
           check_metres("centre", wall->centre.z, -MAX_METRES, error) &&
           check_metres("length", wall->size.width, MIN_METRES, error) &&
           check_metres("height", wall->size.height, MIN_METRES, error) &&
           check_metres("thickness", wall->thickness, MIN_METRES, error) &&
           check_argument("facing", wall->facing, FACING_POS_X, FACING_NEG_Z, error) &&
           check_argument("surfaces", wall->surfaces, 0, WALL_SOLID, error) &&
           (!has_opening ||
            (check_metres("opening", wall->opening.width, MIN_METRES, error) &&
             check_metres("opening", wall->opening.height, MIN_METRES, error) &&
             check_metres("back_opening", wall->back_opening.width, MIN_METRES, error) &&
             check_metres("back_opening", wall->back_opening.height, MIN_METRES, error)));
}

static WallDesc describe_wall(const citymark_segment *wall) {
    const double *back = wall->back_opening;
    return (WallDesc){
        .centre = {wall->centre[0], wall->centre[1], wall->centre[2]},
        .size = {wall->length, wall->height},
        .thickness = wall->thickness,
        .facing = (Facing)wall->facing,
        .opening = {wall->opening[0], wall->opening[1]},
        .back_opening = {back[0] == 0 ? wall->opening[0] : back[0],
                         back[1] == 0 ? wall->opening[1] : back[1]},
        .surfaces = wall->surfaces ? wall->surfaces : WALL_SOLID,
        .material = MATERIAL_BRICK,
    };
}

citymark_mesh *citymark_mesh_wall(const citymark_segment *wall, const citymark_edge *kinds,
                                  size_t count, citymark_merge merge, citymark_error *error) {
    Error cause = {0};
    WallDesc desc = describe_wall(wall);
    bool has_opening = false;
    if (!check_levels(merge, CITYMARK_DETAIL_FULL, &cause) ||
        !check_kinds(kinds, count, &has_opening, &cause) ||
        !check_wall(&desc, has_opening, &cause) ||
        (wall->material && !find_finish(wall->material, &desc.material, &cause))) {
        report(false, &cause, error);
        return NULL;
    }
    uint8_t *edges = malloc(count);
    for (size_t i = 0; edges && i < count; i++) {
        edges[i] = (uint8_t)kinds[i];
    }
    desc.kinds = edges;
    desc.count = count;
    desc.merge_runs = merge != CITYMARK_MERGE_NONE;
    OwnedMesh *owned = calloc(1, sizeof *owned);
    Model model = {0};
    bool built =
        edges && owned && model_build_wall(&model, &desc) && append_model(owned, &model, 0, 0);
    model_free(&model);
    free(edges);
    return publish(owned, built, desc.centre, error);
}

citymark_mesh *citymark_mesh_segment(const citymark_segment *segment, citymark_error *error) {
    return citymark_mesh_wall(segment, &segment->kind, 1, CITYMARK_MERGE_NONE, error);
}
