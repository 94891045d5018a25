// A command is one file that defines a Command, and one row in commands.c.
#pragma once

#include "app/arguments.h"
#include "app/messages.h"
#include "base/run_files.h"

typedef struct Example {
    const char *line; // what follows "citymark "; NULL ends a list
    const char *purpose;
} Example;

struct Command {
    const char *name;
    const char *summary;     // one line of the overview
    const char *usage;       // what follows the name
    const char *description; // paragraphs, with "\n" between them
    const Example *examples;

    bool makes_city;     // takes CITY.json and the city options
    bool has_camera;     // takes the camera options
    bool draws;          // takes the drawing options
    bool headless;       // takes --device
    bool compares;       // the strategy's options and --camera take comma lists
    bool live;           // draws by the clock, and so takes --scale auto
    bool draws_in_parts; // and so takes a larger --resolution
    bool reads_reports;  // takes any number of them as plain arguments

    const Option *options; // its own, which fill a zeroed struct of `own_size` at Arguments.own
    size_t own_size;
    void (*set_defaults)(Arguments *arguments); // runs before parsing; may be NULL

    // Adds every file that `run` may write, to be checked before it. May be NULL.
    bool (*list_outputs)(Arguments *arguments, RunFiles *files, Error *error);

    // The error's message is printed and its status is the program's.
    bool (*run)(Arguments *arguments, Error *error);
};

// Ends with NULL.
extern const Command *const COMMANDS[];

const Command *command_find(const char *name);
