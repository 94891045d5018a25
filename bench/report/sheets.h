// The tables that the terminal, at 100 columns, and the page share. A group is given by its first
// case. Those that return a bool are false when memory runs out.
#pragma once

#include "bench/report/common.h"

// The switches that tell a group's cases apart in its tables.
unsigned shown_switches(const Results *results, const CaseResult *first);

bool write_conditions(const char *introduction, const Results *results, Markup markup, FILE *file);
bool write_speed_table(const Results *results, const CaseResult *first, Markup markup, FILE *file);
bool write_detail_tables(const Results *results, const CaseResult *first, Markup markup,
                         FILE *file);
bool write_costs(const Results *results, Markup markup, FILE *file);
void write_skipped(const Results *results, Markup markup, FILE *file);
