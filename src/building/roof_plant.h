// What stands on a footprint's flat roof: lift housings, air handlers, skylights and tanks. They
// are boxes of its proxy, so they show from the air and cast shadows. Pure: any thread.
#pragma once

#include "building/footprint.h"

enum { MAX_PLANT_BOXES = MAX_PROXY_BOXES - MAX_FOOTPRINT_BOXES };
enum { PLANT_CM = 300 }; // none rises further above the eaves

// Fills `plant` for the roofs of the first `count` of the footprint's boxes, and returns how many
// there are. Only a large roof has any, unless it is a terrace.
int roof_plant(const Footprint *footprint, const ProxyBox *boxes, int count, bool terrace,
               uint64_t random, ProxyBox plant[MAX_PLANT_BOXES]);
