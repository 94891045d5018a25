// A storey of a plan as a floor. Pure: any thread.
#pragma once

#include "base/span.h"
#include "building/floor.h"
#include "building/plan.h"

// One storey, or all those of a nave. Its rooms are in the order that rooms_find gives. False when
// memory runs out.
bool plan_floor(const Plan *plan, const Style *style, Span storeys, Floor *floor);

// In a furnished place of worship, the lowest storeys that have no stairs or inner walls are one
// room. Returns how many they are, or else 1.
int plan_nave_storeys(const Plan *plan, const Look *look);
