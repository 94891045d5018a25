#include "app/viewer/screenshot.h"

#include "app/messages.h"
#include "app/option_groups.h"
#include "app/titles.h"
#include "app/viewer/modes.h"
#include "app/viewer/pacing.h"
#include "base/output.h"
#include "base/text.h"
#include "io/city_file.h"
#include "map/map_city.h"

#include <float.h>
#include <stdio.h>

static void print_number(const char *name, int value, int usual) {
    if (value != usual) {
        printf(" --%s %d", name, value);
    }
}

// With as few digits as read back the same.
static void print_real(const char *name, double value, double usual) {
    if (value == usual) {
        return;
    }
    char text[32];
    for (int digits = 6; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value) {
            break;
        }
    }
    printf(" --%s %s", name, text);
}

static void print_range(const char *name, Range range, Range usual) {
    if (range.min != usual.min || range.max != usual.max) {
        printf(" --%s %d:%d", name, range.min, range.max);
    }
}

static void print_city(const CityOptions *city) {
    CityOptions usual = city_options_for_layout(city_options_default(), city->layout);
    if (city->layout != LAYOUT_GRID) {
        printf(" --layout %s", LAYOUT_NAMES[city->layout]);
    }
    printf(" --size %dx%d --seed %lu", city->width, city->depth, (unsigned long)city->seed);
    print_number("district", city->district, usual.district);
    print_number("avenue", city->avenue, usual.avenue);
    print_number("road", city->road, usual.road);
    print_number("hills", city->hills, usual.hills);
    print_range("lot", city->lot, usual.lot);
    print_range("floors", city->floors, usual.floors);
    print_range("rooms", city->rooms, usual.rooms);
    if (city->windows_ppm != usual.windows_ppm) {
        printf(" --windows %.7g", city->windows_ppm / 1e6);
    }
    fputs(city->empty ? " --empty" : "", stdout);
}

static void print_model(const Arguments *arguments) {
    putchar(' ');
    write_shell_word(arguments->model_path, stdout);
    printf(" --size %dx%d", arguments->city.width, arguments->city.depth);
    for (const Option *option = MODEL_OPTIONS; option->name; option++) {
        if (arguments_given(arguments, option->name)) {
            printf(" --%s ", option->name);
            write_shell_word(arguments_given(arguments, option->name), stdout);
        }
    }
}

static void print_drawing(const Step *step, const Arguments *arguments) {
    const DrawSettings *settings = &step->settings;
    DrawSettings usual = draw_settings_default();
    usual.strategy = usual_strategy(arguments);
    Vec3 eye = step->camera.eye, target = step->camera.target;
    printf(" --eye %.12g,%.12g,%.12g --target %.12g,%.12g,%.12g", eye.x, eye.y, eye.z, target.x,
           target.y, target.z);
    int minute = minute_of_day(settings);
    printf(" --resolution %dx%d --time %02d:%02d", settings->width, settings->height, minute / 60,
           minute % 60);
    if (settings->date.year != 0) {
        printf(" --date %s", date_text(settings->date).text);
    }
    if (settings->zone.name) {
        fputs(" --zone ", stdout);
        write_shell_word(settings->zone.name, stdout);
    }
    for (const Mode *mode = MODES; mode < MODES + MODE_COUNT; mode++) {
        if (mode_value(mode, settings) != mode_value(mode, &usual)) {
            printf(" --%s %s", mode->name, mode_value(mode, settings));
        }
    }
    print_real("fov", step->camera.fov, DEFAULT_FOV);
    print_real("haze", settings->haze, usual.haze);
    print_real("scale", settings->scale, 1);
    print_real("traffic", settings->traffic, usual_traffic(arguments));
    print_real("traffic-time", settings->traffic > 0 ? settings->traffic_time : 0, 0);
    print_number("chunk", settings->strategy.chunk, 0);
    print_number("cutaway", settings->cutaway, NO_CUTAWAY);
    if (step->cutaway_cell) {
        printf(" --cutaway-at %d,%d", step->cutaway_cell[0], step->cutaway_cell[1]);
    }
    if (settings->max_memory > 0) {
        printf(" --max-memory %zu", settings->max_memory);
    }
    if (arguments->draw.textures) {
        fputs(" --textures ", stdout);
        write_shell_word(arguments->draw.textures, stdout);
    }
}

