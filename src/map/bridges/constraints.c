#include "map/bridges/constraints.h"

#include <math.h>
#include <string.h>

enum { MOST_PASSES = 8, LONGEST_LOOP = 1000, MOST_RAISES = 200 };

static const float PRECISION = 0.005F;

typedef struct NodeState {
    uint32_t first;          // of the constraints that start here
    HeightConstraint *cause; // that last raised it
    uint8_t raises;          // by a clearance
    bool queued;
} NodeState;

typedef struct Relaxation {
    HeightConstraint *constraints; // sorted by where they start
    float *heights;
    NodeState *nodes; // and one more
    uint32_t *queue;  // a ring
    size_t count;
    bool loosened;
} Relaxation;

// If the clearance's lower node owes its height to its upper one, loosens the way between them.
static bool loosen_loop(Relaxation *work, HeightConstraint *clearance) {
    float gain = 4 * PRECISION - clearance->drop, slack = 0;
    uint32_t node = clearance->from;
    for (int i = 0; node != clearance->to; i++) {
        const HeightConstraint *cause = work->nodes[node].cause;
        if (!cause || i == LONGEST_LOOP) {
            return false;
        }
        gain -= cause->drop;
        slack += cause->most_drop - cause->drop;
        node = cause->from;
    }
    float share = gain <= 0 ? 0 : gain < slack ? gain / slack : 1;
    for (node = clearance->from; node != clearance->to; node = work->nodes[node].cause->from) {
        HeightConstraint *cause = work->nodes[node].cause;
        cause->drop += share * (cause->most_drop - cause->drop);
    }
    clearance->most_drop = clearance->drop += fmaxf(gain - slack, 0);
    work->loosened = true;
    return true;
}

static bool raise_by(Relaxation *work, HeightConstraint *constraint) {
    float least = work->heights[constraint->from] - constraint->drop;
    NodeState *to = &work->nodes[constraint->to];
    bool clearance = constraint->drop < 0;
    if (least < work->heights[constraint->to] + PRECISION ||
        (clearance && (to->raises == MOST_RAISES || loosen_loop(work, constraint)))) {
        return false;
    }
    work->heights[constraint->to] = least;
    to->cause = constraint;
    to->raises += clearance;
    return true;
}

static void relax(Relaxation *work) {
    for (uint32_t i = 0; i < work->count; i++) {
        work->queue[i] = i;
        work->nodes[i] = (NodeState){work->nodes[i].first, .queued = true};
    }
    for (size_t head = 0, tail = work->count; head < tail; head++) {
        NodeState *node = &work->nodes[work->queue[head % work->count]];
        node->queued = false;
        for (uint32_t i = node[0].first; i < node[1].first; i++) {
            uint32_t to = work->constraints[i].to;
            if (raise_by(work, &work->constraints[i]) && !work->nodes[to].queued) {
                work->nodes[to].queued = true;
                work->queue[tail++ % work->count] = to;
            }
        }
    }
}

// A counting sort.
static void sort_constraints(Relaxation *work, const HeightConstraints *given) {
    for (size_t i = 0; i < given->count; i++) {
        work->nodes[given->items[i].from].first++;
    }
    for (size_t i = 1; i <= work->count; i++) {
        work->nodes[i].first += work->nodes[i - 1].first;
    }
    for (size_t i = given->count; i-- > 0;) {
        work->constraints[--work->nodes[given->items[i].from].first] = given->items[i];
    }
}

bool meet_constraints(HeightConstraints *constraints, float *heights, size_t node_count) {
    Relaxation work = {calloc(constraints->count + 1, sizeof(HeightConstraint)),
                       calloc(node_count + 1, sizeof(float)),
                       calloc(node_count + 1, sizeof(NodeState)),
                       calloc(node_count + 1, sizeof(uint32_t)),
                       node_count,
                       true};
    bool ready = work.constraints && work.heights && work.nodes && work.queue;
    if (ready && constraints->count > 0) {
        sort_constraints(&work, constraints);
        // Heights only rise, so those found before a loop was loosened are too high.
        for (int pass = 0; work.loosened && pass < MOST_PASSES; pass++) {
            memcpy(work.heights, heights, node_count * sizeof(float));
            work.loosened = false;
            relax(&work);
        }
        memcpy(heights, work.heights, node_count * sizeof(float));
        memcpy(constraints->items, work.constraints, constraints->count * sizeof(HeightConstraint));
    }
    free(work.constraints);
    free(work.heights);
    free(work.nodes);
    free(work.queue);
    return ready;
}
