#include "map/footprints.h"

#include "building/bays.h"
#include "building/roof_plant.h"
#include "map/cover.h"
#include "map/dress.h"
#include "map/entrance.h"
#include "map/walls.h"

#include <math.h>

enum { MAX_NEIGHBOURS = 256, ROOF_STEP_CM = 4 };
enum { LEAST_WING_AREA = 20 }; // square metres; such a part has a door of its own

typedef struct FootprintMaker {
    const Map *map;
    uint32_t seed;
    ARRAY(NearBuilding)
    all;              // that the tile's buildings may touch; heights are filled in when needed
    MapBox extent;    // of the tile's buildings
    WaySteps streets; // once one is needed
    FootprintWalls walls;
    ARRAY(int32_t) ground_heights;
    ARRAY(char) block; // the footprints, then what they point to
} FootprintMaker;

static bool add_neighbour(void *context, uint32_t index) {
    FootprintMaker *maker = context;
    const MapBuilding *building = &maker->map->buildings.items[index];
    return building->traits.use == USE_CANOPY ||
           array_push(&maker->all, (NearBuilding){building->polygon.box, index, 0, 0});
}

static bool find_near(FootprintMaker *maker, const NearBuilding *self) {
    MapBox box = box_grown(self->box, PARTY_GAP_MM);
    maker->walls.near.count = 0;
    for (size_t i = 0; i < maker->all.count && maker->walls.near.count < MAX_NEIGHBOURS; i++) {
        NearBuilding *other = &maker->all.items[i];
        if (boxes_meet(box, other->box) && other->building != self->building) {
            if (other->top == 0) {
                BuildingForm form =
                    building_form(&maker->map->buildings.items[other->building], maker->seed);
                other->bottom = (float)form.min_height;
                other->top = (float)form.height;
            }
            if (!array_push(&maker->walls.near, *other)) {
                return false;
            }
        }
    }
    return true;
}

// Sets `*offset` to where the copy lies in the block. False when memory runs out.
static bool keep(FootprintMaker *maker, const void *bytes, size_t size, size_t *offset) {
    if (!array_reserve(&maker->block, size)) {
        return false;
    }
    *offset = maker->block.count;
    if (size > 0) {
        memcpy(maker->block.items + *offset, bytes, size);
    }
    maker->block.count += size;
    return true;
}

static Footprint footprint_from(const MapBuilding *building, const BuildingForm *form,
                                const Dress *dress) {
    int32_t underside = (int32_t)lrint(form->min_height * 100),
            top = (int32_t)lrint(form->height * 100);
    int32_t eaves = max_int(top - (int32_t)lrint(form->roof_height * 100), underside + 1);
    uint16_t direction = building->traits.roof_direction;
    bool canopy = form->use == USE_CANOPY;
    Footprint footprint = {
        .underside = canopy ? 0 : underside,
        .eaves = eaves,
        .roof_height = max_int(top - eaves, 0),
        .entrance_edge = NO_EDGE,
        .roof_direction = (int16_t)(direction ? direction % 360 : ANY_DIRECTION),
        .roof_material = dress->roof.material,
        .storeys = (uint8_t)min_int(form->storeys, MAX_FLOORS),
        .roof_shape = (uint8_t)form->roof,
        .ridge_across = building->traits.roof_across,
        .canopy = canopy,
        .solid = building->uncounted || building->traits.structure == STRUCTURE_CHIMNEY ||
                 building->traits.structure == STRUCTURE_TANK ||
                 building->traits.structure == STRUCTURE_MAST ||
                 building->traits.structure == STRUCTURE_WALL,
        .windows = dress->windows,
    };
    memcpy(footprint.wall_tint, dress->walls.tint, sizeof footprint.wall_tint);
    memcpy(footprint.roof_tint, dress->roof.tint, sizeof footprint.roof_tint);
    return footprint;
}

typedef struct BlockOffsets {
    size_t points, ring_ends, party_heights, ground_heights, boxes;
} BlockOffsets;

