#include "map/reader/structures.h"

#include "base/convex.h"
#include "base/hash.h"

enum { ROUND_SIDES = 12, WALL_PIECE_MM = 24 * MM, MOST_WALL_PIECES = 400 };

static PointXZ plane_point(const Geometry *geometry, uint32_t index) {
    return (PointXZ){geometry->points.items[index].lon, geometry->points.items[index].lat};
}

typedef struct HostSearch {
    const Map *map;
    MapPoint point;
    float height;
} HostSearch;

// Only what is known to be much the taller stands out of a building.
static bool is_not_hosted(void *context, uint32_t index) {
    const HostSearch *search = context;
    const MapBuilding *host = &search->map->buildings.items[index];
    return !map_polygon_contains(search->map, &host->polygon, search->point) ||
           (!host->traits.structure &&
            search->height > max_real(host->traits.height, host->traits.levels * CELL_METRES));
}

static bool is_wanted(const MapDraft *draft, DraftStructure *structure) {
    const Map *map = draft->map;
    MapBuilding *building = &structure->building;
    uint32_t path = building->polygon.first_ring;
    if (path_start(&draft->geometry, path) == draft->geometry.paths.items[path].end) {
        return false;
    }
    PointXZ first = plane_point(&draft->geometry, path_start(&draft->geometry, path));
    LonLat place = unproject(&map->projection, (PointXZ){first.x / MM, first.z / MM});
    building->hash =
        (uint32_t)mix((uint64_t)llrint(place.lon * 1e3), (uint64_t)llrint(place.lat * 1e3));
    PathRole role = draft->geometry.paths.items[path].role;
    if (building->traits.structure == STRUCTURE_STADIUM && role < PATH_OUTER) {
        return false;
    }
    MapPoint point = {(int32_t)clamp_real(first.x, -1, 1e9), (int32_t)clamp_real(first.z, -1, 1e9)};
    return role == PATH_LINE ||
           ((!draft->options->bbox.given || bbox_holds(&draft->options->bbox, place)) &&
            (role != PATH_POINTS ||
             map_visit_buildings(map, (MapBox){point, point}, is_not_hosted,
                                 &(HostSearch){map, point, building->traits.height})));
}

// osmium exports a closed wall as a line and then as a polygon, which may run the other way.
static bool repeats(const Geometry *geometry, const MapPolygon *a, const MapPolygon *b) {
    PointXZ sums[2] = {0};
    for (int i = 0; i < 2; i++) {
        uint32_t path = (i ? b : a)->first_ring;
        for (uint32_t p = path_start(geometry, path) + 1; p < geometry->paths.items[path].end;
             p++) {
            sums[i] = xz_step(sums[i], plane_point(geometry, p), 1);
        }
    }
    return sums[0].x != 0 && xz_length(xz_sub(sums[0], sums[1])) < 1;
}

void sift_structures(MapDraft *draft) {
    enum { MOST_COMPARED = 256 };
    DraftStructure *all = draft->structures.items;
    size_t kept = 0;
    for (size_t i = 0; i < draft->structures.count; i++) {
        bool wanted = is_wanted(draft, &all[i]);
        bool wall = all[i].building.traits.structure == STRUCTURE_WALL;
        for (size_t n = kept; wall && wanted && n-- > 0 && kept - n < MOST_COMPARED;) {
            wanted = !repeats(&draft->geometry, &all[i].building.polygon, &all[n].building.polygon);
        }
        if (wanted) {
            all[kept++] = all[i];
        }
    }
    draft->structures.count = kept;
}

// In millimetres.
static double thickness_of(const DraftStructure *structure) {
    static const struct {
        double least, most, slenderness;
    } USUAL[STRUCTURE_COUNT] = {
        [STRUCTURE_CHIMNEY] = {2.2, 16, 14}, [STRUCTURE_TOWER] = {5, 16, 7},
        [STRUCTURE_MAST] = {0.7, 3, 40},     [STRUCTURE_TANK] = {6, 12, 2},
        [STRUCTURE_WALL] = {1.8, 3, 5},      [STRUCTURE_SKYBRIDGE] = {3, 3, 1}};
    const BuildingTraits *traits = &structure->building.traits;
    double usual = clamp_real(traits->height / USUAL[traits->structure].slenderness,
                              USUAL[traits->structure].least, USUAL[traits->structure].most);
    return MM * (structure->thickness > 0 ? structure->thickness : usual);
}

