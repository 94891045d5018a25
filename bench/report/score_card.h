// The parts of the reports that are the `score` suite's own.
#pragma once

#include "bench/report/common.h"
#include "bench/score.h"

void add_score_verdict(Findings *findings, const Results *results);

// A few lines to paste into a forum, which end in the score. They include the alarms.
void write_score_card(const Results *results, Markup markup, FILE *file);

// The rest of the page, after its verdict. False when memory runs out.
bool write_score_page(const Results *results, FILE *file);
