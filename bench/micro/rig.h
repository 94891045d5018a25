// A headless renderer for the small measuring programs. It lasts until the program ends.
#pragma once

#include "bench/micro/support.h"
#include "bench/player.h"

BenchRig rig_open(void);

// The default settings at low quality, with a fixed camera.
Workload rig_workload(City *city);

// Loaded, and following the workload's strategy and camera.
Player rig_player(const BenchRig *rig, const Workload *workload);

// Draws one frame, and returns its milliseconds.
double rig_frame(Player *player);
