// Work that goes on beside the thread which hands it out, in the order that it was handed out.
// Only that thread calls these.
#pragma once

#include <stdbool.h>

typedef struct WorkQueue WorkQueue;

// The start of a caller's struct. From work_queue_push until it is idle, it is the queue's.
typedef struct Work {
    struct Work *next;
    bool busy; // waiting or running; the queue's lock guards it
} Work;

// `worker` is below the number of threads, and no two running calls share it.
typedef void (*WorkFunction)(void *context, Work *work, int worker);

// NULL when memory runs out, or not even one thread starts.
WorkQueue *work_queue_create(int threads, WorkFunction run, void *context);

// Withdraws what is waiting, and waits for what is running.
void work_queue_destroy(WorkQueue *queue);

void work_queue_push(WorkQueue *queue, Work *work);

// All work that has not begun becomes idle without being run.
void work_queue_withdraw(WorkQueue *queue);

// Whether the work is idle, having waited for that until a time on clock_ms; 0 does not wait.
bool work_queue_wait(WorkQueue *queue, const Work *work, double deadline_ms);
