// A generated building's style, colour and window rhythms.
#pragma once

#include "city/random.h"

void generate_facade(RandomStream random, int windows_ppm, Building *building);
