#include "io/exporter.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "city/additions.h"
#include "map/map_city.h"

#include <inttypes.h>

// For the progress: a tile's ground takes about as long as this many buildings.
enum { TILE_WORK = 20 };
enum { SHARED_NODE_TRIANGLES = 3 }; // that take as much of a file as a node does

static MeshOptions mesh_options(const ExportDesc *desc) {
    return (MeshOptions){.merge = desc->merge, .detail = desc->detail, .unsealed = true};
}

static bool walk(const Exporter *exporter, BuildingVisitor visit, void *context) {
    const ExportDesc *desc = exporter->desc;
    return city_walk(desc->city, &(CityWalk){desc->region, desc->pool, visit, context},
                     exporter->error);
}

bool exporter_refuse(const Exporter *exporter) {
    return fail(exporter->error, STATUS_BAD_INPUT,
                "the export would pass %s; take a part with --region, or less with --detail or "
                "--merge full",
                exporter->format->limit);
}

static bool build_ground_model(Exporter *exporter, CellRect piece) {
    enum { KEPT_TILES_MIB = 16 };
    const ExportDesc *desc = exporter->desc;
    if (desc->city_to_itself) {
        city_evict(desc->city, min_size(KEPT_TILES_MIB * MIB, memory_limit() / 8));
    }
    return (ground_model_build(&exporter->ground, desc->city, piece) ||
            fail_memory(exporter->error)) &&
           keep_going(exporter->error);
}

// NULL when memory runs out.
static const Model *shape_model(Exporter *exporter, int shape) {
    if (!exporter->shapes) {
        exporter->shapes = calloc(PROP_SHAPES, sizeof(Model));
    }
    Model *model = exporter->shapes ? &exporter->shapes[shape] : NULL;
    return model && (model->part_count > 0 || model_build_prop(model, shape)) ? model : NULL;
}

typedef struct ExportCensus {
    Exporter *exporter;
    uint64_t triangles;
} ExportCensus;

static bool add_estimate(ExportCensus *survey, uint64_t triangles) {
    survey->triangles += triangles;
    return survey->triangles <= survey->exporter->format->hopeless_triangles ||
           exporter_refuse(survey->exporter);
}

// On the low side: a piece for every fourth cell of its lot on each storey.
static uint64_t estimate_furniture(const Exporter *exporter, const Building *building) {
    enum { CELLS_EACH = 4, PIECE_TRIANGLES = 40 };
    Lot lot = building->lot;
    uint64_t cells = (uint64_t)lot.width * (uint64_t)lot.depth * (uint64_t)lot.floors;
    uint64_t each = exporter->format->shares_meshes ? SHARED_NODE_TRIANGLES : PIECE_TRIANGLES;
    return exporter->desc->furniture && building->look.furnished ? cells / CELLS_EACH * each : 0;
}

static bool survey_building(void *context, const Building *building) {
    ExportCensus *survey = context;
    Exporter *exporter = survey->exporter;
    MeshOptions options = mesh_options(exporter->desc);
    Bounds bounds = building_bounds(building);
    exporter->bounds =
        exporter->building_count++ > 0 ? bounds_union(&exporter->bounds, &bounds) : bounds;
    return add_estimate(survey, estimate_triangles(building, &options) +
                                    estimate_furniture(exporter, building)) &&
           keep_going(exporter->error);
}

// A model goes by its middle.
static bool exports_model(const Exporter *exporter, const Addition *addition) {
    const CellRect *region = exporter->desc->region;
    Vec3 middle =
        vec3_scale(vec3_add(addition->bounds.min, addition->bounds.max), 0.5 / CELL_METRES);
    return addition->stands && scheme_is_model(addition->scheme) &&
           (!region || rects_overlap(*region, (CellRect){(int)middle.x, (int)middle.z, 1, 1}));
}

static void survey_models(Exporter *exporter) {
    const City *city = exporter->desc->city;
    for (size_t i = 0; i < city_addition_count(city); i++) {
        const Addition *addition = city_addition(city, i);
        if (exports_model(exporter, addition)) {
            exporter->bounds = exporter->building_count++ > 0
                                   ? bounds_union(&exporter->bounds, &addition->bounds)
                                   : addition->bounds;
        }
    }
}

static Bounds cells_bounds(CellRect cells) {
    return (Bounds){
        vec3_scale((Vec3){cells.x, 0, cells.z}, CELL_METRES),
        vec3_scale((Vec3){(double)cells.x + cells.width, 0, (double)cells.z + cells.depth},
                   CELL_METRES)};
}

