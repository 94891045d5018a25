// The furniture that a frame shows, and the light in the eye's own storey.
#pragma once

#include "view/room_light.h"
#include "view/selection.h"

enum { KEPT_STOREYS = 4 }; // of one building; storey n is kept at n % KEPT_STOREYS

typedef struct FurnishedBuilding {
    uint64_t key, last_frame;
    Interior interior;
    FurnishedFloor storeys[KEPT_STOREYS];
    bool made[KEPT_STOREYS];
} FurnishedBuilding;

// Zero is a valid start.
typedef struct FurnishedView {
    ARRAY(FurnishedBuilding) buildings;
    uint64_t frames;
    RoomLight light;
    uint64_t light_key;
    SunMap sun;
    ARRAY(int) seen_rooms; // scratch
    ARRAY(bool) is_seen;
} FurnishedView;

// Adds to the frame's models, and sets its `indoors`. A live frame leaves what it has no time for
// to the next, and counts that as pending. False when memory runs out.
bool select_furniture(FurnishedView *view, const City *city, const Selection *selection,
                      const Viewpoint *viewpoint, Frame *frame, uint64_t *pending);

void furnished_view_free(FurnishedView *view);
