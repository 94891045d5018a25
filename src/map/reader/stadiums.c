// A stadium that is mapped only as an outline: tiers of stands round the pitch, under a canopy.
#include "map/reader/stages.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "map/form.h"
#include "map/reader/passages.h"

enum { TIERS = 6, LEAST_BREADTH = 50, LEAST_PITCH = 2500, RUN_OFF_MM = 6 * MM, CORNER_STEPS = 3 };

static MapPoint box_middle(MapBox box) {
    return (MapPoint){(box.min.x + box.max.x) / 2, (box.min.z + box.max.z) / 2};
}

static double square_metres(Geos geos, const GEOSGeometry *shape) {
    double area = 0;
    return shape && GEOSArea_r(geos, shape, &area) ? area / MM / MM : 0;
}

// Frees the shape.
static GEOSGeometry *grown(Geos geos, GEOSGeometry *shape, double millimetres) {
    GEOSGeometry *result = shape ? GEOSBuffer_r(geos, shape, millimetres, CORNER_STEPS) : NULL;
    geos_free(geos, shape);
    return result;
}

// With room round it. NULL if none is mapped.
static GEOSGeometry *mapped_pitch(const Map *map, Geos geos, const MapBuilding *stadium) {
    GEOSGeometry *largest = NULL;
    double most = LEAST_PITCH;
    for (size_t i = 0; i < map->areas.count; i++) {
        const MapArea *area = &map->areas.items[i];
        if (area->kind == AREA_LAWN && boxes_meet(area->polygon.box, stadium->polygon.box) &&
            map_polygon_contains(map, &stadium->polygon, box_middle(area->polygon.box))) {
            GEOSGeometry *pitch = geos_filled(geos, map_path(map, area->polygon.first_ring));
            double size = square_metres(geos, pitch);
            bool better = size > most && size < stadium->area;
            geos_free(geos, better ? largest : pitch);
            largest = better ? pitch : largest;
            most = better ? size : most;
        }
    }
    return grown(geos, largest, RUN_OFF_MM);
}

static bool lay_turf(Map *map, Geos geos, const GEOSGeometry *arena) {
    MapPolygons polygons = {0};
    bool laid = geos_store(geos, arena, map, &polygons);
    for (size_t i = 0; laid && i < polygons.count; i++) {
        laid = array_push(&map->areas, (MapArea){polygons.items[i], .kind = AREA_LAWN});
    }
    array_free(&polygons);
    return laid;
}

typedef struct Bowl {
    Map *map;
    Geos geos;
    GEOSGeometry *outline, *arena;
    MapBuilding like;
    bool roofed; // by a canopy that is mapped
} Bowl;

// The band between two distances from the arena, in metres.
static bool add_band(const Bowl *bowl, double from, double to, BuildingTraits traits) {
    Geos geos = bowl->geos;
    GEOSGeometry *inner = GEOSBuffer_r(geos, bowl->arena, from * MM, CORNER_STEPS);
    GEOSGeometry *outer = GEOSBuffer_r(geos, bowl->arena, to * MM, CORNER_STEPS);
    GEOSGeometry *ring = inner && outer ? GEOSDifference_r(geos, outer, inner) : NULL;
    GEOSGeometry *band = ring ? GEOSIntersection_r(geos, ring, bowl->outline) : NULL;
    MapBuilding piece = bowl->like;
    piece.traits = traits;
    bool added = !band || add_remainders(bowl->map, geos, piece, band);
    GEOSGeometry *all[] = {inner, outer, ring, band};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        geos_free(geos, all[i]);
    }
    return added;
}

