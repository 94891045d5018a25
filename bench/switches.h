// The switches of a strategy as one table, which lists, labels and reports all go through.
#pragma once

#include "frame/strategy.h"

typedef enum Switch {
    SWITCH_MERGE,
    SWITCH_BATCH,
    SWITCH_DETAIL,
    SWITCH_CULL,
    SWITCH_STATE,
    SWITCH_SORT,
    SWITCH_UPLOAD,
    SWITCH_CHUNK,
    SWITCH_COUNT
} Switch;

// Every report names the switches before this one. It may leave out the rest at their defaults.
enum { BASIC_SWITCHES = SWITCH_STATE };

typedef struct SwitchDesc {
    const char *name;            // the option, and the key in reports
    const char *subject;         // what it chooses
    const char *const *words;    // NULL for a number
    const char *const *meanings; // a phrase for each word
    int word_count;
} SwitchDesc;

extern const SwitchDesc SWITCHES[SWITCH_COUNT];

typedef struct Label {
    char text[320];
} Label;

int switch_value(const Strategy *strategy, Switch which);
void switch_set(Strategy *strategy, Switch which, int value);

// Such as "wall", and "a draw for each wall of a storey".
Label switch_text(const Strategy *strategy, Switch which);
Label switch_meaning(const Strategy *strategy, Switch which);

// Sets of switches have a bit for each.
unsigned switches_differing(const Strategy *a, const Strategy *b);

// The basic switches, and the others where they are not at their defaults.
unsigned switches_named(const Strategy *strategy);

// Such as "runs wall shell frustum state=texture".
Label switches_label(const Strategy *strategy, unsigned switches);

// Such as "the fewest triangles, a draw for each building".
Label switches_meaning(const Strategy *strategy, unsigned switches);

static inline Label strategy_label(const Strategy *strategy) {
    return switches_label(strategy, switches_named(strategy));
}
