#include "map/excerpt.h"

#include "map/index.h"

// What is added looks the same whatever the city's seed.
enum { ADDED_SEED = 1, NEIGHBOURHOOD_MM = 150 * MM, FURTHEST_MM = 1000000000 };
#define ADDED_ID (UINT64_C(1) << 62)

static Map excerpt_of(const Map *host) {
    return (Map){.host = host,
                 .frame = host->frame,
                 .projection = host->projection,
                 .terrain = host->terrain,
                 .tiles_x = host->tiles_x,
                 .tiles_z = host->tiles_z};
}

static void excerpt_free(Map *excerpt) {
    array_free(&excerpt->points);
    array_free(&excerpt->path_ends);
    array_free(&excerpt->buildings);
    free(excerpt->tile_buildings.starts);
    free(excerpt->tile_buildings.items);
    free(excerpt->tile_extents);
}

static bool copy_building(Map *excerpt, const Map *from, uint32_t index) {
    MapBuilding copy = from->buildings.items[index];
    uint32_t first = copy.polygon.first_ring;
    copy.polygon.first_ring = (uint32_t)excerpt->path_ends.count;
    for (uint32_t r = 0; r < copy.polygon.ring_count; r++) {
        MapPath ring = map_path(from, first + r);
        for (uint32_t i = 0; i < ring.count; i++) {
            if (!array_push(&excerpt->points, ring.points[i])) {
                return false;
            }
        }
        if (!array_push(&excerpt->path_ends, (uint32_t)excerpt->points.count)) {
            return false;
        }
    }
    return array_push(&excerpt->buildings, copy);
}

// Turns what was guessed of its form into tags, so that stretching it changes nothing else.
static void settle_form(MapBuilding *building, uint32_t seed) {
    BuildingForm form = building_form(building, seed);
    BuildingTraits *traits = &building->traits;
    traits->height = (float)form.height;
    traits->min_height = form.use == USE_CANOPY ? 0 : (float)form.min_height;
    traits->roof_height = (float)form.roof_height;
    traits->levels = (float)form.storeys;
    traits->min_level = traits->roof_levels = 0;
    traits->roof = (uint8_t)(1 + form.roof);
    traits->use = (uint8_t)form.use;
    building->ceiling = MAX_MAP_HEIGHT;
}

static void stretch(MapBuilding *building, double factor, double lift) {
    BuildingTraits *traits = &building->traits;
    traits->height = (float)clamp_real(traits->height * factor + lift, 0.1, MAX_MAP_HEIGHT);
    traits->min_height = (float)max_real(traits->min_height * factor + lift, 0);
    building->parts_top = (float)(building->parts_top * factor);
}

static PointXZ in_host(const Map *own, const Map *host, MapPoint point) {
    return project(&host->projection, unproject(&own->projection, in_metres(point)));
}

typedef struct Transplant {
    const Map *own, *host;
    const Affine *transform;
} Transplant;

static MapPoint transplanted(const Transplant *move, MapPoint point) {
    PointXZ at = in_host(move->own, move->host, point);
    Vec3 moved = vec3_scale(affine_point(move->transform, (Vec3){at.x, 0, at.z}), MM);
    return (MapPoint){(int32_t)lround(clamp_real(moved.x, -FURTHEST_MM, FURTHEST_MM)),
                      (int32_t)lround(clamp_real(moved.z, -FURTHEST_MM, FURTHEST_MM))};
}

typedef struct NeighbourSearch {
    const Map *host;
    MapBuilding *newcomer;
    double least;
} NeighbourSearch;

// What its tags leave open is guessed as for the nearest of the map's own.
static bool take_neighbourhood(void *context, uint32_t index) {
    NeighbourSearch *search = context;
    const MapBuilding *other = &search->host->buildings.items[index];
    MapBuilding *newcomer = search->newcomer;
    double distance = xz_length(xz_sub(in_metres(other->centre), in_metres(newcomer->centre)));
    if (distance < search->least) {
        search->least = distance;
        newcomer->density = other->density;
        newcomer->usual_height = other->usual_height;
        newcomer->usual_area = other->usual_area;
    }
    return true;
}

