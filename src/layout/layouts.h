// The generators.
#pragma once

#include "layout/source.h"

// The grid layout: the same rules in every district, and one building on each lot.
extern const SourceRules GRID_RULES;

// The metro layout: downtowns, old towns, suburbs, works and parks along a river.
extern const SourceRules METRO_RULES;
