#include "app/viewer/restate.h"

#include "app/option_groups.h"
#include "app/viewer/modes.h"
#include "app/viewer/pacing.h"
#include "io/city_file.h"
#include "map/map_city.h"

#include <float.h>
#include <string.h>

static Vec3 to_millimetres(Vec3 v) {
    return (Vec3){round(v.x * 1000) / 1000, round(v.y * 1000) / 1000, round(v.z * 1000) / 1000};
}

Step settled_step(const Viewer *viewer, int cutaway_cell[2]) {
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
    return step;
}

static void add_number(CommandWords *words, const char *name, int value, int usual) {
    if (value != usual) {
        words_option(words, name, "%d", value);
    }
}

// With as few digits as read back the same.
static void add_real(CommandWords *words, const char *name, double value, double usual) {
    int digits = 6;
    while (digits < DBL_DECIMAL_DIG && strtod(reading("%.*g", digits, value).text, NULL) != value) {
        digits++;
    }
    if (value != usual) {
        words_option(words, name, "%.*g", digits, value);
    }
}

static void add_range(CommandWords *words, const char *name, Range range, Range usual) {
    if (range.min != usual.min || range.max != usual.max) {
        words_option(words, name, "%d:%d", range.min, range.max);
    }
}

static void add_text(CommandWords *words, const char *name, const char *text) {
    if (text) {
        words_option(words, name, "%s", text);
    }
}

static void add_city_options(CommandWords *words, const CityOptions *city) {
    CityOptions usual = city_options_for_layout(city_options_default(), city->layout);
    add_text(words, "layout", city->layout != LAYOUT_GRID ? LAYOUT_NAMES[city->layout] : NULL);
    words_option(words, "size", "%dx%d", city->width, city->depth);
    words_option(words, "seed", "%lu", (unsigned long)city->seed);
    add_number(words, "district", city->district, usual.district);
    add_number(words, "avenue", city->avenue, usual.avenue);
    add_number(words, "road", city->road, usual.road);
    add_number(words, "hills", city->hills, usual.hills);
    add_range(words, "lot", city->lot, usual.lot);
    add_range(words, "floors", city->floors, usual.floors);
    add_range(words, "rooms", city->rooms, usual.rooms);
    if (city->windows_ppm != usual.windows_ppm) {
        words_option(words, "windows", "%.7g", city->windows_ppm / 1e6);
    }
    if (city->empty) {
        words_add(words, "--empty");
    }
}

static void add_model(CommandWords *words, const Arguments *arguments) {
    words_add(words, "%s", arguments->model_path);
    words_option(words, "size", "%dx%d", arguments->city.width, arguments->city.depth);
    for (const Option *option = MODEL_OPTIONS; option->name; option++) {
        add_text(words, option->name, arguments_given(arguments, option->name));
    }
}

bool restate_city(const Viewer *viewer, const char *beside, FileName *snapshot, CommandWords *words,
                  Error *error) {
    if (viewer->arguments->model_path) {
        add_model(words, viewer->arguments);
        return true;
    }
    if (!city_has_changes(viewer->city) && !city_map(viewer->city)) {
        add_city_options(words, city_options(viewer->city));
        return true;
    }
    FileName stem; // a folder that is to be written may not be there yet
    snprintf(stem.text, sizeof stem.text, "%.*s",
             (int)strlen(beside) - (*beside && !*base_name(beside)), beside);
    size_t folder = (size_t)(base_name(stem.text) - stem.text);
    snprintf(stem.text + folder, sizeof stem.text - folder, "citymark");
    *snapshot = unused_file_name(stem.text, "json");
    words_add(words, "%s", snapshot->text);
    return city_file_save(snapshot->text, viewer->city, error);
}

void restate_drawing(const Step *step, const Arguments *arguments, CommandWords *words) {
    const DrawSettings *settings = &step->settings;
    DrawSettings usual = draw_settings_default();
    usual.strategy = usual_strategy(arguments);
    Vec3 eye = step->camera.eye, target = step->camera.target;
    int minute = minute_of_day(settings);
    words_option(words, "eye", "%.12g,%.12g,%.12g", eye.x, eye.y, eye.z);
    words_option(words, "target", "%.12g,%.12g,%.12g", target.x, target.y, target.z);
    words_option(words, "resolution", "%dx%d", settings->width, settings->height);
    words_option(words, "time", "%02d:%02d", minute / 60, minute % 60);
    if (settings->date.year != 0) {
        add_text(words, "date", date_text(settings->date).text);
    }
    add_text(words, "zone", settings->zone.name);
    for (const Mode *mode = MODES; mode < MODES + MODE_COUNT; mode++) {
        if (mode_value(mode, settings) != mode_value(mode, &usual)) {
            add_text(words, mode->name, mode_value(mode, settings));
        }
    }
    add_real(words, "fov", step->camera.fov, DEFAULT_FOV);
    add_real(words, "haze", settings->haze, usual.haze);
    add_real(words, "scale", settings->scale, 1);
    add_real(words, "traffic", settings->traffic, usual_traffic(arguments));
    add_real(words, "traffic-time", settings->traffic > 0 ? settings->traffic_time : 0, 0);
    if (settings->before || settings->highlight) {
        words_add(words, "--%s", settings->before ? "before" : "highlight");
    }
    add_number(words, "chunk", settings->strategy.chunk, 0);
    add_number(words, "cutaway", settings->cutaway, NO_CUTAWAY);
    if (step->cutaway_cell) {
        words_option(words, "cutaway-at", "%d,%d", step->cutaway_cell[0], step->cutaway_cell[1]);
    }
    if (settings->max_memory > 0) {
        words_option(words, "max-memory", "%zu", settings->max_memory);
    }
    add_text(words, "textures", arguments->draw.textures);
}

static bool is_named_in(const char *name, const Option *table) {
    while (table->name && strcmp(table->name, name) != 0) {
        table++;
    }
    return table->name != NULL;
}

// A file that has been saved holds all that the first command line said of the map. Elevation that
// is given replaces a file's, so the map's own is given again.
static void add_present_map(const Viewer *viewer, CommandWords *words) {
    const Arguments *arguments = viewer->arguments;
    const Document *document = &viewer->document;
    bool saved = document->saved_version != 0;
    words_add(words, "%s", saved ? document->file.text : arguments->files[0]);
    for (size_t i = 0; i < arguments->given.count && !saved; i++) {
        const GivenOption *given = &arguments->given.items[i];
        const char *name = given->option->name;
        bool of_map = is_named_in(name, MAP_OPTIONS) || strcmp(name, "output") == 0;
        add_text(words, name, of_map && strcmp(name, "elevation") != 0 ? given->text : NULL);
    }
    const TextList *elevation = &city_map(viewer->city)->elevation;
    for (size_t i = 0; i < elevation->count; i++) {
        add_text(words, "elevation",
                 name_is_taken(elevation->items[i]) ? elevation->items[i] : NULL);
    }
    words_option(words, "seed", "%lu", (unsigned long)city_options(viewer->city)->seed);
}

void restate_opening(const Viewer *viewer, CommandWords *words) {
    if (viewer->work.amends) {
        add_present_map(viewer, words);
    }
    add_number(words, "threads", viewer->arguments->threads, 0);
    if (viewer->settings.max_memory > 0) {
        words_option(words, "max-memory", "%zu", viewer->settings.max_memory);
    }
}
