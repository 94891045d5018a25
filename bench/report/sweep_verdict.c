// Where each strategy of a stress run gave out, and why.
#include "base/text.h"
#include "bench/report/common.h"
#include "bench/report/scene_census.h"
#include "bench/report/sweep.h"

enum { MOST_SWEEPS_IN_VERDICT = 8 };

static unsigned varying_between_sweeps(const Stress *stress, const Sweep *sweep) {
    const CaseList *cases = stress->desc->cases;
    unsigned varying = 0;
    for (size_t i = 0; i < cases->count; i++) {
        varying |= switches_differing(&cases->items[i].strategy, &sweep->subject.strategy);
    }
    return varying;
}

Label sweep_meaning(const Stress *stress, const Sweep *sweep) {
    return switches_meaning(&sweep->subject.strategy, varying_between_sweeps(stress, sweep));
}

static Digits size_text(const StressRow *row) {
    return count_text(row->size);
}

static void name_cause(Findings *findings, const char *place, const StressRow *row) {
    findings_add(findings, FINDING_STEP, "Size %s%s (%s): %s.", size_text(row).text, place,
                 OUTCOME_NAMES[row->outcome], row->reason.message);
}

static void name_warm_limit(Findings *findings, FindingKind kind, const Stress *stress,
                            const Sweep *sweep) {
    SizeLimit limit = sweep_limit(sweep, FRAME_WARM);
    const StressRow *largest = limit.largest;
    double budget_ms = stress->desc->budget_ms;
    if (!largest) {
        findings_add(findings, kind, "No size ran within %g ms.", budget_ms);
    } else {
        findings_add(
            findings, kind, "The largest size within %g ms is %s, with %s %s%s.", budget_ms,
            size_text(largest).text, count_text((double)largest->buildings).text,
            sweep->subject.strategy.of_model ? "object" : "building", PLURAL(largest->buildings));
    }
    if (largest && !limit.next) {
        findings_append(findings, " No larger size %s.",
                        largest->size == MAX_CITY_CELLS ? "exists" : "was tried");
    }
    if (largest != limit.safe) {
        findings_append(findings, " But some smaller sizes are not within it");
        if (limit.safe) {
            findings_append(findings, ": only up to %s are they all", size_text(limit.safe).text);
        }
        findings_append(findings, ".");
        name_cause(findings, ", the first", limit.first_over);
    }
    if (limit.next) {
        name_cause(findings, largest ? ", the next" : "", limit.next);
    }
}

static void append_limit(Findings *findings, const Sweep *sweep, FrameKind kind) {
    SizeLimit limit = sweep_limit(sweep, kind);
    if (!limit.largest) {
        findings_append(findings, "at no size tried");
    } else if (!limit.first_over) {
        findings_append(findings, "at every size tried");
    } else if (!limit.safe) {
        findings_append(findings, "at size %s, though not at %s", size_text(limit.largest).text,
                        size_text(limit.first_over).text);
    } else {
        findings_append(findings, "up to size %s", size_text(limit.safe).text);
        if (limit.largest != limit.safe) {
            findings_append(findings, ", and again at %s", size_text(limit.largest).text);
        }
    }
}

static void name_other_limits(Findings *findings, FindingKind kind, const Stress *stress,
                              const Sweep *sweep) {
    const StressDesc *desc = stress->desc;
    findings_add(findings, kind, "The first frame is within %g ms ", desc->first_frame_budget_ms);
    append_limit(findings, sweep, FRAME_FIRST);
    if (!desc->regenerates) {
        findings_append(findings, ". A frame that %s is within %g ms ",
                        sweep->subject.strategy.of_model ? "rebuilds every mesh"
                                                         : "regenerates the city",
                        desc->budget_ms);
        append_limit(findings, sweep, FRAME_REGENERATED);
    }
    findings_append(findings, ".");
}

static Digits triangles_text(const StressRow *row) {
    return count_text(row->summaries[MEASURE_TRIANGLES].median);
}

