// The metro layout: downtowns, old towns, suburbs, works and parks along a river.
#pragma once

#include "layout/source.h"

extern const SourceRules METRO_RULES;
