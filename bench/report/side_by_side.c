#include "bench/report/side_by_side.h"

#include "base/text.h"
#include "bench/report/chart.h"
#include "bench/report/common.h"

enum { MOST_LEAGUES_IN_VERDICT = 3 };

// Reports of the same work, from the fastest down.
typedef struct League {
    const Entrant *first, *end;
} League;

// The first, given a zero. After the last it is empty.
static League league_after(const Lineup *lineup, League before) {
    const Entrant *first = before.end ? before.end : lineup->items;
    return (League){first, league_end(lineup, first)};
}

static int count_leagues(const Lineup *lineup) {
    int count = 0;
    for (size_t i = 0; i < lineup->count; i++) {
        count += lineup->items[i].league == lineup->items[i].number;
    }
    return count;
}

static Label entrant_name(const Entrant *entrant) {
    Label label;
    snprintf(label.text, sizeof label.text, "#%d %s", entrant->number, entrant->name);
    return label;
}

static Label league_title(League league) {
    Label label = league.first->report.conditions;
    if (league.first->report.score_version) {
        snprintf(label.text, sizeof label.text, "Score workload %d",
                 league.first->report.score_version);
    }
    return label;
}

static bool failed_a_picture(const SavedReport *report) {
    bool failed = false;
    for (size_t i = 0; i < report->cases.count; i++) {
        failed |= report->cases.items[i].picture_failed;
    }
    return failed;
}

static void warn_of(Findings *findings, const Lineup *lineup, bool (*is)(const SavedReport *),
                    const char *what) {
    int count = 0;
    for (size_t i = 0; i < lineup->count; i++) {
        if (is(&lineup->items[i].report) && !count++) {
            findings_add(findings, FINDING_ALARM, "%s", entrant_name(&lineup->items[i]).text);
        }
    }
    if (count > 1) {
        findings_append(findings, " and %d more", count - 1);
    }
    if (count) {
        findings_append(findings, " %s.", what);
    }
}

static void name_fastest(Findings *findings, League league) {
    const Entrant *best = league.first;
    const Entrant *worst = best;
    while (worst + 1 < league.end && worst[1].speed > 0) {
        worst++;
    }
    findings_add(findings, FINDING_VERDICT, "%s: %s (%s) ", league_title(league).text,
                 entrant_name(best).text, best->report.gl_renderer.text);
    if (!(best->speed > 0)) {
        findings_append(findings, "has no result.");
        return;
    }
    findings_append(findings, "%s", worst == best ? "is alone, with " : "is the fastest, with ");
    if (best->report.score_version) {
        findings_append(findings, "a score of %s", count_text(best->speed).text);
    } else {
        findings_append(findings, "%.*f frames a second", decimals_for(best->speed), best->speed);
    }
    const Entrant *others[] = {best + 1, worst};
    for (int i = 0; i < 2 && i < worst - best; i++) {
        double lead = best->speed / others[i]->speed;
        findings_append(findings, "%s%.*f times as fast as %s", i ? ", and " : ": ",
                        decimals_for(lead), lead, entrant_name(others[i]).text);
    }
    findings_append(findings, ".");
}

static Findings lineup_verdict(const Lineup *lineup) {
    Findings findings = {0};
    int leagues = count_leagues(lineup);
    if (leagues > 1) {
        findings_add(&findings, FINDING_ALARM,
                     "The reports are of %d different cities, workloads or suites, which do not "
                     "compare. Each is ranked apart.",
                     leagues);
    }
    warn_of(&findings, lineup, failed_a_picture, "failed the picture check");
    warn_of(&findings, lineup, saved_report_blank,
            "drew blank pictures, and so timed only the processor's share");
    League league = {0};
    for (int i = 0; i < leagues && i < MOST_LEAGUES_IN_VERDICT; i++) {
        league = league_after(lineup, league);
        name_fastest(&findings, league);
    }
    return findings;
}

bool lineup_write_text(const Lineup *lineup, FILE *file) {
    return findings_finish(lineup_verdict(lineup), MARKUP_TEXT, file);
}

static void write_ranking(League league, FILE *file) {
    bool scored = league.first->report.score_version;
    Axis axis = {.title = scored ? "the score" : "frames a second, over the cases that all ran"};
    axis_include(&axis, league.first->speed);
    Chart chart =
        chart_of_rows(file, "The reports, by speed", axis, (int)(league.end - league.first));
    for (const Entrant *each = league.first; each < league.end; each++) {
        double y = chart_row(&chart, (int)(each - league.first), entrant_name(each).text);
        char speed[64] = "none";
        if (each->speed > 0) {
            snprintf(speed, sizeof speed, "%.*f", decimals_for(each->speed), each->speed);
            chart_bar(&chart, y, 0, each->speed, each == league.first ? 2 : 0,
                      each->report.gl_renderer.text);
        }
        chart_note(&chart, y, scored && each->speed > 0 ? count_text(each->speed).text : speed);
    }
    chart_end(&chart);
}

