#include "app/film.h"

#include "app/exposure.h"
#include "app/messages.h"
#include "app/progress.h"
#include "base/interrupt.h"
#include "base/numbers.h"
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

static bool expose_frame(const Film *film, City *city, int frame, Exposure *exposure,
                         Recorder *recorder, Error *error) {
    const DrawSettings *settings = &film->arguments->draw.settings;
    int moments = 1;
    if (film->shutter > 0) {
        Camera opening = step_near(film, city, frame, -film->shutter / 2).camera;
        Camera closing = step_near(film, city, frame, film->shutter / 2).camera;
        double ground = terrain_height(city_terrain(city), (PointXZ){opening.eye.x, opening.eye.z});
        moments = moments_between(&opening, &closing, ground, settings->height);
    }
    uint8_t *picture = recorder_next_picture(recorder, error);
    for (int i = 0; i < moments; i++) {
        Step step = step_near(film, city, frame, film->shutter * ((i + 0.5) / moments - 0.5));
        if (!picture || !exposure_add(exposure, step, picture, error)) {
            return false;
        }
    }
    exposure_develop(exposure, settings->width, settings->height, picture);
    recorder_submit(recorder, frame);
    return true;
}

enum { NO_FRAME = -1 };

typedef struct Readback {
    Renderer *renderer;
    Recorder *recorder;
    int frame; // the one on its way from the device
} Readback;

static bool collect(Readback *readback, Error *error) {
    int frame = readback->frame;
    readback->frame = NO_FRAME;
    if (frame == NO_FRAME) {
        return true;
    }
    uint8_t *picture = recorder_next_picture(readback->recorder, error);
    if (!picture || !renderer_collect_pixels(readback->renderer, picture, 4, error)) {
        return false;
    }
    recorder_submit(readback->recorder, frame);
    return true;
}

// While the device draws this frame, the one before it is collected and the one before that
// encoded.
static bool draw_frame(const Film *film, City *city, Engine *engine, int frame, Readback *readback,
                       Error *error) {
    Step step = step_near(film, city, frame, 0);
    FrameStats stats;
    if (!engine_step(engine, &step, &stats, error) || !collect(readback, error)) {
        return false;
    }
    tell_of_coarsening(stats.coarsened_for);
    renderer_request_pixels(readback->renderer);
    readback->frame = frame;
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
    Exposure exposure = {engine, parts->renderer, .supersample = film->supersample};
    bool blended = film->supersample > 1 || film->shutter > 0;
    Readback readback = {parts->renderer, recorder, NO_FRAME};
    char label[32] = "";
    Progress progress = progress_start(label);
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
        if (blended ? !expose_frame(film, parts->city, frame, &exposure, recorder, error)
                    : !draw_frame(film, parts->city, engine, frame, &readback, error)) {
            break;
        }
        snprintf(label, sizeof label, "frame %d", frame);
        progress_update(&progress, frame + 1 - frames.first, frames.end - frames.first);
    }
    bool complete = frame == frames.end; // else the error is known, but a finished frame is kept
    complete = collect(&readback, complete ? error : &(Error){0}) && complete;
    progress_clear(&progress);
    exposure_free(&exposure);
    engine_destroy(engine);
    return complete;
}
