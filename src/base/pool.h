// Parallel loops on a fixed set of threads.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

enum { MAX_THREADS = 256 };

typedef struct Pool Pool;

// `worker` is below pool_threads() and is never shared by two running calls, so it can index
// scratch memory.
typedef void (*PoolTask)(void *context, size_t index, int worker);

// 0 threads means one for each core. The calling thread counts as one. NULL when memory runs out.
Pool *pool_create(int threads);
void pool_destroy(Pool *pool);

// A NULL pool is the calling thread alone.
int pool_threads(const Pool *pool);

// Calls `task` for each index below `count`, lowest first, and returns when all are done.
// One loop runs at a time, and a task may not start another.
void pool_for(Pool *pool, size_t count, PoolTask task, void *context);

// Starts a thread with the small stack that all workers have.
bool worker_start(pthread_t *thread, void *(*run)(void *argument), void *argument);
