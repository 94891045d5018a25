// The light of a furnished storey. Both are false when memory runs out.
#pragma once

#include "frame/frame.h"
#include "furniture/furnishing.h"

bool bake_room_light(const FurnishedFloor *storey, RoomLight *light);

// Brings the map up to date for the frame's sun and eye. `key` names the storey.
bool update_sun_map(const FurnishedFloor *storey, const BuildingSpace *space, uint64_t key,
                    const Frame *frame, SunMap *map);
