#include "city/model_city.h"

#include "layout/source.h"

typedef struct ModelSource {
    ModelScene scene;
    Terrain plain;
} ModelSource;

static bool no_lots(CitySource *source, int tile_x, int tile_z, LotList *lots) {
    (void)source, (void)tile_x, (void)tile_z, (void)lots;
    return true;
}

static const Terrain *plain(CitySource *source) {
    return &((const ModelSource *)source->data)->plain;
}

CityProfile model_city_profile(const ModelSet *set, const CityOptions *options) {
    SceneCensus census = scene_census(set);
    size_t copies = (size_t)options->width * (size_t)options->depth;
    Vec3 pitch = model_scene(set, 0, 1, 1).pitch;
    double across = MAX_CITY_CELLS * CELL_METRES / max_real(pitch.x, pitch.z);
    double most = min_real(sqrt((double)MAX_SCENE_OBJECTS / (double)census.objects), across);
    return (CityProfile){
        .width = options->width,
        .depth = options->depth,
        .most_cells = max_int((int)most, 1),
        .usual_lot = 1,
        .usual_floors = 1,
        .rooms = {1, 1},
        .scene = {census.parts * copies, census.triangles * copies, set->indices.count / 3,
                  3 * (double)set->vertices.count / (double)set->indices.count},
    };
}

static CityProfile profile(const CitySource *source) {
    return model_city_profile(((const ModelSource *)source->data)->scene.set, &source->options);
}

static SourceLimits limits(const CitySource *source) {
    (void)source;
    return (SourceLimits){.floors = 1, .lot = 1};
}

static BuiltUp no_extent(const CitySource *source, TileSquare square) {
    (void)source, (void)square;
    return (BuiltUp){0};
}

static SquareSummary no_summary(const CitySource *source, TileSquare square) {
    (void)source, (void)square;
    return (SquareSummary){0};
}

static void no_site(CitySource *source, const GroundQuery *query, SitePlan *plan) {
    (void)source, (void)query, (void)plan;
}

// A rim that is too small to see, so that all is meadow.
static Surroundings meadow(const CitySource *source, PointXZ eye) {
    (void)source, (void)eye;
    return (Surroundings){.width = 1, .depth = 1};
}

static const ModelScene *scene_of(const CitySource *source) {
    return &((const ModelSource *)source->data)->scene;
}

static void destroy(CitySource *source) {
    free(source->data);
}

static City *create_again(const CitySource *source, Error *error) {
    return model_city_create(scene_of(source)->set, scene_of(source)->digest, &source->options,
                             error);
}

static const SourceRules MODEL_RULES = {
    .tile_lots = no_lots,
    .terrain = plain,
    .profile = profile,
    .limits = limits,
    .extent = no_extent,
    .summary = no_summary,
    .plan_site = no_site,
    .surroundings = meadow,
    .scene = scene_of,
    .create_again = create_again,
    .destroy = destroy,
};

City *model_city_create(const ModelSet *set, uint64_t digest, const CityOptions *options,
                        Error *error) {
    int most = model_city_profile(set, options).most_cells;
    if (max_int(options->width, options->depth) > most) {
        error_set(error, STATUS_BAD_INPUT,
                  "--size counts a model's copies along a side, and %d of these fit the limits of "
                  "%d million objects and %d km",
                  most, MAX_SCENE_OBJECTS / 1000000, MAX_CITY_CELLS * CELL_METRES / 1000);
        return NULL;
    }
    ModelSource *own = malloc(sizeof *own);
    if (!own) {
        fail_memory(error);
        return NULL;
    }
    // The backdrop is painted a kerb below the terrain.
    float level = (float)(set->bounds.min.y + KERB_CM / 100.0);
    *own = (ModelSource){model_scene(set, digest, options->width, options->depth),
                         {.range = {level, level}}};
    return city_create_from(options, &MODEL_RULES, own, error);
}