static uint64_t shape_of(const BuildingForm *form, const FootprintWalls *walls) {
    const double own[] = {form->min_height, form->height, form->roof_height, form->roof};
    return hash_bytes(hash_bytes(0, own, sizeof own), walls->near.items,
                      walls->near.count * sizeof *walls->near.items);
}

static uint64_t plan_of(const Footprint *footprint) {
    const Polygon *polygon = &footprint->polygon;
    return hash_bytes(mix(footprint->roof_shape, (uint64_t)footprint->roof_height), polygon->points,
                      polygon_point_count(polygon) * sizeof *polygon->points);
}

static bool seek_street(FootprintMaker *maker, MapLot lot, MadeFootprint *made) {
    enum { STREET_REACH_MM = 60 * MM };
    if (maker->streets.count == 0 &&
        !gather_ways(maker->map, box_grown(maker->extent, STREET_REACH_MM), &maker->streets)) {
        return false;
    }
    MapPoint centre = maker->map->buildings.items[lot.building].centre;
    made->search =
        nearest_street(&maker->streets, centre, &made->street) ? STREET_FOUND : STREET_NONE;
    return true;
}

// Gives a footprint its polygon, its party walls and its entrance.
static bool make_walls(FootprintMaker *maker, MapLot lot, const NearBuilding *self,
                       MadeFootprint *made) {
    MapPoint origin = {lot.x * CELL_METRES * MM, lot.z * CELL_METRES * MM};
    FootprintWalls *walls = &maker->walls;
    Footprint *footprint = &made->footprint;
    if (!walls_make(walls, maker->map, self, origin)) {
        return false;
    }
    footprint->polygon =
        (Polygon){walls->points.items, walls->ring_ends.items, (uint32_t)walls->ring_ends.count};
    footprint->party_heights = walls->any_party ? walls->party_heights.items : NULL;
    made->under = walls->under;
    made->host = walls->host ? walls->host->building + 1 : 0;
    const MapBuilding *building = &maker->map->buildings.items[lot.building];
    bool wing = !walls->host && !footprint->solid && building->area >= LEAST_WING_AREA;
    if ((lot.leads || wing) && self->bottom == 0 &&
        footprint->eaves - ROOF_STEP_CM * made->under > DOOR_HEIGHT_CM) {
        if (made->search == STREET_UNSOUGHT && !seek_street(maker, lot, made)) {
            return false;
        }
        place_entrance(maker->map, building, made->search == STREET_FOUND ? &made->street : NULL,
                       origin, footprint);
    }
    return true;
}

// A part is used as its building is, unless it has a use of its own.
static BuildingUse whole_use(const FootprintMaker *maker, const MapBuilding *building,
                             const BuildingForm *form) {
    const MapBuilding *whole = &maker->map->buildings.items[building->owner];
    return whole == building || building->traits.use != USE_UNKNOWN ||
                   whole->traits.use == USE_UNKNOWN
               ? form->use
               : building_form(whole, maker->seed).use;
}

static bool is_under_neighbour(const FootprintMaker *maker, const NearBuilding *self,
                               MapPoint origin, const ProxyBox *box) {
    for (int corner = 0; corner < 4; corner++) {
        PointXZ at = rotated((Rotation){box->cos, box->sin},
                             (PointXZ){corner & 1 ? box->width : 0, corner & 2 ? box->depth : 0});
        MapPoint point = {origin.x + (int32_t)((box->x + at.x) * MM),
                          origin.z + (int32_t)((box->z + at.z) * MM)};
        for (size_t i = 0; i < maker->walls.near.count; i++) {
            const NearBuilding *other = &maker->walls.near.items[i];
            const MapPolygon *polygon = &maker->map->buildings.items[other->building].polygon;
            if (other->top >= self->top && map_polygon_contains(maker->map, polygon, point)) {
                return true;
            }
        }
    }
    return false;
}

