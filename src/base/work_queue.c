#include "base/work_queue.h"

#include "base/clock.h"
#include "base/pool.h"

#include <stdlib.h>

struct WorkQueue {
    pthread_mutex_t lock;
    pthread_cond_t pushed, finished;
    Work *first, *last;
    bool stopping;

    WorkFunction run;
    void *context;
    int thread_count, numbered;
    pthread_t threads[MAX_THREADS];
};

static void *serve(void *argument) {
    WorkQueue *queue = argument;
    pthread_mutex_lock(&queue->lock);
    int worker = queue->numbered++;
    while (!queue->stopping) {
        Work *work = queue->first;
        if (!work) {
            pthread_cond_wait(&queue->pushed, &queue->lock);
            continue;
        }
        queue->first = work->next;
        pthread_mutex_unlock(&queue->lock);
        queue->run(queue->context, work, worker);
        pthread_mutex_lock(&queue->lock);
        work->busy = false;
        pthread_cond_signal(&queue->finished);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

WorkQueue *work_queue_create(int threads, WorkFunction run, void *context) {
    WorkQueue *queue = calloc(1, sizeof *queue);
    if (!queue) {
        return NULL;
    }
    queue->run = run;
    queue->context = context;
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->pushed, NULL);
    pthread_cond_init(&queue->finished, NULL);
    while (queue->thread_count < threads && queue->thread_count < MAX_THREADS &&
           worker_start(&queue->threads[queue->thread_count], serve, queue)) {
        queue->thread_count++;
    }
    if (queue->thread_count == 0) {
        work_queue_destroy(queue);
        return NULL;
    }
    return queue;
}

void work_queue_destroy(WorkQueue *queue) {
    if (!queue) {
        return;
    }
    work_queue_withdraw(queue);
    pthread_mutex_lock(&queue->lock);
    queue->stopping = true;
    pthread_cond_broadcast(&queue->pushed);
    pthread_mutex_unlock(&queue->lock);
    for (int i = 0; i < queue->thread_count; i++) {
        pthread_join(queue->threads[i], NULL);
    }
    pthread_cond_destroy(&queue->finished);
    pthread_cond_destroy(&queue->pushed);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}

void work_queue_push(WorkQueue *queue, Work *work) {
    pthread_mutex_lock(&queue->lock);
    *work = (Work){.busy = true};
    *(queue->first ? &queue->last->next : &queue->first) = work;
    queue->last = work;
    pthread_cond_signal(&queue->pushed);
    pthread_mutex_unlock(&queue->lock);
}

void work_queue_withdraw(WorkQueue *queue) {
    pthread_mutex_lock(&queue->lock);
    for (; queue->first; queue->first = queue->first->next) {
        queue->first->busy = false;
    }
    pthread_mutex_unlock(&queue->lock);
}

bool work_queue_wait(WorkQueue *queue, const Work *work, double deadline_ms) {
    pthread_mutex_lock(&queue->lock);
    while (work->busy && clock_wait_until(&queue->finished, &queue->lock, deadline_ms)) {
    }
    bool idle = !work->busy;
    pthread_mutex_unlock(&queue->lock);
    return idle;
}
