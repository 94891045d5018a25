#include "app/film.h"

#include "app/exposure.h"
#include "app/messages.h"
#include "app/progress.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/system/files.h"
#include "camera/path_track.h"
#include "camera/path_walls.h"

static double seconds_at(const Film *film, double frame) {
    return frame * film->rate.seconds / film->rate.frames;
}

static Generation generation_of(const Film *film, int frame) {
    return regen_at(film->arguments->draw.regen, (uint64_t)frame, seconds_at(film, frame));
}

// `offset` is in frames. The city is the frame's own throughout.
static Step step_near(const Film *film, City *city, int frame, double offset) {
    const DrawOptions *draw = &film->arguments->draw;
    double seconds = max_real(seconds_at(film, frame + offset), 0);
    Step step = {
        .settings = draw->settings,
        .camera = motion_camera(&draw->motion, city, film->arguments->city.seed, seconds),
        .city_age = max_real(generation_of(film, frame).age + seconds_at(film, offset), 0),
        .may_coarsen = true,
        .cutaway_cell = film->cutaway_cell,
    };
    step.settings.hour = motion_hour(&draw->motion, step.settings.hour, seconds);
    step.settings.traffic_time += seconds;
    return step;
}

enum { NO_FRAME = -1 };

// A film while it is being drawn.
typedef struct Shoot {
    const Film *film;
    City *city;
    Recorder *recorder;
    Exposure exposure;
    Progress progress;
    int in_flight; // the frame on its way from the device, and its settings
    DrawSettings its_settings;
} Shoot;

static bool add_words(const Shoot *shoot, int frame, const DrawSettings *settings, RowRange rows,
                      void *pixels, Error *error) {
    const Film *film = shoot->film;
    TitledBand band = {.city = shoot->city,
                       .settings = settings,
                       .seconds = seconds_at(film, frame),
                       .duration = motion_duration(&film->arguments->draw.motion),
                       .panorama = film->framing.projection == PROJECTION_PANORAMA,
                       .linear = film->framing.linear,
                       .rows = rows,
                       .pixels = pixels};
    return titles_draw(film->titles, &band, error);
}

static int moments_in(const Film *film, City *city, int frame) {
    if (film->shutter == 0) {
        return 1;
    }
    Camera opening = step_near(film, city, frame, -film->shutter / 2).camera;
    Camera closing = step_near(film, city, frame, film->shutter / 2).camera;
    double ground = terrain_height(city_terrain(city), (PointXZ){opening.eye.x, opening.eye.z});
    return moments_between(&opening, &closing, ground, film->framing.height);
}

static bool list_ids(BuildingIds *ids, MemoryFile *table) {
    if (!memory_file_open(table)) {
        return false;
    }
    building_ids_write(ids, table->file);
    return memory_file_close(table);
}

// `ids` is NULL unless the pixels are linear.
static bool expose_band(Shoot *shoot, int frame, const Step *middle, BuildingIds *ids,
                        Error *error) {
    const Film *film = shoot->film;
    Exposure *exposure = &shoot->exposure;
    exposure->pixels = recorder_next_band(shoot->recorder, error);
    bool good = exposure->pixels != NULL;
    for (int i = 0, moments = moments_in(film, shoot->city, frame); good && i < moments; i++) {
        Step step =
            step_near(film, shoot->city, frame, film->shutter * ((i + 0.5) / moments - 0.5));
        good = exposure_add(exposure, &step, error);
    }
    if (!good || (ids && !exposure_survey(exposure, middle, ids, error))) {
        return false;
    }
    exposure_develop(exposure);
    if (!add_words(shoot, frame, &middle->settings, exposure->rows, exposure->pixels, error)) {
        return false;
    }
    MemoryFile table = {0};
    if (ids && exposure->rows.end == film->framing.height && !list_ids(ids, &table)) {
        return fail_memory(error);
    }
    recorder_submit(shoot->recorder, frame, exposure->rows, table.bytes);
    return true;
}

static void show_progress(Shoot *shoot, double frames_done) {
    Frames frames = shoot->film->frames;
    progress_update(&shoot->progress, frames_done - frames.first, frames.end - frames.first);
}

static bool expose_frame(Shoot *shoot, int frame, const Step *step, Error *error) {
    const Framing *framing = &shoot->film->framing;
    BuildingIds *ids = framing->linear ? building_ids_create(shoot->city) : NULL;
    bool good = ids || !framing->linear || fail_memory(error);
    for (int row = 0; good && row < framing->height; row = shoot->exposure.rows.end) {
        show_progress(shoot, frame + (double)row / framing->height);
        shoot->exposure.rows = framing_band(framing, row);
        good = expose_band(shoot, frame, step, ids, error);
    }
    building_ids_destroy(ids);
    return good;
}

