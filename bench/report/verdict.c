#include "bench/report/verdict.h"

#include "base/numbers.h"
#include "base/text.h"
#include "bench/pictures.h"
#include "bench/report/scale.h"
#include "bench/report/scene_census.h"
#include "bench/report/score_card.h"

enum { MOST_GROUPS_IN_VERDICT = SUITE_ALL };

Label pace_text(const Results *results, Ratio speedup, const CaseResult *other) {
    Label label;
    int number = case_number(results, other);
    bool slower = speedup.high < 1;
    Ratio shown = slower ? (Ratio){1 / speedup.ratio, 1 / speedup.high, 1 / speedup.low} : speedup;
    int decimals = min_int(decimals_for(shown.ratio), 2);
    if (!(speedup.high < 100 * speedup.low)) {
        snprintf(label.text, sizeof label.text, "too few frames to tell from #%d", number);
    } else if (within_noise(speedup)) {
        snprintf(label.text, sizeof label.text, "no clear change from #%d (%.2f to %.2f)", number,
                 speedup.low, speedup.high);
    } else {
        snprintf(label.text, sizeof label.text, "%.*f times as %s as #%d (%.*f to %.*f)", decimals,
                 shown.ratio, slower ? "slow" : "fast", number, decimals, shown.low, decimals,
                 shown.high);
    }
    return label;
}

Label group_title(const Case *subject) {
    Label label;
    snprintf(label.text, sizeof label.text, "%s, camera %s", SUITES[subject->suite].title,
             MOTION_NAMES[subject->camera]);
    return label;
}

static double median(const CaseResult *result, Measure measure) {
    return result->summaries[measure].median;
}

static void check_pictures(Findings *findings, const Results *results) {
    int blank = 0;
    int failed = 0;
    for (size_t i = 0; i < results->cases.count; i++) {
        blank += results->cases.items[i].blank;
        if (failed_match(&results->cases.items[i]) && !failed++) {
            findings_add(findings, FINDING_ALARM,
                         "Case %zu failed the picture check: it does not draw the same city.",
                         i + 1);
        }
    }
    if (failed > 1) {
        findings_append(findings, " So did %d more.", failed - 1);
    }
    warn_of_blank_pictures(findings, blank, "case");
}

// These switches act on the buildings that have a mesh of their own.
static bool auto_detail_hides(const Results *results, const CaseResult *first) {
    enum { FEW_DRAWS = 100 };
    const unsigned batching = 1U << SWITCH_BATCH | 1U << SWITCH_STATE | 1U << SWITCH_CHUNK;
    double fewest = INFINITY;
    double most = 0;
    for (const CaseResult *each = first; each; each = next_in_group(results, each)) {
        if (each->subject.strategy.detail != DETAIL_AUTO || each->subject.strategy.of_model) {
            return false;
        }
        fewest = min_real(fewest, median(each, MEASURE_DRAWS));
        most = max_real(most, median(each, MEASURE_DRAWS));
    }
    return varying_switches(results, first) & batching && most - fewest < FEW_DRAWS;
}

static void check_purpose(Findings *findings, const Results *results) {
    const CaseResult *hidden = NULL;
    const CaseResult *idle = NULL;
    for (const CaseResult *first = NULL; (first = next_group(results, first));) {
        bool uploads = varying_switches(results, first) >> SWITCH_UPLOAD & 1;
        if (!hidden && auto_detail_hides(results, first)) {
            hidden = first;
        }
        if (!idle && uploads && case_regen(&results->workload, &first->subject).kind == REGEN_OFF) {
            idle = first;
        }
    }
    if (hidden) {
        findings_add(findings, FINDING_ALARM,
                     "With camera %s the cases' draws barely differ: --detail auto batches only "
                     "the nearest buildings as asked. To compare batching, add --detail shell.",
                     MOTION_NAMES[hidden->subject.camera]);
    }
    if (idle) {
        findings_add(findings, FINDING_ALARM,
                     "With camera %s the cases upload only what they first see. To compare upload "
                     "methods, add --regen frame.",
                     MOTION_NAMES[idle->subject.camera]);
    }
}

// The cases that are within noise of their group's fastest.
static int count_ties(const Results *results, const CaseResult *first) {
    int ties = 0;
    for (const CaseResult *each = first; each; each = next_in_group(results, each)) {
        ties += each != first->fastest && within_noise(each->to_fastest);
    }
    return ties;
}

