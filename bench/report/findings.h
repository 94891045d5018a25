// What a run found, in plain sentences.
#pragma once

#include "base/array.h"
#include "bench/report/table.h"

typedef enum FindingKind {
    FINDING_ALARM,   // the figures do not mean what they seem to
    FINDING_VERDICT, // with the alarms, these must fit a first screen above a chart
    FINDING_DETAIL,
    FINDING_STEP, // one of a list, under the sentence before it
} FindingKind;

typedef struct Finding {
    FindingKind kind;
    char text[768];
} Finding;

typedef struct Findings {
    ARRAY(Finding) sentences;
    bool out_of_memory;
} Findings;

PRINTF_LIKE(3, 4) void findings_add(Findings *findings, FindingKind kind, const char *format, ...);

// Continues the last sentence.
PRINTF_LIKE(2, 3) void findings_append(Findings *findings, const char *format, ...);

// What goes before an item of a list in a sentence: nothing, a comma or "and".
static inline const char *list_separator(int index, int count) {
    return index == 0 ? "" : index < count - 1 ? ", " : " and ";
}

// Writes them and frees them. False if memory ran out at any point.
bool findings_finish(Findings findings, Markup markup, FILE *file);
