#include "base/gate.h"

#include "base/clock.h"

void gate_init(Gate *gate) {
    *gate = (Gate){0};
    pthread_mutex_init(&gate->lock, NULL);
    pthread_cond_init(&gate->emptied, NULL);
}

void gate_free(Gate *gate) {
    pthread_cond_destroy(&gate->emptied);
    pthread_mutex_destroy(&gate->lock);
}

uint64_t gate_ticket(const Gate *gate) {
    return gate->ticket;
}

bool gate_clear(Gate *gate, double patience_ms) {
    pthread_mutex_lock(&gate->lock);
    gate->ticket++;
    double deadline_ms = gate->readers > 0 ? clock_ms() + patience_ms : 0;
    while (gate->readers > 0 && clock_wait_until(&gate->emptied, &gate->lock, deadline_ms)) {
    }
    bool clear = gate->readers == 0;
    gate->shut = !clear;
    pthread_mutex_unlock(&gate->lock);
    return clear;
}

bool gate_enter(Gate *gate, uint64_t ticket) {
    pthread_mutex_lock(&gate->lock);
    bool admitted = ticket == gate->ticket && !gate->shut;
    gate->readers += admitted;
    pthread_mutex_unlock(&gate->lock);
    return admitted;
}

void gate_leave(Gate *gate) {
    pthread_mutex_lock(&gate->lock);
    if (--gate->readers == 0) {
        pthread_cond_signal(&gate->emptied);
    }
    pthread_mutex_unlock(&gate->lock);
}
