// A building with a footprint: its outside, and the rooms of the storeys that are asked for.
#include "mesh/footprint.h"

#include "mesh/floor_faces.h"
#include "mesh/parts.h"

// A polygon with more holes than it was given.
typedef struct PiercedPolygon {
    ARRAY(PointCm) points;
    ARRAY(uint32_t) ring_ends;
} PiercedPolygon;

// Cuts the wells of the stairs that lead to this storey from the one below.
static Polygon pierce(Builder *builder, const Interior *interior, int storey, PiercedPolygon *own) {
    const Polygon *given = &interior->building.footprint->polygon;
    bool made = true;
    for (size_t n = 0; n < interior->layout.shafts.count; n++) {
        const StairShaft *shaft = &interior->layout.shafts.items[n];
        if (shaft->lowest >= storey || shaft->highest < storey) {
            continue;
        }
        for (uint32_t i = (uint32_t)own->points.count; made && i < polygon_point_count(given);
             i++) {
            made = array_push(&own->points, given->points[i]) &&
                   (polygon_next(given, i) > i || array_push(&own->ring_ends, i + 1));
        }
        PointXZ corners[4];
        well_corners(&shaft->stairs, corners);
        for (int i = 0; made && i < 4; i++) {
            made = array_push(&own->points,
                              nearest_cm((PointXZ){100 * corners[i].x, 100 * corners[i].z}));
        }
        made = made && array_push(&own->ring_ends, (uint32_t)own->points.count);
    }
    builder->out_of_memory |= !made;
    return made && own->points.count > 0
               ? (Polygon){own->points.items, own->ring_ends.items, (uint32_t)own->ring_ends.count}
               : *given;
}

// Along the longest wall, from where every corner lies ahead and to the right.
static FloorMesher aligned_mesher(const Polygon *polygon) {
    PointXZ axis = {0, 0}, low = {INFINITY, INFINITY};
    for (uint32_t i = 0; i < polygon_point_count(polygon); i++) {
        axis = xz_length(edge_step(polygon, i)) > xz_length(axis) ? edge_step(polygon, i) : axis;
    }
    axis = xz_unit(axis);
    for (uint32_t i = 0; i < polygon_point_count(polygon); i++) {
        PointXZ corner = xz_of(polygon->points[i]);
        low = xz_min(low, (PointXZ){xz_dot(corner, axis), -xz_dot(corner, xz_left(axis))});
    }
    PointCm origin =
        nearest_cm(xz_step(xz_step((PointXZ){0, 0}, axis, low.x), xz_left(axis), -low.z));
    return (FloorMesher){.origin = {origin.x / 100.0, origin.z / 100.0}, .axis = axis};
}

// Each has a placement of its own. Stairs to a storey that is left out are left out too.
static void add_storeys(Builder *builder, const FootprintSite *site, const Interior *interior,
                        Span storeys, bool cut) {
    Floor floor = {0};
    FloorMesher mesher = aligned_mesher(&site->footprint->polygon);
    mesher.builder = builder;
    mesher.interior = interior;
    mesher.floor = &floor;
    for (int storey = storeys.first; storey < storeys.end; storey++) {
        if (!interior_floor(interior, storey, &floor)) {
            builder->out_of_memory = true;
            break;
        }
        bool last = storey + 1 == storeys.end;
        mesher.cut = cut && last;
        mesher.top = mesher.cut ? stack_level(&site->stack, site->stack.storeys.end) - floor.level
                                : floor.ceiling;
        for (size_t i = 0; i < floor.stairs.count; i++) {
            floor.stairs.items[i].up &= !last || cut || storeys.end == interior->storeys;
            floor.stairs.items[i].down &= storey > storeys.first || storey == 0;
        }
        int y = (int)lround(100 * floor.level) - (int)ceil(floor.footing / CELL_METRES) * CELL_CM;
        Placement placement = site_placement(
            site, nearest_cm((PointXZ){100 * mesher.origin.x, 100 * mesher.origin.z}), y);
        placement.direction[0] = (float)mesher.axis.x;
        placement.direction[1] = (float)mesher.axis.z;
        builder_place(builder, placement);
        mesher.y = y / 100.0;
        add_rooms(&mesher);
    }
    floor_free(&floor);
}

