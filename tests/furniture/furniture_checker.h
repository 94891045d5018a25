// Holds a furnished storey to its rules, without the arranger's own reasoning.
#pragma once

#include "furniture/furnishing.h"

// NULL, or what is wrong. The second also tries the ways between doors, stairs and the lift.
const char *misplaced_furniture(const FurnishedFloor *storey);
const char *furniture_fault(const FurnishedFloor *storey);
