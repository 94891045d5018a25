#include "base/numbers.h"
#include "bench/report/scale.h"

Label scale_name(const Results *results, const CaseResult *result) {
    const Strategy *strategy = &result->subject.strategy;
    unsigned switches = 1U << SWITCH_BATCH;
    for (size_t i = 0; i < results->cases.count; i++) {
        const CaseResult *other = &results->cases.items[i];
        switches |= case_ran(other) ? switches_differing(&other->subject.strategy, strategy) : 0;
    }
    return switches_label(strategy, switches);
}

double rebuild_ms(const CaseResult *result) {
    double means[STAGE_COUNT];
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        means[stage] = result->summaries[stage].mean;
    }
    return building_ms(means);
}

static Digits objects_text(const CaseResult *result) {
    return count_text(case_objects(result));
}

static const CaseResult *last_advised(const BatchAdvice *advice) {
    return advice->stretches[advice->stretch_count - 1].last;
}

static void append_stretches(Findings *findings, const Results *results,
                             const BatchAdvice *advice) {
    for (int i = 0; i < advice->stretch_count; i++) {
        const Stretch *stretch = &advice->stretches[i];
        findings_append(findings, "%s%s %s %s", list_separator(i, advice->stretch_count),
                        scale_name(results, stretch->first).text,
                        stretch->first == stretch->last ? "at" : "from",
                        objects_text(stretch->first).text);
        if (stretch->first != stretch->last) {
            findings_append(findings, " to %s", objects_text(stretch->last).text);
        }
        findings_append(findings, "%s", i ? "" : " objects");
    }
}

static void advise(Findings *findings, const char *opening, const Results *results,
                   const BatchAdvice *advice) {
    findings_add(findings, FINDING_VERDICT, "%s, use ", opening);
    append_stretches(findings, results, advice);
    const CaseResult *first = advice->stretches[0].first;
    int good = 0;
    while (good < advice->step_count && as_good_as_fastest(advice->baselines[good])) {
        good++;
    }
    if (good && first != first->baseline) {
        findings_append(findings, "; %s does as well up to %s",
                        scale_name(results, first->baseline).text,
                        objects_text(advice->baselines[good - 1]).text);
    }
    findings_append(findings, ".");
}

// Memory is that of the still scene, as a regenerated one also holds what it is replacing.
static void append_price(Findings *findings, const Results *results, const CaseResult *still,
                         const CaseResult *regenerated, bool in_full) {
    double mib = counted_mib(&still->device);
    double ms = rebuild_ms(regenerated);
    findings_append(findings, "%s %s%.*f MiB%s and %.*f ms%s", scale_name(results, still).text,
                    in_full ? "takes " : "", decimals_for(mib), mib,
                    in_full ? " on the device" : "", decimals_for(ms), ms,
                    in_full ? " to rebuild" : "");
}

// The last step at which the strategy ran both ways, or -1.
static int last_step_of(const Results *results, const BatchAdvice *still,
                        const BatchAdvice *regenerated, const Strategy *strategy) {
    int step = 0;
    while (step < still->step_count && step < regenerated->step_count &&
           case_objects(still->baselines[step]) == case_objects(regenerated->baselines[step]) &&
           in_group_with(results, still->baselines[step], strategy) &&
           in_group_with(results, regenerated->baselines[step], strategy)) {
        step++;
    }
    return step - 1;
}