static void name_costliest(Findings *findings, FindingKind kind, const Sweep *sweep) {
    const StressRow *peak = sweep_peak(sweep, MEASURE_FRAME);
    const StressRow *densest = sweep_peak(sweep, MEASURE_TRIANGLES);
    const StressRow *plateau = sweep_plateau(sweep);
    findings_add(findings, kind, "The costliest size is %s, at %.*f ms and %s triangles",
                 size_text(peak).text, decimals_for(row_ms(peak)), row_ms(peak),
                 triangles_text(peak).text);
    if (densest->summaries[MEASURE_TRIANGLES].median >
        1.5 * peak->summaries[MEASURE_TRIANGLES].median) {
        findings_append(findings, "; %s has the most, %s", size_text(densest).text,
                        triangles_text(densest).text);
    }
    findings_append(findings, ".");
    if (plateau) {
        findings_append(findings, " The cost levels off from size %s%s.", size_text(plateau).text,
                        sweep->subject.strategy.detail == DETAIL_AUTO &&
                                !sweep->subject.strategy.of_model
                            ? ", as detail levels cap what a frame draws"
                            : "");
    }
}

static void add_sweep(Findings *findings, FindingKind kind, const Stress *stress,
                      const Sweep *sweep) {
    if (sweep->refusal.status != STATUS_OK) {
        findings_add(findings, kind, "Skipped: %s.", sweep->refusal.message);
        return;
    }
    name_warm_limit(findings, kind, stress, sweep);
    if (sweep_peak(sweep, MEASURE_FRAME)) {
        name_other_limits(findings, kind, stress, sweep);
        name_costliest(findings, kind, sweep);
    }
}

static void add_sweep_briefly(Findings *findings, const Stress *stress, const Sweep *sweep) {
    Label name = switches_label(&sweep->subject.strategy, varying_between_sweeps(stress, sweep));
    findings_add(findings, FINDING_VERDICT, "%s: ", name.text);
    if (sweep->refusal.status != STATUS_OK) {
        findings_append(findings, "skipped.");
        return;
    }
    findings_append(findings, "within %g ms ", stress->desc->budget_ms);
    append_limit(findings, sweep, FRAME_WARM);
    findings_append(findings, ".");
}

Findings stress_verdict(const Stress *stress) {
    Findings findings = {0};
    describe_scene(&findings, &stress->provenance.model, 0);
    int blank = 0;
    for (size_t i = 0; i < stress->sweeps.count; i++) {
        const Sweep *sweep = &stress->sweeps.items[i];
        for (size_t row = 0; row < sweep->rows.count; row++) {
            blank += sweep->rows.items[row].blank;
        }
    }
    warn_of_blank_pictures(&findings, blank, "run");
    if (stress->sweeps.count == 1) {
        add_sweep(&findings, FINDING_VERDICT, stress, stress->sweeps.items);
        return findings;
    }
    for (size_t i = 0; i < stress->sweeps.count && i < MOST_SWEEPS_IN_VERDICT; i++) {
        add_sweep_briefly(&findings, stress, &stress->sweeps.items[i]);
    }
    if (stress->sweeps.count > MOST_SWEEPS_IN_VERDICT) {
        findings_append(&findings, " The other strategies are below.");
    }
    return findings;
}

Findings sweep_findings(const Stress *stress, const Sweep *sweep) {
    Findings findings = {0};
    if (stress->sweeps.count > 1) {
        add_sweep(&findings, FINDING_DETAIL, stress, sweep);
    }
    return findings;
}

Findings stress_findings(const Stress *stress) {
    Findings findings = stress_verdict(stress);
    for (size_t i = 0; stress->sweeps.count > 1 && i < stress->sweeps.count; i++) {
        const Sweep *sweep = &stress->sweeps.items[i];
        findings_add(&findings, FINDING_DETAIL, "With %s:", sweep_meaning(stress, sweep).text);
        add_sweep(&findings, FINDING_DETAIL, stress, sweep);
    }
    return findings;
}
