#include "map/reader/stages.h"

#include "base/numbers.h"
#include "map/form.h"
#include "map/reader/limits.h"
#include "map/reader/rings.h"

#include <math.h>

static const double COVERED = 0.9;       // of an outline's area
static const float LEAST_BREADTH = 0.8F; // of a remainder, in metres

typedef struct Belonging {
    uint32_t outline, part; // each one polygon
} Belonging;

typedef ARRAY(Belonging) Belongings;

typedef struct OwnerSearch {
    const Map *map;
    MapPoint inside;
    float least_area;
    int64_t best;
} OwnerSearch;

static bool try_owner(void *context, uint32_t index) {
    OwnerSearch *search = context;
    const MapBuilding *all = search->map->buildings.items, *outline = &all[index];
    if (!outline->part && outline->area >= search->least_area &&
        (search->best < 0 || outline->area < all[search->best].area) &&
        map_polygon_contains(search->map, &outline->polygon, search->inside)) {
        search->best = index;
    }
    return true;
}

static MapPoint point_inside(const Map *map, Geos geos, const MapBuilding *part) {
    double x = part->centre.x, z = part->centre.z;
    if (!map_polygon_contains(map, &part->polygon, part->centre)) {
        GEOSGeometry *shape = geos_polygon(geos, map, &part->polygon);
        GEOSGeometry *point = shape ? GEOSPointOnSurface_r(geos, shape) : NULL;
        if (point && !GEOSisEmpty_r(geos, point)) {
            GEOSGeomGetX_r(geos, point, &x);
            GEOSGeomGetY_r(geos, point, &z);
        }
        geos_free(geos, point);
        geos_free(geos, shape);
    }
    return (MapPoint){(int32_t)lrint(x), (int32_t)lrint(z)};
}

// A part belongs to the smallest outline around it, and takes from it what it does not say itself.
static bool find_owners(Map *map, Geos geos, Belongings *found) {
    for (uint32_t i = 0; i < map->buildings.count; i++) {
        MapBuilding *part = &map->buildings.items[i];
        if (!part->part) {
            continue;
        }
        OwnerSearch search = {map, point_inside(map, geos, part), part->area / 2, -1};
        map_visit_buildings(map, (MapBox){search.inside, search.inside}, try_owner, &search);
        if (search.best >= 0) {
            const MapBuilding *outline = &map->buildings.items[search.best];
            BuildingTraits *traits = &part->traits;
            part->owner = outline->owner;
            float *top = &map->buildings.items[part->owner].parts_top;
            *top = fmaxf(*top, (float)building_form(part, 0).height);
            traits->use = traits->use || outline->traits.use == USE_CANOPY ? traits->use
                                                                           : outline->traits.use;
            traits->colour = traits->colour ? traits->colour : outline->traits.colour;
            traits->fabric = traits->fabric ? traits->fabric : outline->traits.fabric;
            if (!array_push(found, (Belonging){(uint32_t)search.best, i})) {
                return false;
            }
        }
    }
    return true;
}

static int compare_belongings(const void *a, const void *b) {
    const Belonging *first = a, *second = b;
    return first->outline != second->outline
               ? (first->outline > second->outline ? 1 : -1)
               : (first->part > second->part) - (first->part < second->part);
}

static bool is_aloft(const MapBuilding *part) {
    return part->traits.min_height > 2 || part->traits.min_level >= 1;
}

// What the parts leave of the outline: all of them, or only those that stand on the ground.
static GEOSGeometry *uncovered(const Map *map, Geos geos, const Belonging *parts, size_t count,
                               bool aloft_too) {
    GeosList shapes = {0};
    for (size_t i = 0; i < count; i++) {
        const MapBuilding *part = &map->buildings.items[parts[i].part];
        if (aloft_too || !is_aloft(part)) {
            geos_push(geos, &shapes, geos_polygon(geos, map, &part->polygon));
        }
    }
    GEOSGeometry *cover = geos_union(geos, &shapes);
    GEOSGeometry *whole = geos_polygon(geos, map, &map->buildings.items[parts->outline].polygon);
    GEOSGeometry *left = cover && whole ? GEOSDifference_r(geos, whole, cover) : NULL;
    geos_free(geos, cover);
    geos_free(geos, whole);
    return left;
}

