#include "camera/tour_sights.h"

#include "camera/aim.h"
#include "layout/lot_layout.h"

// A larger district would take too long to lay out for every pose.
enum { LARGEST_SEARCH = 160 };

static Vec3 roof_middle(Lot lot) {
    return (Vec3){(lot.x + lot.width / 2.0) * CELL_METRES, lot.floors * CELL_METRES,
                  (lot.z + lot.depth / 2.0) * CELL_METRES};
}

// Height counts most, then being neither a sliver nor a slab.
static int by_falling_appeal(const void *a, const void *b) {
    const Lot lots[2] = {((const PlacedLot *)a)->lot, ((const PlacedLot *)b)->lot};
    int appeal[2];
    for (int i = 0; i < 2; i++) {
        Lot lot = lots[i];
        appeal[i] = lot.floors *
                    (300 + 100 * min_int(lot.width, lot.depth) / max_int(lot.width, lot.depth));
    }
    // No two lots tie, so every qsort gives the same order.
    return appeal[0] != appeal[1]   ? appeal[1] - appeal[0]
           : lots[0].z != lots[1].z ? lots[0].z - lots[1].z
                                    : lots[0].x - lots[1].x;
}

Towers towers_near(const CityOptions *options, uint32_t seed, Vec3 place) {
    Vec3 corner = vec3_scale(city_centre(options), 2);
    place = (Vec3){clamp_real(place.x, 0.15 * corner.x, 0.85 * corner.x),
                   options->floors.max * CELL_METRES,
                   clamp_real(place.z, 0.15 * corner.z, 0.85 * corner.z)};
    CityOptions seeded = *options;
    seeded.seed = seed;
    DistrictGrid grid = district_grid(options);
    LotList lots = {0};
    Towers towers = {{place}, 1};
    if (grid.side <= LARGEST_SEARCH &&
        place_district(&seeded, (int)(place.x / CELL_METRES) / grid.pitch,
                       (int)(place.z / CELL_METRES) / grid.pitch, &lots) &&
        lots.count > 0) {
        qsort(lots.items, lots.count, sizeof *lots.items, by_falling_appeal);
        towers.count = min_int((int)lots.count, MAX_TOWERS);
        for (int i = 0; i < towers.count; i++) {
            towers.roofs[i] = roof_middle(lots.items[i].lot);
        }
    }
    array_free(&lots);
    return towers;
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
            high =
                (Vec3){max_real(high.x, lot.x + lot.width), 0, max_real(high.z, lot.z + lot.depth)};
            floors = max_int(floors, lot.floors);
        }
    }
    if (floors > 0) {
        return (Town){vec3_scale(vec3_add(low, high), CELL_METRES / 2.0),
                      ground_distance(low, high) * (CELL_METRES / 2.0),
                      building_top_cm(floors) / 100.0};
    }
    Vec3 centre = city_centre(options);
    if (options->empty) {
        return (Town){centre, min_real(vec3_length(centre), 60), height_clear_of(0)};
    }
    return (Town){centre, vec3_length(centre), building_top_cm(city_max_floors(city)) / 100.0};
}

double height_over_stored(const City *city, Vec3 from, Vec3 to, double margin) {
    Vec3 middle = vec3_lerp(from, to, 0.5);
    double reach_x = fabs(to.x - middle.x) + margin;
    double reach_z = fabs(to.z - middle.z) + margin;
    int floors = 0;
    for (size_t i = 0, count = city_entry_count(city); i < count; i++) {
        const Building *building = city_entry_building(city, i);
        Lot lot = building ? building->lot : (Lot){0};
        Vec3 offset = vec3_sub(roof_middle(lot), middle);
        if (fabs(offset.x) < reach_x + lot.width * (CELL_METRES / 2.0) &&
            fabs(offset.z) < reach_z + lot.depth * (CELL_METRES / 2.0)) {
            floors = max_int(floors, lot.floors);
        }
    }
    return floors > 0 ? height_clear_of(floors) : 0;
}
