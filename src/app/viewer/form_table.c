// The forms for a new city, an export, a picture or film, and the benchmark.
#include "app/viewer/form.h"

#include "app/viewer/restate.h"
#include "base/numbers.h"
#include "io/export.h"

#include <string.h>

#define CHOICES(...)                                                                               \
    .words = (const char *const[]){__VA_ARGS__},                                                   \
    .word_count = COUNT_OF(((const char *const[]){__VA_ARGS__}))

static bool is(const FormState *form, int field, const char *word) {
    return strcmp(form_value(form, field), word) == 0;
}

// Any city file that it needs goes beside what is written.
static bool describe_city(Viewer *viewer, CommandWords *words, Error *error) {
    LongWork *work = &viewer->work;
    return restate_city(viewer, work->output.text, &work->snapshot, words, error);
}

enum { NEW_LAYOUT, NEW_SIZE, NEW_SEED, NEW_HILLS, NEW_BUILDINGS };

static bool is_metro(const FormState *form) {
    return is(form, NEW_LAYOUT, "metro");
}

static void suggest_seed(const Viewer *viewer, FormState *form) {
    uint32_t next = city_options(viewer->city)->seed + 1;
    text_field_set(&form->texts[NEW_SEED], "%lu", (unsigned long)next);
}

static bool describe_new_city(Viewer *viewer, CommandWords *words, Error *error) {
    (void)error;
    if (is(&viewer->form, NEW_BUILDINGS, "none")) {
        words_add(words, "--empty");
    }
    return true;
}

enum {
    EXPORT_FORMAT,
    EXPORT_AREA,
    EXPORT_DETAIL,
    EXPORT_FURNITURE,
    EXPORT_GROUND,
    EXPORT_SPLIT,
    EXPORT_FILE
};

static bool has_rooms(const FormState *form) {
    return is(form, EXPORT_DETAIL, "full");
}

static void describe_surroundings(const Viewer *viewer, CommandWords *words) {
    enum { SIDE = 100 };
    const CityOptions *city = city_options(viewer->city);
    int width = min_int(SIDE, city->width), depth = min_int(SIDE, city->depth);
    Vec3 eye = viewer->rig.camera.eye;
    words_option(words, "region", "%d,%d,%d,%d",
                 (int)clamp_real(eye.x / CELL_METRES - width / 2.0, 0, city->width - width),
                 (int)clamp_real(eye.z / CELL_METRES - depth / 2.0, 0, city->depth - depth), width,
                 depth);
}

static bool describe_export(Viewer *viewer, CommandWords *words, Error *error) {
    if (!describe_city(viewer, words, error)) {
        return false;
    }
    if (is(&viewer->form, EXPORT_AREA, "round the camera")) {
        describe_surroundings(viewer, words);
    }
    if (has_rooms(&viewer->form) && is(&viewer->form, EXPORT_FURNITURE, "with")) {
        words_add(words, "--furniture");
    }
    if (is(&viewer->form, EXPORT_GROUND, "with")) {
        words_add(words, "--ground");
    }
    if (viewer->arguments->draw.textures) {
        words_option(words, "textures", "%s", viewer->arguments->draw.textures);
    }
    return true;
}

enum {
    RENDER_FORMAT,
    RENDER_CAMERA,
    RENDER_SECONDS,
    RENDER_RESOLUTION,
    RENDER_QUALITY,
    RENDER_SAMPLES,
    RENDER_FILE
};

static bool is_film(const FormState *form) {
    return !is(form, RENDER_FORMAT, "png") && !is(form, RENDER_FORMAT, "exr");
}

static bool has_own_length(const FormState *form) {
    return is_film(form) && !is(form, RENDER_CAMERA, "path");
}

static void suggest_camera(const Viewer *viewer, FormState *form) {
    enum { PATH, TOUR };
    int *camera = &form->choices[RENDER_CAMERA];
    *camera = viewer->path.now.keys.count > 1 ? PATH : *camera == PATH ? TOUR : *camera;
}

static void describe_view(const Viewer *viewer, CommandWords *words) {
    int cutaway_cell[2];
    Step step = settled_step(viewer, cutaway_cell);
    step.settings.scale = 1;
    restate_drawing(&step, viewer->arguments, words);
}

// Keys that have their own field of view or time of day keep them.
static void describe_motion(const Viewer *viewer, CommandWords *words) {
    const char *camera = form_value(&viewer->form, RENDER_CAMERA);
    const char *centre = arguments_given(viewer->arguments, "at");
    words_drop(words, "eye");
    words_drop(words, "target");
    if (strcmp(camera, "path") != 0) {
        words_option(words, "camera", "%s", camera);
        if (centre) {
            words_option(words, "at", "%s", centre);
        }
        return;
    }
    const Path *keys = &viewer->path.now.keys;
    for (const Keyframe *key = keys->items; key < keys->items + keys->count; key++) {
        if (key->fov > 0) {
            words_drop(words, "fov");
        }
        if (key->has_hour) {
            words_drop(words, "time");
        }
    }
    words_option(words, "path", "%s", path_document_name(&viewer->path));
}

