// What a benchmark compares: strategies, each under a camera.
#pragma once

#include "base/array.h"
#include "camera/motion.h"
#include "frame/strategy.h"

typedef struct Case {
    Strategy strategy;
    MotionKind camera;
} Case;

typedef ARRAY(Case) CaseList;

// The values given for one switch, without repeats. A count of 0 means that it was left out.
typedef struct Values {
    const int *items;
    int count;
} Values;

typedef struct Switches {
    Values merge, batch, detail, cull;
    Strategy defaults; // for those left out
    Values camera;     // at least one
} Switches;

// The ladder's map, unless a size is given: small enough for a draw a segment.
enum { LADDER_SIZE = 100 };

bool switches_ask_for_ladder(const Switches *switches);

// Every combination, or the ladder, camera by camera. An invalid pair is refused, unless it comes
// from lists with a valid one: then it stays, to be reported as skipped.
bool cases_from_switches(const Switches *switches, CaseList *cases, Error *error);

typedef struct Label {
    char text[64];
} Label;

// Such as "runs wall shell frustum": merge, batch, detail and culling.
Label strategy_label(const Strategy *strategy);