static void transplant(const Transplant *move, const Map *excerpt, MapBuilding *building) {
    const Affine *transform = move->transform;
    double scale = transform->y.y;
    MapPoint home =
        transplanted(&(Transplant){move->own, move->host, &AFFINE_IDENTITY}, building->centre);
    MapPoint centre = transplanted(move, building->centre);
    building->centre = home;
    map_visit_buildings(move->host, box_grown((MapBox){home, home}, NEIGHBOURHOOD_MM),
                        take_neighbourhood, &(NeighbourSearch){move->host, building, INFINITY});
    building->centre = centre;
    building->polygon.box = path_box(map_path(excerpt, building->polygon.first_ring));
    if (scale != 1 || transform->origin.y != 0) {
        settle_form(building, ADDED_SEED);
        stretch(building, scale, transform->origin.y);
        building->traits.roof_height *= (float)scale;
        building->area *= (float)(scale * scale);
        building->breadth *= (float)scale;
    }
    if (building->traits.roof_direction) {
        double clockwise = atan2(transform->x.z, transform->x.x) * 180 / PI;
        int degrees = (int)degrees_wrapped(round(building->traits.roof_direction + clockwise));
        building->traits.roof_direction = (uint16_t)(degrees ? degrees : 360);
    }
    MapBox room = box_grown(map_box(excerpt), -CELL_METRES * MM), box = building->polygon.box;
    bool inside = boxes_meet(room, (MapBox){box.min, box.min}) &&
                  boxes_meet(room, (MapBox){box.max, box.max});
    building->hidden = building->hidden || !inside;
}

static bool make_tile(const Map *excerpt, const MapLot *lots, size_t count, MadeBuildings *made) {
    MadeFootprint *footprints =
        array_reserve(made, count) ? footprints_make(excerpt, lots, count, ADDED_SEED, NULL) : NULL;
    for (size_t i = 0; footprints && i < count; i++) {
        const MapBuilding *building = &excerpt->buildings.items[lots[i].building];
        Lot lot = lot_of(excerpt, lots[i], building_form(building, ADDED_SEED).height);
        footprints[i].proxy.id |= ADDED_ID;
        made->items[made->count++] =
            (MadeBuilding){building_of_footprint(&footprints[i], (PlacedLot){.lot = lot}),
                           i == 0 ? footprints : NULL, !lots[i].leads, building->owner};
    }
    return footprints != NULL;
}

static bool build_footprints(const Scheme *scheme, const CitySource *source,
                             const Affine *transform, MadeBuildings *made) {
    Transplant move = {scheme->footprints, ((const MapSource *)source->data)->map, transform};
    Map excerpt = excerpt_of(move.host);
    bool built = true;
    for (uint32_t i = 0; built && i < move.own->buildings.count; i++) {
        built = copy_building(&excerpt, move.own, i);
    }
    for (size_t i = 0; built && i < excerpt.points.count; i++) {
        excerpt.points.items[i] = transplanted(&move, excerpt.points.items[i]);
    }
    for (size_t i = 0; built && i < excerpt.buildings.count; i++) {
        transplant(&move, &excerpt, &excerpt.buildings.items[i]);
    }
    MapLots lots = {0};
    built = built && index_buildings(&excerpt) && map_lots_make(&lots, &excerpt, map_box(&excerpt));
    for (size_t tile = 0; built && tile < tile_count(&source->options); tile++) {
        uint32_t first = lots.starts[tile], count = lots.starts[tile + 1] - first;
        built = count == 0 || make_tile(&excerpt, lots.items + first, count, made);
    }
    map_lots_free(&lots);
    excerpt_free(&excerpt);
    return built;
}

static void release_footprints(void *footprints) {
    map_release(footprints);
}

void scheme_take_footprints(Scheme *scheme, Map *footprints, const Map *host) {
    scheme->footprints = map_share(footprints);
    scheme->build = build_footprints;
    scheme->release = release_footprints;
    scheme->digest = footprints->digest;
    scheme->missing = false;
    scheme->has_place = true;
    scheme->bounds = NO_BOUNDS;
    for (size_t i = 0; i < footprints->buildings.count; i++) {
        const MapBuilding *building = &footprints->buildings.items[i];
        PointXZ from = in_host(footprints, host, building->polygon.box.min);
        PointXZ to = in_host(footprints, host, building->polygon.box.max);
        Bounds box = {{from.x, 0, from.z},
                      {to.x, building_form(building, ADDED_SEED).height, to.z}};
        scheme->bounds = bounds_union(&scheme->bounds, &box);
    }
}

typedef struct Corrector {
    const Map *map;
    uint32_t seed, piece, owner; // the last two in the map
    uint32_t tallest_piece;
    BuildingForm tallest;
    Map excerpt; // the owner, the piece unless it is that, and then the piece's neighbours
} Corrector;

