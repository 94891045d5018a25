// What each kind of work costs on this machine, as far as a run's cases can tell.
#pragma once

#include "frame/strategy.h"

typedef enum CostKind {
    // The terms of the model: a frame takes the first, and each of the others times its count.
    COST_FRAME,
    COST_DRAW,
    COST_SWITCH,
    COST_COLD_SWITCH, // what each costs besides, past the first WARM_SWITCHES of a frame
    COST_UNIFORM,
    COST_RANGE,
    COST_BIND,
    COST_PROGRAM,
    COST_TRIANGLE,

    COST_BREAK_EVEN, // the triangles that cost as much as a draw with its switch
    COST_UPLOAD,     // a rate for each UploadMethod from here on
    COST_COUNT = COST_UPLOAD + UPLOAD_COUNT
} CostKind;

// A driver's records of about this many buffers stay in a processor's cache from frame to frame.
#define WARM_SWITCHES 5000

typedef struct CostDesc {
    const char *key; // in JSON, with the unit
    const char *name, *unit;
} CostDesc;

extern const CostDesc COSTS[COST_COUNT];

typedef struct Cost {
    double value, low, high; // with a 95% interval; NaN where there is a reason
    const char *reason;      // why the cases cannot tell it, or NULL
} Cost;

typedef struct CostModel {
    Cost costs[COST_COUNT];
    int fitted, held_out; // cases; the latter could be predicted from the others alone
    double worst_error;   // of those predictions, as a share of the frame
    bool parts_switches;  // else the price of a draw includes that of its switch of buffers
} CostModel;

const char *cost_name(const CostModel *model, int kind);

// False where one call stands for many draws, or where a vertex is other work.
bool costs_cover(Batch batch);
