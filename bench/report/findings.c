#include "bench/report/findings.h"

#include "base/numbers.h"
#include "base/text.h"
#include "bench/pictures.h"
#include "bench/report/table.h"

#include <stdarg.h>
#include <string.h>

void findings_add(Findings *findings, FindingKind kind, const char *format, ...) {
    Finding finding = {.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding.text, sizeof finding.text, format, arguments);
    va_end(arguments);
    findings->out_of_memory |= !array_push(&findings->sentences, finding);
}

// Continues the last sentence.
PRINTF_LIKE(2, 3) static void append(Findings *findings, const char *format, ...) {
    if (findings->out_of_memory) {
        return;
    }
    Finding *last = &findings->sentences.items[findings->sentences.count - 1];
    size_t length = strlen(last->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(last->text + length, sizeof last->text - length, format, arguments);
    va_end(arguments);
}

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
    snprintf(label.text, sizeof label.text, "%s, camera %s",
             subject->suite == SUITE_NONE ? "The cases" : SUITES[subject->suite].title,
             MOTION_NAMES[subject->camera]);
    return label;
}

static double median(const CaseResult *result, Measure measure) {
    return result->summaries[measure].median;
}

static void check_pictures(Findings *findings, const Results *results) {
    int blank = 0;
    for (size_t i = 0; i < results->cases.count; i++) {
        blank += results->cases.items[i].blank;
        if (failed_match(&results->cases.items[i])) {
            findings_add(findings, FINDING_ALARM,
                         "Case %zu failed the picture check: it does not draw the same city.",
                         i + 1);
        }
    }
    if (blank) {
        findings_add(findings, FINDING_ALARM,
                     "The pictures were blank in %d case%s, so the picture check proves nothing "
                     "there. A device that draws nothing times only the processor's share.",
                     blank, PLURAL(blank));
    }
}

// These switches act on the buildings that have a mesh of their own.
static bool auto_detail_hides(const Results *results, const CaseResult *first) {
    enum { FEW_DRAWS = 100 };
    const unsigned batching = 1U << SWITCH_BATCH | 1U << SWITCH_STATE | 1U << SWITCH_CHUNK;
    double fewest = INFINITY;
    double most = 0;
    for (const CaseResult *each = first; each; each = next_in_group(results, each)) {
        if (each->subject.strategy.detail != DETAIL_AUTO) {
            return false;
        }
        fewest = min_real(fewest, median(each, MEASURE_DRAWS));
        most = max_real(most, median(each, MEASURE_DRAWS));
    }
    return varying_switches(results, first) & batching && most - fewest < FEW_DRAWS;
}

static void check_purpose(Findings *findings, const Results *results, const CaseResult *first) {
    const char *camera = MOTION_NAMES[first->subject.camera];
    if (auto_detail_hides(results, first)) {
        findings_add(findings, FINDING_ALARM,
                     "With camera %s the cases' draws barely differ: --detail auto batches only "
                     "the nearest buildings as asked. To compare batching, add --detail shell.",
                     camera);
    }
    if (varying_switches(results, first) >> SWITCH_UPLOAD & 1 &&
        case_regen(&results->workload, &first->subject).kind == REGEN_OFF) {
        findings_add(findings, FINDING_ALARM,
                     "With camera %s the cases upload only what they first see. To compare upload "
                     "methods, add --regen frame.",
                     camera);
    }
}

static void name_fastest(Findings *findings, const Results *results, const CaseResult *first) {
    const CaseResult *fastest = first->fastest;
    double ms = median(fastest, MEASURE_FRAME);
    bool alone = !next_in_group(results, first);
    const Strategy *strategy = &fastest->subject.strategy;
    unsigned switches = alone ? switches_named(strategy) : varying_switches(results, first);
    findings_add(findings, FINDING_ANSWER, "%s: %s#%d (%s)%s %.*f ms a frame",
                 group_title(&first->subject).text, alone ? "" : "the fastest is ",
                 case_number(results, fastest), switches_meaning(strategy, switches).text,
                 alone ? " takes" : ", at", decimals_for(ms), ms);
    if (fastest != first) {
        append(findings, ": %s", pace_text(results, fastest->speedup, first).text);
    }
    int ties = 0;
    for (const CaseResult *each = first; each; each = next_in_group(results, each)) {
        ties += each != fastest && within_noise(each->to_fastest);
    }
    append(findings, ".");
    if (ties) {
        append(findings, " Noise could hide its lead over %d other%s.", ties, PLURAL(ties));
    }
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
    return results->software ? waiting_share(result) > 0.5 : waiting_share(result) > 0.15 && !idle;
}

