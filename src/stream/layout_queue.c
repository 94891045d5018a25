#include "stream/layout_queue.h"

#include "base/work_queue.h"
#include "city/background.h"

#include <stdatomic.h>

typedef struct LayoutJob {
    Work work;
    int x, z;
    uint64_t ticket;
} LayoutJob;

struct LayoutQueue {
    City *city;
    WorkQueue *queue;
    atomic_bool out_of_memory;
    atomic_bool stuck; // no tile was finished in the last wait, nor since
    WantedTiles wanted;
    LayoutJob jobs[MAX_WANTED_TILES + MAX_THREADS]; // some may still run from earlier frames
};

static void lay_out(void *context, Work *work, int worker) {
    (void)worker;
    LayoutQueue *layouts = context;
    const LayoutJob *job = (const LayoutJob *)work;
    if (gate_enter(city_gate(layouts->city), job->ticket)) {
        if (!city_tile(layouts->city, job->x, job->z)) {
            layouts->out_of_memory = true;
        }
        gate_leave(city_gate(layouts->city));
        layouts->stuck = false;
    }
}

LayoutQueue *layout_queue_create(City *city, int threads) {
    LayoutQueue *layouts = calloc(1, sizeof *layouts);
    WorkQueue *queue = layouts ? work_queue_create(threads, lay_out, layouts) : NULL;
    if (!queue) {
        free(layouts);
        return NULL;
    }
    layouts->city = city;
    layouts->queue = queue;
    return layouts;
}

void layout_queue_destroy(LayoutQueue *layouts) {
    if (layouts) {
        work_queue_destroy(layouts->queue);
        free(layouts);
    }
}

LayoutProgress layout_queue_advance(LayoutQueue *layouts, double deadline_ms) {
    const WantedTiles *wanted = &layouts->wanted;
    city_take_wanted(layouts->city, &layouts->wanted);
    if (wanted->count > 0) {
        work_queue_withdraw(layouts->queue);
    }
    bool waits = wanted->count > 0 && deadline_ms > 0 && !atomic_exchange(&layouts->stuck, true);
    const LayoutJob *pushed[MAX_WANTED_TILES];
    int count = 0;
    for (LayoutJob *job = layouts->jobs; count < wanted->count; job++) {
        if (work_queue_wait(layouts->queue, &job->work, 0)) {
            *job = (LayoutJob){.x = wanted->tiles[count].x,
                               .z = wanted->tiles[count].z,
                               .ticket = gate_ticket(city_gate(layouts->city))};
            work_queue_push(layouts->queue, &job->work);
            pushed[count++] = job;
        }
    }
    LayoutProgress progress = {.wanted = count};
    for (int i = 0; i < count; i++) {
        progress.done +=
            work_queue_wait(layouts->queue, &pushed[i]->work, waits ? deadline_ms : 0) &&
            city_tile_if_ready(layouts->city, pushed[i]->x, pushed[i]->z);
    }
    progress.out_of_memory = atomic_exchange(&layouts->out_of_memory, false);
    return progress;
}