// The picture is taken from exactly where its command will say.
static Vec3 to_millimetres(Vec3 v) {
    return (Vec3){round(v.x * 1000) / 1000, round(v.y * 1000) / 1000, round(v.z * 1000) / 1000};
}

static bool add_credit(const TitledBand *picture, Error *error) {
    Titles titles;
    bool added = titles_open(&titles, &(TitleOptions){.credit = true}, error) &&
                 titles_draw(&titles, picture, error);
    titles_free(&titles);
    return added;
}

static bool write_png(const char *name, const TitledBand *picture, Error *error) {
    PictureDesc desc = {picture->settings->width, picture->settings->height,
                        .credit = city_credit(picture->city)};
    Output output;
    if (!output_open(&output, name, error)) {
        return false;
    }
    const PictureWriter *png = &WHOLE_PNG_WRITER;
    void *state = png->start(output.file, &desc, error);
    bool written =
        state &&
        png->finish(state, png->write(state, picture->pixels, picture->rows, error), error);
    return output_finish(&output, written, error);
}

// A coarser distance depends on the budget, which the step then names.
static bool save_picture(Viewer *viewer, Step *step, const char *name, Error *error) {
    int width = step->settings.width, height = step->settings.height;
    FrameStats stats;
    viewer->shown.lasts = false;
    if (!engine_step(viewer->engine, step, &stats, error)) {
        return false;
    }
    if (stats.coarsened_for > 0) {
        step->settings.max_memory = stats.coarsened_for;
    }
    uint8_t *pixels = malloc((size_t)width * (size_t)height * 4);
    if (!pixels) {
        return fail_memory(error);
    }
    renderer_request_pixels(viewer->renderer);
    TitledBand all = {viewer->city, &step->settings, .rows = {0, height}, .pixels = pixels};
    bool saved = renderer_collect_pixels(viewer->renderer, pixels, 4, error) &&
                 add_credit(&all, error) && write_png(name, &all, error);
    free(pixels);
    return saved;
}

void take_screenshot(Viewer *viewer) {
    int cutaway_cell[2];
    Step step = viewer_step(viewer, cutaway_cell);
    step.camera.eye = to_millimetres(step.camera.eye);
    step.camera.target = to_millimetres(step.camera.target);
    step.settings.animate = ANIMATE_NONE;
    step.settings.scale = viewer->scales_itself ? 1 : step.settings.scale;
    if (viewer->chooses_quality) {
        step.settings.quality = pacing_resting_quality(viewer);
    }
    step.settings.hour = hour_of_minute(minute_of_day(&step.settings));
    step.settings.traffic_time = round(step.settings.traffic_time * 1000) / 1000;
    step.city_age = 0;
    step.frozen_cull = NULL;

    FileName picture = unused_file_name("citymark", "png");
    FileName city_file = unused_file_name("citymark", "json");
    bool needs_file = city_entry_count(viewer->city) > 0 || city_map(viewer->city);
    Error error;
    if (!save_picture(viewer, &step, picture.text, &error) ||
        (needs_file && !city_file_save(city_file.text, viewer->city, &error))) {
        viewer_warn(viewer, &error);
        return;
    }
    write_shell_word(viewer->arguments->argv[0], stdout);
    fputs(" render", stdout);
    if (needs_file) {
        printf(" %s", city_file.text);
    } else if (viewer->arguments->model_path) {
        print_model(viewer->arguments);
    } else {
        print_city(city_options(viewer->city));
    }
    print_drawing(&step, viewer->arguments);
    printf(" -o %s\n", picture.text);
    fflush(stdout);
    tell_user("saved %s", picture.text);
    viewer_say(viewer, "Saved %s; the terminal has the command that renders it again",
               picture.text);
}
