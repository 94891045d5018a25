#include "engine/engine.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "engine/budget.h"
#include "engine/far_staging.h"
#include "engine/scene_staging.h"
#include "engine/staging.h"
#include "far/ray_caster.h"
#include "render/scene.h"
#include "stream/stream.h"
#include "traffic/street_life.h"
#include "traffic/traffic.h"
#include "view/furnished.h"

// In the viewer, detail is judged from a point that the eye drags behind it on a leash this long,
// so that small movements change nothing.
static const double DETAIL_LEASH = 12;

// The city without the user's changes, or with them tinted, is another city with its own engine.
typedef struct Twin {
    Engine *engine;
    uint64_t version; // of what it was made from
} Twin;

struct Engine {
    EngineDesc desc;
    MeshStore *meshes;
    Stream *stream;
    FarPalette palette;
    Vec3 detail_eye;
    Traffic traffic;
    StreetLife life;
    FurnishedView furnished;
    Twin before, highlighted;
    const Engine *drawer; // of the last frame: this or a twin

    // The frame in hand; the memory is reused.
    DrawSettings asked; // the frame's, before the size is scaled
    Selection selection;
    Staging staging;
    FarStaging far_staging;
    SceneStaging scene_staging;
    Frame frame;
};

static bool store_mesh(void *store, const MeshData *data, MeshId *mesh, size_t *bytes,
                       Error *error) {
    return mesh_store_add(store, data, mesh, bytes, error);
}

static void release_mesh(void *store, MeshId mesh) {
    mesh_store_release(store, mesh);
}

static bool upload_mesh(void *store, MeshId mesh, const MeshData *data, size_t bytes) {
    return mesh_store_upload(store, mesh, data, bytes);
}

Engine *engine_create(const EngineDesc *desc, Error *error) {
    Engine *engine = calloc(1, sizeof *engine);
    if (engine) {
        engine->desc = *desc;
        engine->drawer = engine;
        engine->palette = far_palette(renderer_mean_colours(desc->renderer));
        engine->meshes = mesh_store_create(
            desc->renderer, city_scene(desc->city) ? VERTICES_OF_OBJECTS : VERTICES_OF_CITY);
        engine->stream =
            stream_create(desc->city, desc->pool,
                          (MeshSink){engine->meshes, store_mesh, release_mesh, upload_mesh});
    }
    if (!engine || !engine->meshes || !engine->stream) {
        engine_destroy(engine);
        fail_memory(error);
        return NULL;
    }
    return engine;
}

static void twin_free(Twin *twin) {
    City *city = twin->engine ? twin->engine->desc.city : NULL;
    engine_destroy(twin->engine);
    city_destroy(city);
    *twin = (Twin){0};
}

void engine_destroy(Engine *engine) {
    if (!engine) {
        return;
    }
    twin_free(&engine->before);
    twin_free(&engine->highlighted);
    stream_destroy(engine->stream);
    mesh_store_destroy(engine->meshes);
    selection_free(&engine->selection);
    far_staging_free(&engine->far_staging);
    scene_staging_free(&engine->scene_staging);
    staging_free(&engine->staging);
    furnished_view_free(&engine->furnished);
    traffic_free(&engine->traffic);
    street_life_free(&engine->life);
    frame_free(&engine->frame);
    free(engine);
}

static Lens whole_lens(const City *city, const Step *step, const DrawSettings *settings) {
    enum { HEADROOM = 30 }; // metres, for trees and bridges above and river beds below
    Lens lens = lens_from(&step->camera, settings->width, settings->height);
    if (step->span == 0) {
        return lens;
    }
    HeightRange land = city_terrain(city)->range;
    Bounds scene = city_bounds(city, DROP_HEIGHT);
    scene.min.y = land.low - HEADROOM;
    scene.max.y = max_real(scene.max.y, land.high) + HEADROOM;
    return lens_orthographic(lens, step->span, &scene);
}

