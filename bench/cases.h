// What a benchmark compares: strategies, each under a camera.
#pragma once

#include "base/array.h"
#include "bench/suites.h"
#include "bench/switches.h"
#include "camera/motion.h"

// Cases with the same camera, suite and trial are a group, whose first is the baseline of the
// others.
typedef struct Case {
    Strategy strategy;
    MotionKind camera;
    Suite suite;        // never SUITE_ALL
    const Trial *trial; // NULL in the run's own city
} Case;

typedef ARRAY(Case) CaseList;

// The values given for one switch. A count of 0 means that it was left out.
typedef struct Values {
    const int *items;
    int count;
} Values;

typedef struct CaseChoice {
    Suite suite;
    Values lists[SWITCH_COUNT]; // each replaces that switch in a suite's strategies
    Strategy defaults;          // for those left out, where there is no suite
    Values cameras;
    MotionKind camera; // where those were left out
    int largest_trial; // the size of the last to run; 0 for all
} CaseChoice;

enum { MAX_CASES = 1000 };

bool choice_has_lists(const CaseChoice *choice);

// Every combination, group by group. One that means nothing stays, to be reported as skipped,
// unless they all do.
bool cases_from_choice(const CaseChoice *choice, CaseList *cases, Error *error);

// Then all are shaded forward, so that their times differ by their strategies alone.
bool cases_need_forward(const CaseList *cases);

// Such as "runs wall shell frustum, aerial". No two cases of a run have the same.
Label case_label(const Case *subject);
