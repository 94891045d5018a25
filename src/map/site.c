#include "map/site.h"

#include "base/convex.h"
#include "map/form.h"

const GroundLayer MAP_LAYERS[MAP_LAYER_COUNT] = {
    [BASE_LAYER] = {UNTINTED(MATERIAL_GRASS), .level = 0},
    [MAP_TOWN] = {UNTINTED(MATERIAL_PAVING), .level = 0},
    [MAP_PARK] = {UNTINTED(MATERIAL_GRASS), .level = 0},
    [MAP_WOOD] = {UNTINTED(MATERIAL_GRASS), .level = 0},
    [MAP_CANOPY] = {UNTINTED(MATERIAL_LEAVES), .level = 0},
    [MAP_PARKING] = {UNTINTED(MATERIAL_ASPHALT), .level = 0},
    [MAP_SQUARE] = {UNTINTED(MATERIAL_PLAZA), .level = 0},
    [MAP_LAWN] = {UNTINTED(MATERIAL_GRASS), .level = 0},
    [MAP_WATER] = {UNTINTED(MATERIAL_WATER), WATER_CM, .role = LAYER_WATER},
    [MAP_PAVEMENT] = {UNTINTED(MATERIAL_PAVING), .lost_in = MAP_SQUARE},
    [MAP_TRACK_BED] = {UNTINTED(MATERIAL_BALLAST), .level = 0},
    [MAP_ROAD] = {UNTINTED(MATERIAL_ASPHALT), .level = -KERB_CM},
    [MAP_MARKING] = {UNTINTED(MATERIAL_MARKING), LAYER_CM - KERB_CM, .role = LAYER_DECAL},
    [MAP_TRAM_RAIL] = {STEEL, 2 * LAYER_CM - KERB_CM, .role = LAYER_DECAL},
    [MAP_RAIL] = {STEEL, 2 * LAYER_CM, .role = LAYER_DECAL},
};

typedef ARRAY(PointCm) PathPoints;

// How far a line may stray when it is simplified, in centimetres.
static const double TOLERANCES[] = {[GROUND_FAR] = 150, [GROUND_COARSE] = 90, [GROUND_FINE] = 10};

static bool is_straight(const MapSite *site, const MapPoint *from, const MapPoint *to) {
    enum { MOST_SKIPPED = 24 };
    double tolerance = TOLERANCES[site->plan->detail];
    bool straight = to - from <= MOST_SKIPPED;
    for (const MapPoint *point = from + 1; straight && point < to; point++) {
        PointXZ at = in_plan(site, *point);
        PointXZ off = xz_sub(nearest_on_segment(in_plan(site, *from), in_plan(site, *to), at), at);
        straight = xz_dot(off, off) <= tolerance * tolerance;
    }
    return straight;
}

static void add_point(const MapSite *site, PathPoints *points, PointCm point) {
    if (points->count == 0 || !points_equal(point, points->items[points->count - 1])) {
        site->plan->out_of_memory |= !array_push(points, point);
    }
}

// The whole path is simplified, so that every tile has it alike.
static void add_path(const MapSite *site, MapPath path, PathPoints *points) {
    const MapPoint *kept = path.points, *end = path.points + path.count;
    for (const MapPoint *point = kept; point < end; point++) {
        if (point == kept || point + 1 == end || !is_straight(site, kept, point + 1)) {
            add_point(site, points, nearest_cm(in_plan(site, *point)));
            kept = point;
        }
    }
}

static bool is_out_of_town(void *map, uint32_t building) {
    return !in_town(&((const Map *)map)->buildings.items[building]);
}

static MapPoint on_the_map(const MapSite *site, PointXZ point) {
    return (MapPoint){site->box.min.x + (int32_t)(point.x * 10),
                      site->box.min.z + (int32_t)(point.z * 10)};
}