// Appends to the boxes, and returns how many there then are. Outside towns, what has been measured
// or modelled in parts is drawn just as it is given.
static int add_plant(const FootprintMaker *maker, const NearBuilding *self, MapPoint origin,
                     const Footprint *footprint, ProxyBox *boxes, int count) {
    const MapBuilding *building = &maker->map->buildings.items[self->building];
    const BuildingTraits *traits = &building->traits;
    if (traits->structure || traits->kind != LANDMARK_NONE || traits->use >= USE_SHED ||
        ((building->part || traits->height > 0) && !in_town(building))) {
        return count;
    }
    ProxyBox plant[MAX_PLANT_BOXES];
    bool terrace = VERNACULARS[building->region].roof_terraces && !building->part;
    int offered =
        roof_plant(footprint, boxes, count, terrace, mix(maker->seed, building->hash), plant);
    for (int i = 0; i < offered; i++) {
        if (!is_under_neighbour(maker, self, origin, &plant[i])) {
            boxes[count++] = plant[i];
        }
    }
    return count;
}

// Within the slab over a part's top storey.
static int32_t top_ceiling(const FootprintMaker *maker, uint32_t index) {
    const MapBuilding *part = &maker->map->buildings.items[index];
    BuildingForm form = building_form(part, maker->seed);
    Dress dress = building_dress(maker->map, part, &form, maker->seed);
    Footprint footprint = footprint_from(part, &form, &dress);
    // Its true polygon matters only to a roof that is hundreds of metres wide.
    footprint.polygon = (Polygon){&(PointCm){0, 0}, &(uint32_t){1}, 1};
    Stack stack = footprint_stack(&footprint, &STYLES[dress.style]);
    return (int32_t)(100 * stack_level(&stack, stack.storeys.end)) - SLAB_CM + 2;
}

static bool make_one(FootprintMaker *maker, MapLot lot, const MadeFootprint *former,
                     MadeFootprint *made, BlockOffsets *offsets) {
    const MapBuilding *building = &maker->map->buildings.items[lot.building];
    BuildingForm form = building_form(building, maker->seed);
    Dress dress = building_dress(maker->map, building, &form, maker->seed);
    NearBuilding self = {building->polygon.box, lot.building, (float)form.min_height,
                         (float)form.height};
    MapPoint origin = {lot.x * CELL_METRES * MM, lot.z * CELL_METRES * MM};
    if (!find_near(maker, &self)) {
        return false;
    }
    *made = (MadeFootprint){footprint_from(building, &form, &dress),
                            .look = {.style = dress.style,
                                     .colour = dress.colour,
                                     .roof_shape = (uint8_t)form.roof,
                                     .ornate = true,
                                     .furnished = true,
                                     .use = whole_use(maker, building, &form) & 0x3FU},
                            .shape = shape_of(&form, &maker->walls)};
    Footprint *footprint = &made->footprint;
    if (former) {
        made->search = former->search;
        made->street = former->street;
    }
    if (former && former->shape == made->shape) {
        footprint->polygon = former->footprint.polygon;
        footprint->party_heights = former->footprint.party_heights;
        made->under = former->under;
        footprint->entrance_edge = former->footprint.entrance_edge;
        footprint->entrance_shift = former->footprint.entrance_shift;
        made->host = former->host;
    } else if (!make_walls(maker, lot, &self, made)) {
        return false;
    }
    footprint->eaves =
        max_int(footprint->eaves - ROOF_STEP_CM * made->under, footprint->underside + 1);
    footprint->seed = (uint32_t)mix(building->hash, maker->seed);
    footprint->sunk =
        made->host ? min_int(top_ceiling(maker, made->host - 1), footprint->eaves) : 0;

    const Polygon *polygon = &footprint->polygon;
    size_t corners = polygon_point_count(polygon),
           grounds = maker->map->terrain.hilly ? 2 * corners : 0;
    if (!array_reserve(&maker->ground_heights, grounds + 1)) {
        return false;
    }
    if (grounds > 0) {
        made->seat = seat_footprint(maker->map, building, origin, &STYLES[dress.style], footprint,
                                    maker->ground_heights.items);
    }
    if (building->wading && footprint->underside == 0) {
        made->seat.base += building->afloat ? WATER_CM / 100.0 : 0;
        made->seat.lowest_ground += WATER_CM / 100.0;
    }
    ProxyBox boxes[MAX_PROXY_BOXES];
    made->plan = plan_of(footprint);
    int count = former && former->plan == made->plan
                    ? outline_proxy_like(footprint, &made->look, &former->proxy, boxes)
                    : footprint_proxy(footprint, &made->look, boxes);
    int with_plant = add_plant(maker, &self, origin, footprint, boxes, count);
    Bounds bounds = footprint_bounds(footprint);
    bounds.max.y += with_plant > count ? PLANT_CM / 100.0 : 0;
    Vec3 corner = {lot.x * CELL_METRES, 0, lot.z * CELL_METRES};
    made->proxy = (Proxy){.count = with_plant,
                          .bounds = {vec3_add(bounds.min, corner), vec3_add(bounds.max, corner)},
                          .id = map_building_id(lot)};

    return keep(maker, polygon->points, corners * sizeof(PointCm), &offsets->points) &&
           keep(maker, polygon->ring_ends, polygon->ring_count * sizeof(uint32_t),
                &offsets->ring_ends) &&
           keep(maker, footprint->party_heights,
                footprint->party_heights ? corners * sizeof(int32_t) : 0,
                &offsets->party_heights) &&
           keep(maker, maker->ground_heights.items, grounds * sizeof(int32_t),
                &offsets->ground_heights) &&
           keep(maker, boxes, (size_t)made->proxy.count * sizeof *boxes, &offsets->boxes);
}

