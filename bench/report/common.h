// What the reports of `bench` and `stress` have in common.
#pragma once

#include "bench/report/table.h"
#include "bench/results.h"

#include <jansson.h>

enum { REPORT_FORMAT = 1 };

typedef struct Digest {
    char text[17];
} Digest;

Digest digest_text(uint64_t digest);

// Four cells: merge, batch, detail and culling.
void table_strategy(Table *table, const Strategy *strategy);

// The CSV columns that say where a row came from.
#define PROVENANCE_COLUMNS "workload,version,gl_renderer,gl_version,cpu,threads,command"
void table_provenance(Table *table, const Provenance *provenance);

// A CSV cell, empty for NaN.
void table_exact(Table *table, double value);

// The command and the system, which on a page follow its head and title. False when memory runs
// out.
bool write_preamble(const char *title, const Provenance *provenance, Markup markup, FILE *file);
void html_end(FILE *file);

// All of these return a new reference, or NULL when memory runs out, which json_pack passes on.
json_t *text_json(const char *text); // bytes that are not UTF-8 become '?'
json_t *number_json(double value);   // null unless it is finite
json_t *summary_json(Summary times); // null for a stage that was not measured
json_t *report_json(const Provenance *provenance, json_t *body); // takes `body`

// Both take `item`, and return the container; on a failure they free it and return NULL.
json_t *json_with_item(json_t *array, json_t *item);
json_t *json_with_field(json_t *object, const char *key, json_t *item);

// Writes the document and frees it. False when it is NULL.
bool json_finish(json_t *document, size_t flags, FILE *file);