// An outline's height is that of its highest part, so what is left of it must often be lower.
static float remainder_ceiling(const Map *map, const Belonging *parts, size_t count) {
    double top = 0, lowest_top = MAX_MAP_HEIGHT, underside = MAX_MAP_HEIGHT;
    for (size_t i = 0; i < count; i++) {
        const MapBuilding *part = &map->buildings.items[parts[i].part];
        BuildingForm form = building_form(part, 0);
        top = max_real(top, form.height);
        lowest_top = is_aloft(part) ? lowest_top : min_real(lowest_top, form.height);
        underside = is_aloft(part) ? min_real(underside, form.min_height) : underside;
    }
    double own = building_form(&map->buildings.items[parts->outline], 0).height;
    bool tower_on_podium = own > 30 && fabs(own - top) < 0.1 * own;
    if (underside < MAX_MAP_HEIGHT && own > 0.9 * top) {
        return (float)max_real(underside, CELL_METRES);
    }
    return tower_on_podium ? (float)clamp_real(lowest_top, CELL_METRES, own / 2) : MAX_MAP_HEIGHT;
}

static bool add_remainders(Map *map, Geos geos, const Belonging *parts, size_t count,
                           const GEOSGeometry *left) {
    MapBuilding remainder = map->buildings.items[parts->outline];
    remainder.ceiling = remainder_ceiling(map, parts, count);
    remainder.remainder = true;
    remainder.continues = remainder.hidden = false;
    MapPolygons polygons = {0};
    bool added = geos_store(geos, left, map, &polygons);
    for (size_t i = 0; added && i < polygons.count; i++) {
        remainder.polygon = polygons.items[i];
        measure_building(map, &remainder);
        added = remainder.breadth < LEAST_BREADTH ||
                polygon_corners(map, &remainder.polygon) > MAX_OUTLINE_CORNERS ||
                array_push(&map->buildings, remainder);
    }
    array_free(&polygons);
    return added;
}

static bool fit_outline(Map *map, Geos geos, const Belonging *parts, size_t count) {
    MapBuilding *outline = &map->buildings.items[parts->outline];
    bool grounded = is_aloft(outline);
    for (size_t i = 0; i < count; i++) {
        grounded |= !is_aloft(&map->buildings.items[parts[i].part]);
    }
    GEOSGeometry *left = uncovered(map, geos, parts, count, true);
    double area = 0;
    if (left && GEOSArea_r(geos, left, &area) && grounded &&
        area <= (1 - COVERED) * outline->area * MM * MM) {
        geos_free(geos, left);
        outline->hidden = !outline->own_part;
        return true;
    }
    geos_free(geos, left);
    left = outline->own_part ? NULL : uncovered(map, geos, parts, count, false);
    outline->hidden = left != NULL;
    bool fitted = !left || add_remainders(map, geos, parts, count, left);
    geos_free(geos, left);
    return fitted;
}

bool fit_parts(Map *map, Geos geos) {
    Belongings found = {0};
    bool fitted = find_owners(map, geos, &found);
    if (found.count > 0) {
        qsort(found.items, found.count, sizeof *found.items, compare_belongings);
    }
    for (size_t i = 0, end; fitted && i < found.count; i = end) {
        for (end = i + 1; end < found.count && found.items[end].outline == found.items[i].outline;
             end++) {
        }
        fitted = fit_outline(map, geos, &found.items[i], end - i);
    }
    fitted = fitted && (found.count == 0 || index_buildings(map));
    array_free(&found);
    return fitted;
}
