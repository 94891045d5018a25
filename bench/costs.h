// What each kind of work costs on this machine, as far as a run's cases can tell.
#pragma once

#include "frame/strategy.h"

typedef enum CostKind {
    // The terms of the model: a frame takes the first, and each of the others times its count.
    COST_FRAME,
    COST_DRAW,
    COST_TRIANGLE,
    COST_UNIFORM,
    COST_BIND,
    COST_PROGRAM,

    COST_BREAK_EVEN, // the triangles that cost as much as a draw
    COST_UPLOAD,     // a rate for each UploadMethod from here on
    COST_COUNT = COST_UPLOAD + UPLOAD_COUNT
} CostKind;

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
} CostModel;
