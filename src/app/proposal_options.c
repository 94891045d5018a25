#include "app/option_groups.h"

#include <string.h>

static bool parse_add(const Option *option, const char *text, void *field, Error *error) {
    AdditionRequests *requests = field;
    const char *path;
    if (!parse_file(option, text, (void *)&path, error)) {
        return false;
    }
    char *copy = array_reserve(requests, 1) ? strdup(path) : NULL;
    return (copy && array_push(requests, (AdditionRequest){copy, .stance.scale = 1})) ||
           fail_memory(error);
}

static bool parse_add_at(const Option *option, const char *text, void *field, Error *error) {
    AdditionRequests *requests = field;
    AdditionRequest *last = requests->count > 0 ? &requests->items[requests->count - 1] : NULL;
    double values[3] = {0};
    if (read_reals(option, text, ",", values, 3) < 2) {
        return fail(error, STATUS_BAD_INPUT,
                    "use LAT,LON on a map or X,Z in metres, and then perhaps ,DEGREES");
    }
    if (!last || last->place_kind != PLACE_UNSTATED) {
        return fail(error, STATUS_BAD_INPUT, "put one after each --add that it is for");
    }
    last->place_kind = PLACE_EITHER;
    memcpy(last->place, values, sizeof last->place);
    last->stance.angle = values[2];
    return true;
}

const Option PROPOSAL_OPTIONS[] = {
    {"add", "FILE", "a model, or footprints for a map; may be repeated", parse_add,
     FIELD(Arguments, additions)},
    {"add-at", "LAT,LON[,DEGREES]",
     "the last model's origin (X,Z in metres if generated), and its anticlockwise turn",
     parse_add_at, FIELD(Arguments, additions), .min = -1e7, .max = 1e7},
    {0},
};

bool proposal_options_finish(Arguments *arguments, Error *error) {
    AdditionRequests *typed = &arguments->additions, *all = &arguments->city_file.additions;
    if (!array_reserve(all, typed->count)) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < typed->count; i++) {
        typed->items[i].hints = arguments->model_hints;
        all->items[all->count++] = typed->items[i];
    }
    typed->count = 0;
    return true;
}
