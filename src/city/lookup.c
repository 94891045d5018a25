#include "city/raycast.h"

bool city_building_named(City *city, int x, int z, Building *building) {
    const CityOptions *options = city_options(city);
    bool in_city = x >= 0 && z >= 0 && x < options->width && z < options->depth;
    const Tile *tile = in_city ? city_tile(city, x / TILE_CELLS, z / TILE_CELLS) : NULL;
    for (int i = 0; tile && i < tile->count; i++) {
        if (tile->buildings[i].lot.x == x && tile->buildings[i].lot.z == z) {
            *building = tile->buildings[i];
            return true;
        }
    }
    return city_building_at(city, x, z, building);
}
