// Builds what a live frame lacks on threads of its own, which go on while frames are drawn.
#pragma once

#include "stream/residency.h"

typedef struct Backlog Backlog;

// NULL when memory runs out.
Backlog *backlog_create(City *city, MeshSink sink, int threads);
void backlog_destroy(Backlog *backlog);

// Stores the finished meshes that this frame wants, and hands out the rest in place of those not
// yet begun. It waits for urgent ones until a time on clock_ms.
bool backlog_advance(Backlog *backlog, Residency *residency, RequestList *list, double deadline_ms,
                     FrameStats *stats, Error *error);

// Forgets all that is not being built at this moment.
void backlog_drop(Backlog *backlog);
