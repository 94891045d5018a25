#include "base/pool.h"
#include "base/system/machine.h"

#include "base/numbers.h"

#include <stdatomic.h>
#include <stdlib.h>

// Tasks keep their big buffers on the heap; small stacks let many threads fit an address limit.
enum { STACK_BYTES = 1 << 20 };

typedef struct Worker {
    Pool *pool;
    pthread_t thread;
    int number;
} Worker;

struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t started, finished;
    unsigned loop; // counts loops, so that a worker joins each at most once
    int busy;
    bool open, stopping;

    PoolTask task;
    void *context;
    size_t count;
    atomic_size_t next;

    int threads;
    Worker workers[MAX_THREADS];
};

static void take_tasks(Pool *pool, int worker) {
    for (size_t i; (i = atomic_fetch_add(&pool->next, 1)) < pool->count;) {
        pool->task(pool->context, i, worker);
    }
}

static void *work(void *argument) {
    const Worker *worker = argument;
    Pool *pool = worker->pool;
    unsigned joined = 0;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (!pool->open || joined == pool->loop) {
            pthread_cond_wait(&pool->started, &pool->lock);
            continue;
        }
        joined = pool->loop;
        pool->busy++;
        pthread_mutex_unlock(&pool->lock);
        take_tasks(pool, worker->number);
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy == 0) {
            pthread_cond_signal(&pool->finished);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

bool worker_start(pthread_t *thread, void *(*run)(void *argument), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

Pool *pool_create(int threads) {
    Pool *pool = calloc(1, sizeof *pool);
    if (!pool) {
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->started, NULL);
    pthread_cond_init(&pool->finished, NULL);

    int wanted = clamp_int(threads > 0 ? threads : machine_cores(), 1, MAX_THREADS);
    for (pool->threads = 1; pool->threads < wanted; pool->threads++) {
        Worker *worker = &pool->workers[pool->threads];
        *worker = (Worker){.pool = pool, .number = pool->threads};
        if (!worker_start(&worker->thread, work, worker)) {
            break; // fewer threads give the same results
        }
    }
    return pool;
}

void pool_destroy(Pool *pool) {
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->started);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 1; i < pool->threads; i++) {
        pthread_join(pool->workers[i].thread, NULL);
    }
    pthread_cond_destroy(&pool->finished);
    pthread_cond_destroy(&pool->started);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

int pool_threads(const Pool *pool) {
    return pool ? pool->threads : 1;
}

void pool_for(Pool *pool, size_t count, PoolTask task, void *context) {
    if (pool_threads(pool) == 1 || count <= 1) {
        for (size_t i = 0; i < count; i++) {
            task(context, i, 0);
        }
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->count = count;
    atomic_store(&pool->next, 0);
    pool->loop++;
    pool->open = true;
    pthread_cond_broadcast(&pool->started);
    pthread_mutex_unlock(&pool->lock);

    take_tasks(pool, 0);

    // Closing the loop means that a worker which has not woken yet is not waited for.
    pthread_mutex_lock(&pool->lock);
    pool->open = false;
    while (pool->busy > 0) {
        pthread_cond_wait(&pool->finished, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}
