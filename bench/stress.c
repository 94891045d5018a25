#include "bench/stress.h"
#include "base/system/process.h"
#include "map/map_city.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "engine/engine.h"

#include <errno.h>
#include <string.h>

enum { WATCH_MS = 20 };

// The engine refuses a frame on its own estimate. This only catches an estimate that was wrong.
static const double MEMORY_GRACE = 1.25;

// What the child is asked, and what it leaves for its parent.
typedef struct Mailbox {
    StressJob job;
    StressRow row;
    System system;
    uint64_t workload;
    bool credited, delivered, hopeless;
} Mailbox;

static void fill_row(StressRow *row, const Results *results, double budget_ms) {
    const CaseResult *result = &results->cases.items[0];
    row->buildings = results->census.buildings;
    row->generation_ms = results->census_ms;
    row->first_frame_ms = result->first_frame_ms;
    row->fill_floor_ms = results->fill_floor_ms;
    row->fill_layer_ms = results->fill_layer_ms;
    row->peak_rss_mb = results->peak_rss_mb;
    row->blank = results->blank;
    memcpy(row->summaries, result->summaries, sizeof row->summaries);
    double median = row->summaries[MEASURE_FRAME].median;
    row->outcome = median > budget_ms ? OUTCOME_SLOW : OUTCOME_OK;
    if (row->outcome == OUTCOME_SLOW) {
        error_set(&row->reason, STATUS_FAILED, "the median frame takes %.1f ms, over %g ms", median,
                  budget_ms);
    }
}

static void be_child(const void *context, void *shared) {
    const StressDesc *desc = context;
    Mailbox *mailbox = shared;
    StressRow *row = &mailbox->row;
    Results results = {0};
    Error error = {0};
    if (!desc->measure(desc->context, &mailbox->job, &results, &mailbox->hopeless, &error)) {
        row->outcome = error.out_of_memory ? OUTCOME_MEMORY : OUTCOME_FAILED;
        row->reason = error;
    } else if (!case_ran(&results.cases.items[0])) {
        mailbox->hopeless = true; // the device cannot run this batch mode
        row->reason = results.cases.items[0].refusal;
    } else {
        fill_row(row, &results, desc->budget_ms);
        mailbox->system = results.provenance.system;
        mailbox->workload = results.provenance.workload;
        mailbox->credited = results.provenance.credit != NULL;
    }
    mailbox->delivered = true;
}

void stress_resume(const StressDesc *desc) {
    subtask_resume(be_child, desc);
}

// True, with the row marked, once the child has to be stopped.
static bool breaks_limit(const StressDesc *desc, const Process *child, double start_ms,
                         StressRow *row) {
    double budget_mb = (double)memory_budget(&desc->settings) / MIB;
    double rss_mb = (double)process_resident_bytes(child) / MIB;
    if (rss_mb > budget_mb * MEMORY_GRACE) {
        row->outcome = OUTCOME_MEMORY;
        error_set(&row->reason, STATUS_FAILED, "stopped at %.0f MiB, with a budget of %.0f MiB",
                  rss_mb, budget_mb);
    } else if (clock_ms() - start_ms > desc->timeout_seconds * 1000) {
        row->outcome = OUTCOME_TIMEOUT;
        error_set(&row->reason, STATUS_FAILED, "not done after %g s", desc->timeout_seconds);
    }
    return row->outcome != OUTCOME_OK;
}

static void watch_child(const StressDesc *desc, Subtask *child, StressRow *row) {
    const Mailbox *mailbox = child->mailbox;
    double start = clock_ms();
    ProcessEnd end;
    for (int wait_ms = 0; !process_wait(&child->process, wait_ms, &end); wait_ms = WATCH_MS) {
        if (interrupted() || breaks_limit(desc, &child->process, start, row)) {
            process_kill(&child->process);
            return;
        }
    }
    if (mailbox->delivered) {
        *row = mailbox->row;
    } else if (end.killed) {
        row->outcome = OUTCOME_MEMORY;
        error_set(&row->reason, STATUS_FAILED, "killed, as the system does when memory runs out");
    } else {
        row->outcome = OUTCOME_FAILED;
        error_set(&row->reason, STATUS_FAILED, "ended early: %s",
                  *end.crash ? end.crash : "it left no result");
    }
}