static bool describe_render(Viewer *viewer, CommandWords *words, Error *error) {
    const FormState *form = &viewer->form;
    if (is_film(form) && is(form, RENDER_CAMERA, "path") && !*path_document_name(&viewer->path)) {
        return fail(error, STATUS_BAD_INPUT, "There is no path yet: fly to each view, and press %s",
                    viewer_key(viewer, 'K').text);
    }
    if (!describe_city(viewer, words, error)) {
        return false;
    }
    describe_view(viewer, words);
    if (is_film(form) && !is(form, RENDER_CAMERA, "this view")) {
        describe_motion(viewer, words);
    }
    return true;
}

enum { BENCH_SUITE, BENCH_FILE };

static bool describe_bench(Viewer *viewer, CommandWords *words, Error *error) {
    if (!is(&viewer->form, BENCH_SUITE, "this view")) {
        words_option(words, "suite", "%s", form_value(&viewer->form, BENCH_SUITE));
        return true;
    }
    if (!describe_city(viewer, words, error)) {
        return false;
    }
    describe_view(viewer, words);
    words_drop(words, "cutaway-at");
    words_drop(words, "batch"); // with no strategy named, it would climb the ladder
    words_option(words, "batch", "%s", BATCH_NAMES[viewer->settings.strategy.batch]);
    return true;
}

// clang-format off
static const FormDesc FORMS[FORM_COUNT] = {
    [FORM_NEW_CITY] = {"New city", "Create", "view", "Making a city", {
        {"Layout", "A grid has even blocks. A metro has a downtown, suburbs and a river", "layout",
         WORDS(LAYOUT_NAMES), "metro"},
        {"Size", "N or WxH, in cells of 3 m. A grid of 15000 has a million buildings", "size",
         .usual = "500"},
        {"Seed", "The same number always gives the same city", "seed", .usual = "1"},
        {"Hills", "How many metres a metro's hills rise", "hills", .usual = "80",
         .applies = is_metro},
        {"Buildings", "With none, it is bare ground to build on", NULL,
         CHOICES("generated", "none"), "generated"}},
        NO_FIELD, .suggest = suggest_seed, .describe = describe_new_city},

    [FORM_EXPORT] = {"Export", "Export", "export", "Exporting", {
        {"Format", "A .glb is one file. An .obj has its .mtl and images beside it", NULL,
         CHOICES("glb", "obj"), "glb"},
        {"Area", "Round the camera is a square of 300 m", NULL,
         CHOICES("round the camera", "the whole city"), "round the camera"},
        {"Detail", "The massing, the outside, or the interior too", "detail",
         DETAIL_NAMES, DETAIL_AUTO, .usual = "shell"},
        {"Furniture", "With lamps and inner doors. The grid has none", NULL,
         CHOICES("with", "without"), "with", has_rooms},
        {"Ground", "Streets, lawns, water, bridges, trees and lamps", NULL,
         CHOICES("with", "without"), "with"},
        {"Objects", "With storeys, each storey, roof and entrance door has a name too", "split",
         WORDS(SPLIT_NAMES), "buildings"},
        {"File", "Where it goes", "output", .usual = ""}},
        EXPORT_FILE, .describe = describe_export},

    [FORM_RENDER] = {"Render a picture or film", "Render", "render", "Rendering", {
        {"Format", "A png or an exr is a picture of this view. The others are films: an mp4 needs ffmpeg, "
         "and a folder gets numbered pictures", NULL, CHOICES("png", "exr", "mp4", "y4m", "folder"), "png"},
        {"Camera", "The path that you recorded, a built-in camera, or one that stays here", NULL,
         CHOICES("path", "tour", "street", "aerial", "overview", "this view"), "tour", is_film},
        {"Seconds", "The film's length, at 30 frames a second", "duration", .usual = "10",
         .applies = has_own_length},
        {"Resolution", "WxH, in pixels", "resolution", .usual = "1920x1080"},
        {"Quality", "Medium adds shadows and effects, and high multisampling", "quality",
         QUALITY_NAMES, QUALITY_AUTO, .usual = "high"},
        {"Supersample", "Average N by N samples for each pixel", "supersample",
         CHOICES("1", "2", "3", "4"), "1"},
        {"File", "Where it goes", "output", .usual = ""}},
        RENDER_FILE, .suggest = suggest_camera, .describe = describe_render},

    [FORM_BENCH] = {"Run the benchmark", "Run", "bench", "Benchmark, for", {
        {"Suite", "score: one number for this machine. scale: which batch mode, for how many objects. "
         "ladder: what each technique buys. all: the cost of draws, state and uploads", NULL,
         CHOICES("score", "scale", "ladder", "all", "this view"), "score"},
        {"Report", "A page with charts, for a web browser", "html", .usual = ""}},
        BENCH_FILE, "html", .describe = describe_bench},
};
// clang-format on

void form_open(Viewer *viewer, int name, bool backwards) {
    (void)backwards;
    form_show(viewer, &FORMS[name]);
}
