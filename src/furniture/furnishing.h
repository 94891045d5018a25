// All that stands in the rooms of one storey. Metres, in the building's own space, with heights
// from the storey's floor. Pure: any thread.
#pragma once

#include "furniture/catalogue.h"
#include "furniture/floor_rect.h"
#include "furniture/purposes.h"

enum { LIFT_STOREYS = 5 }; // a building with so many has a lift

typedef struct Furniture {
    FurnitureKind kind;
    FloorRect place;    // its model is stretched to fill this,
    double bottom, top; // and these
    uint8_t tint[3];
    int room;
    int beyond; // of a door: the room on its other side, or NO_ROOM
} Furniture;

// Zero is valid, and one that is filled again reuses its memory.
typedef struct Furnishing {
    RoomRoles roles;
    ARRAY(Furniture) pieces;
    bool has_lift;
    FloorRect lift; // its car, whose doors are in front
} Furnishing;

// A building that is not furnished gets nothing. Whatever floor a walker could reach before is
// either taken or can still be reached. False when memory runs out.
bool furnish_floor(const Interior *interior, const Floor *floor, Furnishing *furnishing);
void furnishing_free(Furnishing *furnishing);

typedef struct FurnishedFloor {
    Floor floor;
    Furnishing furnishing;
} FurnishedFloor;

// Derives a storey and furnishes it. False when memory runs out.
bool furnished_floor_make(const Interior *interior, int storey, FurnishedFloor *made);
void furnished_floor_free(FurnishedFloor *storey);

// The rest is in contact.c.

// From 0 to 1: how far a door stands open for someone who is at this place. 0 for all else.
double door_openness(const Furnishing *furnishing, const Furniture *piece, PointXZ visitor);

// Whether someone stands so far back in the lift that its doors are shut.
bool shut_in_lift(const Furnishing *furnishing, PointXZ visitor);

// In the city. Its set is NULL if there was no memory for the models.
ModelInstance furniture_instance(const Furniture *piece, double openness,
                                 const BuildingSpace *space, double floor_level);

// Moves a round body out of the furniture and the lift's walls. False if it was clear.
bool furnishing_push_out(const Furnishing *furnishing, PointXZ *centre, double radius);
