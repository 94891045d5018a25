#include "app/command.h"
#include "base/system/files.h"

#include "app/film.h"
#include "app/graphics.h"
#include "app/session.h"
#include "base/numbers.h"
#include "base/text.h"
#include "map/map_city.h"

#include <string.h>

enum { MAX_FRAME = 1000000000, PANORAMA_ROWS = 1024 };

typedef struct RenderOptions {
    Destination output;
    const char *cameras;
    Frames frames; // empty when left out
    FrameRate rate;
    Framing framing;
    TitleOptions titles;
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

static bool choose_medium(Destination *output, Error *error) {
    static const char CHOICES[] =
        "F.png, F.exr, DIR/, F.y4m, F.mp4, or - for y4m on standard output";
    const char *path = output->path;
    Medium *medium = &output->medium;
    if (!path) {
        return fail(error, STATUS_BAD_INPUT, "render needs -o with %s", CHOICES);
    }
    if (strcmp(path, "-") == 0) {
        *medium = MEDIUM_Y4M;
        return !is_terminal(stdout) ||
               fail(error, STATUS_BAD_INPUT, "-o - writes video: pipe it to a player or a file");
    }
    if (ends_with(path, ".png") || ends_with(path, ".exr")) {
        *medium = MEDIUM_PICTURE;
        output->format = ends_with(path, ".exr") ? FORMAT_EXR : FORMAT_PNG;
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
    Medium medium = options->output.medium;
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
                "%s holds one frame: use --frames %d:%d, or -o DIR/ for numbered pictures",
                options->output.format == FORMAT_EXR ? "an .exr" : "a .png", frames->first,
                frames->first + 1);
}

static bool draw_film(const Session *session, Film film, Recorder *recorder, Error *error) {
    const RenderOptions *options = film.arguments->own;
    CameraLog cameras;
    if (options->cameras && !camera_log_open(&cameras, options->cameras, &film.framing, error)) {
        return recorder_close(recorder, false, error);
    }
    film.cameras = options->cameras ? &cameras : NULL;
    Graphics graphics;
    bool complete =
        graphics_open(&graphics, film.arguments, session->pool, NULL, error) &&
        film_record(&film, &(EngineDesc){session->city, graphics.renderer, session->pool}, recorder,
                    error);
    graphics_close(&graphics);
    complete = recorder_close(recorder, complete, error);
    return film.cameras ? camera_log_close(&cameras, complete, error) : complete;
}

static bool record(const Session *session, const Arguments *arguments, Titles *titles,
                   Error *error) {
    const RenderOptions *options = arguments->own;
    LonLat location;
    if (titles_show_date(&options->titles) && arguments->draw.settings.date.year == 0 &&
        !city_location(session->city, &location)) {
        return fail(error, STATUS_BAD_INPUT, "a generated city has no day for {date}: add --date");
    }
    Film film = {
        .arguments = arguments,
        .frames = options->frames,
        .rate = options->rate,
        .framing = options->framing,
        .shutter = options->shutter,
        .cutaway_cell = arguments_given(arguments, "cutaway-at") ? options->cutaway_cell : NULL,
        .destination = &options->output,
        .titles = titles,
    };
    framing_plan(&film.framing, &arguments->draw.settings, is_video(&options->output));
    RecorderDesc desc = {
        .destination = options->output,
        .picture = {film.framing.width, film.framing.height, city_credit(session->city),
                    film.framing.projection == PROJECTION_PANORAMA},
        .band_rows = film.framing.band_rows,
        .rate = options->rate,
        .encoding = options->encoding,
        .threads = pool_threads(session->pool),
    };
    Recorder *recorder = recorder_open(&desc, error);
    return recorder && draw_film(session, film, recorder, error);
}

static bool choose_projection(Arguments *arguments, Framing *framing, Error *error) {
    DrawSettings *settings = &arguments->draw.settings;
    if (framing->span > 0 && !arguments_given(arguments, "projection")) {
        framing->projection = PROJECTION_ORTHO;
    }
    if (framing->span > 0 && framing->projection != PROJECTION_ORTHO) {
        return fail(error, STATUS_BAD_INPUT, "--span is for --projection ortho");
    }
    bool panorama = framing->projection == PROJECTION_PANORAMA;
    if (arguments_given(arguments, "fov") && (panorama || framing->span > 0)) {
        return fail(error, STATUS_BAD_INPUT, "--fov means nothing %s",
                    panorama ? "to a panorama, which looks all round" : "beside --span");
    }
    if (panorama && !arguments_given(arguments, "resolution")) {
        settings->height = PANORAMA_ROWS;
        settings->width = 2 * PANORAMA_ROWS;
    }
    return !panorama || settings->width == 2 * settings->height ||
           fail(error, STATUS_BAD_INPUT,
                "a panorama is twice as wide as it is high: use --resolution %dx%d",
                (settings->width + 1) / 2 * 2, (settings->width + 1) / 2);
}

static bool choose_framing(Arguments *arguments, Error *error) {
    RenderOptions *options = arguments->own;
    const DrawSettings *settings = &arguments->draw.settings;
    Framing *framing = &options->framing;
    if (!choose_projection(arguments, framing, error)) {
        return false;
    }
    framing->width = settings->width;
    framing->height = settings->height;
    framing->blurred = options->shutter > 0;
    framing->linear = options->output.format == FORMAT_EXR;
    bool large = max_int(settings->width, settings->height) > MAX_RESOLUTION;
    if (large && is_video(&options->output)) {
        return fail(error, STATUS_BAD_INPUT, "a video has at most %d pixels a side: use -o DIR/",
                    MAX_RESOLUTION);
    }
    if (framing->supersample > 1 && settings->scale < 1) {
        return fail(error, STATUS_BAD_INPUT, "--supersample and --scale undo each other: give one");
    }
    if (settings->scale < 1 && (large || framing->linear)) {
        return fail(error, STATUS_BAD_INPUT, "%s is drawn at its full size: leave out --scale",
                    large ? "so large a picture" : "an .exr");
    }
    return !framing->linear || settings->shade == SHADE_LIT ||
           fail(error, STATUS_BAD_INPUT, "an .exr is always lit: leave out --shade");
}

static bool list_outputs(Arguments *arguments, RunFiles *files, Error *error) {
    RenderOptions *options = arguments->own;
    PictureFormat asked = options->output.format;
    if (!choose_medium(&options->output, error) ||
        !choose_frames(options, &arguments->draw.motion, error)) {
        return false;
    }
    if (arguments_given(arguments, "format") &&
        (is_video(&options->output) || asked != options->output.format)) {
        return fail(error, STATUS_BAD_INPUT, "--format is for -o DIR/; a file goes by its ending");
    }
    run_files_add(files, FILE_READ, "the font", options->titles.font);
    recorder_list_files(&options->output, options->frames.first, options->frames.end, files);
    // The folder of the frames is made later, and may be where the cameras go.
    bool waits = options->output.medium == MEDIUM_FOLDER && !name_is_taken(options->output.path);
    run_files_add(files, waits ? FILE_MAYBE_WRITTEN : FILE_WRITTEN, "--cameras", options->cameras);
    return choose_framing(arguments, error);
}

static bool run(Arguments *arguments, Error *error) {
    RenderOptions *options = arguments->own;
    options->encoding.crf_given = arguments_given(arguments, "crf") != NULL;
    if ((options->encoding.encoder || options->encoding.crf_given) &&
        options->output.medium != MEDIUM_MP4) {
        return fail(error, STATUS_BAD_INPUT, "--encoder and --crf are for -o F.mp4");
    }
    Titles titles;
    Session session = {0};
    bool done = titles_open(&titles, &options->titles, error) &&
                session_open(&session, arguments, error) &&
                record(&session, arguments, &titles, error);
    session_close(&session);
    titles_free(&titles);
    return done;
}

static void set_defaults(Arguments *arguments) {
    *(RenderOptions *)arguments->own = (RenderOptions){.rate = {30, 1},
                                                       .framing.supersample = 1,
                                                       .titles.credit = true,
                                                       .encoding.crf = DEFAULT_CRF};
}

static const char *const SWITCH_NAMES[] = {"off", "on"};

static const Option OPTIONS[] = {
    {"output", "FILE", "F.png, F.exr, DIR/ for DIR/000123.png, F.y4m, F.mp4, or - for y4m",
     parse_file, FIELD(RenderOptions, output.path), .letter = 'o'},
    {"format", "KIND", "of a folder's pictures; exr has linear light, depth, normals and ids (png)",
     parse_word, FIELD(RenderOptions, output.format), WORDS(PICTURE_FORMAT_NAMES)},
    {"cameras", "F.json", "write every frame's camera, as nerfstudio's transforms.json", parse_file,
     FIELD(RenderOptions, cameras)},
    {"frames", "A:B", "frames A up to but not B (one picture; else the whole --duration)",
     parse_frames, FIELD(RenderOptions, frames), .max = MAX_FRAME},
    {"fps", "RATE", "frames a second: frame n shows the time n/RATE (30)", parse_rate,
     FIELD(RenderOptions, rate), .min = 0.001, .max = 1000},
    {"supersample", "N", "average N by N samples for each pixel (1)", parse_int,
     FIELD(RenderOptions, framing.supersample), .min = 1, .max = MAX_SUPERSAMPLE},
    {"shutter", "SHARE", "blur the motion of this share of a frame's time; 0.5 is cinema's (0)",
     parse_real, FIELD(RenderOptions, shutter), .max = 1},
    {"projection", "KIND", "ortho has parallel rays, and a panorama looks all round (perspective)",
     parse_word, FIELD(RenderOptions, framing.projection), WORDS(PROJECTION_NAMES)},
    {"span", "METRES", "the picture's width, which implies ortho (what --fov sees at the target)",
     parse_real, FIELD(RenderOptions, framing.span), .min = 1, .max = 1e6},
    {"title", "TEXT", "words that open the film", parse_text, FIELD(RenderOptions, titles.title),
     .max = MAX_TITLE_CHARACTERS},
    {"caption", "TEXT", "words that stay on it, with {date} and {time} filled in", parse_text,
     FIELD(RenderOptions, titles.caption), .max = MAX_TITLE_CHARACTERS},
    {"font", "FILE", "a .ttf, .otf or .ttc for those (DejaVu Sans)", parse_file,
     FIELD(RenderOptions, titles.font)},
    {"credit", "STATE", "whether a map's credit shows in the corner (on)", parse_word,
     FIELD(RenderOptions, titles.credit), WORDS(SWITCH_NAMES)},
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
    {"render --camera overview --span 2000 --title 'The grid' -o plan.png",
     "a titled picture with no perspective"},
    {"render --frames 0:30 --format exr --cameras transforms.json -o frames/",
     "depth, normals, ids and cameras"},
    {"render --frames 300:600 -o frames/", "one part of a film, as numbered pictures"},
    {"render --camera street -o - | ffplay -", "straight into a player"},
    {0},
};

const Command RENDER_COMMAND = {
    .name = "render",
    .summary = "write a picture, numbered frames or a video, without a display",
    .usage = "[CITY.json|MAP|MODEL] -o FILE [OPTIONS]",
    .description = "Draws frames without a display. A frame depends on its number and the options "
                   "alone, so a long film can be split by --frames across processes or machines. "
                   "An .mp4 needs ffmpeg.",
    .examples = EXAMPLES,
    .makes_city = true,
    .has_camera = true,
    .draws = true,
    .headless = true,
    .draws_in_parts = true,
    .options = OPTIONS,
    .own_size = sizeof(RenderOptions),
    .set_defaults = set_defaults,
    .list_outputs = list_outputs,
    .run = run,
};