// The region's cells, and a pavement's width round the buildings that reach out of it.
static GroundPieces choose_tiles(const Exporter *exporter) {
    const City *city = exporter->desc->city;
    const CellRect *region = exporter->desc->region;
    GroundPieces asked = ground_pieces(city, region ? *region : city_ground_extent(city));
    if (exporter->building_count == 0) {
        return asked;
    }
    Bounds built = exporter->bounds, all = cells_bounds(asked.cells);
    Vec3 pavement = {CELL_METRES, 0, CELL_METRES};
    built = (Bounds){vec3_sub(built.min, pavement), vec3_add(built.max, pavement)};
    all = bounds_union(&all, &built);
    int x = (int)floor(all.min.x / CELL_METRES), z = (int)floor(all.min.z / CELL_METRES);
    return ground_pieces(city, (CellRect){x, z, (int)ceil(all.max.x / CELL_METRES) - x,
                                          (int)ceil(all.max.z / CELL_METRES) - z});
}

// A large ground is judged by a few of its tiles, and given the benefit of the doubt.
static bool survey_ground(ExportCensus *survey) {
    enum { SAMPLES = 32, FEW_TILES = 1024 };
    Exporter *exporter = survey->exporter;
    const GroundPieces *tiles = &exporter->tiles;
    const Model *tree = shape_model(exporter, 0);
    if (!tree) {
        return fail_memory(exporter->error);
    }
    size_t each_prop =
        exporter->format->shares_meshes ? SHARED_NODE_TRIANGLES : tree->indices.count / 6;
    for (uint64_t i = 0; tiles->count > FEW_TILES && i < SAMPLES; i++) {
        if (!build_ground_model(exporter, ground_piece(tiles, mix(0, i) % tiles->count))) {
            return false;
        }
        const GroundModel *ground = &exporter->ground;
        uint64_t triangles = ground->model.indices.count / 3 + ground->props.count * each_prop;
        if (!add_estimate(survey, triangles * tiles->count / SAMPLES)) {
            return false;
        }
    }
    return true;
}

bool exporter_survey(Exporter *exporter) {
    ExportCensus survey = {exporter, 0};
    if (exporter->desc->furniture && exporter->desc->detail != DETAIL_FULL) {
        return fail(exporter->error, STATUS_BAD_INPUT,
                    "furniture needs rooms, which only --detail full has");
    }
    if (!walk(exporter, survey_building, &survey)) {
        return false;
    }
    survey_models(exporter);
    if (!exporter->desc->ground) {
        return true;
    }
    exporter->tiles = choose_tiles(exporter);
    Bounds ground = cells_bounds(exporter->tiles.cells);
    HeightRange land =
        terrain_range(city_terrain(exporter->desc->city), (PointXZ){ground.min.x, ground.min.z},
                      (PointXZ){ground.max.x, ground.max.z});
    ground.min.y = land.low;
    ground.max.y = land.high;
    exporter->bounds =
        exporter->building_count > 0 ? bounds_union(&exporter->bounds, &ground) : ground;
    return survey_ground(&survey);
}

typedef struct ExportPass {
    Exporter *exporter;
    NodeVisitor visit;
    void *context;
} ExportPass;

static bool report_progress(Exporter *exporter, uint64_t work) {
    const ExportDesc *desc = exporter->desc;
    exporter->work_done += work;
    double share = (double)exporter->work_done / exporter->format->passes /
                   (double)(exporter->building_count + exporter->tiles.count * TILE_WORK);
    return keep_going(exporter->error) &&
           (!desc->progress || desc->progress(desc->context, share) ||
            fail(exporter->error, STATUS_FAILED, "the export was cancelled"));
}

static bool visit_node(const ExportPass *pass, ExportNode node) {
    Exporter *exporter = pass->exporter;
    node.model = node.model && node.model->part_count > 0 ? node.model : NULL;
    if (node.model && !export_materials_add(&exporter->materials, node.model)) {
        return fail_memory(exporter->error);
    }
    exporter->totals.triangles += node.model ? node.model->indices.count / 3 : 0;
    return pass->visit(pass->context, &node);
}

static ExportNode top_node(const char *name, int x, int z, const Model *model) {
    return (ExportNode){name,
                        "",
                        model,
                        NO_SHAPE,
                        .origin = {x * CELL_METRES, 0, z * CELL_METRES},
                        .axes = AFFINE_IDENTITY,
                        .top = true,
                        .first_child = 1};
}

static ExportNode child_node(const ExportNode *parent, const char *name, Vec3 offset,
                             const Model *model) {
    return (ExportNode){name,
                        "",
                        model,
                        NO_SHAPE,
                        vec3_add(parent->origin, offset),
                        parent->origin,
                        .axes = AFFINE_IDENTITY};
}

