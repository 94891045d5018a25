#include "bench/stress.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "engine/engine.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    WATCH_MICROSECONDS = 20000,
    FIRST_SIZE = 100,
    SIZE_STEP = 3,
};

// The engine refuses a frame on its own estimate. This only catches an estimate that was wrong.
static const double MEMORY_GRACE = 1.25;

static const double SEARCH_PRECISION = 1.1; // frame times are too noisy to narrow it further

const char *const OUTCOME_NAMES[OUTCOME_COUNT] = {"ok", "slow", "memory", "timeout", "failed"};

// What the child leaves for its parent.
typedef struct Mailbox {
    StressRow row;
    Provenance provenance;
    bool delivered, hopeless;
} Mailbox;

static void fill_row(StressRow *row, const Results *results, double budget_ms) {
    const CaseResult *result = &results->cases.items[0];
    row->buildings = results->census.buildings;
    row->generation_ms = results->census_ms;
    row->first_frame_ms = result->first_frame_ms;
    row->fill_floor_ms = results->fill_floor_ms;
    row->fill_layer_ms = results->fill_layer_ms;
    row->peak_rss_mb = results->peak_rss_mb;
    memcpy(row->summaries, result->summaries, sizeof row->summaries);
    double median = row->summaries[MEASURE_FRAME].median;
    row->outcome = median > budget_ms ? OUTCOME_SLOW : OUTCOME_OK;
    if (row->outcome == OUTCOME_SLOW) {
        error_set(&row->reason, STATUS_FAILED, "the median frame takes %.1f ms, over %g ms", median,
                  budget_ms);
    }
}

static _Noreturn void be_child(const StressDesc *desc, const Case *subject, pid_t parent,
                               Mailbox *mailbox) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        _exit(EXIT_FAILURE);
    }
    StressRow *row = &mailbox->row;
    Results results = {0};
    Error error = {0};
    if (!desc->measure(desc->context, subject, row->size, &results, &mailbox->hopeless, &error)) {
        row->outcome = error.out_of_memory ? OUTCOME_MEMORY : OUTCOME_FAILED;
        row->reason = error;
    } else if (!case_ran(&results.cases.items[0])) {
        mailbox->hopeless = true; // the device cannot run this batch mode
        row->reason = results.cases.items[0].refusal;
    } else {
        fill_row(row, &results, desc->budget_ms);
        mailbox->provenance = results.provenance;
    }
    mailbox->delivered = true;
    _exit(EXIT_SUCCESS); // exit() would flush the parent's open reports a second time
}

// True, with the row marked, once the child has to be stopped.
static bool breaks_limit(const StressDesc *desc, pid_t child, double start_ms, StressRow *row) {
    double budget_mb = (double)memory_budget(&desc->settings) / MIB;
    double rss_mb = process_rss_mb(child);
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

static void watch_child(const StressDesc *desc, pid_t child, const Mailbox *mailbox,
                        StressRow *row) {
    double start = clock_ms();
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (interrupted() || breaks_limit(desc, child, start, row)) {
            kill(child, SIGKILL);
            waitpid(child, NULL, 0);
            return;
        }
        usleep(WATCH_MICROSECONDS);
    }
    if (mailbox->delivered) {
        *row = mailbox->row;
    } else if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
        row->outcome = OUTCOME_MEMORY;
        error_set(&row->reason, STATUS_FAILED, "killed, as the system does when memory runs out");
    } else {
        row->outcome = OUTCOME_FAILED;
        error_set(&row->reason, STATUS_FAILED, "ended early: %s",
                  WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it left no result");
    }
}

static bool run_in_child(Stress *stress, Sweep *sweep, StressRow *row, Error *error) {
    Mailbox *mailbox =
        mmap(NULL, sizeof *mailbox, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (mailbox == MAP_FAILED) {
        return fail_memory(error);
    }
    mailbox->row = *row;
    pid_t parent = getpid();
    pid_t child = fork();
    if (child == 0) {
        be_child(stress->desc, &sweep->subject, parent, mailbox);
    }
    bool done =
        child > 0 || fail(error, STATUS_FAILED, "cannot start a process: %s", strerror(errno));
    if (done) {
        watch_child(stress->desc, child, mailbox, row);
        done = keep_going(error);
    }
    if (done && mailbox->delivered && mailbox->hopeless) {
        sweep->refusal = mailbox->row.reason;
    } else if (done && row_ran(row)) {
        stress->provenance = mailbox->provenance;
    }
    munmap(mailbox, sizeof *mailbox);
    return done;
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
    row.estimate_mb = (double)engine_estimate_bytes(&city, &settings) / MIB;
    if (desc->announce) {
        desc->announce(desc->context, &sweep->subject, &row);
    }
    return run_in_child(stress, sweep, &row, error) &&
           (sweep->refusal.status != STATUS_OK || array_push(&sweep->rows, row) ||
            fail_memory(error));
}

const StressRow *sweep_largest(const Sweep *sweep) {
    const StressRow *largest = NULL;
    for (size_t i = 0; i < sweep->rows.count; i++) {
        const StressRow *row = &sweep->rows.items[i];
        if (row->outcome == OUTCOME_OK && (!largest || row->size > largest->size)) {
            largest = row;
        }
    }
    return largest;
}

const StressRow *sweep_stopper(const Sweep *sweep) {
    const StressRow *largest = sweep_largest(sweep);
    const StressRow *stopper = NULL;
    for (size_t i = 0; i < sweep->rows.count; i++) {
        const StressRow *row = &sweep->rows.items[i];
        if ((!largest || row->size > largest->size) && (!stopper || row->size < stopper->size)) {
            stopper = row;
        }
    }
    return stopper;
}

// Steps by a factor until the limit lies between two sizes, then halves the gap. 0 when done.
static int next_size(const Sweep *sweep, const CityOptions *city) {
    int most = city->mapped ? max_int(city->width, city->depth) : MAX_MAP_CELLS;
    const StressRow *largest = sweep_largest(sweep);
    const StressRow *stopper = sweep_stopper(sweep);
    if (!largest) {
        return stopper ? stopper->size / SIZE_STEP : FIRST_SIZE;
    }
    if (!stopper) {
        return largest->size < most ? min_int(largest->size * SIZE_STEP, most) : 0;
    }
    int middle = (int)lround(sqrt((double)largest->size * stopper->size));
    return stopper->size > largest->size * SEARCH_PRECISION && middle > largest->size ? middle : 0;
}

static int by_size(const void *a, const void *b) {
    return ((const StressRow *)a)->size - ((const StressRow *)b)->size;
}

static bool sweep_sizes(Stress *stress, Sweep *sweep, Error *error) {
    const StressDesc *desc = stress->desc;
    for (int i = 0; sweep->refusal.status == STATUS_OK; i++) {
        int size = !desc->size_count      ? next_size(sweep, &desc->city)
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