// All of the frame but its draws.
static void describe_frame(Engine *engine, const Step *step) {
    const City *city = engine->desc.city;
    Frame *frame = &engine->frame;
    DrawSettings *settings = &frame->settings;
    *settings = step->settings;
    settings->strategy.of_model = city_scene(city) != NULL;
    settings->quality = renderer_quality(engine->desc.renderer, settings->quality);
    engine->asked = *settings;
    frame->picture_width = settings->width;
    frame->picture_height = settings->height;
    settings->width = scaled_pixels(settings, settings->width);
    settings->height = scaled_pixels(settings, settings->height);
    Lens whole = whole_lens(city, step, settings);
    if (lens_is_orthographic(&whole) && settings->strategy.cull != CULL_NONE) {
        settings->strategy.cull = CULL_FRUSTUM; // the others find what is hidden from one point
    }
    frame->lens = lens_part(whole, step->part);
    frame->grid = city_street_grid(city);
    frame->surroundings = city_surroundings(city, (PointXZ){whole.eye.x, whole.eye.z});
    frame->appearing =
        appearing_at(settings, step->city_age, building_height(city_max_floors(city)));
    frame->terrain = city_terrain(city);
    double reach = fabs(whole.eye.y - frame->terrain->range.low);
    HeightRange below =
        terrain_range(frame->terrain, (PointXZ){whole.eye.x - reach, whole.eye.z - reach},
                      (PointXZ){whole.eye.x + reach, whole.eye.z + reach});
    frame->ceiling =
        max_real(city_bounds(city, greatest_lift(&frame->appearing)).max.y, below.high);
    frame->part = step->part;
    model_list_clear(&frame->models);
    frame->city_version = city_version(city);
    LonLat location;
    frame->daylight =
        daylight_under(sun_at(settings, city_location(city, &location) ? &location : NULL));
    bool shadows = QUALITIES[settings->quality].shadows && settings->shade == SHADE_LIT &&
                   draws_colours(settings);
    frame->cascades =
        shadows ? select_cascades(city, &whole, frame->daylight.to_light) : (Cascades){0};
}

static Viewpoint take_viewpoint(Engine *engine, const Step *step, const Budget *budget) {
    Frame *frame = &engine->frame;
    const DrawSettings *settings = &frame->settings;
    Lens cull_lens = step->frozen_cull
                         ? lens_from(step->frozen_cull, settings->width, settings->height)
                         : frame->lens;
    frame->cull_frustum = frustum_from(&cull_lens);

    Vec3 behind = vec3_sub(engine->detail_eye, cull_lens.eye);
    double slack = vec3_length(behind);
    if (step->budget_ms <= 0) {
        engine->detail_eye = cull_lens.eye;
    } else if (slack > DETAIL_LEASH) {
        engine->detail_eye = vec3_add(cull_lens.eye, vec3_scale(behind, DETAIL_LEASH / slack));
    }
    return (Viewpoint){
        .settings = settings,
        .lens = frame->lens,
        .cull_lens = cull_lens,
        .detail_eye = engine->detail_eye,
        .appearing = frame->appearing,
        .cutaway_cell = step->cutaway_cell,
        .cascades = frame->cascades.count > 0 ? &frame->cascades : NULL,
        .land = &frame->land,
        // Generous, because the stream judges exactly; this only cuts a hopeless search short.
        .max_own_meshes = budget->meshes / budget->typical_building * 3 / 2 + 64,
        .max_far_bytes = step->may_coarsen ? far_share(budget) : SIZE_MAX,
        .lamps_lit = frame->daylight.night > 0 && settings->shade != SHADE_MASK,
        .live = step->budget_ms > 0,
        // It has one sample a pixel, and beats triangles only where those are drawn in software.
        .ray_casts = renderer_device(engine->desc.renderer)->software &&
                     !lens_is_orthographic(&frame->lens) &&
                     (!QUALITIES[settings->quality].multisampled || settings->shade == SHADE_MASK),
    };
}

// Refuses what the options alone show to be impossible.
static bool check_step(const Engine *engine, const Budget *budget, Error *error) {
    const DrawSettings *settings = &engine->frame.settings;
    const char *refusal = renderer_refusal(engine->desc.renderer, settings->strategy.batch);
    if (refusal) {
        return fail(error, STATUS_FAILED, "--batch %s %s", BATCH_NAMES[settings->strategy.batch],
                    refusal);
    }
    size_t whole_city = engine_estimate_bytes(city_profile(engine->desc.city), &engine->asked);
    if (settings->strategy.cull == CULL_NONE &&
        (budget->meshes == 0 || whole_city / 2 > budget->total)) {
        return budget_refuse(budget, settings, whole_city, "about", error);
    }
    if (budget->meshes == 0) { // with culling, the rest depends on the view and may be little
        return budget_refuse(budget, settings, budget->fixed + budget->districts + budget->claimed,
                             "over", error);
    }
    return strategy_check(&settings->strategy, error);
}

// Layout happens on demand within the other stages, so its time is taken out of theirs.
static void charge(const Engine *engine, Stage stage, double elapsed_ms, int threads,
                   CityCounters *before, FrameStats *stats) {
    CityCounters now = city_counters(engine->desc.city);
    double layout_ms =
        min_real((now.layout_ms - before->layout_ms) / threads, stats->ms[stage] + elapsed_ms);
    stats->ms[STAGE_LAYOUT] += layout_ms;
    stats->ms[stage] += elapsed_ms - layout_ms;
    stats->districts_built += now.districts - before->districts;
    stats->lots_built += now.lots - before->lots;
    stats->city_bytes = now.bytes;
    *before = now;
}

