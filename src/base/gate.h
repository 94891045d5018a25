// Lets other threads read what one thread owns, until the owner changes it. A reader is given a
// ticket with its work. A change voids all tickets, and waits for the readers that are inside.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Gate {
    pthread_mutex_t lock;
    pthread_cond_t emptied;
    uint64_t ticket;
    int readers;
    bool shut;
} Gate;

void gate_init(Gate *gate);
void gate_free(Gate *gate);

// For the owner.
uint64_t gate_ticket(const Gate *gate);

// For the owner, before a change: voids the tickets and waits this long for the readers to leave.
// If they have not, it is false, and the gate stays shut to all until a later call succeeds.
bool gate_clear(Gate *gate, double patience_ms);

// For readers. False if the ticket is void; then there is no need to leave.
bool gate_enter(Gate *gate, uint64_t ticket);
void gate_leave(Gate *gate);