static bool visit_instance(const ExportPass *pass, const ExportNode *parent, const char *name,
                           const ModelInstance *instance) {
    Exporter *exporter = pass->exporter;
    for (uint32_t i = 0; i < export_instance_nodes(instance); i++) {
        ExportedInstance exported;
        if (!export_instance(&exporter->instances, &exporter->materials, instance, i,
                             &exporter->instance, &exported, exporter->error)) {
            return false;
        }
        ExportNode node =
            child_node(parent, name, vec3_sub(instance->transform.origin, parent->origin),
                       &exporter->instance);
        node.shape = exported.shape;
        node.axes = exported.axes;
        if (!visit_node(pass, node)) {
            return false;
        }
    }
    return true;
}

// The storeys and the roof, and after them the storeys' doors.
static bool visit_sections(const ExportPass *pass, const ExportNode *whole) {
    Sections *sections = &pass->exporter->sections;
    char name[NODE_NAME_SIZE];
    size_t doors = 0, sections_left = whole->child_count;
    for (int section = 0; section <= ROOF_SECTION; section++) {
        if (!sections->used[section]) {
            continue;
        }
        if (section == ROOF_SECTION) {
            snprintf(name, sizeof name, "%s_roof", whole->name);
        } else {
            snprintf(name, sizeof name, "%s_storey_%d", whole->name, section);
        }
        ExportNode node = child_node(whole, name, (Vec3){0, 0, 0}, &sections->model);
        node.first_child = sections_left-- + doors;
        for (; doors < sections->doors.count && sections->doors.items[doors].storey <= section;
             doors++) {
            node.child_count++;
        }
        if (!(sections_build(sections, section) || fail_memory(pass->exporter->error)) ||
            !visit_node(pass, node) || !keep_going(pass->exporter->error)) {
            return false;
        }
    }
    for (size_t i = 0; i < doors; i++) {
        const DoorLeaf *door = &sections->doors.items[i];
        snprintf(name, sizeof name, "%s_door_%zu", whole->name, i);
        if (!(sections_build_door(sections, door) || fail_memory(pass->exporter->error)) ||
            !visit_node(pass, child_node(whole, name, door->hinge, &sections->model))) {
            return false;
        }
    }
    return true;
}

static bool visit_model(const ExportPass *pass, const Building *building) {
    Exporter *exporter = pass->exporter;
    Lot lot = building->lot;
    MappedBuilding about = city_about_building(exporter->desc->city, building);
    ExportNode node = top_node(about.id.text, lot.x, lot.z, &exporter->model);
    node.title = about.name;
    exporter->totals.buildings++;
    if (exporter->desc->split == SPLIT_BUILDINGS) {
        return visit_node(pass, node);
    }
    if (!sections_find(&exporter->sections, building, &exporter->model)) {
        return fail_memory(exporter->error);
    }
    node.model = NULL;
    for (int section = 0; section <= ROOF_SECTION; section++) {
        node.child_count += exporter->sections.used[section];
    }
    return visit_node(pass, node) && visit_sections(pass, &node);
}

// The building's own mesh has its outer doors.
static bool is_exported(const Furniture *piece) {
    return piece->kind != FURNITURE_DOOR || piece->beyond != NO_ROOM;
}

// A node for the storey, which holds one for each piece.
static bool visit_furniture(const ExportPass *pass, const Building *building, int index) {
    Exporter *exporter = pass->exporter;
    FurnishedFloor *storey = &exporter->storey;
    if (!furnished_floor_make(&exporter->interior, index, storey) || !furniture_models()) {
        return fail_memory(exporter->error);
    }
    const Furniture *pieces = storey->furnishing.pieces.items;
    char name[NODE_NAME_SIZE];
    snprintf(name, sizeof name, "%s_furniture_%d",
             city_about_building(exporter->desc->city, building).id.text, index);
    ExportNode whole = top_node(name, building->lot.x, building->lot.z, NULL);
    for (size_t i = 0; i < storey->furnishing.pieces.count; i++) {
        whole.child_count += is_exported(&pieces[i]);
    }
    BuildingSpace space = building_space(building);
    bool ok = whole.child_count == 0 || visit_node(pass, whole);
    for (size_t i = 0; ok && i < storey->furnishing.pieces.count; i++) {
        if (is_exported(&pieces[i])) {
            ModelInstance instance = furniture_instance(&pieces[i], 0, &space, storey->floor.level);
            snprintf(name, sizeof name, "%s_%" PRIu64, FURNITURE[pieces[i].kind].name,
                     exporter->totals.furniture++);
            ok = visit_instance(pass, &whole, name, &instance);
        }
    }
    return ok && keep_going(exporter->error);
}

