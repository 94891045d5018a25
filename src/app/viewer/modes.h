// The drawing settings that keys switch while the city runs.
#pragma once

#include "app/viewer/viewer.h"

// F1 and on step through these, as do the digits outside the editor.
typedef struct Mode {
    const char *name;
    const char *const *values;
    int count;
    size_t offset; // of its enum in DrawSettings
} Mode;

enum { MODE_COUNT = 6 };
extern const Mode MODES[MODE_COUNT];

const char *mode_value(const Mode *mode, const DrawSettings *settings);

// The time of day, in the whole minutes that --time can say.
int minute_of_day(const DrawSettings *settings);

// False for input that changes no setting.
bool modes_input(Viewer *viewer, const Input *input);
