// The `id` channel of an EXR file: which building a point of the picture lies on, as a number that
// is the same in every frame, and the table from those numbers to buildings.
#pragma once

#include "city/city.h"

#include <stdio.h>

typedef struct BuildingIds BuildingIds;

// For one frame of the city. NULL when memory runs out.
BuildingIds *building_ids_create(City *city);
void building_ids_destroy(BuildingIds *ids);

// Of a point on a surface with this normal: 0 unless it is a building's. False when memory runs
// out.
bool building_id_at(BuildingIds *ids, Vec3 point, Vec3 normal, uint32_t *id);

// As JSON, all that have been found. The caller checks the file for errors.
void building_ids_write(BuildingIds *ids, FILE *file);
