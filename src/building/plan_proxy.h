// The proxy of a building that has a plan and no massing.
#pragma once

#include "building/plan.h"
#include "building/proxy.h"

// The boxes hold every floor and wall of `building->edited`. They are exact unless the plan is too
// broken up for so few. The result is one block from malloc, or NULL when memory runs out.
Proxy *plan_proxy(const Building *building);
