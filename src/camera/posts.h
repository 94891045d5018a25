// The trunks and lamp posts round someone on foot.
#pragma once

#include "city/city.h"

typedef struct PostedTile {
    int x, z;
    uint64_t revision; // of the city; 0 while there is no tile
    PropList props;
} PostedTile;

// The four tiles that may meet at a place. Zero is valid.
typedef struct Posts {
    PostedTile tiles[4];
} Posts;

// Bends a short step so that an upright body of this radius slides round them, or is eased out of
// one that it stands in. False when memory runs out.
bool posts_deflect(Posts *posts, City *city, Vec3 feet, double radius, Vec3 *step);

void posts_free(Posts *posts);