static bool run_in_child(Stress *stress, Sweep *sweep, bool regenerated, StressRow *row,
                         Error *error) {
    Mailbox letter = {{sweep->subject, row->size, regenerated}, .row = *row};
    Subtask child;
    bool done = subtask_start(&child, be_child, stress->desc, &letter, sizeof letter) ||
                fail(error, STATUS_FAILED, "cannot start a process: %s", strerror(errno));
    const Mailbox *mailbox = child.mailbox;
    if (done) {
        watch_child(stress->desc, &child, row);
        done = keep_going(error);
    }
    if (done && mailbox->delivered && mailbox->hopeless) {
        sweep->refusal = mailbox->row.reason;
    } else if (done && row_ran(row) && !regenerated) {
        stress->provenance.system = mailbox->system;
        stress->provenance.workload = mailbox->workload;
        stress->provenance.credit = mailbox->credited ? MAP_CREDIT : NULL;
    }
    subtask_close(&child);
    return done;
}

// Regenerating has a child of its own, so that its time and memory cannot fail the warm frames.
static bool measure_size(Stress *stress, Sweep *sweep, StressRow *row, Error *error) {
    const StressDesc *desc = stress->desc;
    StressRow anew = *row;
    if (!run_in_child(stress, sweep, false, row, error)) {
        return false;
    }
    if (!row_ran(row) || sweep->refusal.status != STATUS_OK) {
        return true;
    }
    if (desc->regenerates) {
        anew = *row;
    } else if (!run_in_child(stress, sweep, true, &anew, error)) {
        return false;
    }
    row->regenerated_ms = row_ran(&anew) ? row_ms(&anew) : NAN;
    if (row_ran(&anew)) { // the first child may have filled the driver's cache of shaders
        row->first_frame_ms = min_real(row->first_frame_ms, anew.first_frame_ms);
    }
    row->within[FRAME_WARM] = row->outcome == OUTCOME_OK;
    row->within[FRAME_FIRST] = row->first_frame_ms <= desc->first_frame_budget_ms;
    row->within[FRAME_REGENERATED] = anew.outcome == OUTCOME_OK;
    return true;
}

static bool try_size(Stress *stress, Sweep *sweep, int size, Error *error) {
    const StressDesc *desc = stress->desc;
    CityOptions city = desc->city;
    city.width = city.depth = size;
    StressRow row = {.size = size};
    if (!city_options_check(&city, &row.reason)) {
        row.outcome = OUTCOME_FAILED;
        return array_push(&sweep->rows, row) || fail_memory(error);
    }
    DrawSettings settings = desc->settings;
    settings.strategy = sweep->subject.strategy;
    CityProfile profile = city_file_profile(desc->file, &city);
    row.estimate_mb = (double)engine_estimate_bytes(&profile, &settings) / MIB;
    if (desc->announce) {
        desc->announce(desc->context, &sweep->subject, &row);
    }
    return measure_size(stress, sweep, &row, error) &&
           (sweep->refusal.status != STATUS_OK || array_push(&sweep->rows, row) ||
            fail_memory(error));
}

static int by_size(const void *a, const void *b) {
    return ((const StressRow *)a)->size - ((const StressRow *)b)->size;
}

static bool sweep_sizes(Stress *stress, Sweep *sweep, Error *error) {
    const StressDesc *desc = stress->desc;
    int most = city_file_profile(desc->file, &desc->city).most_cells;
    for (int i = 0; sweep->refusal.status == STATUS_OK; i++) {
        int size = !desc->size_count      ? sweep_next_size(sweep, most)
                   : i < desc->size_count ? desc->sizes[i]
                                          : 0;
        if (!size) {
            break;
        }
        if (!try_size(stress, sweep, size, error)) {
            return false;
        }
        if (!desc->size_count && sweep->rows.count) {
            qsort(sweep->rows.items, sweep->rows.count, sizeof(StressRow), by_size);
        }
    }
    return true;
}

bool stress_run(const StressDesc *desc, Stress *stress, Error *error) {
    *stress = (Stress){desc, .provenance = desc->provenance};
    if (!array_reserve(&stress->sweeps, desc->cases->count)) {
        return fail_memory(error);
    }
    bool going = true;
    size_t rows = 0;
    for (size_t i = 0; going && i < desc->cases->count; i++) {
        Sweep *sweep = &stress->sweeps.items[stress->sweeps.count++];
        *sweep = (Sweep){.subject = desc->cases->items[i]};
        going = !strategy_check(&sweep->subject.strategy, &sweep->refusal) ||
                sweep_sizes(stress, sweep, error);
        if (going && sweep->refusal.status != STATUS_OK) {
            *error = sweep->refusal;
        }
        rows += sweep->rows.count;
    }
    return (going || interrupted()) && rows > 0;
}

void stress_free(Stress *stress) {
    for (size_t i = 0; i < stress->sweeps.count; i++) {
        array_free(&stress->sweeps.items[i].rows);
    }
    array_free(&stress->sweeps);
}
