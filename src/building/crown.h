// What stands on a roof: a plant room, a mast, a spire. Pure: any thread.
#pragma once

#include "building/proxy.h"

// `cells` is a box up to the roof under the look's roof structure. Returns how many there are.
int crown_boxes(const Look *look, const ProxyBox *cells, ProxyBox boxes[MAX_ROOF_BOXES]);

// Above that roof; 0 if there is none.
int crown_height_cm(const Look *look);
