// What a run found, in plain sentences. Every report opens with them.
#pragma once

#include "bench/results.h"

typedef enum FindingKind {
    FINDING_ALARM, // the figures do not mean what they seem to
    FINDING_ANSWER,
    FINDING_STEP, // one of a list, under the answer before it
} FindingKind;

typedef struct Finding {
    FindingKind kind;
    char text[768];
} Finding;

typedef struct Findings {
    ARRAY(Finding) sentences; // the caller frees these
    bool out_of_memory;
} Findings;

PRINTF_LIKE(3, 4) void findings_add(Findings *findings, FindingKind kind, const char *format, ...);

Findings bench_findings(const Results *results);

// Such as "1.31 times as fast as #3 (1.20 to 1.43)".
Label pace_text(const Results *results, Ratio speedup, const CaseResult *other);

// Such as "The ladder, camera aerial".
Label group_title(const Case *subject);
