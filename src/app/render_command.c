#include "app/command.h"
#include "base/system/files.h"

#include "app/exposure.h"
#include "app/film.h"
#include "app/graphics.h"
#include "app/session.h"
#include "base/numbers.h"
#include "base/text.h"
#include "map/map_city.h"

#include <string.h>

enum { MAX_FRAME = 1000000000 };

typedef struct RenderOptions {
    const char *output;
    Medium medium;
    Frames frames; // empty when left out
    FrameRate rate;
    int supersample;
    double shutter;
    int cutaway_cell[2];
    Encoding encoding;
} RenderOptions;

static bool parse_frames(const Option *option, const char *text, void *field, Error *error) {
    int ends[2];
    if (read_ints(option, text, ":", ends, 2) != 2 || ends[0] >= ends[1]) {
        return fail_limits(option, "A:B with A below B, such as 0:300, in whole numbers", error);
    }
    *(Frames *)field = (Frames){ends[0], ends[1]};
    return true;
}

// 30, 29.97 or 30000/1001.
static bool parse_rate(const Option *option, const char *text, void *field, Error *error) {
    FrameRate *rate = field;
    int fraction[2];
    double decimal;
    if (read_reals(option, text, "", &decimal, 1)) {
        *rate = (FrameRate){(int)lround(decimal * 1000), 1000};
        while (rate->seconds > 1 && rate->frames % 10 == 0) {
            *rate = (FrameRate){rate->frames / 10, rate->seconds / 10};
        }
        return true;
    }
    if (read_ints(&(Option){.min = 1, .max = 1e6}, text, "/", fraction, 2) == 2) {
        *rate = (FrameRate){fraction[0], fraction[1]};
        decimal = (double)rate->frames / rate->seconds;
        if (decimal >= option->min && decimal <= option->max) {
            return true;
        }
    }
    return fail_limits(option, "a number or a fraction such as 30000/1001,", error);
}

static bool choose_medium(const char *path, Medium *medium, Error *error) {
    static const char CHOICES[] = "F.png, DIR/, F.y4m, F.mp4, or - for y4m on standard output";
    if (!path) {
        return fail(error, STATUS_BAD_INPUT, "render needs -o with %s", CHOICES);
    }
    if (strcmp(path, "-") == 0) {
        *medium = MEDIUM_Y4M;
        return !is_terminal(stdout) ||
               fail(error, STATUS_BAD_INPUT, "-o - writes video: pipe it to a player or a file");
    }
    if (ends_with(path, ".png")) {
        *medium = MEDIUM_PICTURE;
    } else if (ends_with(path, ".y4m")) {
        *medium = MEDIUM_Y4M;
    } else if (ends_with(path, ".mp4")) {
        *medium = MEDIUM_MP4;
    } else if ((*path && !*base_name(path)) || file_stamp(path).kind == FILE_FOLDER) {
        *medium = MEDIUM_FOLDER;
    } else {
        return fail(error, STATUS_BAD_INPUT, "-o '%.200s': use %s", path, CHOICES);
    }
    return true;
}

static bool choose_frames(RenderOptions *options, const Motion *motion, Error *error) {
    Medium medium = options->medium;
    Frames *frames = &options->frames;
    if (frames->end == 0 && medium == MEDIUM_PICTURE) {
        frames->end = 1;
    } else if (frames->end == 0) {
        double rate = (double)options->rate.frames / options->rate.seconds;
        // A path ends on its last key, and the margin keeps 0.1 s at 30 a second to three frames.
        bool to_last_key = motion->kind == MOTION_PATH && motion->duration == 0;
        double count = ceil(motion_duration(motion) * rate - 1e-5) + to_last_key;
        frames->end = (int)clamp_real(count, 1, MAX_FRAME);
    }
    return medium != MEDIUM_PICTURE || frames->end - frames->first == 1 ||
           fail(error, STATUS_BAD_INPUT,
                "a .png holds one frame: use --frames %d:%d, or -o DIR/ for numbered pictures",
                frames->first, frames->first + 1);
}

static bool record(const Session *session, const Arguments *arguments, Error *error) {
    const RenderOptions *options = arguments->own;
    RecorderDesc desc = {
        .path = options->output,
        .medium = options->medium,
        .width = arguments->draw.settings.width,
        .height = arguments->draw.settings.height,
        .rate = options->rate,
        .credit = city_credit(session->city),
        .encoding = options->encoding,
        .threads = pool_threads(session->pool),
    };
    Recorder *recorder = recorder_open(&desc, error);
    if (!recorder) {
        return false;
    }
    Film film = {
        .arguments = arguments,
        .frames = options->frames,
        .rate = options->rate,
        .supersample = options->supersample,
        .shutter = options->shutter,
        .cutaway_cell = arguments_given(arguments, "cutaway-at") ? options->cutaway_cell : NULL,
    };
    Graphics graphics;
    bool complete =
        graphics_open(&graphics, arguments, session->pool, NULL, error) &&
        film_record(&film, &(EngineDesc){session->city, graphics.renderer, session->pool}, recorder,
                    error);
    graphics_close(&graphics);
    return recorder_close(recorder, complete, error);
}

