// What the reports of `bench` and `stress` have in common.
#pragma once

#include "bench/report/findings.h"
#include "bench/results.h"

#include <jansson.h>

enum { REPORT_FORMAT = 1 };

typedef struct Digest {
    char text[17];
} Digest;

Digest digest_text(uint64_t digest);

// A cell for each of a set of switches or, with NULL, for each one's name.
void table_switches(Table *table, const Strategy *strategy, unsigned switches);

#define FILL_EXPLANATION                                                                                \
    "“× fill” is the frame's time over that of a reference pass, which fills the screen with one " \
    "texture."

// Of a column of times over the fill time.
static inline const char *fill_heading(Markup markup) {
    return markup == MARKUP_HTML ? "× fill" : "x fill";
}

// The CSV columns that say where a row came from or, with NULL, their names.
void table_provenance(Table *table, const Provenance *provenance);

// A CSV cell, empty for NaN.
void table_exact(Table *table, double value);

// Adds an alarm unless the count is 0. The noun is what it counts.
void warn_of_blank_pictures(Findings *findings, int count, const char *noun);

// A section with the command and the system. Only a page has the introduction. False when memory
// runs out.
bool write_provenance(const char *introduction, const Provenance *provenance, Markup markup,
                      FILE *file);

// A page goes on with its verdict and its first chart, and only then with anything else.
void html_begin(const char *title, FILE *file);
void html_end(FILE *file);

// All of these return a new reference, or NULL when memory runs out, which json_pack passes on.
json_t *text_json(const char *text); // bytes that are not UTF-8 become '?'
json_t *number_json(double value);   // null unless it is finite
json_t *summary_json(Summary times); // null for a stage that was not measured
json_t *case_json(const Case *subject, const Error *refusal);
json_t *report_json(Findings findings, const Provenance *provenance, json_t *body); // takes both

// Both take `item`, and return the container; on a failure they free it and return NULL.
json_t *json_with_item(json_t *array, json_t *item);
json_t *json_with_field(json_t *object, const char *key, json_t *item);

// Writes the document and frees it. False when it is NULL.
bool json_finish(json_t *document, size_t flags, FILE *file);
