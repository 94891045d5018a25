// Draws and times the frames of one case. It has a city and an engine of its own, so that no case
// finds work done, or undone, by another.
#pragma once

#include "bench/results.h"
#include "engine/engine.h"
#include "platform/window.h"
#include "render/fill_floor.h"
#include "render/timer.h"

enum { MOST_FLOORS_A_TURN = 16, MOST_LAYERS_A_TURN = 3 };

// What all players draw with.
typedef struct BenchRig {
    Renderer *renderer;
    Pool *pool;
    Window *window;    // NULL to draw off screen
    FrameTimer *timer; // NULL to finish every frame before the next, as suits a software renderer
    FillFloor *fill_floor; // NULL to time none
    int floors_a_turn, layers_a_turn;
    double shortest_turn_ms; // with a timer, a turn repeats its poses until it has lasted this long
} BenchRig;

typedef struct Player {
    const BenchRig *rig;
    const Workload *workload;
    Case subject;

    City *city; // NULL until loaded
    Engine *engine;
    DeviceUse device;
    size_t held_bytes; // the most so far, with the layout

    // Of the last recorded round. Layers are timed only with a timer.
    double floors_ms[MOST_FLOORS_A_TURN], layers_ms[MOST_LAYERS_A_TURN];
} Player;

// Starts with nothing laid out or built.
bool player_load(Player *player, Error *error);
void player_unload(Player *player);

// Draws the camera's pose at this time, in the workload's own seed, and waits for it. Shades
// that show the strategy on purpose are drawn lit. `rgb` may be NULL.
bool player_still(Player *player, double seconds, uint8_t *rgb, Error *error);

// The same at the first pose, with a colour for each draw.
bool player_show_draws(Player *player, uint8_t *rgb, Error *error);

// Draws `frames` frames, spread over ROUND_SECONDS, and records them in `samples` unless that is
// NULL. Rounds differ only in the seeds that regeneration takes.
bool player_round(Player *player, int round, int frames, Sample *samples, Error *error);
