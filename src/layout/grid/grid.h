// The grid layout: the same rules in every district, and one building on each lot.
#pragma once

#include "layout/source.h"

extern const SourceRules GRID_RULES;
