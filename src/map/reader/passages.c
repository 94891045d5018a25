#include "map/reader/passages.h"

#include "base/numbers.h"
#include "map/cover.h"
#include "map/form.h"
#include "map/reader/limits.h"
#include "map/reader/rings.h"
#include "map/reader/stages.h"

#include <math.h>

static const double ROAD_ARCH = 4.2, FOOT_ARCH = 3, LOWEST_ARCH = 2, LINTEL = 0.3; // metres
enum { LEAST_WITHIN_MM = 600 }; // a way that enters no further only ends at the wall

// Of the step's middle line, in millimetres.
static double length_within(const Map *map, const WayStep *step, const MapPolygon *polygon) {
    enum { SAMPLE_MM = 300 };
    double shares[2] = {0, 1}, length = hypot(step->to.x - step->from.x, step->to.z - step->from.z);
    keep_between(step->from.x, step->to.x, polygon->box.min.x, polygon->box.max.x, shares);
    keep_between(step->from.z, step->to.z, polygon->box.min.z, polygon->box.max.z, shares);
    length *= max_real(shares[1] - shares[0], 0);
    int samples = (int)min_real(ceil(length / SAMPLE_MM), 64), within = 0;
    for (int i = 0; i < samples; i++) {
        double share = lerp(shares[0], shares[1], (i + 0.5) / samples);
        within += map_polygon_contains(map, polygon,
                                       (MapPoint){(int32_t)lerp(step->from.x, step->to.x, share),
                                                  (int32_t)lerp(step->from.z, step->to.z, share)});
    }
    return within > 0 ? length * within / samples : 0;
}

static bool is_on_ground(LineTraits traits) {
    return !traits.bridge && traits.layer <= 0 && traits.layer >= -1;
}

bool way_beneath(const Map *map, const MapPolygon *polygon, unsigned kinds, bool *found) {
    WaySteps steps = {0};
    bool gathered = gather_ways(map, polygon->box, &steps);
    *found = false;
    for (const WayStep *step = steps.items; step && step < steps.items + steps.count; step++) {
        *found |= kinds >> step->traits.kind & 1 && is_on_ground(step->traits) &&
                  !step->traits.passage && length_within(map, step, polygon) > 2 * LEAST_WITHIN_MM;
    }
    array_free(&steps);
    return gathered;
}

bool add_remainders(Map *map, Geos geos, MapBuilding like, const GEOSGeometry *geometry) {
    float least_breadth = fminf(0.8F, like.breadth / 2);
    like.remainder = true;
    like.continues = like.hidden = false;
    MapPolygons polygons = {0};
    bool added = geos_store(geos, geometry, map, &polygons);
    for (size_t i = 0; added && i < polygons.count; i++) {
        like.polygon = polygons.items[i];
        measure_building(map, &like);
        added = like.breadth < least_breadth ||
                polygon_corners(map, &like.polygon) > MAX_FOOTPRINT_CORNERS ||
                array_push(&map->buildings, like);
    }
    array_free(&polygons);
    return added;
}

// A city wall has a gate wherever a way crosses it, but a path may also run along its top.
static bool goes_through(const Map *map, const WayStep *step, const MapBuilding *building) {
    bool wall = building->traits.structure == STRUCTURE_WALL;
    if (!(HARD_WAYS >> step->traits.kind & 1) || !is_on_ground(step->traits) ||
        !(step->traits.passage || wall)) {
        return false;
    }
    double within = length_within(map, step, &building->polygon);
    return within > LEAST_WITHIN_MM &&
           (step->traits.passage || within < 2 * building->breadth * MM);
}

// Returns how high the arch should be, in metres: 0 if no way goes through.
static double gather_corridors(const Map *map, Geos geos, const MapBuilding *building,
                               const WaySteps *steps, GeosList *corridors) {
    double arch = 0;
    for (const WayStep *step = steps->items; step && step < steps->items + steps->count; step++) {
        if (goes_through(map, step, building)) {
            GEOSGeometry *line = geos_line(geos, (MapPath){(MapPoint[]){step->from, step->to}, 2});
            geos_push(geos, corridors,
                      line
                          ? GEOSBufferWithStyle_r(geos, line, half_width(step->traits, false) + 200,
                                                  1, GEOSBUF_CAP_SQUARE, GEOSBUF_JOIN_MITRE, 2)
                          : NULL);
            geos_free(geos, line);
            arch = max_real(arch, step->traits.kind == LINE_FOOTWAY ? FOOT_ARCH : ROAD_ARCH);
        }
    }
    return arch;
}

// What is too low to be lifted is only cut.
static bool open_building(Map *map, Geos geos, uint32_t index, double arch, GeosList *corridors) {
    MapBuilding foot = map->buildings.items[index], above = foot;
    BuildingForm form = building_form(&foot, 0);
    bool fixed =
        !form.guessed || foot.traits.structure || (foot.remainder && foot.ceiling < MAX_MAP_HEIGHT);
    arch = fixed ? min_real(arch, form.height - form.roof_height - LINTEL) : arch;
    bool lifted = arch >= LOWEST_ARCH;
    if (lifted && form.min_height > arch - 1) {
        geos_free_list(geos, corridors);
        return true;
    }
    foot.ceiling = above.ceiling = foot.remainder ? foot.ceiling : MAX_MAP_HEIGHT;
    if (lifted) {
        above.traits.min_height = foot.traits.height = (float)arch;
        above.traits.min_level = foot.traits.levels = foot.traits.min_level + 1;
        foot.traits.roof = 1 + ROOF_FLAT;
    }
    GEOSGeometry *cut = geos_union(geos, corridors),
                 *whole = geos_polygon(geos, map, &foot.polygon);
    GEOSGeometry *left = cut && whole ? GEOSDifference_r(geos, whole, cut) : NULL;
    map->buildings.items[index].hidden = left != NULL;
    bool opened = !left || (add_remainders(map, geos, foot, left) &&
                            (!lifted || add_remainders(map, geos, above, whole)));
    geos_free(geos, cut);
    geos_free(geos, whole);
    geos_free(geos, left);
    return opened;
}

static bool mark_building(void *context, uint32_t index) {
    ((bool *)context)[index] = true;
    return true;
}

bool cut_passages(Map *map, Geos geos) {
    size_t count = map->buildings.count;
    bool *near_one = calloc(count, sizeof *near_one), cut = near_one != NULL;
    for (size_t i = 0; cut && i < map->lines.count; i++) {
        const MapLine *line = &map->lines.items[i];
        if (line->traits.passage) {
            map_visit_buildings(map, path_box(map_path(map, line->path)), mark_building, near_one);
        }
    }
    WaySteps steps = {0};
    for (uint32_t i = 0; cut && i < count; i++) {
        const MapBuilding *building = &map->buildings.items[i];
        bool wall = building->traits.structure == STRUCTURE_WALL && !building->hidden;
        if ((near_one[i] || wall) && building->traits.use != USE_CANOPY) {
            GeosList corridors = {0};
            steps.count = 0;
            cut = gather_ways(map, building->polygon.box, &steps);
            double arch = cut ? gather_corridors(map, geos, building, &steps, &corridors) : 0;
            cut = cut && (arch == 0 || open_building(map, geos, i, arch, &corridors));
        }
    }
    array_free(&steps);
    free(near_one);
    return cut && (map->buildings.count == count || index_buildings(map));
}
