// A generated building's style, colour and window rhythms.
#pragma once

#include "city/dice.h"

void generate_facade(Dice dice, int windows_ppm, Building *building);
