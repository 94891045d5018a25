// A generated building's style, colour and window rhythms.
#pragma once

#include "building/random.h"

void generate_facade(RandomStream random, int windows_ppm, Building *building);

// A rhythm with this many windows in eight bays. Groups would leave a short wall blank, so it has
// none. The random phase keeps the mean share exact.
uint8_t roll_rhythm(RandomStream *random, int windows, bool grouped, int wall_cells);