static MadeFootprint *finish_block(FootprintMaker *maker, const BlockOffsets *offsets,
                                   size_t count) {
    char *block = malloc(maker->block.count);
    MadeFootprint *made = block ? memcpy(block, maker->block.items, maker->block.count) : NULL;
    for (size_t i = 0; made && i < count; i++) {
        Footprint *footprint = &made[i].footprint;
        footprint->polygon.points = (const void *)(block + offsets[i].points);
        footprint->polygon.ring_ends = (const void *)(block + offsets[i].ring_ends);
        footprint->party_heights =
            footprint->party_heights ? (const void *)(block + offsets[i].party_heights) : NULL;
        footprint->ground_heights =
            footprint->ground_heights ? (const void *)(block + offsets[i].ground_heights) : NULL;
        made[i].proxy.boxes = (const void *)(block + offsets[i].boxes);
    }
    return made;
}

MadeFootprint *footprints_make(const Map *map, const MapLot *lots, size_t count, uint32_t seed,
                               const MadeFootprint *former) {
    FootprintMaker maker = {.map = map, .seed = seed};
    MapBox extent = map->buildings.items[lots[0].building].polygon.box;
    for (size_t i = 1; i < count; i++) {
        MapBox box = map->buildings.items[lots[i].building].polygon.box;
        extent = path_box((MapPath){(MapPoint[]){extent.min, extent.max, box.min, box.max}, 4});
    }
    BlockOffsets *offsets = calloc(count, sizeof *offsets);
    bool made = offsets && array_reserve(&maker.block, count * sizeof(MadeFootprint)) &&
                map_visit_buildings(map, box_grown(extent, PARTY_GAP_MM), add_neighbour, &maker);
    maker.extent = extent;
    maker.block.count = count * sizeof(MadeFootprint);
    for (size_t i = 0; made && i < count; i++) {
        MadeFootprint one;
        made = make_one(&maker, lots[i], former ? &former[i] : NULL, &one, &offsets[i]);
        if (made) {
            memcpy(maker.block.items + i * sizeof one, &one, sizeof one);
        }
    }
    MadeFootprint *footprints = made ? finish_block(&maker, offsets, count) : NULL;
    free(offsets);
    array_free(&maker.all);
    array_free(&maker.streets);
    array_free(&maker.block);
    array_free(&maker.ground_heights);
    walls_free(&maker.walls);
    return footprints;
}

BuildingId map_building_id(MapLot lot) {
    return SOURCE_ID | corner_id(lot.x, lot.z);
}
