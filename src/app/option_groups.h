// The tables of options that a command takes: its own, then those that it shares with others.
#pragma once

#include "app/command.h"

typedef struct OptionGroup {
    const char *title;
    const Option *options;
    bool own; // fills Arguments.own; the others fill Arguments itself
} OptionGroup;

typedef struct OptionGroups {
    OptionGroup items[12];
    int count;
} OptionGroups;

OptionGroups option_groups(const Command *command);

extern const Option CITY_OPTIONS[], MAP_OPTIONS[], MODEL_OPTIONS[], PROPOSAL_OPTIONS[],
    CAMERA_OPTIONS[], TIME_OPTIONS[], DRAW_OPTIONS[], GENERAL_OPTIONS[];

// Notes whether a model stands in for the city, takes its defaults, and refuses what means nothing
// for it. This comes before the other groups are finished.
bool model_options_finish(Arguments *arguments, Error *error);

// Reads that model, if any.
bool model_options_open(Arguments *arguments, Error *error);

// Reads the city file, if any, and checks the options as a whole.
bool city_options_finish(Arguments *arguments, Error *error);

// Refuses the options that mean nothing for a map, or nothing without one.
bool map_options_finish(Arguments *arguments, Error *error);

// Call it once the city file is read.
bool proposal_options_finish(Arguments *arguments, Error *error);

// Reads the map, if the city is one, and tells the user what is in it.
bool map_options_open(Arguments *arguments, Error *error);

DrawOptions draw_options_default(void);
Strategy usual_strategy(const Arguments *arguments);

// Settles the strategy. One that means nothing is refused, unless the run has others.
bool draw_options_finish(DrawOptions *draw, bool has_others, Error *error);

// Refuses a zone for a city that lies nowhere. With a date, tells the user which time --time is.
bool sun_options_finish(const Arguments *arguments, Error *error);

// Sets the density that goes with the city and the command, unless one was given.
void choose_traffic(Arguments *arguments);
double usual_traffic(const Arguments *arguments);

// How many of the options that choose a camera were given.
int cameras_given(const Arguments *arguments);

// Settles the kind of motion. The rest is in aiming.h.
bool camera_options_finish(Arguments *arguments, Error *error);
