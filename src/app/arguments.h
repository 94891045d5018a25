// A command line, parsed and checked, with the input files that it names already read.
#pragma once

#include "app/option.h"
#include "camera/flights.h"
#include "camera/motion.h"
#include "frame/regen.h"
#include "frame/settings.h"
#include "io/city_file.h"
#include "map/places.h"

typedef struct Command Command;

// What a flight is planned from: see aiming.h.
typedef struct Aim {
    Place from, to; // each is `exact` if it was given; --look-at gives only the second
    GroundTrack track;
    Path flight;
} Aim;

typedef struct DrawOptions {
    // With lists, these two hold the first of each. Without --merge, the strategy has the highest
    // level that every listed batch mode allows.
    DrawSettings settings;
    Motion motion;

    // As typed: empty when left out.
    IntList merges, batches, details, culls, states, sorts, uploads, chunks, cameras;
    Regen regen;
    bool auto_scale;                  // the settings then start from a scale of 1
    const char *textures, *path_file; // NULL when left out
    Path path;
    Aim aim;
} DrawOptions;

typedef struct GivenOption {
    const Option *option;
    const char *text;
} GivenOption;

typedef struct Arguments Arguments;
typedef bool (*ArgumentsParser)(Arguments *arguments, int argc, const char *const *argv,
                                Error *error);

struct Arguments {
    const Command *command;
    int argc;
    const char *const *argv; // as typed, from the program's name on
    ARRAY(GivenOption) given;
    const char **files; // ending with NULL; for a command that makes a city, CITY.json if any
    int file_count;
    bool help, version;

    // The city file's options under the command line's. A command may change them before it
    // opens its session.
    CityOptions city;
    CityFile city_file;
    AdditionRequests additions;    // as typed, until they join those of the city file
    MapOptions map;                // as typed; they are laid over those of the city file
    ARRAY(const char *) elevation; // every one that was given
    const char *model_path;        // the first file, if it is a model that stands in for the city
    ModelFile model;
    ModelHints model_hints;
    LonLat at;
    int threads; // 0 for all cores

    DrawOptions draw;
    int device; // of those that EGL lists, or BEST_DEVICE
    void *own;  // see Command.options

    ArgumentsParser parse; // that made these, for a command that goes on to other command lines
    struct Watch *watch;   // follows the reading of the files in place of a terminal; may be NULL
};

void arguments_free(Arguments *arguments);

// The text last given for an option ("" for a switch), or NULL if it was left out.
const char *arguments_given(const Arguments *arguments, const char *name);
