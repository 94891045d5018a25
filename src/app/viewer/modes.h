// The drawing settings that change while the city runs.
#pragma once

#include "app/viewer/state.h"

typedef enum ModeName {
    MODE_MERGE,
    MODE_BATCH,
    MODE_DETAIL,
    MODE_CULL,
    MODE_SHADE,
    MODE_QUALITY,
    MODE_STATE,
    MODE_SORT,
    MODE_UPLOAD,
    MODE_ANIMATE,
    MODE_EASE,
    MODE_COUNT
} ModeName;

// A setting that is one of a few words.
typedef struct Mode {
    const char *name; // of its option
    const char *const *values;
    int count;
    size_t offset; // of its enum in DrawSettings
} Mode;

extern const Mode MODES[MODE_COUNT];

const char *mode_value(const Mode *mode, const DrawSettings *settings);

void modes_step(Viewer *viewer, int name, bool backwards);
Reading modes_reading(const Viewer *viewer, int name);

// The three levels, then automatic.
void modes_step_quality(Viewer *viewer, int unused, bool backwards);
Reading modes_quality_reading(const Viewer *viewer, int unused);

// Automatic, then from the whole resolution down to a quarter.
void modes_step_scale(Viewer *viewer, int unused, bool backwards);
Reading modes_scale_reading(const Viewer *viewer, int unused);

// By doubling and halving.
void modes_step_chunk(Viewer *viewer, int unused, bool backwards);
Reading modes_chunk_reading(const Viewer *viewer, int unused);

// By doubling and halving, as far as the machine allows.
void modes_step_memory(Viewer *viewer, int unused, bool backwards);
Reading modes_memory_reading(const Viewer *viewer, int unused);

// The time of day, in the whole minutes that --time can say.
int minute_of_day(const DrawSettings *settings);

// To the last bit as --time reads it.
double hour_of_minute(int minute);

void modes_step_time(Viewer *viewer, int minutes, bool backwards);
Reading modes_time_reading(const Viewer *viewer, int unused);

// A generated city has no date between December and January.
void modes_step_day(Viewer *viewer, int unused, bool backwards);
Reading modes_date_reading(const Viewer *viewer, int unused);

// Round the same year.
void modes_step_month(Viewer *viewer, int unused, bool backwards);
Reading modes_month_reading(const Viewer *viewer, int unused);

// From none to full in this many steps, and then round again.
void modes_step_traffic(Viewer *viewer, int steps, bool backwards);
Reading modes_traffic_reading(const Viewer *viewer, int unused);

// The cut comes down from the roofs, and going above them ends it.
void modes_step_cutaway(Viewer *viewer, int storeys, bool backwards);
Reading modes_cutaway_reading(const Viewer *viewer, int unused);