// Of what is advised for the most objects, still and regenerated, and of the baseline.
static void name_prices(Findings *findings, const Results *results, const BatchAdvice *still,
                        const BatchAdvice *regenerated) {
    const CaseResult *named[] = {last_advised(still), last_advised(regenerated),
                                 still->baselines[0]};
    const Strategy *strategies[COUNT_OF(named)];
    int count = 0;
    int step = SCALE_STEPS;
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        const Strategy *strategy = &named[i]->subject.strategy;
        int last = last_step_of(results, still, regenerated, strategy);
        bool fresh = last >= 0;
        for (int earlier = 0; earlier < count; earlier++) {
            fresh &= switches_differing(strategies[earlier], strategy) != 0;
        }
        if (fresh) {
            strategies[count++] = strategy;
            step = min_int(step, last);
        }
    }
    if (!count) {
        return;
    }
    findings_add(findings, FINDING_VERDICT, "At %s objects, ",
                 objects_text(still->baselines[step]).text);
    for (int i = 0; i < count; i++) {
        findings_append(findings, "%s", i ? "; " : "");
        append_price(findings, results,
                     in_group_with(results, still->baselines[step], strategies[i]),
                     in_group_with(results, regenerated->baselines[step], strategies[i]), i == 0);
    }
    findings_append(findings, ".");
}

static bool is_rival(const CaseResult *other, const CaseResult *advised) {
    return other != advised && other != other->baseline &&
           (other == other->fastest || within_noise(other->to_fastest) ||
            as_good_as_fastest(other));
}

static void append_rivals(Findings *findings, const Results *results, const CaseResult *advised) {
    enum { MOST_NAMED = 3 };
    int count = 0;
    for (const CaseResult *each = advised->baseline; each; each = next_in_group(results, each)) {
        count += is_rival(each, advised);
    }
    if (!count) {
        findings_append(findings, ", and clearly ahead of the rest");
        return;
    }
    findings_append(findings, ", with no clear lead over ");
    if (count > MOST_NAMED) {
        findings_append(findings, "%d others", count);
        return;
    }
    int index = 0;
    for (const CaseResult *each = advised->baseline; each; each = next_in_group(results, each)) {
        if (is_rival(each, advised)) {
            findings_append(findings, "%s%s", list_separator(index++, count),
                            scale_name(results, each).text);
        }
    }
}

static void name_confidence(Findings *findings, const Results *results, const BatchAdvice *advice) {
    const CaseResult *advised = last_advised(advice);
    Ratio speedup = advised->speedup;
    findings_add(findings, FINDING_VERDICT, "With %s objects, %s is ", advised->subject.trial->name,
                 scale_name(results, advised).text);
    if (!next_in_group(results, advised->baseline)) {
        findings_append(findings, "the only one that ran");
    } else if (advised == advised->baseline) {
        findings_append(findings, "as good as any");
        append_rivals(findings, results, advised);
    } else {
        int decimals = min_int(decimals_for(speedup.ratio), 2);
        findings_append(findings, "%.*f times as fast as %s ", decimals, speedup.ratio,
                        scale_name(results, advised->baseline).text);
        if (speedup.high < 100 * speedup.low) {
            findings_append(findings, "(95%% interval %.*f to %.*f%s)", decimals, speedup.low,
                            decimals, speedup.high,
                            within_noise(speedup) ? ", so it may be noise" : "");
        } else {
            findings_append(findings, "(from too few frames to be sure)");
        }
        append_rivals(findings, results, advised);
    }
    int skipped = 0;
    for (size_t i = 0; i < results->cases.count; i++) {
        skipped += !case_ran(&results->cases.items[i]);
    }
    if (skipped) {
        findings_append(findings, "; %d case%s left out, as named below", skipped,
                        skipped == 1 ? " was" : "s were");
    }
    findings_append(findings, ".");
}

void add_scale_verdict(Findings *findings, const Results *results) {
    BatchAdvice still = advice_for(results, false);
    BatchAdvice regenerated = advice_for(results, true);
    if (still.step_count) {
        advise(findings, "For a still scene", results, &still);
    }
    if (regenerated.step_count) {
        advise(findings, "For one that is regenerated in every frame", results, &regenerated);
    }
    if (still.step_count && regenerated.step_count) {
        name_prices(findings, results, &still, &regenerated);
    }
    name_confidence(findings, results, still.step_count ? &still : &regenerated);
}
