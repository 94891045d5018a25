#include "io/building_ids.h"

#include "building/footprint.h"
#include "building/overlap.h"
#include "city/additions.h"
#include "io/json_print.h"
#include "map/map_city.h"

#include <inttypes.h>

// Trim and eaves stand out this far from the walls, and a point is taken this deep into its
// surface.
static const double REACH = 2.5, INSET = 0.1;

// The buildings near each square are looked up once, for as long as it keeps its slot.
enum { SQUARE_METRES = 24, SLOTS_ACROSS = 64 };

typedef struct IdCandidate {
    Building building;
    Bounds bounds;
    uint32_t id; // 0 until it is seen
} IdCandidate;

typedef struct NearbyBuildings {
    int x, z;
    bool filled;
    ARRAY(IdCandidate) candidates;
} NearbyBuildings;

typedef struct SeenBuilding {
    uint32_t id;
    int x, z;
    MappedBuilding about;
} SeenBuilding;

struct BuildingIds {
    City *city;
    NearbyBuildings squares[SLOTS_ACROSS][SLOTS_ACROSS];
    ARRAY(SeenBuilding) seen; // some more than once
};

BuildingIds *building_ids_create(City *city) {
    BuildingIds *ids = calloc(1, sizeof *ids);
    if (ids) {
        ids->city = city;
    }
    return ids;
}

void building_ids_destroy(BuildingIds *ids) {
    if (!ids) {
        return;
    }
    for (int i = 0; i < SLOTS_ACROSS * SLOTS_ACROSS; i++) {
        array_free(&ids->squares[i / SLOTS_ACROSS][i % SLOTS_ACROSS].candidates);
    }
    array_free(&ids->seen);
    free(ids);
}

static bool add_candidate(void *context, const Building *building) {
    NearbyBuildings *square = context;
    return array_push(&square->candidates, (IdCandidate){*building, building_bounds(building), 0});
}

static NearbyBuildings *buildings_near(BuildingIds *ids, Vec3 point) {
    int x = (int)floor(point.x / SQUARE_METRES), z = (int)floor(point.z / SQUARE_METRES);
    NearbyBuildings *square = &ids->squares[(unsigned)z % SLOTS_ACROSS][(unsigned)x % SLOTS_ACROSS];
    if (!square->filled || square->x != x || square->z != z) {
        PointXZ middle = {(x + 0.5) * SQUARE_METRES, (z + 0.5) * SQUARE_METRES};
        *square = (NearbyBuildings){x, z, .candidates = square->candidates};
        square->candidates.count = 0;
        square->filled = city_visit_area(
            ids->city, rect_around(middle, SQUARE_METRES / 2.0 + REACH), add_candidate, square);
    }
    return square->filled ? square : NULL;
}

static double beyond(double value, double low, double high) {
    return max_real(max_real(low - value, value - high), 0);
}

static double distance_to_polygon(const Polygon *polygon, PointXZ place) {
    if (polygon_contains(polygon, place.x, place.z)) {
        return 0;
    }
    double least = INFINITY;
    for (uint32_t i = 0; i < polygon_point_count(polygon); i++) {
        PointCm from = polygon->points[i], to = polygon->points[polygon_next(polygon, i)];
        PointXZ edge = {to.x - from.x, to.z - from.z},
                offset = {place.x - from.x, place.z - from.z};
        double share = clamp_real(xz_dot(offset, edge) / max_real(xz_dot(edge, edge), 1), 0, 1);
        least = min_real(least, hypot(offset.x - share * edge.x, offset.z - share * edge.z));
    }
    return least;
}

// To its footprint, or else its proxy's boxes, raised to its whole height.
static double level_distance(const Building *building, Vec3 point) {
    if (building->footprint) {
        PointXZ place = {100 * point.x - (double)building->lot.x * CELL_CM,
                         100 * point.z - (double)building->lot.z * CELL_CM};
        return distance_to_polygon(&building->footprint->polygon, place) / 100;
    }
    ProxyBox boxes[MAX_PROXY_BOXES];
    double least = INFINITY;
    for (int i = building_proxy(building, NO_STOREY_LIMIT, boxes); i-- > 0;) {
        BuildingSpace space = box_space(building, &boxes[i]);
        Vec3 own = point_from_world(&space, point);
        least = min_real(least,
                         hypot(beyond(own.x, 0, boxes[i].width), beyond(own.z, 0, boxes[i].depth)));
    }
    return least;
}

static IdCandidate *nearest_to(NearbyBuildings *square, Vec3 point) {
    IdCandidate *nearest = NULL;
    double least = REACH;
    for (size_t i = 0; least > 0 && i < square->candidates.count; i++) {
        IdCandidate *next = &square->candidates.items[i];
        const Bounds *all = &next->bounds;
        // Heights count for less, as coarse forms are not true to them.
        double above = beyond(point.y, all->min.y, all->max.y) / 4;
        if (above + beyond(point.x, all->min.x, all->max.x) < least &&
            above + beyond(point.z, all->min.z, all->max.z) < least) {
            double distance = above + level_distance(&next->building, point);
            nearest = distance < least ? next : nearest;
            least = min_real(distance, least);
        }
    }
    return nearest;
}

static bool keep_least(void *context, int x, int z) {
    SeenBuilding *seen = context;
    if (z < seen->z || (z == seen->z && x < seen->x)) {
        seen->x = x;
        seen->z = z;
    }
    return true;
}

// All the parts of a map's building go by the first of their corners.
static bool note_seen(BuildingIds *ids, IdCandidate *candidate) {
    const Building *building = &candidate->building;
    SeenBuilding seen = {0, building->lot.x, building->lot.z,
                         city_about_building(ids->city, building)};
    if (building->footprint && !city_addition_of(ids->city, building)) {
        city_mapped_pieces(ids->city, seen.x, seen.z, keep_least, &seen);
    }
    uint64_t cell = (uint64_t)seen.z * (uint64_t)city_options(ids->city)->width + (uint64_t)seen.x;
    candidate->id = seen.id = (uint32_t)(1 + cell % UINT32_MAX);
    return array_push(&ids->seen, seen);
}

bool building_id_at(BuildingIds *ids, Vec3 point, Vec3 normal, uint32_t *id) {
    point = vec3_sub(point, vec3_scale(normal, INSET));
    NearbyBuildings *square = buildings_near(ids, point);
    IdCandidate *nearest = square ? nearest_to(square, point) : NULL;
    bool noted = square && (!nearest || nearest->id != 0 || note_seen(ids, nearest));
    *id = nearest ? nearest->id : 0;
    return noted;
}

static int by_id(const void *a, const void *b) {
    uint32_t first = ((const SeenBuilding *)a)->id, second = ((const SeenBuilding *)b)->id;
    return (first > second) - (first < second);
}

void building_ids_write(BuildingIds *ids, FILE *file) {
    JsonPrinter out = {.file = file};
    if (ids->seen.count > 0) {
        qsort(ids->seen.items, ids->seen.count, sizeof(SeenBuilding), by_id);
    }
    print(&out, "{");
    for (size_t i = 0; i < ids->seen.count; i++) {
        const SeenBuilding *seen = &ids->seen.items[i];
        if (i > 0 && seen[-1].id == seen->id) {
            continue;
        }
        print(&out, "%s\n\"%" PRIu32 "\": {\"id\": ", comma(i), seen->id);
        print_string(&out, seen->about.id.text);
        print(&out, ", \"name\": ");
        print_string(&out, seen->about.name);
        print(&out, ", \"corner\": [%d, %d]}", seen->x, seen->z);
    }
    print(&out, "\n}\n");
}
