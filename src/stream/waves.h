// Builds all that a settled frame lacks, on the pool. Requests go in waves, each stored before the
// next begins, so that the memory in between stays small and warm in the processor's cache.
#pragma once

#include "stream/residency.h"

typedef struct Waves Waves;

// NULL when memory runs out.
Waves *waves_create(City *city, Pool *pool);
void waves_destroy(Waves *waves);

bool waves_build(Waves *waves, Residency *residency, RequestList *list, FrameStats *stats,
                 Error *error);
