#include "base/interrupt.h"

#include <stdatomic.h>

static atomic_int requested;

void interrupt_request(int signal_number) {
    atomic_store(&requested, signal_number);
}

int interrupted(void) {
    return atomic_load_explicit(&requested, memory_order_relaxed);
}