static bool collect(Shoot *shoot, Error *error) {
    int frame = shoot->in_flight;
    shoot->in_flight = NO_FRAME;
    if (frame == NO_FRAME) {
        return true;
    }
    RowRange all = {0, shoot->film->framing.height};
    void *pixels = recorder_next_band(shoot->recorder, error);
    if (!pixels || !renderer_collect_pixels(shoot->exposure.parts->renderer, pixels, 4, error) ||
        !add_words(shoot, frame, &shoot->its_settings, all, pixels, error)) {
        return false;
    }
    recorder_submit(shoot->recorder, frame, all, NULL);
    return true;
}

// While the device draws this frame, the one before it is collected and the one before that
// encoded.
static bool draw_frame(Shoot *shoot, int frame, const Step *step, Error *error) {
    Step view = framing_view(&shoot->film->framing, *step, 0);
    FrameStats stats;
    if (!engine_step(shoot->exposure.engine, &view, &stats, error) || !collect(shoot, error)) {
        return false;
    }
    tell_of_coarsening(stats.coarsened_for);
    renderer_request_pixels(shoot->exposure.parts->renderer);
    shoot->in_flight = frame;
    shoot->its_settings = step->settings;
    return true;
}

// Under --regen the walls are those of the first frame's city.
static void warn_of_walls(const Film *film, City *city) {
    const DrawOptions *draw = &film->arguments->draw;
    int cutaway = film->cutaway_cell ? NO_CUTAWAY : draw->settings.cutaway;
    WallSearch search = {city, &draw->path, seconds_at(film, film->frames.first),
                         seconds_at(film, film->frames.end - 1),
                         cutaway == NO_CUTAWAY ? NO_STOREY_LIMIT : cutaway + 1};
    WallCrossing wall;
    if (draw->path.count > 0 && path_crosses_wall(&search, &wall)) {
        tell_user(
            "warning: %s passes through a wall or roof of the building at %d,%d: after %.2f s, "
            "at %.1f,%.1f,%.1f, between keys[%zu] and the next",
            draw->path_file, wall.lot.x, wall.lot.z, wall.seconds, wall.place.x, wall.place.y,
            wall.place.z, path_key_at(&draw->path, wall.seconds));
    }
}

bool film_record(const Film *film, const EngineDesc *parts, Recorder *recorder, Error *error) {
    Engine *engine = engine_create(parts, error);
    if (!engine) {
        return false;
    }
    const Framing *framing = &film->framing;
    bool plain = framing_is_plain(framing);
    char label[32] = "";
    Shoot shoot = {.film = film,
                   .city = parts->city,
                   .recorder = recorder,
                   .exposure = {engine, parts, .framing = framing},
                   .progress = progress_start(label),
                   .in_flight = NO_FRAME};
    // A frame's budget allows for a plain picture in the recorder.
    ptrdiff_t band =
        plain ? 0 : (ptrdiff_t)framing_pixel_bytes(framing) * framing->width * framing->band_rows;
    memory_claim(band);
    Frames frames = film->frames;
    int frame = frames.first;
    for (; frame < frames.end && keep_going(error); frame++) {
        uint32_t seed = film->arguments->city.seed + generation_of(film, frame).number;
        if (seed != city_options(parts->city)->seed) {
            city_reseed(parts->city, seed);
        }
        if (frame == frames.first) {
            warn_of_walls(film, parts->city);
        }
        snprintf(label, sizeof label, "frame %d", frame);
        Step step = step_near(film, parts->city, frame, 0);
        if (!(plain ? draw_frame : expose_frame)(&shoot, frame, &step, error)) {
            break;
        }
        if (film->cameras) {
            camera_log_add(film->cameras, &step.camera, frame_path(film->destination, frame).text,
                           frame, seconds_at(film, frame));
        }
        show_progress(&shoot, frame + 1.0);
    }
    bool complete = frame == frames.end; // else the error is known, but a finished frame is kept
    complete = collect(&shoot, complete ? error : &(Error){0}) && complete;
    progress_clear(&shoot.progress);
    exposure_free(&shoot.exposure);
    memory_claim(-band);
    engine_destroy(engine);
    return complete;
}
