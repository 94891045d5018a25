#include "bench/heats.h"

#include "base/numbers.h"

// `scale` plans for this long, and ends its rounds early once a tenth more has passed.
static const double PLANNED_MS = 240e3;
static const double OVERRUN = 1.1;

// A case is not worth its time if that is long, and this many times its baseline's.
static const double LONG_MS = 4e3;
static const double HOPELESS = 3;

static size_t heat_end(const Results *results, size_t first) {
    const CaseResult *cases = results->cases.items;
    size_t end = first;
    while (end < results->cases.count && (fixed_suite(results) != SUITE_SCALE ||
                                          cases[end].subject.trial == cases[first].subject.trial)) {
        end++;
    }
    return end;
}

static double effort_between(const Results *results, size_t first, size_t end) {
    double effort = 0;
    for (size_t i = first; i < end; i++) {
        const Trial *trial = results->cases.items[i].subject.trial;
        effort += 1 + (trial ? sqrt(trial->objects) / 30 : 0);
    }
    return effort;
}

Heat heat_after(const Results *results, Heat before, double now_ms) {
    Heat heat = {before.end, heat_end(results, before.end), now_ms,
                 .share_before = before.share_before + before.share};
    heat.share = effort_between(results, heat.first, heat.end) /
                 effort_between(results, 0, results->cases.count);
    return heat;
}

// Whoever asks for more frames than usual has more time.
static double planned_ms(const Workload *workload) {
    const SuiteDesc *usual = &SUITES[SUITE_SCALE];
    double frames = (double)workload->frames * workload->rounds;
    return PLANNED_MS * max_real(frames / (usual->frames * usual->rounds), 1);
}

// The same case with fewer objects, or NULL.
static const CaseResult *step_before(const Results *results, const CaseResult *result) {
    for (const CaseResult *earlier = result; earlier-- > results->cases.items;) {
        if (earlier->subject.trial->regenerated == result->subject.trial->regenerated &&
            !switches_differing(&earlier->subject.strategy, &result->subject.strategy)) {
            return earlier;
        }
    }
    return NULL;
}

// The quickest of its earlier steps is taken for a fixed cost. The rest grows with the objects.
static double predicted_ms(const Results *results, const CaseResult *result) {
    const CaseResult *last = step_before(results, result);
    if (!last) {
        return 0;
    }
    double fixed = last->spent_ms;
    for (const CaseResult *each = last; each; each = step_before(results, each)) {
        fixed = min_real(fixed, each->spent_ms);
    }
    return fixed +
           (last->spent_ms - fixed) * result->subject.trial->objects / last->subject.trial->objects;
}

static bool is_entered(const CaseResult *result) {
    return result->refusal.status == STATUS_OK;
}

static void leave_out(const Results *results, CaseResult *result) {
    error_set(&result->refusal, STATUS_FAILED, "too slow: it would take about %.0f s",
              ceil(predicted_ms(results, result) / 1000));
}

// The baseline, which is the first, goes last: without it the others would tell nothing.
static bool leave_out_one(Results *results, Heat heat, double left_ms) {
    CaseResult *baseline = NULL;
    CaseResult *longest = NULL;
    double sum = 0;
    for (CaseResult *result = results->cases.items + heat.first;
         result < results->cases.items + heat.end; result++) {
        if (!is_entered(result)) {
            continue;
        }
        double ms = predicted_ms(results, result);
        sum += ms;
        if (!baseline) {
            baseline = result;
        } else if (!longest || ms > predicted_ms(results, longest)) {
            longest = result;
        }
    }
    CaseResult *worst = longest ? longest : baseline;
    if (!worst ||
        (sum <= left_ms && predicted_ms(results, worst) <=
                               max_real(LONG_MS, HOPELESS * predicted_ms(results, baseline)))) {
        return false;
    }
    leave_out(results, worst);
    return true;
}

static size_t count_entered(const Results *results, Heat heat) {
    size_t count = 0;
    for (size_t i = heat.first; i < heat.end; i++) {
        count += is_entered(&results->cases.items[i]);
    }
    return count;
}

void heat_leave_out_slow(Results *results, Heat heat) {
    if (fixed_suite(results) != SUITE_SCALE) {
        return;
    }
    for (size_t i = heat.first; i < heat.end; i++) {
        CaseResult *result = &results->cases.items[i];
        const CaseResult *last = step_before(results, result);
        if (is_entered(result) && last && !is_entered(last)) {
            error_set(&result->refusal, STATUS_FAILED, "it was left out with fewer objects");
        }
    }
    size_t entered = count_entered(results, heat);
    while (
        leave_out_one(results, heat, max_real(planned_ms(&results->workload) - heat.start_ms, 0))) {
    }
    if (entered > 1 && count_entered(results, heat) == 1) {
        leave_out_one(results, heat, 0); // it has none to be compared with
    }
}

bool heat_has_round(const Results *results, Heat heat, int round, double now_ms) {
    const Workload *workload = &results->workload;
    if (fixed_suite(results) == SUITE_SCALE && round >= 2 &&
        now_ms > OVERRUN * planned_ms(workload)) {
        return false;
    }
    return round < workload->rounds || now_ms - heat.start_ms < workload->seconds * 1e3;
}

double heat_progress(const Results *results, Heat heat, double rounds_done, double now_ms) {
    const Workload *workload = &results->workload;
    double share = rounds_done / workload->rounds;
    if (workload->seconds) {
        share = min_real(share, (now_ms - heat.start_ms) / (workload->seconds * 1e3));
    }
    share = heat.share_before + heat.share * min_real(share, 1);
    bool planned = fixed_suite(results) == SUITE_SCALE; // a slow machine leaves out the end
    return planned ? max_real(share, now_ms / (OVERRUN * planned_ms(workload))) : share;
}