static void write_machine(const Entrant *entrant, FILE *file) {
    const SavedReport *report = &entrant->report;
    write_heading(entrant_name(entrant).text, MARKUP_HTML, file);
    write_note(MARKUP_HTML, file, "%s, OpenGL %s. %s, %.0f thread%s. citymark %s.",
               report->gl_renderer.text, report->gl_version.text, report->cpu.text, report->threads,
               PLURAL(report->threads), report->version.text);
    if (saved_report_blank(report)) {
        write_note(MARKUP_HTML, file, "Its pictures were blank.");
    }
    if (*report->advice[0].text) {
        write_note(MARKUP_HTML, file, "%s %s", report->advice[0].text, report->advice[1].text);
    }
}

// With a column for each report.
static Table begin_table(const char *corner, League league) {
    Table table = {.text_columns = 1};
    table_cell(&table, "%s", corner);
    for (const Entrant *each = league.first; each < league.end; each++) {
        table_cell(&table, "%s", entrant_name(each).text);
    }
    table_end_row(&table);
    return table;
}

static bool write_scores(League league, FILE *file) {
    write_heading("The parts of the score", MARKUP_HTML, file);
    Table table = begin_table("part", league);
    for (int part = 0; part < PART_COUNT; part++) {
        table_cell(&table, "%s", SCORE_PARTS[part].name);
        for (const Entrant *each = league.first; each < league.end; each++) {
            table_count(&table, each->speed > 0 ? each->report.score.parts[part] : NAN);
        }
    }
    return table_finish(&table, MARKUP_HTML, file);
}

static void add_case(Table *table, League league, const char *name) {
    table_cell(table, "%s", name);
    for (const Entrant *each = league.first; each < league.end; each++) {
        const SavedCase *saved = saved_case(&each->report, name);
        if (saved && saved->picture_failed) {
            table_cell(table, "wrong picture");
        } else {
            table_real(table, saved && saved->ran ? saved->median_ms : NAN);
        }
    }
}

static bool write_cases(League league, FILE *file) {
    write_heading("The median frame, in ms", MARKUP_HTML, file);
    Table table = begin_table("case", league);
    for (const Entrant *each = league.first; each < league.end; each++) {
        for (size_t i = 0; i < each->report.cases.count; i++) {
            const char *name = each->report.cases.items[i].name.text;
            const Entrant *first_with_it = league.first;
            while (!saved_case(&first_with_it->report, name)) {
                first_with_it++;
            }
            if (first_with_it == each) {
                add_case(&table, league, name);
            }
        }
    }
    return table_finish(&table, MARKUP_HTML, file);
}

static bool cost_is_known(League league, int kind) {
    bool known = false;
    for (const Entrant *each = league.first; each < league.end; each++) {
        known |= !isnan(each->report.costs[kind]);
    }
    return known;
}

static bool write_prices(League league, FILE *file) {
    if (!cost_is_known(league, COST_FRAME)) {
        return true;
    }
    write_heading("What each kind of work costs", MARKUP_HTML, file);
    write_explanation("Where a switch of buffers has no price, that of a draw includes it.",
                      MARKUP_HTML, file);
    Table table = begin_table("what", league);
    for (int kind = 0; kind < COST_COUNT; kind++) {
        if (!cost_is_known(league, kind)) {
            continue;
        }
        table_cell(&table, "%s, %s", COSTS[kind].name, COSTS[kind].unit);
        for (const Entrant *each = league.first; each < league.end; each++) {
            table_real(&table, each->report.costs[kind]);
        }
    }
    return table_finish(&table, MARKUP_HTML, file);
}

static bool write_league(League league, FILE *file) {
    write_ranking(league, file);
    write_note(MARKUP_HTML, file, "City %s, workload %s.", league.first->report.digest.text,
               league.first->report.workload.text);
    for (const Entrant *each = league.first; each < league.end; each++) {
        write_machine(each, file);
    }
    return (!league.first->report.score_version || write_scores(league, file)) &&
           write_cases(league, file) && write_prices(league, file);
}

bool lineup_write_html(const Lineup *lineup, FILE *file) {
    html_begin("citymark side by side", file);
    bool written = findings_finish(lineup_verdict(lineup), MARKUP_HTML, file);
    League league = {0};
    for (int left = count_leagues(lineup); written && left > 0; left--) {
        league = league_after(lineup, league);
        (league.first == lineup->items ? write_heading : write_title)(league_title(league).text,
                                                                      MARKUP_HTML, file);
        written = write_league(league, file);
    }
    html_end(file);
    return written;
}