// Piers and breakwaters are often mapped only as bends in a coast. So land that has water again
// close behind it is paved, as is a town's sea front.
static void plan_quays(const MapSite *site, const PathPoints *shore) {
    enum { QUAY_CM = 1800, PIECE_CM = 2500, TOWN_REACH_MM = 150 * MM };
    for (size_t i = 1; i < shore->count; i++) {
        PointXZ from = xz_of(shore->items[i - 1]), step = xz_sub(xz_of(shore->items[i]), from);
        PointXZ along = xz_unit(step), left = xz_left(along);
        int pieces = (int)ceil(xz_length(step) / PIECE_CM);
        double half = xz_length(step) / (2 * pieces);
        for (int n = 0; n < pieces; n++) {
            PointXZ middle = xz_step(from, along, (2 * n + 1) * half);
            MapBox at = {on_the_map(site, middle), on_the_map(site, middle)};
            MapPoint behind = on_the_map(site, xz_step(middle, left, 2 * QUAY_CM));
            if (boxes_meet(box_grown(at, 10 * (QUAY_CM + PIECE_CM)), site->box) &&
                (area_at(site->map, behind) == AREA_WATER ||
                 !map_visit_buildings(site->map, box_grown(at, TOWN_REACH_MM), is_out_of_town,
                                      (void *)site->map))) {
                PointCm corners[4];
                for (int k = 0; k < 4; k++) {
                    PointXZ end = xz_step(middle, along, (k & 2 ? -1 : 1) * (half + QUAY_CM / 2.0));
                    corners[k] = nearest_cm(xz_step(end, left, (k + 1) & 2 ? QUAY_CM : -QUAY_CM));
                }
                site_plan_ring(site->plan, MAP_TOWN, corners, COUNT_OF(corners));
            }
        }
    }
}

// A flower bed, from afar.
static bool is_speck(const MapSite *site, const MapArea *area) {
    MapBox box = area->polygon.box;
    return area->kind < AREA_WATER &&
           box.max.x - box.min.x + box.max.z - box.min.z < 150 * TOLERANCES[site->plan->detail];
}

// Each hole is joined to the outer ring by a slit of no width.
static void plan_area(const MapSite *site, const MapArea *area, PathPoints *points) {
    static const int LAYERS[AREA_KIND_COUNT] = {
        [AREA_GRASS] = MAP_PARK,      [AREA_WOOD] = MAP_WOOD,      [AREA_SQUARE] = MAP_SQUARE,
        [AREA_PARKING] = MAP_PARKING, [AREA_LAWN] = MAP_LAWN,      [AREA_WATER] = MAP_WATER,
        [AREA_DECK] = MAP_PAVEMENT,   [AREA_BRIDGE] = MAP_PAVEMENT};
    points->count = 0;
    for (uint32_t i = 0; i < area->polygon.ring_count; i++) {
        MapPath ring = map_path(site->map, area->polygon.first_ring + i);
        if (i == 0 || boxes_meet(path_box(ring), site->box)) {
            add_path(site, ring, points);
            add_point(site, points, nearest_cm(in_plan(site, ring.points[0])));
            add_point(site, points, points->count ? points->items[0] : (PointCm){0});
        }
    }
    bool canopy = area->kind == AREA_WOOD && site->plan->detail == GROUND_FAR;
    site_plan_ring(site->plan, canopy ? MAP_CANOPY : LAYERS[area->kind], points->items,
                   points->count);
}

// Ground in a town is paved unless the map says otherwise, and elsewhere it is grass. Which it is,
// is settled at the corners of squares.
enum { TOWN_SQUARES = 32, TOWN_SQUARE_MM = TILE_MM / TOWN_SQUARES, YARD_MM = 24 * MM };

typedef struct TownCorners {
    const MapSite *site;
    uint64_t rows[TOWN_SQUARES + 1]; // the first corner of each in bit 0
} TownCorners;

