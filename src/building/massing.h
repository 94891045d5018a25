// From a lot to a building's shape and look, in constant time. Pure: any thread.
#pragma once

#include "building/building.h"
#include "building/options.h"
#include "building/random.h"

// What plans rely on, beyond the promises of Massing:
// - Block 0 is the core: no block is taller.
// - Any other block either contains the core, or shares at least MIN_WING cells of a side with it.
// - Two blocks either do not overlap, or the later one contains the earlier.
// - No block's side, continued, passes between 0 and MIN_WING cells from a side of the core and
//   through it; and the core is thinner than MIN_WING only where the lot is.
enum { MIN_WING = 2 };

// Fills all of `building` for this lot, with order and revision 0.
void generate_building(const CityOptions *options, Lot lot, Building *building);

// A generated building's style, colour and window rhythms.
void generate_facade(RandomStream random, int windows_ppm, Building *building);

// A rhythm with this many windows in eight bays. Groups would leave a short wall blank, so it has
// none. The random phase keeps the mean share exact.
uint8_t roll_rhythm(RandomStream *random, int windows, bool grouped, int wall_cells);