typedef struct PieceMaker {
    Geometry ring;
    double half; // of the thickness
    FootprintVisitor visit;
    void *context;
} PieceMaker;

static bool offer_ring(PieceMaker *maker, const PointXZ *corners, int count) {
    maker->ring.points.count = maker->ring.paths.count = 0;
    for (int i = 0; i < count; i++) {
        if (!array_push(&maker->ring.points, (LonLat){corners[i].x, corners[i].z})) {
            return false;
        }
    }
    return geometry_end_path(&maker->ring, PATH_OUTER) &&
           maker->visit(maker->context, &maker->ring, (MapPolygon){.ring_count = 1});
}

static bool offer_circle(PieceMaker *maker, PointXZ middle) {
    PointXZ corners[ROUND_SIDES];
    for (int i = 0; i < ROUND_SIDES; i++) {
        corners[i] = xz_step(middle, rotated(rotation_of(360.0 * i / ROUND_SIDES), (PointXZ){1, 0}),
                             maker->half);
    }
    return offer_ring(maker, corners, ROUND_SIDES);
}

// From a wall's line to its left face, where it bends from one direction to another.
static PointXZ mitre(PointXZ before, PointXZ after) {
    PointXZ middle = xz_unit(xz_step(before, after, 1));
    double cosine = xz_dot(middle, after);
    return cosine > 0.4 ? xz_step((PointXZ){0, 0}, xz_left(middle), 1 / cosine) : xz_left(after);
}

static bool offer_wall(PieceMaker *maker, const Geometry *geometry, uint32_t start, uint32_t end) {
    bool offered = true;
    for (uint32_t i = start; offered && i + 1 < end; i++) {
        PointXZ from = plane_point(geometry, i), to = plane_point(geometry, i + 1);
        PointXZ step = xz_sub(to, from), along = xz_unit(step);
        PointXZ before = xz_unit(xz_sub(from, plane_point(geometry, i > start ? i - 1 : i)));
        PointXZ after = xz_unit(xz_sub(plane_point(geometry, i + 2 < end ? i + 2 : i + 1), to));
        int pieces = (int)min_real(ceil(xz_length(step) / WALL_PIECE_MM), MOST_WALL_PIECES);
        for (int n = 0; offered && n < pieces; n++) {
            PointXZ a = xz_step(from, step, (double)n / pieces),
                    b = xz_step(from, step, (n + 1.0) / pieces);
            PointXZ at_a = mitre(n == 0 ? before : along, along);
            PointXZ at_b = mitre(n + 1 == pieces ? after : along, along);
            PointXZ corners[] = {xz_step(a, at_a, maker->half), xz_step(a, at_a, -maker->half),
                                 xz_step(b, at_b, -maker->half), xz_step(b, at_b, maker->half)};
            offered = offer_ring(maker, corners, 4);
        }
    }
    return offered;
}

bool visit_structure_pieces(const Geometry *geometry, const DraftStructure *structure,
                            FootprintVisitor visit, void *context) {
    MapPolygon paths = structure->building.polygon;
    if (geometry->paths.items[paths.first_ring].role >= PATH_OUTER) {
        return visit(context, geometry, paths);
    }
    PieceMaker maker = {.half = thickness_of(structure) / 2, .visit = visit, .context = context};
    bool offered = true;
    for (uint32_t p = paths.first_ring; offered && p < paths.first_ring + paths.ring_count; p++) {
        uint32_t start = path_start(geometry, p), end = geometry->paths.items[p].end;
        offered = geometry->paths.items[p].role == PATH_LINE
                      ? offer_wall(&maker, geometry, start, end)
                      : start == end || offer_circle(&maker, plane_point(geometry, start));
    }
    geometry_free(&maker.ring);
    return offered;
}