static void append_limit(Findings *findings, const Results *results, const CaseResult *result) {
    int number = case_number(results, result);
    if (device_limits(results, result)) {
        append(findings, "#%d is limited by the device, which it waits for in %.0f%% of the frame",
               number, 100 * waiting_share(result));
        return;
    }
    int longest = 0;
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        longest = result->summaries[stage].mean > result->summaries[longest].mean ? stage : longest;
    }
    double share = result->summaries[longest].mean / result->summaries[MEASURE_FRAME].mean;
    append(findings, "#%d is limited by the processor, with ", number);
    if (!results->software && waiting_share(result) > share) {
        append(findings, "%.0f%% of the frame in the driver", 100 * waiting_share(result));
    } else {
        append(findings, "%.0f%% of the frame in the %s stage", 100 * share, STAGE_NAMES[longest]);
    }
}

static void name_limits(Findings *findings, const Results *results, const CaseResult *first) {
    append(findings, " ");
    append_limit(findings, results, first->fastest);
    if (first != first->fastest) {
        append(findings, "; ");
        append_limit(findings, results, first);
    }
    append(findings, ".");
}

static void name_costs(Findings *findings, const Results *results) {
    const Cost *costs = results->model.costs;
    int named = 0;
    for (int kind = COST_DRAW; kind < COST_BREAK_EVEN; kind++) {
        if (!(costs[kind].low > 0)) {
            continue;
        }
        if (!named) {
            findings_add(findings, FINDING_ANSWER, "On this machine");
        }
        append(findings, "%s %s%s %.*f %s", named ? "," : "", COSTS[kind].name,
               named ? "" : " costs", decimals_for(costs[kind].value), costs[kind].value,
               COSTS[kind].unit);
        named++;
    }
    if (named) {
        append(findings, ".");
    }
    if (!costs[COST_BREAK_EVEN].reason) {
        append(findings, " Below %.0f triangles, a batch pays more for its draw than for them.",
               costs[COST_BREAK_EVEN].value);
    }
}

static void name_step(Findings *findings, const Results *results, const CaseResult *result) {
    const Strategy *strategy = &result->subject.strategy;
    unsigned changed = switches_differing(strategy, &result->previous->subject.strategy);
    findings_add(findings, FINDING_STEP, "#%d (%s): %s.", case_number(results, result),
                 switches_meaning(strategy, changed).text,
                 pace_text(results, result->step, result->previous).text);
}

static void name_steps(Findings *findings, const Results *results, const CaseResult *first) {
    if (next_in_group(results, first)) {
        findings_add(findings, FINDING_ANSWER,
                     "%s, step by step, with 95%% intervals:", group_title(&first->subject).text);
    }
    for (const CaseResult *result = first; (result = next_in_group(results, result));) {
        name_step(findings, results, result);
    }
}

static void each_group(Findings *findings, const Results *results,
                       void (*name)(Findings *, const Results *, const CaseResult *first)) {
    for (size_t i = 0; i < results->cases.count; i++) {
        const CaseResult *result = &results->cases.items[i];
        if (result == result->baseline) {
            name(findings, results, result);
        }
    }
}

static void name_winner(Findings *findings, const Results *results, const CaseResult *first) {
    name_fastest(findings, results, first);
    name_limits(findings, results, first);
}

Findings bench_findings(const Results *results) {
    Findings findings = {0};
    check_pictures(&findings, results);
    each_group(&findings, results, check_purpose);
    size_t alarms = findings.sentences.count;
    each_group(&findings, results, name_winner);
    if (findings.sentences.count == alarms) {
        findings_add(&findings, FINDING_ALARM, "This device could run none of the cases.");
    } else if (results->software) {
        findings_add(&findings, FINDING_ANSWER,
                     "The device is a software renderer: it fills pixels on the same processor, "
                     "and its work on vertices counts as submitting.");
    }
    name_costs(&findings, results);
    each_group(&findings, results, name_steps);
    return findings;
}
