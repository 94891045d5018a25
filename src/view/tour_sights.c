#include "view/tour_sights.h"

#include "city/greens.h"
#include "city/placement.h"
#include "view/aim.h"

// A larger district would take too long to lay out for every pose.
enum { LARGEST_SEARCH = 200 };

static Vec3 roof_middle(Lot lot) {
    return (Vec3){(lot.x + lot.width / 2.0) * CELL_METRES, lot.floors * CELL_METRES,
                  (lot.z + lot.depth / 2.0) * CELL_METRES};
}

// Height counts most, then being neither a sliver nor a slab, then being near.
static double appeal(Lot lot, Vec3 place) {
    Vec3 roof = roof_middle(lot);
    double squareness = (double)min_int(lot.width, lot.depth) / max_int(lot.width, lot.depth);
    return roof.y * (3 + squareness) / (1 + ground_distance(roof, place) / 600);
}

Vec3 tower_near(const CityOptions *options, uint32_t seed, Vec3 place) {
    Vec3 corner = vec3_scale(map_centre(options), 2);
    place = (Vec3){clamp_real(place.x, 0.15 * corner.x, 0.85 * corner.x),
                   options->floors.max * CELL_METRES,
                   clamp_real(place.z, 0.15 * corner.z, 0.85 * corner.z)};
    CityOptions seeded = *options;
    seeded.seed = seed;
    DistrictGrid grid = district_grid(options);
    LotList lots = {0};
    Vec3 tower = place;
    if (grid.side <= LARGEST_SEARCH &&
        place_district(&seeded, (int)(place.x / CELL_METRES) / grid.pitch,
                       (int)(place.z / CELL_METRES) / grid.pitch, &lots)) {
        double best = 0;
        for (size_t i = 0; i < lots.count; i++) {
            if (appeal(lots.items[i].lot, place) > best) {
                best = appeal(lots.items[i].lot, place);
                tower = roof_middle(lots.items[i].lot);
            }
        }
    }
    array_free(&lots);
    return tower;
}

double height_clear_of(int floors) {
    return max_int(building_top_cm(floors), MAX_TREE_CM) / 100.0 + 4;
}

Town town_bounds(const City *city) {
    const CityOptions *options = city_options(city);
    Vec3 low = {INFINITY, 0, INFINITY};
    Vec3 high = {0};
    int floors = 0;
    for (size_t i = 0; options->empty && i < city_entry_count(city); i++) {
        const Building *building = city_entry_building(city, i);
        if (building) {
            Lot lot = building->lot;
            low = (Vec3){min_real(low.x, lot.x), 0, min_real(low.z, lot.z)};
            high = (Vec3){max_real(high.x, lot.x + lot.width), 0,
                          max_real(high.z, lot.z + lot.depth)};
            floors = max_int(floors, lot.floors);
        }
    }
    if (floors > 0) {
        return (Town){vec3_scale(vec3_add(low, high), CELL_METRES / 2.0),
                      ground_distance(low, high) * (CELL_METRES / 2.0), height_clear_of(floors)};
    }
    Vec3 centre = map_centre(options);
    if (options->empty) {
        return (Town){centre, min_real(vec3_length(centre), 60), height_clear_of(0)};
    }
    return (Town){centre, vec3_length(centre), height_clear_of(city_max_floors(city))};
}
