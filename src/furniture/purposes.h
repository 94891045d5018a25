// What each room of a furnished building is for, and the surfaces that suit it. Pure: any thread.
#pragma once

#include "building/interior.h"

typedef enum Purpose {
    PURPOSE_HALL,
    PURPOSE_LIVING_ROOM,
    PURPOSE_KITCHEN,
    PURPOSE_DINING_ROOM,
    PURPOSE_BEDROOM,
    PURPOSE_BATHROOM,
    PURPOSE_STUDY,
    PURPOSE_LOBBY,
    PURPOSE_CORRIDOR,
    PURPOSE_OFFICE,
    PURPOSE_MEETING_ROOM,
    PURPOSE_TOILETS,
    PURPOSE_CLASSROOM,
    PURPOSE_LIBRARY,
    PURPOSE_SHOP,
    PURPOSE_STORE,
    PURPOSE_WORKSHOP,
    PURPOSE_NAVE,
    PURPOSE_VESTRY,
    PURPOSE_COUNT
} Purpose;

extern const char *const PURPOSE_NAMES[PURPOSE_COUNT];

static inline bool is_homely(Purpose purpose) {
    return purpose < PURPOSE_LOBBY;
}

static inline bool is_lit_warmly(Purpose purpose) {
    return is_homely(purpose) || purpose >= PURPOSE_NAVE;
}

typedef struct RoomRole {
    Purpose purpose;
    bool cooks, sleeps; // a living room does, in a home with too few rooms
    uint64_t seed;      // its own random bits
} RoomRole;

typedef ARRAY(RoomRole) RoomRoles;

// Never unknown: where no use is given, the style and the height decide.
BuildingUse building_use(const Building *building);

// Replaces `roles` with one for each room. False when memory runs out.
bool assign_purposes(const Interior *interior, const Floor *floor, RoomRoles *roles);

typedef struct RoomFinish {
    TintedMaterial floor, walls, ceiling;
} RoomFinish;

RoomFinish room_finish(RoomRole role);
