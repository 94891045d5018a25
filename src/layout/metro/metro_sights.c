#include "layout/metro/answers.h"

#include "layout/avenues.h"
#include "layout/metro/shape.h"

enum { SHORTEST_WAY = 60, CROWN_METRES = 30 };

static Attraction attraction_at(const CityOptions *options, CityCell at, int floors) {
    floors = clamp_int(floors, options->floors.min, options->floors.max);
    return (Attraction){{at.x * CELL_METRES, at.z * CELL_METRES},
                        floors * CELL_METRES + CROWN_METRES};
}

static double in_city(double metres, int cells) {
    return clamp_real(metres, CELL_METRES, (cells - 1) * CELL_METRES);
}

static double river_z(const Metro *metro, double x) {
    int river = river_near(metro, metro->options->depth / 2);
    return river_middle_cm(metro, river, (int)(x * 100)) / 100.0;
}

static void add_way(Sights *sights, Way way) {
    if (way.length >= SHORTEST_WAY) {
        sights->ways[sights->way_count++] = way;
    }
}

// Down the river's middle, or this many metres south of it.
static Way way_by_river(const Metro *metro, double from_x, double to_x, double south) {
    PointXZ line[WAY_POINTS];
    for (int i = 0; i < WAY_POINTS; i++) {
        line[i].x = lerp(in_city(from_x, metro->options->width),
                         in_city(to_x, metro->options->width), i / (WAY_POINTS - 1.0));
        line[i].z = river_z(metro, line[i].x) + south;
    }
    return way_along(line, WAY_POINTS, south == 0);
}

// Down the avenue nearest to x, between two distances south of the river.
static Way way_across_river(const Metro *metro, double x, double from, double to) {
    const CityOptions *options = metro->options;
    x = nearest_avenue(options, options->width, x);
    PointXZ ends[2] = {{x, in_city(river_z(metro, x) + from, options->depth)},
                       {x, in_city(river_z(metro, x) + to, options->depth)}};
    return way_along(ends, 2, false);
}

void metro_sights(const CitySource *source, Sights *sights) {
    const CityOptions *options = &source->options;
    Metro metro = metro_of(options);
    Centre centre = metro_centre(&metro, metro.columns / 2, metro.rows / 2);
    *sights = (Sights){
        .heart = attraction_at(options, centre.at, centre.floors),
        .overview_centre = {options->width * CELL_METRES / 2.0, options->depth * CELL_METRES / 2.0},
        // The corners are fields.
        .overview_side = 0.72 * max_int(options->width, options->depth) * CELL_METRES};
    for (int i = 0; i < LANDMARKS; i++) {
        Landmark landmark = centre_landmark(&centre, i);
        sights->landmarks[sights->landmark_count++] =
            attraction_at(options, landmark.at, landmark.floors);
    }
    if (metro.river_half == 0) {
        return;
    }
    // Up the river past the old town, over a bridge into downtown, in from the suburbs to the old
    // town, and along its quay.
    double x = sights->heart.at.x, core = centre.core * CELL_METRES;
    double to_old_town = centre.old_town.x > centre.at.x ? 1 : -1;
    double bank = (metro.river_half + PROMENADE_CELLS + QUAY_ROAD_CELLS / 2.0) * CELL_METRES;
    add_way(sights, way_by_river(&metro, x + to_old_town * (core + 480),
                                 x - to_old_town * (core + 100), 0));
    if (avenue_count(options, options->width) > 0) {
        add_way(sights, way_across_river(&metro, x, bank + 190, -bank - 1.5 * core - 150));
        add_way(sights,
                way_across_river(&metro, centre.old_town.x * CELL_METRES + to_old_town * core / 2,
                                 -bank - 1.2 * core - 400, bank + 100));
    }
    add_way(sights,
            way_by_river(&metro, x + to_old_town * (core + 350), x - to_old_town * core, -bank));
}
