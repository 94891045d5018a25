// A city's lots as a table or a map. Each writer stops early if the stream fails, and leaves
// reporting that to output_commit; it is false, with a reason, for anything else.
#pragma once

#include "city/city.h"

#include <stdio.h>

// A header, then x,z,width,depth,floors for every building, in the order of city_walk. Only if one
// is turned or shifted, angle,shift_x,shift_z follow.
bool lots_csv_write(FILE *file, City *city, Pool *pool, Error *error);

// A map is held in memory, so it has a limit, which the two writers below check first.
enum { MAX_LOTS_PICTURE_CELLS = 8192 * 8192 };
bool map_check_size(const CityOptions *options, Error *error);

// A line for each z and a character for each cell: '.' on free ground, '~' on water, and on a lot
// its floors as 1-9 and A-Z, or '#' from 36 up.
bool lots_text_write(FILE *file, City *city, Pool *pool, Error *error);

// A pixel for each cell: free ground is dark, water deep blue, and lots run from pale blue to
// yellow with their floors.
bool lots_png_write(FILE *file, City *city, Pool *pool, Error *error);
