#include "app/option_groups.h"

#include "frame/sun.h"

#include <string.h>

const Option MODEL_OPTIONS[] = {
    {"model-unit", "UNIT", "what a model's numbers count (auto: as its file says, or metres)",
     parse_word, FIELD(Arguments, model_hints.unit), WORDS(MODEL_UNIT_NAMES)},
    {"model-up", "AXIS", "a model's upward axis (auto: as its file says, or y)", parse_word,
     FIELD(Arguments, model_hints.up), WORDS(UP_AXIS_NAMES)},
    {0},
};

static bool is_in(const Option *option, const Option *table) {
    while (table->name && table != option) {
        table++;
    }
    return table->name != NULL;
}

static bool is_one_of(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0) {
        names++;
    }
    return *names != NULL;
}

static bool needs_a_city(const Option *option, const Command *command) {
    static const char *const OF_ANY[] = {"size", "threads", NULL};
    static const char *const OF_CITIES[] = {
        "merge",     "traffic", "traffic-time", "textures", "cutaway", "cutaway-at",
        "animate",   "ease",    "zone",         "add",      "add-at",  "before",
        "highlight", "look-at", "from",         "to",       NULL};
    bool saves_city = command->live && strcmp(option->name, "output") == 0;
    return is_in(option, CITY_OPTIONS)
               ? !is_one_of(option->name, OF_ANY)
               : saves_city || is_in(option, MAP_OPTIONS) || is_one_of(option->name, OF_CITIES);
}

bool model_options_finish(Arguments *arguments, Error *error) {
    const Command *command = arguments->command;
    const char *file = arguments->files[0];
    arguments->model_path = command->draws && file && model_file_recognised(file) ? file : NULL;
    for (size_t i = 0; i < arguments->given.count; i++) {
        const Option *option = arguments->given.items[i].option;
        if (arguments->model_path && needs_a_city(option, command)) {
            return fail(error, STATUS_BAD_INPUT,
                        "--%s is for cities, and means nothing for a model; %s", option->name,
                        strcmp(option->name, "merge") == 0 ? "--batch chunk merges its objects"
                                                           : "leave it out");
        }
        if (!arguments->model_path && is_in(option, MODEL_OPTIONS) &&
            !arguments_given(arguments, "add")) {
            return fail(error, STATUS_BAD_INPUT,
                        "--%s is for models; name one, as in 'citymark view level.obj'",
                        option->name);
        }
    }
    if (arguments->model_path) {
        arguments->draw.settings.strategy = usual_strategy(arguments);
        arguments->draw.settings.animate = ANIMATE_NONE;
        if (!arguments_given(arguments, "size")) {
            arguments->city.width = arguments->city.depth = 1;
        }
    }
    return true;
}

bool model_options_open(Arguments *arguments, Error *error) {
    if (!arguments->model_path) {
        return true;
    }
    if (!model_read(arguments->model_path, arguments->model_hints, &arguments->model, error)) {
        return false;
    }
    for (int i = 0; i < arguments->model.warning_count; i++) {
        tell_user("warning: %s", arguments->model.warnings[i].message);
    }
    arguments->city_file.model = &arguments->model;
    // The invented sun would leave a model's front, which faces +z, in the shade.
    Date *date = &arguments->draw.settings.date;
    *date = date->year ? *date : usual_date(NULL);
    return true;
}
