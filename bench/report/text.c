// A benchmark run for a terminal of 100 columns.
#include "bench/report/reports.h"
#include "bench/report/scale.h"
#include "bench/report/score_card.h"
#include "bench/report/sheets.h"

// What each word in the tables means.
static void write_legend(const Results *results, FILE *file) {
    write_heading("Terms", MARKUP_TEXT, file);
    for (Switch which = 0; which < SWITCH_COUNT; which++) {
        const SwitchDesc *desc = &SWITCHES[which];
        unsigned values = 0;
        bool named = false;
        for (size_t i = 0; i < results->cases.count; i++) {
            const Strategy *strategy = &results->cases.items[i].subject.strategy;
            named |= switches_named(strategy) >> which & 1;
            values |= desc->words ? 1U << switch_value(strategy, which) : 0;
        }
        if (named) {
            fprintf(file, "%-8s%s\n", desc->name, desc->subject);
        }
        for (int value = 0; named && desc->words && value < desc->word_count; value++) {
            if (values >> value & 1) {
                Strategy example = results->cases.items->subject.strategy;
                switch_set(&example, which, value);
                fprintf(file, "        %-12s%s\n", desc->words[value],
                        switch_meaning(&example, which).text);
            }
        }
    }
    if (!results->blank) {
        fprintf(file, "%-8s%s\n", fill_heading(MARKUP_TEXT),
                "a time over that of a reference pass, which fills the screen with one texture");
    }
    fprintf(file, "%-8s%s\n", "GPU MiB",
            "the meshes' bytes; + estimated is what a driver is assumed to add for each buffer");
}

static bool write_groups(const Results *results, FILE *file) {
    bool written = write_conditions(NULL, results, MARKUP_TEXT, file);
    for (const CaseResult *first = NULL; written && (first = next_group(results, first));) {
        write_title(group_title(&first->subject).text, MARKUP_TEXT, file);
        written = findings_finish(group_findings(results, first), MARKUP_TEXT, file) &&
                  write_speed_table(results, first, MARKUP_TEXT, file) &&
                  write_detail_tables(results, first, MARKUP_TEXT, file);
    }
    write_skipped(results, MARKUP_TEXT, file);
    written = written && write_costs(results, MARKUP_TEXT, file);
    write_legend(results, file);
    return written;
}

bool bench_write_text(const Results *results, FILE *file) {
    Suite suite = next_group(results, NULL) ? fixed_suite(results) : SUITE_NONE;
    if (suite == SUITE_SCORE) {
        write_score_card(results, MARKUP_TEXT, file);
        return true;
    }
    return findings_finish(bench_verdict(results), MARKUP_TEXT, file) &&
           (suite == SUITE_SCALE ? write_scale(results, MARKUP_TEXT, file)
                                 : write_groups(results, file));
}
