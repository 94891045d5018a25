// What lies and stands on the ground between buildings. Roads, avenues and their markings need no
// mesh: the backdrop shader draws them on the plane y = -KERB_CM.
#pragma once

#include "city/city.h"
#include "ground/ground.h"
#include "kit/vertex.h"

// Fills an empty mesh with one tile's ground. Only a triangle's last vertex is sure to have its
// surface and lean. The tolerance is a Drape's. False when memory runs out. Any thread.
bool ground_mesh(City *city, int tile_x, int tile_z, GroundDetail detail, int tolerance_cm,
                 Mesh *mesh);

// A tree's outline and tint depend only on its `random` modulo this.
enum { TREE_LOOKS = 32 };

// Appends a tree or a street lamp, standing on the road's level. False when memory runs out. Any
// thread.
bool prop_mesh(const Prop *prop, int ground_cm, Mesh *mesh);
