#include "map/reader/parsers.h"

#include "base/numbers.h"
#include "base/polygon.h"
#include "map/reader/banks.h"
#include "map/reader/input.h"
#include "map/reader/limits.h"

#include <math.h>

enum { MAX_MEMBERS = 32000 }; // as OpenStreetMap allows

// A way of a relation.
typedef struct Strand {
    const OsmObject *way;
    bool used;
} Strand;

typedef struct RingNest {
    double area;
    double south, north; // which spare a lake's islands most of the tests against each other
    int64_t parent;      // the smallest ring around it, or -1
    bool hole;
} RingNest;

typedef struct Assembler {
    OsmStore *store;
    Geometry geometry, rings;
    ARRAY(Strand) strands;
    ARRAY(RingNest) nests;
    bool whole;  // no node or way is missing
    bool cut;    // one is missing from the extract, rather than a ring left open
    bool failed; // memory ran out
} Assembler;

static LonLat place_of(const OsmNode *node) {
    return (LonLat){node->lon / 1e7, node->lat / 1e7};
}

static void end_path(Assembler *assembler, Geometry *geometry, PathRole role, size_t least) {
    size_t start = path_start(geometry, geometry->paths.count);
    if (geometry->points.count - start < least) {
        geometry->points.count = start;
    } else {
        assembler->failed |= !geometry_end_path(geometry, role);
    }
}

// A line is broken where nodes are missing, and a ring goes straight across.
static void add_nodes(Assembler *assembler, Geometry *to, const OsmObject *way, bool reversed,
                      bool line) {
    const OsmNode *node = NULL;
    for (uint32_t i = 0; i < way->count && to->points.count <= MAX_FEATURE_POINTS; i++) {
        uint32_t at = way->first + (reversed ? way->count - 1 - i : i);
        node = osm_find_node(assembler->store, assembler->store->references.items[at], node);
        assembler->whole &= node != NULL;
        assembler->cut |= !node;
        if (node) {
            assembler->failed |= !array_push(&to->points, place_of(node));
        } else if (line) {
            end_path(assembler, to, PATH_LINE, 2);
        }
    }
}

static int64_t end_node(const OsmStore *store, const OsmObject *way, bool last) {
    return store->references.items[way->first + (last ? way->count - 1 : 0)];
}

// By place too: Overpass leaves out the ids of a relation's nodes.
static bool same_node(const OsmStore *store, int64_t a, int64_t b) {
    if (a == b || (a >= INT64_MIN / 2 && b >= INT64_MIN / 2)) {
        return a == b;
    }
    const OsmNode *first = osm_find_node(store, a, NULL), *second = osm_find_node(store, b, NULL);
    return first && second && first->lon == second->lon && first->lat == second->lat;
}

static void assemble_node(Assembler *assembler, const OsmObject *object) {
    const OsmNode *node = osm_find_node(assembler->store, object->id, NULL);
    assembler->failed |= node && !array_push(&assembler->geometry.points, place_of(node));
    end_path(assembler, &assembler->geometry, PATH_POINTS, 1);
}

static void assemble_way(Assembler *assembler, const OsmObject *way, const Meaning *meaning) {
    const OsmStore *store = assembler->store;
    if (means_polygon(meaning)) {
        if (way->count >= 4 && end_node(store, way, false) == end_node(store, way, true)) {
            add_nodes(assembler, &assembler->geometry, way, false, false);
            end_path(assembler, &assembler->geometry, PATH_OUTER, 3);
            if (meaning->line.kind != LINE_COAST) {
                return;
            }
        } else {
            assembler->whole = false;
        }
    }
    if (means_line(meaning) || (meaning->place.text && !means_polygon(meaning))) {
        add_nodes(assembler, &assembler->geometry, way, false, true);
        end_path(assembler, &assembler->geometry, PATH_LINE, 2);
    }
}

