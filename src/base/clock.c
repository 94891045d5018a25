#include "base/clock.h"

#include "base/numbers.h"

#include <time.h>

double clock_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

bool clock_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, double deadline_ms) {
    const long second = 1000000000;
    double left_ms = deadline_ms > 0 ? deadline_ms - clock_ms() : 0;
    if (left_ms <= 0) {
        return false;
    }
    // Conditions go by the calendar's clock, which may jump, so each wait is short.
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += (long)(min_real(left_ms, 500) * 1e6);
    until.tv_sec += until.tv_nsec / second;
    until.tv_nsec %= second;
    pthread_cond_timedwait(condition, lock, &until);
    return true;
}
