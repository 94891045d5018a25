#include "bench/report/score_card.h"

#include "base/text.h"
#include "bench/report/chart.h"
#include "bench/report/sheets.h"

static const char INTRODUCTION[] =
    "Six fixed trials take turns for about a minute. Each part is a hundred times the geometric "
    "mean of its two trials' rates a second, and the score is the geometric mean of the parts. A "
    "trial that regenerates counts only its building and uploading. Scores compare only within "
    "one version of the workload.";

static const char *why_no_score(const Results *results) {
    for (size_t i = 0; !results->interrupted && i < results->cases.count; i++) {
        if (!case_ran(&results->cases.items[i])) {
            return results->cases.items[i].refusal.message;
        }
    }
    return "the run was interrupted";
}

void add_score_verdict(Findings *findings, const Results *results) {
    Score score = score_of(results);
    if (isnan(score.overall)) {
        findings_add(findings, FINDING_VERDICT, "There is no score: %s.", why_no_score(results));
        return;
    }
    findings_add(findings, FINDING_VERDICT,
                 "This machine scores %s, give or take %.0f%%, on version %d of the workload.",
                 count_text(score.overall).text, ceil(100 * score.margin),
                 SUITES[SUITE_SCORE].version);
}

void write_score_card(const Results *results, Markup markup, FILE *file) {
    const System *system = &results->provenance.system;
    Score score = score_of(results);
    write_note(markup, file, "citymark %s, score workload %d", CITYMARK_VERSION,
               SUITES[SUITE_SCORE].version);
    write_note(markup, file, "Device: %s", system->gl_renderer);
    write_note(markup, file, "Driver: OpenGL %s", system->gl_version);
    write_note(markup, file, "Processor: %s, %d thread%s", system->cpu, system->threads,
               PLURAL(system->threads));
    if (results->blank) {
        write_note(markup, file, "The pictures were blank: this times only the processor's share.");
    }
    if (isnan(score.overall)) {
        write_note(markup, file, "No score: %s", why_no_score(results));
        return;
    }
    write_note(markup, file, "Rounds: %zu, steady within %.0f%%", results->rounds.count,
               ceil(100 * score.margin));
    for (int part = 0; part < PART_COUNT; part++) {
        write_note(markup, file, "%s: %s", SCORE_PARTS[part].name,
                   count_text(score.parts[part]).text);
    }
    write_note(markup, file, "Score: %s", count_text(score.overall).text);
}

static void write_parts(const Score *score, FILE *file) {
    Axis axis = {.title = "points; more is faster"};
    for (int part = 0; part < PART_COUNT; part++) {
        axis_include(&axis, score->parts[part]);
    }
    Chart chart = chart_of_rows(file, "The score and its parts", axis, PART_COUNT + 1);
    for (int row = 0; row <= PART_COUNT; row++) {
        double points = row ? score->parts[row - 1] : score->overall;
        double y = chart_row(&chart, row, row ? SCORE_PARTS[row - 1].name : "Score");
        chart_bar(&chart, y, 0, points, row ? 0 : 2, count_text(points).text);
        chart_note(&chart, y, count_text(points).text);
    }
    chart_end(&chart);
}

static bool write_trials(const Results *results, FILE *file) {
    write_heading("The trials", MARKUP_HTML, file);
    Table table = {.text_columns = 4};
    table_names(&table, "trial,part,city,strategy,draws,triangles,ms");
    table_end_row(&table);
    for (const CaseResult *result = NULL; (result = next_group(results, result));) {
        const Trial *trial = result->subject.trial;
        table_cell(&table, "%s", trial->name);
        table_cell(&table, "%s", SCORE_PARTS[trial->part].name);
        table_cell(&table, "%s %d, quality %s", LAYOUT_NAMES[trial->layout], trial->size,
                   QUALITY_NAMES[trial->quality]);
        table_cell(&table, "%s", strategy_label(&trial->strategy).text);
        table_count(&table, result->summaries[MEASURE_DRAWS].median);
        table_count(&table, result->summaries[MEASURE_TRIANGLES].median);
        table_real(&table, score_ms(results, result));
    }
    return table_finish(&table, MARKUP_HTML, file);
}

bool write_score_page(const Results *results, FILE *file) {
    Score score = score_of(results);
    if (!isnan(score.overall)) {
        write_parts(&score, file);
    }
    fputs("<div class=typed>", file);
    write_score_card(results, MARKUP_HTML, file);
    fputs("</div>\n", file);
    bool written =
        write_conditions(INTRODUCTION, results, MARKUP_HTML, file) && write_trials(results, file);
    write_skipped(results, MARKUP_HTML, file);
    return written;
}