// Behind the seats is the concourse, which takes the rest of a building but not of its grounds.
static bool add_stands(const Bowl *bowl, double depth, double top) {
    static const uint32_t SEATS[] = {0xC83C32, 0x3C64B4, 0x46905A, 0xE6C85A};
    const MapBuilding *like = &bowl->like;
    BuildingTraits whole = {.colour = like->traits.colour,
                            .fabric = like->traits.fabric,
                            .roof = 1 + ROOF_FLAT,
                            .use = USE_CIVIC,
                            .kind = LANDMARK_STADIUM};
    BuildingTraits tier = whole, concourse = whole, canopy = whole;
    tier.blind = canopy.blind = true;
    tier.roof_fabric = FABRIC_CONCRETE;
    tier.roof_colour = COLOUR_GIVEN | SEATS[pick(like->hash, 0, COUNT_OF(SEATS) - 1)];
    double seats = 0.8 * depth;
    bool added = true;
    for (int i = 0; added && i < TIERS; i++) {
        tier.height = (float)(0.7 * top * (i + 1) / TIERS);
        added = add_band(bowl, seats * i / TIERS, seats * (i + 1) / TIERS, tier);
    }
    concourse.height = canopy.min_height = (float)(top - 0.8);
    canopy.height = (float)top;
    canopy.roof_colour = like->traits.roof_colour;
    canopy.roof_fabric = like->traits.roof_fabric ? like->traits.roof_fabric : FABRIC_PLASTER;
    return added && add_band(bowl, seats, like->uncounted ? depth : MAX_MAP_HEIGHT, concourse) &&
           (bowl->roofed || add_band(bowl, 0.5 * depth, depth, canopy));
}

// What is mapped within a stadium's grounds.
typedef struct BuiltOn {
    const Map *map;
    const MapBuilding *grounds;
    double area;   // of what has walls
    double canopy; // the underside of the highest large one; 0 if there is none
} BuiltOn;

static bool sum_within(void *context, uint32_t index) {
    enum { LEAST_CANOPY = 1000 };
    BuiltOn *built = context;
    const MapBuilding *building = &built->map->buildings.items[index];
    if (!map_polygon_contains(built->map, &built->grounds->polygon, building->centre)) {
        return true;
    }
    if (building->traits.use != USE_CANOPY) {
        built->area += building->area;
    } else if (building->area > LEAST_CANOPY && height_known(&building->traits)) {
        built->canopy = max_real(built->canopy, building_form(building, 0).min_height);
    }
    return true;
}

bool shape_stadium(Map *map, Geos geos, uint32_t index) {
    MapBuilding stadium = map->buildings.items[index];
    Bowl bowl = {map, geos, .outline = geos_polygon(geos, map, &stadium.polygon)};
    GEOSGeometry *filled = geos_filled(geos, map_path(map, stadium.polygon.first_ring));
    double area = square_metres(geos, filled), side = sqrt(area);
    bool ring = stadium.area < 0.8 * area;
    bowl.arena = ring && bowl.outline && filled ? GEOSDifference_r(geos, filled, bowl.outline)
                                                : mapped_pitch(map, geos, &stadium);
    // Grounds with no pitch may be a race course or a park.
    bool turfed = bowl.arena != NULL, wanted = ring || stadium.breadth >= LEAST_BREADTH;
    BuiltOn built = {map, .grounds = &stadium};
    if (stadium.uncounted) { // nor are stands wanted where they are mapped as buildings
        map_visit_buildings(map, stadium.polygon.box, sum_within, &built);
        wanted &= turfed && built.area < 0.3 * stadium.area;
        bowl.roofed = built.canopy > 2;
    }
    if (!turfed && filled) { // the corners are rounded by shrinking too far
        bowl.arena = grown(geos, GEOSBuffer_r(geos, filled, -0.3 * side * MM, 1), 0.12 * side * MM);
    }
    double arena = square_metres(geos, bowl.arena);
    double depth = clamp_real((side - sqrt(arena)) / 2, 6, stadium.uncounted ? 30 : 50);
    double top = bowl.roofed                 ? built.canopy
                 : stadium.traits.height > 2 ? stadium.traits.height
                                             : 4 + 0.65 * depth;
    bool made = true;
    if (wanted && bowl.outline && arena > 0) {
        MapBuilding *outline = &map->buildings.items[index];
        outline->shaped = true;
        outline->guessed_form = stadium.traits.height == 0;
        outline->parts_top = (float)top;
        bowl.like = piece_like(outline);
        outline->hidden = true;
        made =
            add_stands(&bowl, depth, top) && ((turfed && !ring) || lay_turf(map, geos, bowl.arena));
    }
    geos_free(geos, filled);
    geos_free(geos, bowl.outline);
    geos_free(geos, bowl.arena);
    return made;
}