static void name_fastest(Findings *findings, FindingKind kind, const Results *results,
                         const CaseResult *first) {
    const CaseResult *fastest = first->fastest;
    double ms = median(fastest, MEASURE_FRAME);
    bool alone = !next_in_group(results, first);
    const Strategy *strategy = &fastest->subject.strategy;
    unsigned switches = alone ? switches_named(strategy) : varying_switches(results, first);
    findings_add(findings, kind, "%s: %s#%d (%s)%s %.*f ms a frame",
                 group_title(&first->subject).text, alone ? "" : "the fastest is ",
                 case_number(results, fastest), switches_meaning(strategy, switches).text,
                 alone ? " takes" : ", at", decimals_for(ms), ms);
    if (fastest != first) {
        findings_append(findings, ": %s", pace_text(results, fastest->speedup, first).text);
    }
    int ties = count_ties(results, first);
    findings_append(findings, ".");
    if (ties) {
        findings_append(findings, " Noise could hide its lead over %d other%s.", ties,
                        PLURAL(ties));
    }
}

// Apart from those that trials bring.
static bool one_camera(const Results *results) {
    unsigned cameras = 0;
    for (const CaseResult *first = NULL; (first = next_group(results, first));) {
        cameras |= first->subject.trial ? 0 : 1U << first->subject.camera;
    }
    return __builtin_popcount(cameras) == 1;
}

static void name_fastest_briefly(Findings *findings, const Results *results,
                                 const CaseResult *first) {
    bool clear = first->fastest->speedup.low > 1;
    const CaseResult *named = clear ? first->fastest : first;
    const Strategy *strategy = &named->subject.strategy;
    unsigned varying = varying_switches(results, first);
    double ms = median(named, MEASURE_FRAME);
    findings_add(findings, FINDING_VERDICT, "%s: %s%s (#%d)%s %.*f ms",
                 one_camera(results) ? SUITES[first->subject.suite].title
                                     : group_title(&first->subject).text,
                 varying && !clear ? "none clearly beats " : "",
                 switches_label(strategy, varying ? varying : switches_named(strategy)).text,
                 case_number(results, named), varying && !clear ? ", at" : " takes",
                 decimals_for(ms), ms);
    if (clear) {
        double gain = named->speedup.ratio;
        int ties = count_ties(results, first);
        findings_append(findings, ", %.*f times as fast as #%d", min_int(decimals_for(gain), 2),
                        gain, case_number(results, first));
        if (ties) {
            findings_append(findings, " and level with %d other%s", ties, PLURAL(ties));
        }
    }
    findings_append(findings, ".");
}

static double waiting_share(const CaseResult *result) {
    double busy = 0;
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        busy += result->summaries[stage].mean;
    }
    return clamp_real(1 - busy / result->summaries[MEASURE_FRAME].mean, 0, 1);
}

// A GPU works beside the processor, so any lasting wait means that it is behind, unless its own
// timer shows it idle: then the wait was for the driver's thread.
static bool device_limits(const Results *results, const CaseResult *result) {
    double frame = result->summaries[MEASURE_FRAME].mean;
    bool idle = result->summaries[MEASURE_GPU].mean < 0.75 * frame;
    return !results->blank && (results->software ? waiting_share(result) > 0.5
                                                 : waiting_share(result) > 0.15 && !idle);
}

static void append_limit(Findings *findings, const Results *results, const CaseResult *result) {
    int number = case_number(results, result);
    if (device_limits(results, result)) {
        findings_append(findings,
                        "#%d is limited by the device, which it waits for in %.0f%% of the frame",
                        number, 100 * waiting_share(result));
        return;
    }
    int longest = 0;
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        longest = result->summaries[stage].mean > result->summaries[longest].mean ? stage : longest;
    }
    double share = result->summaries[longest].mean / result->summaries[MEASURE_FRAME].mean;
    findings_append(findings, "#%d is limited by the processor, with ", number);
    if (!results->software && waiting_share(result) > share) {
        findings_append(findings, "%.0f%% of the frame in the driver", 100 * waiting_share(result));
    } else {
        findings_append(findings, "%.0f%% of the frame in the %s stage", 100 * share,
                        STAGE_NAMES[longest]);
    }
}

static void name_limits(Findings *findings, FindingKind kind, const Results *results,
                        const CaseResult *first) {
    findings_add(findings, kind, "%s", "");
    append_limit(findings, results, first->fastest);
    if (first != first->fastest) {
        findings_append(findings, "; ");
        append_limit(findings, results, first);
    }
    findings_append(findings, ".");
}