static bool mark_town(void *context, uint32_t index) {
    enum { LARGE_AREA = 1500 };
    TownCorners *town = context;
    const MapBuilding *building = &town->site->map->buildings.items[index];
    if (!in_town(building) && building->area < LARGE_AREA) {
        return true;
    }
    MapBox yard = box_grown(building->polygon.box, in_town(building) ? YARD_MM : YARD_MM / 3);
    MapPoint from = town->site->box.min;
    int x0 = (max_int(yard.min.x - from.x, 0) + TOWN_SQUARE_MM - 1) / TOWN_SQUARE_MM;
    int z0 = (max_int(yard.min.z - from.z, 0) + TOWN_SQUARE_MM - 1) / TOWN_SQUARE_MM;
    int x1 = min_int((yard.max.x - from.x + TOWN_SQUARE_MM) / TOWN_SQUARE_MM, TOWN_SQUARES + 1);
    int z1 = min_int((yard.max.z - from.z + TOWN_SQUARE_MM) / TOWN_SQUARE_MM, TOWN_SQUARES + 1);
    for (int z = z0; z < z1 && x0 < x1; z++) {
        town->rows[z] |= (UINT64_C(1) << x1) - (UINT64_C(1) << x0);
    }
    return true;
}

// Marching squares: the part of `run` squares in a row that is nearer to their corners in town.
static void plan_town_squares(const TownCorners *town, int x, int z, int run) {
    enum { SIDE_CM = TOWN_SQUARE_MM / 10 };
    PointCm points[8];
    size_t count = 0;
    for (int i = 0; i < 4; i++) {
        GroundRect unit = {0, 0, 1, 1};
        PointCm a = area_corner(unit, i), b = area_corner(unit, i + 1);
        PointCm from = {(x + a.x * run) * SIDE_CM, (z + a.z) * SIDE_CM};
        bool in_a = town->rows[z + a.z] >> (x + a.x) & 1,
             in_b = town->rows[z + b.z] >> (x + b.x) & 1;
        if (in_a) {
            points[count++] = from;
        }
        if (in_a != in_b) {
            points[count++] =
                (PointCm){from.x + (b.x - a.x) * SIDE_CM / 2, from.z + (b.z - a.z) * SIDE_CM / 2};
        }
    }
    site_plan_ring(town->site->plan, MAP_TOWN, points, count);
}

static void plan_town(TownCorners *town) {
    map_visit_buildings(town->site->map, box_grown(town->site->box, YARD_MM), mark_town, town);
    for (int z = 0; z < TOWN_SQUARES; z++) {
        uint64_t all = town->rows[z] & town->rows[z + 1], any = town->rows[z] | town->rows[z + 1];
        for (int x = 0, run; x < TOWN_SQUARES; x += run) {
            run = max_int(__builtin_ctzll(~(all >> x)) - 1, 1);
            if (any >> x & 3) {
                plan_town_squares(town, x, z, run);
            }
        }
    }
}

// From afar, a footway on a town's paving would add strips and change nothing.
static bool crosses_green(const TownCorners *town, const MapLine *line) {
    const MapSite *site = town->site;
    MapPath path = map_path(site->map, line->path);
    MapPoint a = path.points[(path.count - 1) / 2], b = path.points[(path.count + 1) / 2];
    MapPoint middle = {(a.x + b.x) / 2, (a.z + b.z) / 2};
    AreaKind area = area_at(site->map, middle);
    int x = clamp_int((middle.x - site->box.min.x) / TOWN_SQUARE_MM, 0, TOWN_SQUARES);
    int z = clamp_int((middle.z - site->box.min.z) / TOWN_SQUARE_MM, 0, TOWN_SQUARES);
    return area == AREA_NONE ? !(town->rows[z] >> x & 1) : area != AREA_SQUARE && area != AREA_DECK;
}

