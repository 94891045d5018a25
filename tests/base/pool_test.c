#include "base/pool.h"

#include <criterion/criterion.h>
#include <stdatomic.h>

enum { TASKS = 500, LOOPS = 200, THREADS = 5 };

typedef struct Tally {
    int runs[TASKS];
    atomic_int running[THREADS];
    atomic_int shared_workers;
} Tally;

static void count_run(void *context, size_t index, int worker) {
    Tally *tally = context;
    tally->shared_workers += tally->running[worker]++;
    tally->runs[index]++;
    tally->running[worker]--;
}

Test(pool, runs_each_index_once_and_never_shares_a_worker) {
    Pool *pool = pool_create(THREADS);
    Tally tally = {0};
    for (int loop = 0; loop < LOOPS; loop++) {
        pool_for(pool, TASKS, count_run, &tally);
    }
    pool_destroy(pool);
    for (int i = 0; i < TASKS; i++) {
        cr_assert_eq(tally.runs[i], LOOPS);
    }
    cr_assert_eq(tally.shared_workers, 0);
}