static void name_costs(Findings *findings, const Results *results) {
    const Cost *costs = results->model.costs;
    const char *unit = NULL;
    for (int kind = COST_DRAW; kind < COST_BREAK_EVEN; kind++) {
        if (!(costs[kind].low > 0) || kind == COST_COLD_SWITCH) {
            continue;
        }
        if (!unit) {
            findings_add(findings, FINDING_VERDICT, "On this machine");
        }
        bool same_unit = unit && strcmp(unit, COSTS[kind].unit) == 0;
        findings_append(findings, "%s %s%s %.*f%s%s", unit ? "," : "",
                        cost_name(&results->model, kind), unit ? "" : " costs",
                        decimals_for(costs[kind].value), costs[kind].value, same_unit ? "" : " ",
                        same_unit ? "" : COSTS[kind].unit);
        unit = COSTS[kind].unit;
    }
    if (unit) {
        findings_append(findings, ".");
    }
    if (!costs[COST_BREAK_EVEN].reason) {
        findings_append(findings,
                        " Below %.0f triangles, a batch pays more for its draw than for them.",
                        costs[COST_BREAK_EVEN].value);
    }
}

static Label step_meaning(const CaseResult *result) {
    const Strategy *strategy = &result->subject.strategy;
    return switches_meaning(strategy,
                            switches_differing(strategy, &result->previous->subject.strategy));
}

static void name_best_step(Findings *findings, const Results *results, const CaseResult *first) {
    const CaseResult *best = NULL;
    int steps = 0;
    for (const CaseResult *each = first; (each = next_in_group(results, each)); steps++) {
        if (each->step.low > 1 && (!best || each->step.ratio > best->step.ratio)) {
            best = each;
        }
    }
    if (best && steps > 1) {
        findings_add(findings, FINDING_VERDICT, "The step that buys most is #%d (%s): %s.",
                     case_number(results, best), step_meaning(best).text,
                     pace_text(results, best->step, best->previous).text);
    }
}

static int count_groups(const Results *results) {
    int count = 0;
    for (const CaseResult *first = NULL; (first = next_group(results, first));) {
        count++;
    }
    return count;
}

static void add_verdict(Findings *findings, const Results *results) {
    int groups = count_groups(results);
    const CaseResult *first = next_group(results, NULL);
    if (groups == 1) {
        name_fastest(findings, FINDING_VERDICT, results, first);
        name_best_step(findings, results, first);
        name_limits(findings, FINDING_VERDICT, results, first);
    }
    for (int i = 0; groups > 1 && first && i < MOST_GROUPS_IN_VERDICT; i++) {
        name_fastest_briefly(findings, results, first);
        first = next_group(results, first);
    }
    if (groups > MOST_GROUPS_IN_VERDICT) {
        findings_append(findings, " The other groups are below.");
    }
    name_costs(findings, results);
}

Findings bench_verdict(const Results *results) {
    Findings findings = {0};
    const SceneCensus *model = &results->provenance.model;
    describe_scene(&findings, model, results->census.buildings / max_size(model->objects, 1));
    check_pictures(&findings, results);
    check_purpose(&findings, results);
    if (!next_group(results, NULL)) {
        findings_add(&findings, FINDING_ALARM, "This device could run none of the cases.");
    } else if (fixed_suite(results) == SUITE_SCALE) {
        add_scale_verdict(&findings, results);
    } else if (fixed_suite(results) == SUITE_SCORE) {
        add_score_verdict(&findings, results);
    } else {
        add_verdict(&findings, results);
    }
    return findings;
}

static void add_group(Findings *findings, const Results *results, const CaseResult *first) {
    if (count_groups(results) > 1) {
        name_fastest(findings, FINDING_DETAIL, results, first);
        name_limits(findings, FINDING_DETAIL, results, first);
    }
    if (next_in_group(results, first)) {
        findings_add(findings, FINDING_DETAIL, "Step by step, with 95%% intervals:");
    }
    for (const CaseResult *result = first; (result = next_in_group(results, result));) {
        findings_add(findings, FINDING_STEP, "#%d (%s): %s.", case_number(results, result),
                     step_meaning(result).text,
                     pace_text(results, result->step, result->previous).text);
    }
}

Findings group_findings(const Results *results, const CaseResult *first) {
    Findings findings = {0};
    add_group(&findings, results, first);
    return findings;
}

Findings bench_findings(const Results *results) {
    Findings findings = bench_verdict(results);
    for (const CaseResult *first = next_group(results, NULL);
         first && fixed_suite(results) == SUITE_NONE; first = next_group(results, first)) {
        add_group(&findings, results, first);
    }
    return findings;
}
