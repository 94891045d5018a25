#pragma once

#include <pthread.h>
#include <stdbool.h>

// Milliseconds on a clock that never goes back.
double clock_ms(void);

// pthread_cond_wait, but no longer than until a time on clock_ms, which may be INFINITY. Once that
// has passed it is false, and does not wait.
bool clock_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, double deadline_ms);