// Hands the tiles that a live frame lacked to the background.
static bool lay_out_wanted(Engine *engine, double deadline_ms, LayoutProgress *progress) {
    *progress = stream_lay_out(engine->stream, deadline_ms);
    return !progress->out_of_memory;
}

// A live frame selects again if the tiles that it lacked arrive in time.
static bool select_in_time(Engine *engine, const Viewpoint *viewpoint, double deadline_ms,
                           FrameStats *stats) {
    LayoutProgress progress = {0};
    do {
        if (!select_visible(&engine->selection, engine->desc.city, viewpoint) ||
            (viewpoint->live && !lay_out_wanted(engine, deadline_ms, &progress))) {
            return false;
        }
    } while (progress.done > 0 && clock_ms() < deadline_ms);
    stats->meshes_pending += (uint64_t)progress.wanted;
    return true;
}

static const Horizon *culling_horizon(const Engine *engine) {
    bool occludes = strategy_culls_by_horizon(&engine->frame.settings.strategy);
    return occludes ? &engine->selection.horizon : NULL;
}

static bool select_traffic(Engine *engine, const Viewpoint *viewpoint, FrameStats *stats) {
    TrafficView view = {engine->desc.city, culling_horizon(engine), viewpoint->live};
    return traffic_select(&engine->traffic, &view, &engine->frame, &stats->meshes_pending) &&
           street_life_select(&engine->life, &view, &engine->frame, &stats->meshes_pending);
}

// All that the frame needs, if its meshes take this much.
static size_t needed_with(const Engine *engine, const Budget *budget, size_t meshes) {
    size_t tiles = engine->selection.far.layout_bytes;
    return budget->total - budget->meshes - budget->tiles + max_size(tiles, budget->tiles) +
           meshes + budget->claimed;
}

static bool check_requests(Engine *engine, const Budget *budget, Error *error) {
    size_t needed =
        needed_with(engine, budget, stream_look_up(engine->stream, &engine->staging.list));
    return needed <= budget->total ||
           budget_refuse(budget, &engine->frame.settings, needed, "about", error);
}

static bool place_requests(Engine *engine, const Step *step, const Viewpoint *viewpoint,
                           const Budget *budget, Error *error) {
    const DrawSettings *settings = viewpoint->settings;
    if (engine->selection.too_many) {
        return budget_refuse(budget, settings,
                             engine_estimate_bytes(city_profile(engine->desc.city), &engine->asked),
                             "up to", error);
    }
    RequestList *list = &engine->staging.list;
    if (!stage_requests(&engine->staging, &engine->selection, viewpoint, viewpoint->live) ||
        !stage_far_requests(&engine->far_staging, &engine->selection, &engine->palette,
                            viewpoint->live, list)) {
        return fail_memory(error);
    }
    for (size_t i = 0; step->patient && i < list->requests.count; i++) {
        list->requests.items[i].urgent = true;
    }
    return check_requests(engine, budget, error);
}

static bool build_meshes(Engine *engine, const Budget *budget, double deadline_ms,
                         FrameStats *stats, Error *error) {
    StreamLimits limits = {budget->meshes - min_size(budget->claimed, budget->meshes), deadline_ms};
    mesh_store_prepare(engine->meshes, engine->frame.settings.strategy.upload, limits.max_bytes);
    if (stream_build(engine->stream, &engine->staging.list, &limits, stats, error)) {
        return true;
    }
    size_t meshes = stream_shortfall(engine->stream);
    return meshes > 0 && budget_refuse(budget, &engine->frame.settings,
                                       needed_with(engine, budget, meshes), "at least", error);
}

// A live frame casts the far layer again if the tiles that it lacked arrive in time.
static bool cast_in_time(Engine *engine, const Viewpoint *viewpoint, double deadline_ms,
                         FrameStats *stats) {
    RayJob job = {engine->desc.city, engine->desc.pool, viewpoint, &engine->selection.far,
                  &engine->palette};
    LayoutProgress progress = {0};
    do {
        stats->far_buildings = 0;
        if (!cast_far_layer(&job, &engine->frame.far, &stats->far_buildings) ||
            (viewpoint->live && !lay_out_wanted(engine, deadline_ms, &progress))) {
            return false;
        }
    } while (progress.done > 0 && clock_ms() < deadline_ms);
    stats->meshes_pending += (uint64_t)progress.wanted;
    return true;
}

