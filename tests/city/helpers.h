// Shared by the tests of cities and their files. A failure fails the test.
#pragma once

#include "city/city.h"

// A stream of seeded numbers.
typedef struct Draws {
    uint64_t stream, used;
} Draws;

int draw(Draws *draws, int min, int max);

CityOptions options_of_size(int size);
CityOptions metro_of_size(int size, uint32_t seed);
City *make_city(CityOptions options);

// Rows are separated by '/' and storeys by '\n'.
Plan plan_from_text(const char *text);

// A box of bare floor; with no floors, a removal.
bool store_box(City *city, int x, int z, int width, int depth, int floors, Error *error);

BuildingList walk_city(const City *city, const CellRect *region, Pool *pool);

// All that decides how it is drawn, but for an edited plan.
uint64_t building_digest(uint64_t digest, const Building *building);

// Every building and its whole plan, tile by tile.
uint64_t tiles_digest(City *city);
