#include "map/reader/stages.h"

#include "base/numbers.h"
#include "map/cover.h"
#include "map/form.h"
#include "map/reader/passages.h"
#include "map/reader/rings.h"

#include <math.h>

static const double COVERED = 0.9;                                // of a footprint's area
static const float HIGHEST_ARCHWAY = 12, LEAST_ABOVE_ARCHWAY = 2; // metres

typedef struct Belonging {
    uint32_t footprint, part; // each one polygon
    bool open_below;          // it is raised, and nothing of the footprint stands under it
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
    const MapBuilding *all = search->map->buildings.items, *footprint = &all[index];
    if (!footprint->part && footprint->area >= search->least_area &&
        (search->best < 0 || footprint->area < all[search->best].area) &&
        map_polygon_contains(search->map, &footprint->polygon, search->inside)) {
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

// A roof that says where it starts, or says nothing and lies over most of its footprint, is the top
// of its building. Any other stands on posts.
static void settle_roof_part(MapBuilding *part, float footprint_area) {
    BuildingTraits *traits = &part->traits;
    float underside = fmaxf(traits->min_height, traits->min_level * CELL_METRES);
    if (underside == 0 && (height_known(traits) || part->area < footprint_area / 2)) {
        traits->use = USE_CANOPY;
    } else if (underside > 0 && traits->roof > 1 + ROOF_FLAT && traits->roof_height == 0) {
        traits->roof_height = fmaxf(traits->height - underside, 0);
    }
}

static void inherit(MapBuilding *part, const MapBuilding *footprint) {
    BuildingTraits *traits = &part->traits;
    const BuildingTraits *given = &footprint->traits;
    bool slight = traits->use == USE_SHED || traits->use == USE_CANOPY; // steps, a porch
    if (!height_known(traits) && !slight) {
        float underside = fmaxf(traits->min_height, traits->min_level * CELL_METRES);
        traits->height = given->height > underside ? given->height : 0;
        traits->levels = given->levels * CELL_METRES > underside ? given->levels : 0;
        part->hash = footprint->hash; // so that a guess is the same for all
    }
    traits->use = traits->use || given->use == USE_CANOPY ? traits->use : given->use;
    traits->colour = traits->colour ? traits->colour : given->colour;
    traits->fabric = traits->fabric ? traits->fabric : given->fabric;
}

// A part belongs to the smallest footprint around it, and takes from it what it does not say
// itself.
static bool find_owners(Map *map, Geos geos, Belongings *found) {
    for (uint32_t i = 0; i < map->buildings.count; i++) {
        MapBuilding *part = &map->buildings.items[i];
        if (!part->part) {
            continue;
        }
        OwnerSearch search = {map, point_inside(map, geos, part), part->area / 2, -1};
        map_visit_buildings(map, (MapBox){search.inside, search.inside}, try_owner, &search);
        if (part->traits.wall_less) {
            settle_roof_part(part,
                             search.best >= 0 ? map->buildings.items[search.best].area : INFINITY);
        }
        if (search.best >= 0) {
            const MapBuilding *footprint = &map->buildings.items[search.best];
            part->owner = footprint->owner;
            inherit(part, footprint);
            float *top = &map->buildings.items[part->owner].parts_top;
            *top = fmaxf(*top, (float)building_form(part, 0).height);
            if (!array_push(found, (Belonging){(uint32_t)search.best, i, false})) {
                return false;
            }
        }
    }
    return true;
}

static int compare_belongings(const void *a, const void *b) {
    const Belonging *first = a, *second = b;
    return first->footprint != second->footprint
               ? (first->footprint > second->footprint ? 1 : -1)
               : (first->part > second->part) - (first->part < second->part);
}

static bool is_aloft(const MapBuilding *part) {
    return part->traits.min_height > 2 || part->traits.min_level >= 1 ||
           (part->part && part->traits.use == USE_CANOPY);
}

// What the parts leave of the footprint: all of them, or only those under which it does not stand.
static GEOSGeometry *uncovered(const Map *map, Geos geos, const Belonging *parts, size_t count,
                               bool aloft_too) {
    GeosList shapes = {0};
    for (size_t i = 0; i < count; i++) {
        const MapBuilding *part = &map->buildings.items[parts[i].part];
        if (aloft_too || !is_aloft(part) || parts[i].open_below) {
            geos_push(geos, &shapes, geos_polygon(geos, map, &part->polygon));
        }
    }
    GEOSGeometry *cover = geos_union(geos, &shapes);
    GEOSGeometry *whole = geos_polygon(geos, map, &map->buildings.items[parts->footprint].polygon);
    GEOSGeometry *left = cover && whole ? GEOSDifference_r(geos, whole, cover) : NULL;
    geos_free(geos, cover);
    geos_free(geos, whole);
    return left;
}

// A footprint's height is that of its highest part, so what is left of it must often be lower.
static float remainder_ceiling(const Map *map, const Belonging *parts, size_t count) {
    double top = 0, lowest_top = MAX_MAP_HEIGHT, underside = MAX_MAP_HEIGHT;
    for (size_t i = 0; i < count; i++) {
        const MapBuilding *part = &map->buildings.items[parts[i].part];
        BuildingForm form = building_form(part, 0);
        top = max_real(top, form.height);
        lowest_top = is_aloft(part) ? lowest_top : min_real(lowest_top, form.height);
        underside = is_aloft(part) && !parts[i].open_below ? min_real(underside, form.min_height)
                                                           : underside;
    }
    double own = building_form(&map->buildings.items[parts->footprint], 0).height;
    bool tower_on_podium = own > 30 && fabs(own - top) < 0.1 * own;
    if (underside < MAX_MAP_HEIGHT && own > 0.9 * top) {
        return (float)max_real(underside, CELL_METRES);
    }
    return tower_on_podium ? (float)clamp_real(lowest_top, CELL_METRES, own / 2) : MAX_MAP_HEIGHT;
}

// Whether the part reaches from one wall of its footprint to another.
static bool cuts_through(const Map *map, Geos geos, const Belonging *belonging) {
    enum { SLACK_MM = 300 };
    const MapPolygon *footprint = &map->buildings.items[belonging->footprint].polygon;
    GEOSGeometry *part = geos_polygon(geos, map, &map->buildings.items[belonging->part].polygon);
    GEOSGeometry *grown = part ? GEOSBuffer_r(geos, part, SLACK_MM, 1) : NULL;
    GEOSGeometry *whole = geos_polygon(geos, map, footprint);
    GEOSGeometry *walls = whole ? GEOSBoundary_r(geos, whole) : NULL;
    GEOSGeometry *met = grown && walls ? GEOSIntersection_r(geos, walls, grown) : NULL;
    GEOSGeometry *stretches = met ? GEOSLineMerge_r(geos, met) : NULL;
    bool through = stretches && GEOSGetNumGeometries_r(geos, stretches) >= 2;
    GEOSGeometry *all[] = {part, grown, whole, walls, met, stretches};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        geos_free(geos, all[i]);
    }
    return through;
}

// A raised part is mostly a tower or a dome, on a body that has no part of its own. But one that is
// low may be a porch, or an archway: a way runs beneath it, or it is a strip from wall to wall.
static bool find_opening(const Map *map, Geos geos, Belonging *belonging) {
    const MapBuilding *part = &map->buildings.items[belonging->part];
    const MapBuilding *footprint = &map->buildings.items[belonging->footprint];
    double underside = building_form(part, 0).min_height;
    BuildingForm whole = building_form(footprint, 0);
    if (!is_aloft(part) || underside > HIGHEST_ARCHWAY ||
        (!whole.guessed && underside > whole.height - whole.roof_height - LEAST_ABOVE_ARCHWAY)) {
        return true;
    }
    belonging->open_below = part->area < footprint->area / 2 &&
                            (part->traits.use == USE_CANOPY || cuts_through(map, geos, belonging));
    return belonging->open_below ||
           way_beneath(map, &part->polygon, ROADS | 1 << LINE_RAIL | 1 << LINE_TRAM,
                       &belonging->open_below);
}

static bool fit_footprint(Map *map, Geos geos, Belonging *parts, size_t count) {
    MapBuilding *footprint = &map->buildings.items[parts->footprint];
    bool grounded = is_aloft(footprint);
    for (size_t i = 0; i < count; i++) {
        if (!find_opening(map, geos, &parts[i])) {
            return false;
        }
        grounded |= !is_aloft(&map->buildings.items[parts[i].part]);
    }
    GEOSGeometry *left = uncovered(map, geos, parts, count, true);
    double area = 0;
    if (left && GEOSArea_r(geos, left, &area) && grounded &&
        area <= (1 - COVERED) * footprint->area * MM * MM) {
        geos_free(geos, left);
        footprint->hidden = !footprint->own_part;
        return true;
    }
    geos_free(geos, left);
    left = footprint->own_part ? NULL : uncovered(map, geos, parts, count, false);
    footprint->hidden = left != NULL;
    MapBuilding remainder = *footprint;
    remainder.ceiling = remainder_ceiling(map, parts, count);
    bool fitted = !left || add_remainders(map, geos, remainder, left);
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
        for (end = i + 1;
             end < found.count && found.items[end].footprint == found.items[i].footprint; end++) {
        }
        fitted = fit_footprint(map, geos, &found.items[i], end - i);
    }
    fitted = fitted && (found.count == 0 || index_buildings(map));
    array_free(&found);
    return fitted;
}