// A pavement on one side alone is a band of its own, beside each step.
static void plan_lone_pavement(const MapSite *site, const PathPoints *points, int half, int side) {
    enum { HALF_CM = PAVEMENT_MM / 20, UNDER_ROAD_CM = 20 };
    for (size_t i = 1; i < points->count; i++) {
        PointXZ from = xz_of(points->items[i - 1]), to = xz_of(points->items[i]);
        PointXZ along = xz_unit(xz_sub(to, from)), left = xz_left(along);
        double aside = side * (half + HALF_CM - UNDER_ROAD_CM);
        site_plan_strip(site->plan, MAP_PAVEMENT,
                        xz_step(xz_step(from, left, aside), along, -HALF_CM),
                        xz_step(xz_step(to, left, aside), along, HALF_CM), HALF_CM + UNDER_ROAD_CM);
    }
}

static void plan_line(const TownCorners *town, const MapLine *line, PathPoints *points) {
    const MapSite *site = town->site;
    static const int LAYERS[] = {
        [LINE_STREET] = MAP_ROAD,      [LINE_MOTORWAY] = MAP_ROAD,  [LINE_LANE] = MAP_ROAD,
        [LINE_FOOTWAY] = MAP_PAVEMENT, [LINE_RAIL] = MAP_TRACK_BED, [LINE_TRAM] = MAP_ROAD,
        [LINE_RIVER] = MAP_WATER};
    LineTraits traits = line->traits;
    int layer = traits.kind < COUNT_OF(LAYERS) ? LAYERS[traits.kind] : 0;
    int half = (int)half_width(traits, false) / 10, paved = (int)half_width(traits, true) / 10;
    bool far = site->plan->detail == GROUND_FAR;
    if ((layer == 0 && traits.kind != LINE_COAST) ||
        (far && layer == MAP_PAVEMENT && !crosses_green(town, line)) ||
        (!far && line->profile && is_span(&traits))) {
        return;
    }
    points->count = 0;
    add_path(site, map_path(site->map, line->path), points);
    if (traits.kind == LINE_COAST) {
        plan_quays(site, points);
        return;
    }
    site_plan_line(site->plan, layer, points->items, points->count,
                   layer == MAP_PAVEMENT ? paved : half);
    bool one_sided = traits.kind == LINE_STREET && !traits.bridge &&
                     (traits.bare_sides == LEFT_SIDE || traits.bare_sides == RIGHT_SIDE);
    if (!far && one_sided) {
        plan_lone_pavement(site, points, half, traits.bare_sides == RIGHT_SIDE ? 1 : -1);
    } else if (!far && is_road(traits.kind) && paved > half) {
        site_plan_line(site->plan, MAP_PAVEMENT, points->items, points->count, paved);
    }
}

static void plan_surfaces(const MapSite *site) {
    const Map *map = site->map;
    TileList areas = map_tile_list(map, &map->tile_areas, site->x, site->z);
    TileList lines = map_tile_list(map, &map->tile_lines, site->x, site->z);
    PathPoints points = {0};
    TownCorners town = {.site = site};
    plan_town(&town);
    for (uint32_t i = 0; i < areas.count; i++) {
        if (!is_speck(site, &map->areas.items[areas.items[i]])) {
            plan_area(site, &map->areas.items[areas.items[i]], &points);
        }
    }
    for (uint32_t i = 0; i < lines.count; i++) {
        plan_line(&town, &map->lines.items[lines.items[i]], &points);
    }
    array_free(&points);
}

void plan_map_site(const Map *map, int tile_x, int tile_z, SitePlan *plan) {
    MapPoint from = {tile_x * TILE_MM, tile_z * TILE_MM}, end = map_box(map).max;
    MapSite site = {map,
                    tile_x,
                    tile_z,
                    {from, {min_int(from.x + TILE_MM, end.x), min_int(from.z + TILE_MM, end.z)}},
                    plan};
    if (plan->detail != GROUND_LAMPS) {
        plan_surfaces(&site);
    }
    if (plan->detail != GROUND_FAR) {
        plan_streetscape(&site);
        plan_decks(&site);
    }
}
