// Trees and street lamps.
#pragma once

#include "city/ground.h"
#include "kit/vertex.h"

// Appends it, standing on the road's level. False when memory runs out. Any thread.
bool prop_mesh(const Prop *prop, Mesh *mesh);