static void add_outside(Builder *builder, const FootprintSite *site, const Building *building) {
    int deck = add_footprint_walls(builder, site);
    size_t walls_end = builder->pieces->count;
    add_footprint_roof(builder, site, deck);
    if (building->proxy && site->footprint->eaves == building->footprint->eaves) {
        add_roof_plant(builder, building->proxy, site->origin);
    }
    mark_roof(builder, walls_end);
}

static void add_with_rooms(Builder *builder, FootprintSite *site, const Interior *interior,
                           const MeshOptions *options) {
    const RoomLevels *levels = &interior->layout.levels;
    int kept = interior_storeys_kept(interior, options->storey_limit);
    bool cut = kept <= interior->storeys;
    Span storeys = {0, min_int(kept, interior->storeys)};
    if (options->inside.end > 0) {
        storeys.first = clamp_int(options->inside.first, 0, storeys.end - 1);
        storeys.end = cut ? storeys.end : min_int(options->inside.end, storeys.end);
    }
    // The entrance may be lower than the first floor.
    site->room_rows = (Span){storeys.first > 0 ? levels->first_row + storeys.first : 0,
                             levels->first_row + storeys.end * levels->rows};
    if (cut) {
        site->stack.storeys.end = stack_cut(&site->stack, options->storey_limit);
        site->stack.parapet = 0;
        add_footprint_walls(builder, site);
    } else {
        PiercedPolygon top = {0}, underside = {0};
        site->top = pierce(builder, interior, interior->storeys, &top);
        site->underside = pierce(builder, interior, 0, &underside);
        add_outside(builder, site, &interior->building);
        array_free(&top.points);
        array_free(&top.ring_ends);
        array_free(&underside.points);
        array_free(&underside.ring_ends);
    }
    add_storeys(builder, site, interior, storeys, cut);
}

static bool is_wholly_sunk(const Footprint *footprint) {
    uint32_t edge = 0, count = polygon_point_count(&footprint->polygon);
    while (edge < count && edge_sunk_height(footprint, edge) >= footprint->eaves) {
        edge++;
    }
    return edge == count && footprint->roof_height == 0;
}

// With no rooms to show, a cutaway leaves the storeys that its proxy keeps, under a flat roof.
static void cut_solid(Footprint *footprint, const Style *style, int limit) {
    double storey = footprint_storey_height(footprint, style);
    if (limit > 0 && limit * storey <= footprint->eaves) {
        footprint->eaves = (int32_t)(limit * storey);
        footprint->storeys = (uint8_t)clamp_real(
            (footprint->eaves - footprint->underside) / storey + 0.5, 1, MAX_FLOORS);
        footprint->roof_height = 0;
    }
}

void add_footprint(Builder *builder, const Building *building, const Interior *interior,
                   const MeshOptions *options, Placement origin) {
    Footprint footprint = *building->footprint;
    bool box = options->detail == DETAIL_BOX;
    bool rooms = options->detail == DETAIL_FULL && interior->storeys > 0 &&
                 interior_storeys_kept(interior, options->storey_limit) > 0;
    if (!rooms) {
        cut_solid(&footprint, builder->style, options->storey_limit);
    }
    if (footprint.eaves <= footprint_bottom(building->footprint) ||
        (!box && is_wholly_sunk(&footprint))) {
        return;
    }
    memcpy(origin.tint, footprint.wall_tint, sizeof origin.tint);
    FootprintSite site = {&footprint,
                          origin,
                          box,
                          builder->seal && (!box || footprint.canopy),
                          footprint_stack(&footprint, builder->style),
                          .top = footprint.polygon,
                          .underside = footprint.polygon};
    builder->open_doors &= rooms;
    if (rooms) {
        add_with_rooms(builder, &site, interior, options);
    } else {
        add_outside(builder, &site, building);
    }
}