// A model's meshes are only copied, and nothing could stand in for them, so its frames are settled.
static bool step_scene(Engine *engine, const Budget *budget, double start, FrameStats *stats,
                       Error *error) {
    Frame *frame = &engine->frame;
    Renderer *renderer = engine->desc.renderer;
    if (!stage_scene_requests(&engine->scene_staging, city_scene(engine->desc.city),
                              renderer_lacking_shadows(renderer, frame), &engine->staging.list,
                              frame, &stats->buildings)) {
        return fail_memory(error);
    }
    if (!check_requests(engine, budget, error)) {
        return false;
    }
    stats->ms[STAGE_CULL] = clock_ms() - start;
    if (!build_meshes(engine, budget, 0, stats, error)) {
        return false;
    }
    stage_scene_draws(&engine->staging.list, frame);
    return renderer_draw(renderer, engine->meshes, frame, stats, error);
}

static bool draw_step(Engine *engine, const Step *step, FrameStats *stats, Error *error) {
    City *city = engine->desc.city;
    Frame *frame = &engine->frame;
    int threads = pool_threads(engine->desc.pool);
    double start = clock_ms();
    double deadline_ms = step->budget_ms > 0 ? start + step->budget_ms : 0;
    *stats = (FrameStats){0};

    describe_frame(engine, step);
    Budget budget = budget_for(city_profile(city), &engine->asked);
    if (!check_step(engine, &budget, error)) {
        return false;
    }
    city_evict(city, budget.districts + budget.tiles);
    CityCounters counters = city_counters(city);
    Viewpoint viewpoint = take_viewpoint(engine, step, &budget);
    if (city_scene(city)) {
        return step_scene(engine, &budget, start, stats, error);
    }
    if (!select_in_time(engine, &viewpoint, deadline_ms, stats) ||
        !select_traffic(engine, &viewpoint, stats) ||
        !select_furniture(&engine->furnished, city, &engine->selection, &viewpoint, frame,
                          &stats->meshes_pending) ||
        !stage_added_models(city, culling_horizon(engine), frame)) {
        return fail_memory(error);
    }
    if (!place_requests(engine, step, &viewpoint, &budget, error)) {
        return false;
    }
    stats->ms[STAGE_FAR] = engine->selection.far_ms;
    stats->coarsened_for = engine->selection.far.coarsened ? budget.total : 0;
    charge(engine, STAGE_CULL, clock_ms() - start - stats->ms[STAGE_FAR], 1, &counters, stats);

    if (!build_meshes(engine, &budget, deadline_ms, stats, error)) {
        return false;
    }
    charge(engine, STAGE_MESH, 0, threads, &counters, stats);

    start = clock_ms();
    if (!cast_in_time(engine, &viewpoint, step->patient ? deadline_ms : 0, stats) ||
        !stage_far_draws(&engine->far_staging, &engine->selection, &engine->staging.list, frame) ||
        !stage_draws(&engine->staging, &engine->selection, frame, &stats->buildings) ||
        !model_list_close(&frame->models)) {
        return fail_memory(error);
    }
    charge(engine, STAGE_FAR, clock_ms() - start, threads, &counters, stats);

    return renderer_draw(engine->desc.renderer, engine->meshes, frame, stats, error);
}

// NULL, with the reason, if it cannot be made.
static Engine *choose_drawer(Engine *engine, const DrawSettings *settings, Error *error) {
    const City *city = engine->desc.city;
    if (!(settings->before || settings->highlight) || !city_has_changes(city)) {
        return engine;
    }
    Twin *twin = settings->before ? &engine->before : &engine->highlighted;
    uint64_t version = settings->before ? city_epoch(city) : city_version(city);
    if (!twin->engine || twin->version != version) {
        twin_free(twin);
        EngineDesc desc = engine->desc;
        desc.city = city_create_again(city, error);
        if (desc.city && (settings->before || city_copy_changes(desc.city, city, true, error))) {
            *twin = (Twin){engine_create(&desc, error), version};
        }
        if (!twin->engine) {
            city_destroy(desc.city);
        }
    }
    return twin->engine;
}

bool engine_step(Engine *engine, const Step *step, FrameStats *stats, Error *error) {
    Engine *drawer = choose_drawer(engine, &step->settings, error);
    engine->drawer = drawer ? drawer : engine;
    return drawer && draw_step(drawer, step, stats, error);
}

Lens engine_lens(const Engine *engine) {
    return engine->drawer->frame.lens;
}

bool engine_shows_motion(const Engine *engine) {
    engine = engine->drawer;
    return engine->frame.appearing.animate != ANIMATE_NONE || engine->traffic.routes_in_view > 0 ||
           engine->life.moving > 0;
}