// Joins ways end to end, from `first` on, for as long as one fits.
static void join_ring(Assembler *assembler, size_t first) {
    const OsmStore *store = assembler->store;
    Strand *strands = assembler->strands.items;
    size_t count = assembler->strands.count, start = assembler->rings.points.count;
    int64_t head = end_node(store, strands[first].way, false), tail = head;
    bool closed = false, turned = false;
    for (size_t i = first, tried = 0; !closed; i = (i + 1) % count) {
        if (tried++ == count) {
            if (turned) {
                break;
            }
            // The rest may lie before the first way: turn round and go on from there.
            LonLat *points = assembler->rings.points.items;
            for (size_t a = start, b = assembler->rings.points.count; a + 1 < b; a++, b--) {
                LonLat swapped = points[a];
                points[a] = points[b - 1];
                points[b - 1] = swapped;
            }
            int64_t end = head;
            head = tail;
            tail = end;
            turned = true;
            tried = 1;
        }
        const OsmObject *way = strands[i].way;
        bool forwards = !strands[i].used && same_node(store, end_node(store, way, false), tail);
        if (forwards || (!strands[i].used && same_node(store, end_node(store, way, true), tail))) {
            add_nodes(assembler, &assembler->rings, way, !forwards, false);
            strands[i].used = true;
            tail = end_node(store, way, forwards);
            closed = same_node(store, head, tail);
            tried = 0;
        }
    }
    assembler->whole &= closed;
    end_path(assembler, &assembler->rings, PATH_OUTER, 3);
}

// Longitudes count from `from`, so that the 180th meridian cuts nothing.
static double east_of(LonLat point, LonLat from) {
    double east = point.lon - from.lon;
    return east > 180 ? east - 360 : east < -180 ? east + 360 : east;
}

static double ring_size(const Geometry *rings, size_t ring) {
    const LonLat *p = rings->points.items;
    uint32_t start = path_start(rings, ring), end = rings->paths.items[ring].end;
    double area = 0;
    for (uint32_t i = start + 1; i + 1 < end; i++) {
        area += east_of(p[i], p[start]) * (p[i + 1].lat - p[start].lat) -
                east_of(p[i + 1], p[start]) * (p[i].lat - p[start].lat);
    }
    return fabs(area);
}

// How far east of the point an edge crosses its parallel.
static double crossing(LonLat a, LonLat b, LonLat point) {
    return lerp(east_of(a, point), east_of(b, point), (point.lat - a.lat) / (b.lat - a.lat));
}

static bool ring_holds(const Geometry *rings, size_t ring, LonLat point) {
    const LonLat *p = rings->points.items;
    uint32_t start = path_start(rings, ring), end = rings->paths.items[ring].end;
    bool inside = false;
    for (uint32_t i = start, before = end - 1; i < end; before = i++) {
        inside ^= edge_crosses_ray(east_of(p[before], point), p[before].lat - point.lat,
                                   east_of(p[i], point), p[i].lat - point.lat);
    }
    return inside;
}

// Corners will not do, as a courtyard may share them with its outer ring. This is between the first
// two crossings of a line through the middle of the ring's steepest edge.
static LonLat point_within(const Geometry *rings, size_t ring) {
    const LonLat *p = rings->points.items;
    uint32_t start = path_start(rings, ring), end = rings->paths.items[ring].end;
    LonLat point = p[start];
    double steepest = 0, first = INFINITY, second = INFINITY;
    for (uint32_t i = start, before = end - 1; i < end; before = i++) {
        if (fabs(p[i].lat - p[before].lat) > steepest) {
            steepest = fabs(p[i].lat - p[before].lat);
            point.lat = lerp(p[i].lat, p[before].lat, 0.4871); // level with no other corner
        }
    }
    for (uint32_t i = start, before = end - 1; i < end; before = i++) {
        if ((p[i].lat > point.lat) != (p[before].lat > point.lat)) {
            double east = crossing(p[before], p[i], point);
            second = min_real(second, max_real(first, east));
            first = min_real(first, east);
        }
    }
    point.lon += steepest > 0 ? (first + second) / 2 : 0;
    return point;
}