static bool visit_building(void *context, const Building *building) {
    const ExportPass *pass = context;
    Exporter *exporter = pass->exporter;
    MeshOptions options = mesh_options(exporter->desc);
    if (!interior_for_mesh(exporter->desc->city, building, &options, &exporter->interior) ||
        !model_build(&exporter->model, building, &exporter->interior, &options)) {
        return fail_memory(exporter->error);
    }
    bool ok = exporter->model.part_count == 0 || visit_model(pass, building);
    bool furnished = exporter->desc->furniture && building->look.furnished;
    for (int storey = 0; ok && furnished && storey < exporter->interior.storeys; storey++) {
        ok = visit_furniture(pass, building, storey);
    }
    return ok && report_progress(exporter, 1);
}

// A node for the file, which holds one for each of its objects.
static bool visit_addition(const ExportPass *pass, size_t index) {
    const City *city = pass->exporter->desc->city;
    const Addition *addition = city_addition(city, index);
    size_t objects = addition->scheme->model.nodes.count;
    char name[NODE_NAME_SIZE];
    snprintf(name, sizeof name, "addition_%zu", index + 1);
    ExportNode whole = top_node(name, 0, 0, NULL);
    whole.origin = addition->transform.origin;
    for (size_t i = 0; i < objects; i++) {
        ModelInstance instance = city_added_instance(city, addition, i);
        whole.child_count += export_instance_nodes(&instance);
    }
    pass->exporter->totals.buildings++;
    bool ok = visit_node(pass, whole);
    for (size_t i = 0; ok && i < objects; i++) {
        ModelInstance instance = city_added_instance(city, addition, i);
        snprintf(name, sizeof name, "addition_%zu_object_%zu", index + 1, i);
        ok = visit_instance(pass, &whole, name, &instance) && keep_going(pass->exporter->error);
    }
    return ok;
}

static bool visit_prop(const ExportPass *pass, const ExportNode *ground, PropInstance prop) {
    Exporter *exporter = pass->exporter;
    uint64_t *count = prop.shape == LAMP_SHAPE ? &exporter->totals.lamps : &exporter->totals.trees;
    char name[NODE_NAME_SIZE];
    snprintf(name, sizeof name, "%s_%" PRIu64, prop_shape_kind(prop.shape), (*count)++);
    ExportNode node = child_node(ground, name, prop.foot, shape_model(exporter, prop.shape));
    node.shape = prop.shape;
    node.axes = (Affine){.x.x = prop.scale.x, .y.y = prop.scale.y, .z.z = prop.scale.z};
    return node.model ? visit_node(pass, node) : fail_memory(exporter->error);
}

static bool visit_ground(const ExportPass *pass, CellRect piece) {
    const GroundModel *ground = &pass->exporter->ground;
    if (!build_ground_model(pass->exporter, piece)) {
        return false;
    }
    char name[NODE_NAME_SIZE];
    snprintf(name, sizeof name, "ground_%d,%d", piece.x, piece.z);
    ExportNode node = top_node(name, piece.x, piece.z, &ground->model);
    node.child_count = ground->props.count;
    bool ok = visit_node(pass, node);
    for (size_t i = 0; ok && i < ground->props.count; i++) {
        ok = visit_prop(pass, &node,
                        prop_instance(&ground->props.items[i],
                                      city_terrain(pass->exporter->desc->city),
                                      (PointXZ){node.origin.x, node.origin.z}));
    }
    return ok && report_progress(pass->exporter, TILE_WORK);
}

bool exporter_pass(Exporter *exporter, NodeVisitor visit, void *context) {
    ExportPass pass = {exporter, visit, context};
    exporter->totals = (ExportTotals){0};
    bool ok = walk(exporter, visit_building, &pass);
    const City *city = exporter->desc->city;
    for (size_t i = 0; ok && i < city_addition_count(city); i++) {
        ok = !exports_model(exporter, city_addition(city, i)) || visit_addition(&pass, i);
    }
    for (size_t i = 0; ok && i < exporter->tiles.count; i++) {
        ok = visit_ground(&pass, ground_piece(&exporter->tiles, i));
    }
    return ok;
}

void exporter_free(Exporter *exporter) {
    for (int shape = 0; exporter->shapes && shape < PROP_SHAPES; shape++) {
        model_free(&exporter->shapes[shape]);
    }
    free(exporter->shapes);
    export_instances_free(&exporter->instances);
    model_free(&exporter->instance);
    export_materials_free(&exporter->materials);
    interior_free(&exporter->interior);
    furnished_floor_free(&exporter->storey);
    model_free(&exporter->model);
    sections_free(&exporter->sections);
    ground_model_free(&exporter->ground);
}