// Among the pieces whose corners are no further off than the next tile.
static void find_tallest(Corrector *work, const MapSource *own, MapLot lot) {
    const Map *map = own->map;
    const MapBuilding *all = map->buildings.items;
    for (int near = 0; near < 9; near++) {
        int x = lot.x / TILE_CELLS + near % 3 - 1, z = lot.z / TILE_CELLS + near / 3 - 1;
        if (x < 0 || z < 0 || x >= map->tiles_x || z >= map->tiles_z) {
            continue;
        }
        const uint32_t *start = &own->lots.starts[z * map->tiles_x + x];
        for (uint32_t i = start[0]; i < start[1]; i++) {
            uint32_t piece = own->lots.items[i].building;
            BuildingForm form = all[piece].owner == all[lot.building].owner
                                    ? building_form(&all[piece], work->seed)
                                    : (BuildingForm){0};
            if (form.height > work->tallest.height) {
                work->tallest = form;
                work->tallest_piece = piece;
            }
        }
    }
}

static bool copy_neighbour(void *context, uint32_t index) {
    Corrector *work = context;
    return index == work->piece || index == work->owner ||
           copy_building(&work->excerpt, work->map, index);
}

// Heights, storeys and the roof's shape are those of the tallest piece, and the others stretch with
// it. Storeys that are given with no height keep their own.
static void apply(const Corrector *work, const Correction *fix, MapBuilding *building) {
    const BuildingForm *tallest = &work->tallest;
    BuildingTraits *traits = &building->traits;
    bool measured = fix->height > 0 || (traits->height > 0 && fix->levels == 0);
    settle_form(building, work->seed);
    bool on_top = traits->height >= tallest->height - 0.01;
    double height = fix->height > 0   ? fix->height
                    : fix->levels > 0 ? tallest->height + (fix->levels - (double)tallest->storeys) *
                                                              storey_height(tallest)
                                      : tallest->height;
    stretch(building, height / tallest->height, 0);
    if (on_top && fix->levels > 0) {
        traits->levels = fix->levels;
    } else if (height != tallest->height) {
        traits->levels = 0;
    }
    if (on_top && (fix->roof_height > 0 || (fix->roof && fix->roof != traits->roof))) {
        float eaves = traits->height - traits->roof_height;
        traits->roof = fix->roof ? fix->roof : traits->roof;
        traits->roof_height = fix->roof_height;
        if (!measured) { // so the new roof goes on the walls as they are
            traits->roof_height = (float)building_form(building, work->seed).roof_height;
            traits->height = fminf(fmaxf(eaves + traits->roof_height, 0.1F), MAX_MAP_HEIGHT);
        }
    }
    traits->colour = fix->colour ? fix->colour : traits->colour;
    traits->roof_colour = fix->roof_colour ? fix->roof_colour : traits->roof_colour;
    traits->fabric = fix->fabric ? fix->fabric : traits->fabric;
    traits->roof_fabric = fix->roof_fabric ? fix->roof_fabric : traits->roof_fabric;
}

BuildingForm map_corrected_form(const MapSource *own, uint32_t seed, const Entry *entry) {
    Corrector work = {.map = own->map, .seed = seed};
    find_tallest(&work, own, *map_lot_at(&own->lots, own->map, entry->x, entry->z));
    MapBuilding tallest = own->map->buildings.items[work.tallest_piece];
    apply(&work, &entry->correction, &tallest);
    return building_form(&tallest, seed);
}

MadeBuilding map_correct(const CitySource *source, const Entry *entry) {
    const MapSource *own = source->data;
    const Map *map = own->map;
    MapLot lot = *map_lot_at(&own->lots, map, entry->x, entry->z);
    const MapBuilding *piece = &map->buildings.items[lot.building];
    Corrector work = {map, source->options.seed, lot.building, piece->owner,
                      .excerpt = excerpt_of(map)};
    Map *excerpt = &work.excerpt;
    find_tallest(&work, own, lot);
    bool copied =
        copy_building(excerpt, map, work.owner) &&
        (work.piece == work.owner || copy_building(excerpt, map, work.piece)) &&
        map_visit_buildings(map, box_grown(piece->polygon.box, MM), copy_neighbour, &work);
    for (uint32_t i = 0; copied && i < excerpt->buildings.count; i++) {
        MapBuilding *copy = &excerpt->buildings.items[i];
        bool kin = copy->owner == work.owner;
        copy->owner = kin ? 0 : i;
        if (kin) {
            apply(&work, &entry->correction, copy);
        }
    }
    lot.building = work.piece != work.owner;
    MadeFootprint *made = copied && index_buildings(excerpt)
                              ? footprints_make(excerpt, &lot, 1, work.seed, NULL)
                              : NULL;
    MadeBuilding corrected = {.block = made, .uncounted = !lot.leads};
    if (made) {
        double height = building_form(&excerpt->buildings.items[lot.building], work.seed).height;
        corrected.building = building_of_footprint(
            made, (PlacedLot){lot_of(excerpt, lot, height),
                              .order = map->buildings.items[work.owner].hash & 0xFF});
    }
    excerpt_free(excerpt);
    return corrected;
}
