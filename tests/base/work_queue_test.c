#include "base/gate.h"
#include "base/work_queue.h"

#include <criterion/criterion.h>
#include <math.h>
#include <sched.h>
#include <stdatomic.h>

typedef struct Chore {
    Work work;
    atomic_bool begun, may_end;
} Chore;

static void do_chore(void *context, Work *work, int worker) {
    (void)context, (void)worker;
    Chore *chore = (Chore *)work;
    for (chore->begun = true; !chore->may_end;) {
        sched_yield();
    }
}

Test(work_queue, withdraws_what_has_not_begun_and_lets_the_rest_run_on) {
    Chore first = {0}, second = {0};
    WorkQueue *queue = work_queue_create(1, do_chore, NULL);
    work_queue_push(queue, &first.work);
    work_queue_push(queue, &second.work);
    while (!first.begun) {
        sched_yield();
    }
    work_queue_withdraw(queue);
    cr_expect(work_queue_wait(queue, &second.work, 0));
    cr_expect(!work_queue_wait(queue, &first.work, 0));
    first.may_end = true;
    cr_expect(work_queue_wait(queue, &first.work, INFINITY));
    work_queue_destroy(queue);
    cr_expect(!second.begun);
}

Test(gate, a_change_voids_tickets_and_waits_for_readers) {
    Gate gate;
    gate_init(&gate);
    uint64_t ticket = gate_ticket(&gate);
    cr_assert(gate_enter(&gate, ticket));
    cr_expect(!gate_clear(&gate, 1));
    cr_expect(!gate_enter(&gate, gate_ticket(&gate)), "it stays shut");
    gate_leave(&gate);
    cr_expect(gate_clear(&gate, 1));
    cr_expect(!gate_enter(&gate, ticket));
    cr_assert(gate_enter(&gate, gate_ticket(&gate)));
    gate_leave(&gate);
    gate_free(&gate);
}