static void copy_ring(Assembler *assembler, size_t ring, PathRole role) {
    const Geometry *rings = &assembler->rings;
    for (uint32_t i = path_start(rings, ring); i < rings->paths.items[ring].end; i++) {
        assembler->failed |= !array_push(&assembler->geometry.points, rings->points.items[i]);
    }
    end_path(assembler, &assembler->geometry, role, 3);
}

// What is a hole follows from what lies in what, because members' roles are often wrong.
static void nest_rings(Assembler *assembler) {
    size_t count = assembler->rings.paths.count;
    if (!array_reserve(&assembler->nests, count)) {
        assembler->failed = true;
        return;
    }
    RingNest *nests = assembler->nests.items;
    for (size_t i = 0; i < count; i++) {
        const Geometry *rings = &assembler->rings;
        nests[i] = (RingNest){ring_size(rings, i), INFINITY, -INFINITY, -1, false};
        for (uint32_t p = path_start(rings, i); p < rings->paths.items[i].end; p++) {
            nests[i].south = min_real(nests[i].south, rings->points.items[p].lat);
            nests[i].north = max_real(nests[i].north, rings->points.items[p].lat);
        }
    }
    for (size_t i = 0; i < count; i++) {
        LonLat inside = point_within(&assembler->rings, i);
        for (size_t j = 0; j < count; j++) {
            if (nests[j].area > nests[i].area && nests[j].south <= inside.lat &&
                inside.lat <= nests[j].north && ring_holds(&assembler->rings, j, inside)) {
                bool nearer = nests[i].parent < 0 || nests[j].area < nests[nests[i].parent].area;
                nests[i].parent = nearer ? (int64_t)j : nests[i].parent;
                nests[i].hole = !nests[i].hole;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!nests[i].hole) {
            copy_ring(assembler, i, PATH_OUTER);
            for (size_t j = 0; j < count; j++) {
                if (nests[j].hole && nests[j].parent == (int64_t)i) {
                    copy_ring(assembler, j, PATH_HOLE);
                }
            }
        }
    }
}

static void assemble_relation(Assembler *assembler, const OsmObject *relation) {
    const int64_t *members = assembler->store->references.items + relation->first;
    assembler->strands.count = assembler->rings.points.count = assembler->rings.paths.count = 0;
    assembler->whole = relation->count <= MAX_MEMBERS;
    for (uint32_t i = 0; i < relation->count && relation->count <= MAX_MEMBERS; i++) {
        const OsmObject *way = osm_find_way(assembler->store, members[i]);
        bool repeated = false;
        for (size_t j = 0; j < assembler->strands.count; j++) {
            repeated |= assembler->strands.items[j].way == way;
        }
        assembler->cut |= !way;
        if (!way || way->count < 2) {
            assembler->whole = false;
        } else if (!repeated) {
            assembler->failed |= !array_push(&assembler->strands, (Strand){way, false});
        }
    }
    for (size_t i = 0; i < assembler->strands.count; i++) {
        if (!assembler->strands.items[i].used) {
            join_ring(assembler, i);
        }
    }
    nest_rings(assembler);
}

static void assemble_banks(Assembler *assembler, const OsmObject *object, MapIdKind kind) {
    assembler->geometry.points.count = assembler->geometry.paths.count = 0;
    for (size_t i = 0; i < (kind == ID_WAY ? 1 : assembler->strands.count); i++) {
        const OsmObject *way = kind == ID_WAY ? object : assembler->strands.items[i].way;
        assembler->failed |= !add_banks(assembler->store, way, &assembler->geometry);
    }
}

// The first of the highest rank among the nodes of its ways.
static void find_entrance(const Assembler *assembler, const OsmObject *object, MapIdKind kind,
                          BuildingTraits *traits) {
    const OsmStore *store = assembler->store;
    EntranceRank best = ENTRANCE_NONE;
    for (size_t i = 0; i < (kind == ID_RELATION ? assembler->strands.count : kind == ID_WAY); i++) {
        const OsmObject *way = kind == ID_WAY ? object : assembler->strands.items[i].way;
        for (uint32_t n = way->first; n < way->first + way->count; n++) {
            const OsmEntrance *entrance = osm_find_entrance(store, store->references.items[n]);
            const OsmNode *node =
                entrance && entrance->rank > best ? osm_find_node(store, entrance->id, NULL) : NULL;
            if (node) {
                best = entrance->rank;
                traits->door_lon = node->lon;
                traits->door_lat = node->lat;
            }
        }
    }
}

static bool assemble_objects(Assembler *assembler, const OsmObjects *list, MapIdKind kind,
                             Error *error) {
    MapDraft *draft = assembler->store->draft;
    for (size_t i = 0; i < list->count; i++) {
        const OsmObject *object = &list->items[i];
        if (i % 65536 == 0 && !report_progress(draft->options, PARSED, error)) {
            return false;
        }
        if (!object->meaning) {
            continue;
        }
        Meaning own = assembler->store->meanings.items[object->meaning - 1], *meaning = &own;
        assembler->geometry.points.count = assembler->geometry.paths.count = 0;
        assembler->whole = true;
        assembler->cut = false;
        if (kind == ID_NODE) {
            assemble_node(assembler, object);
        } else if (kind == ID_WAY) {
            assemble_way(assembler, object, meaning);
        } else {
            assemble_relation(assembler, object);
        }
        if (assembler->cut && meaning->area == AREA_WATER && meaning->line.kind == LINE_NONE) {
            assemble_banks(assembler, object, kind);
        }
        if (assembler->failed) {
            return fail_memory(error);
        }
        if (means_building(meaning)) {
            find_entrance(assembler, object, kind, &meaning->building);
        }
        // A park that the extract cuts through is closed along the cut.
        if ((means_building(meaning) || (meaning->structure && !meaning->linear)) &&
            !(assembler->whole && assembler->geometry.paths.count)) {
            draft->map->counts.skipped += meaning->footprint;
            continue;
        }
        FeatureLabel label = {object->id, kind, object->name};
        if (!draft_add(draft, label, meaning, &assembler->geometry, error) ||
            !(draft_place(draft, label, meaning->place, &assembler->geometry) ||
              fail_memory(error))) {
            return false;
        }
    }
    return true;
}

static bool assemble_trees(Assembler *assembler, Error *error) {
    const OsmStore *store = assembler->store;
    Geometry *geometry = &assembler->geometry;
    geometry->points.count = geometry->paths.count = 0;
    for (size_t i = 0; i < store->trees.count; i++) {
        const OsmNode *node = osm_find_node(store, store->trees.items[i], NULL);
        if (node && (i == 0 || store->trees.items[i - 1] != node->id)) {
            assembler->failed |= !array_push(&geometry->points, place_of(node));
        }
    }
    end_path(assembler, geometry, PATH_POINTS, 1);
    return (!assembler->failed || fail_memory(error)) &&
           draft_add(store->draft, (FeatureLabel){0}, &(Meaning){.tree = true}, geometry, error);
}

bool osm_assemble(OsmStore *store, Error *error) {
    osm_settle(store);
    Assembler assembler = {.store = store};
    bool done = assemble_objects(&assembler, &store->ways, ID_WAY, error) &&
                assemble_objects(&assembler, &store->relations, ID_RELATION, error) &&
                assemble_objects(&assembler, &store->points, ID_NODE, error) &&
                assemble_trees(&assembler, error);
    geometry_free(&assembler.geometry);
    geometry_free(&assembler.rings);
    array_free(&assembler.strands);
    array_free(&assembler.nests);
    return done;
}