static bool list_outputs(Arguments *arguments, RunFiles *files, Error *error) {
    RenderOptions *options = arguments->own;
    if (!choose_medium(options->output, &options->medium, error) ||
        !choose_frames(options, &arguments->draw.motion, error)) {
        return false;
    }
    if (options->medium == MEDIUM_FOLDER) {
        recorder_list_frames(options->output, options->frames.first, options->frames.end, files);
    } else {
        run_files_add(files, FILE_WRITTEN, "-o", options->output);
    }
    return true;
}

static bool run(Arguments *arguments, Error *error) {
    RenderOptions *options = arguments->own;
    options->encoding.crf_given = arguments_given(arguments, "crf") != NULL;
    if ((options->encoding.encoder || options->encoding.crf_given) &&
        options->medium != MEDIUM_MP4) {
        return fail(error, STATUS_BAD_INPUT, "--encoder and --crf are for -o F.mp4");
    }
    if (options->supersample > 1 && arguments->draw.settings.scale < 1) {
        return fail(error, STATUS_BAD_INPUT, "--supersample and --scale undo each other: give one");
    }
    Session session;
    bool done = session_open(&session, arguments, error) && record(&session, arguments, error);
    session_close(&session);
    return done;
}

static void set_defaults(Arguments *arguments) {
    *(RenderOptions *)arguments->own =
        (RenderOptions){.rate = {30, 1}, .supersample = 1, .encoding.crf = DEFAULT_CRF};
}

static const Option OPTIONS[] = {
    {"output", "FILE", "F.png, DIR/ for DIR/000123.png, F.y4m, F.mp4, or - for y4m", parse_file,
     FIELD(RenderOptions, output), .letter = 'o'},
    {"frames", "A:B", "frames A up to but not B (one picture; else the whole --duration)",
     parse_frames, FIELD(RenderOptions, frames), .max = MAX_FRAME},
    {"fps", "RATE", "frames a second: frame n shows the time n/RATE (30)", parse_rate,
     FIELD(RenderOptions, rate), .min = 0.001, .max = 1000},
    {"supersample", "N", "average N by N samples for each pixel (1)", parse_int,
     FIELD(RenderOptions, supersample), .min = 1, .max = MAX_SUPERSAMPLE},
    {"shutter", "SHARE", "blur the motion of this share of a frame's time; 0.5 is cinema's (0)",
     parse_real, FIELD(RenderOptions, shutter), .max = 1},
    {"encoder", "NAME", "ffmpeg's encoder for an .mp4, such as h264_nvenc (libx264)", parse_file,
     FIELD(RenderOptions, encoding.encoder)},
    {"crf", "N", "its constant quality: less is finer, and larger (18)", parse_int,
     FIELD(RenderOptions, encoding.crf), .max = MAX_CRF},
    {"cutaway-at", "X,Z", "apply --cutaway only to the building on this cell", parse_cell,
     FIELD(RenderOptions, cutaway_cell), .max = MAX_CITY_CELLS - 1},
    {0},
};

static const Example EXAMPLES[] = {
    {"render --camera aerial --time 19:30 -o dusk.png", "a picture from the air, at dusk"},
    {"render --frames 0:900 --animate rise -o tour.mp4", "half a minute of the tour"},
    {"render --time 17:00-02:00 --duration 20 --supersample 2 --shutter 0.5 -o dusk.mp4",
     "a finished film, from day to night"},
    {"render --frames 300:600 -o frames/", "one part of a film, as numbered pictures"},
    {"render --camera street -o - | ffplay -", "straight into a player"},
    {0},
};

const Command RENDER_COMMAND = {
    .name = "render",
    .summary = "write a picture, numbered frames or a video, without a display",
    .usage = "[CITY.json|MAP] -o FILE [OPTIONS]",
    .description = "Draws frames without a display. A frame depends on its number and the options "
                   "alone, so a long film can be split by --frames across processes or machines. "
                   "An .mp4 needs ffmpeg.",
    .examples = EXAMPLES,
    .makes_city = true,
    .has_camera = true,
    .draws = true,
    .headless = true,
    .options = OPTIONS,
    .own_size = sizeof(RenderOptions),
    .set_defaults = set_defaults,
    .list_outputs = list_outputs,
    .run = run,
};
