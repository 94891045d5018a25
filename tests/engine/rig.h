// An engine on a headless context, drawing small pictures into memory.
#pragma once

#include "engine/engine.h"
#include "platform/headless.h"
#include "render/gl_objects.h"

enum { RIG_WIDTH = 320, RIG_HEIGHT = 180, RIG_PIXELS = RIG_WIDTH * RIG_HEIGHT };

typedef struct Shot {
    uint8_t rgb[RIG_PIXELS * 3];
    FrameStats stats;
} Shot;

typedef struct Rig {
    Headless *context;
    Pool *pool;
    Renderer *renderer;
    City *city;
    Engine *engine;
    Step step; // low quality, settled, still
} Rig;

// Opens the context and a default city of this size.
void rig_open(Rig *rig, int size);

// These replace the city and the engine.
void rig_set_city(Rig *rig, const CityOptions *options);
void rig_take_city(Rig *rig, City *city);

// Fails the test if the driver has complained, or a GL object is left.
void rig_close(Rig *rig);

void expect_no_gl_objects(void);

void rig_look(Rig *rig, Vec3 eye, Vec3 target);
void rig_shoot(Rig *rig, Shot *shot);

// Stores the building again with its highest-z wall gone from every storey.
void rig_remove_wall(Rig *rig, const Building *building);

// The bulkiest building of the tile that holds the cell (cell, cell).
Building rig_large_building(Rig *rig, int cell);

// That every batch mode gives the same pixels from where the rig looks.
void rig_expect_batches_agree(Rig *rig, Merge merge, Detail detail);

bool rig_ray_meets(Vec3 eye, Vec3 ray, Bounds box);

int differing_pixels(const Shot *a, const Shot *b);

// The mean difference as a share of full scale, after both are reduced four times.
double reduced_difference(const Shot *a, const Shot *b);
