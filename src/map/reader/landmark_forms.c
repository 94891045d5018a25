// The forms of churches, mosques, temples and stations that are mapped only as outlines. The
// outline becomes a low body, and a nave, towers and domes stand on its largest rectangle.
#include "map/reader/stages.h"

#include "building/footprint.h"
#include "map/form.h"
#include "map/reader/rings.h"

enum { MOST_VOLUMES = 20, SQUARE = 4, OCTAGON = 8, ROUND = 16 };

// Metres. `along` is a unit vector, and runs the long way.
typedef struct Hall {
    PointXZ middle, along;
    double length, width;
} Hall;

// A prism under a roof. Its place counts from the hall's middle, along it and to its left.
typedef struct Volume {
    double along, aside, length, width;
    int sides;
    double bottom, eaves, rise;
    RoofShape roof;
    Fabric covering;
    bool blind;
    bool lofty; // a tower or a dome, which a low `height` leaves no room for
} Volume;

typedef struct Composition {
    const MapBuilding *outline;
    const Vernacular *custom;
    Hall hall, transept; // the latter may have no length
    bool has_tower;      // one is mapped beside it
    Volume body;         // of which only the heights and the roof count
    Volume volumes[MOST_VOLUMES];
    int count;
} Composition;

static Hall hall_of(const ProxyBox *box, MapPoint origin) {
    Rotation turn = {box->cos, box->sin};
    PointXZ corner = xz_step(in_metres(origin), (PointXZ){box->x, box->z}, 1);
    return (Hall){xz_step(corner, rotated(turn, (PointXZ){box->width, box->depth}), 0.5),
                  rotated(turn, box->width < box->depth ? (PointXZ){0, 1} : (PointXZ){1, 0}),
                  fmaxf(box->width, box->depth), fminf(box->width, box->depth)};
}

// The hall runs from its front. That is the west end, or where the church lies north and south,
// the end that has less beyond it, as the other has the apse.
static bool find_halls(const Map *map, Composition *work) {
    SmallPolygon small;
    const MapBuilding *outline = work->outline;
    if (!small_polygon(map, &outline->polygon, &small)) {
        return false;
    }
    ProxyBox boxes[MAX_FOOTPRINT_BOXES];
    Footprint footprint = {.polygon = small.polygon, .eaves = CELL_CM, .storeys = 1};
    int count = footprint_proxy(&footprint, &(Look){0}, boxes);
    Hall *hall = &work->hall;
    for (int i = 0; i < count; i++) {
        Hall other = hall_of(&boxes[i], outline->polygon.box.min);
        *hall = other.length * other.width > hall->length * hall->width ? other : *hall;
    }
    for (int i = 0; i < count; i++) {
        Hall other = hall_of(&boxes[i], outline->polygon.box.min);
        PointXZ away = xz_sub(other.middle, hall->middle);
        if (fabs(xz_dot(other.along, hall->along)) < 0.15 && other.width > 0.3 * hall->width &&
            other.length > max_real(1.2 * hall->width, work->transept.length) &&
            fabs(xz_dot(away, xz_left(hall->along))) < hall->width / 4) {
            work->transept = other;
        }
    }
    double onward = fabs(hall->along.x) > 0.75
                        ? hall->along.x
                        : xz_dot(xz_sub(in_metres(outline->centre), hall->middle), hall->along);
    hall->along = onward < 0 ? (PointXZ){-hall->along.x, -hall->along.z} : hall->along;
    return hall->width >= 3;
}

static void add_volume(Composition *work, Volume volume) {
    if (work->count < MOST_VOLUMES) {
        work->volumes[work->count++] = volume;
    }
}

// A square or round stage of a tower, which stands on the body or on the stage before.
static Volume stage(double along, double aside, double width, int sides, double bottom,
                    double eaves) {
    return (Volume){along, aside, width, width, sides, bottom, eaves, .lofty = true};
}

static Volume capped(Volume volume, RoofShape roof, double slenderness, Fabric covering) {
    volume.roof = roof;
    volume.rise = slenderness * volume.width;
    volume.covering = covering;
    return volume;
}

static Volume blind(Volume volume) {
    volume.blind = true;
    return volume;
}

// With a lantern, unless it draws to a point itself.
static void add_dome(Composition *work, Volume drum, RoofShape shape, Fabric covering) {
    Volume dome = capped(drum, shape, shape == ROOF_ONION ? 1.2 : 0.55, covering);
    add_volume(work, dome);
    if (shape == ROOF_DOME) {
        double top = dome.eaves + dome.rise;
        Volume lantern = stage(dome.along, dome.aside, 0.16 * dome.width, OCTAGON,
                               top - 0.05 * dome.width, top + 0.14 * dome.width);
        add_volume(work, blind(capped(lantern, ROOF_PYRAMIDAL, 1.2, covering)));
    }
}

static void add_steeple(Composition *work, double aside, double width, double eaves,
                        RoofShape cap) {
    double along = (width - work->hall.length) / 2, rise = work->custom->church.rise;
    Volume tower = stage(along, aside, width, SQUARE, work->body.eaves, eaves);
    if (cap == ROOF_PYRAMIDAL && rise < 1) { // a campanile
        add_volume(work, capped(tower, cap, rise, FABRIC_UNKNOWN));
        return;
    }
    Volume belfry = stage(along, aside, 0.8 * width, OCTAGON, eaves - 1, eaves + 0.55 * width);
    add_volume(work, tower);
    if (cap == ROOF_PYRAMIDAL) {
        add_volume(work, capped(belfry, cap, rise, FABRIC_SLATE));
    } else {
        add_dome(work, belfry, cap, cap == ROOF_ONION ? FABRIC_COPPER : FABRIC_STONE);
    }
}

// Returns the nave, which is the body itself where the outline has nothing besides.
static Volume add_nave(Composition *work) {
    const Hall *hall = &work->hall, *transept = &work->transept;
    bool cathedral = work->outline->traits.kind == LANDMARK_CATHEDRAL;
    bool aisled = hall->width > 16;
    double pitch = 1.1 * work->custom->pitch;
    double eaves = aisled ? clamp_real((cathedral ? 0.8 : 0.6) * hall->width, 13, 28)
                          : clamp_real(hall->width, 4, 13);
    Volume nave = {0,
                   0,
                   hall->length,
                   aisled ? 0.52 * hall->width : hall->width,
                   SQUARE,
                   .eaves = cathedral ? 1.25 * eaves : eaves};
    nave = capped(nave, ROOF_GABLED, pitch / 2, FABRIC_UNKNOWN);
    if (!aisled && hall->length * hall->width > 0.9 * work->outline->area) {
        work->body = nave;
        return nave;
    }
    nave.bottom = nave.eaves * (aisled ? 0.55 : 0.68);
    work->body = (Volume){.eaves = nave.bottom,
                          .rise = min_real(0.2 * hall->width, 0.3 * nave.eaves),
                          .roof = ROOF_HIPPED};
    add_volume(work, nave);
    if (transept->length > 0 || (aisled && cathedral)) {
        PointXZ away = xz_sub(transept->middle, hall->middle);
        Volume arms = nave;
        bool mapped = transept->length > 0;
        arms.along = mapped ? xz_dot(away, hall->along) : 0.18 * hall->length;
        arms.aside = mapped ? xz_dot(away, xz_left(hall->along)) : 0;
        arms.length = min_real(mapped ? transept->width : INFINITY, 0.95 * nave.width);
        arms.width = mapped ? transept->length : hall->width;
        arms.rise = pitch * arms.length / 2;
        add_volume(work, arms);
        nave.along = arms.along;
    }
    return nave;
}

static void compose_church(Composition *work) {
    const BuildingTraits *traits = &work->outline->traits;
    const Vernacular *custom = work->custom;
    Volume nave = add_nave(work); // `along` is its crossing
    double width = work->hall.width, ridge = nave.eaves + nave.rise, foot = work->body.eaves;
    bool cathedral = traits->kind == LANDMARK_CATHEDRAL;
    RoofShape cap = !traits->orthodox      ? custom->church.cap
                    : custom->church.domed ? ROOF_DOME
                                           : ROOF_ONION;
    if (traits->kind == LANDMARK_CHAPEL || (width < 7 && !cathedral)) {
        Volume bellcote = stage(1.2 - work->hall.length / 2, 0, 1.5, SQUARE, foot, ridge + 1.6);
        add_volume(work, blind(capped(bellcote, cap, custom->church.rise, FABRIC_UNKNOWN)));
        return;
    }
    if (cap == ROOF_ONION || traits->orthodox || (cathedral && custom->church.domed)) {
        bool onion = cap == ROOF_ONION;
        double drum = (onion ? 0.5 : 0.95) * nave.width;
        Fabric covering = onion && cathedral ? FABRIC_GOLD : FABRIC_COPPER;
        add_dome(work, stage(nave.along, 0, drum, ROUND, foot, ridge + (onion ? 0.9 : 0.3) * drum),
                 onion ? ROOF_ONION : ROOF_DOME, covering);
        for (int i = 0; onion && cathedral && i < 4; i++) {
            add_dome(work,
                     stage(nave.along + (i & 1 ? drum : -drum), i & 2 ? 0.7 * drum : -0.7 * drum,
                           0.5 * drum, OCTAGON, foot, ridge + 0.4 * drum),
                     ROOF_ONION, covering);
        }
    }
    if (work->has_tower) {
        return;
    }
    if (cap != ROOF_ONION && width > 12 && (cathedral || custom->church.paired)) {
        double tower = clamp_real(0.27 * width, 4, 12), aside = (width - tower) / 2;
        add_steeple(work, aside, tower, ridge + tower, cap);
        add_steeple(work, -aside, tower, ridge + tower, cap);
    } else {
        double tower = clamp_real(0.35 * width, 4, cathedral ? 9 : 7);
        add_steeple(work, 0, tower, ridge + (work->custom->church.rise < 1 ? 1.5 : 0.7) * tower,
                    cap);
    }
}

static void add_minaret(Composition *work, double along, double aside, double width, double top) {
    double balcony = 0.7 * top;
    add_volume(work, blind(stage(along, aside, width, OCTAGON, work->body.eaves - 1, balcony)));
    add_volume(work, blind(stage(along, aside, 1.55 * width, OCTAGON, balcony, balcony + 1.3)));
    Volume shaft = blind(stage(along, aside, 0.75 * width, OCTAGON, balcony, top));
    add_volume(work, work->custom->roof_terraces
                         ? capped(shaft, ROOF_ONION, 1.4, FABRIC_PLASTER)
                         : capped(shaft, ROOF_PYRAMIDAL, 3.2, FABRIC_METAL));
}

static void compose_mosque(Composition *work) {
    const Hall *hall = &work->hall;
    double eaves = clamp_real(0.36 * hall->width, 5, 14), drum = min_real(0.58 * hall->width, 32);
    bool mughal = work->outline->region == REGION_SOUTH_ASIA;
    work->body = (Volume){.eaves = eaves};
    add_dome(work, stage(0, 0, drum, ROUND, eaves - 1, eaves + 0.25 * drum),
             mughal ? ROOF_ONION : ROOF_DOME,
             work->custom->roof_terraces ? FABRIC_PLASTER : FABRIC_METAL);
    float area = work->outline->area;
    double width = clamp_real(0.11 * hall->width, 1.6, 4.2);
    for (int i = 0; !work->has_tower && i < (area > 2500 ? 4 : area > 600 || mughal ? 2 : 1); i++) {
        add_minaret(work, (i & 1 ? 1 : -1) * (hall->length - width) / 2,
                    (i & 2 ? 1 : -1) * (hall->width - width) / 2, width,
                    clamp_real(1.35 * hall->width, 14, 62));
    }
}

// A tower over the shrine in South Asia, and elsewhere two tiers of roofs.
static void compose_temple(Composition *work) {
    const Hall *hall = &work->hall;
    double eaves = clamp_real(0.3 * hall->width, 3.6, 8), width = min_real(0.55 * hall->width, 16);
    if (work->outline->region == REGION_SOUTH_ASIA) {
        work->body = (Volume){.eaves = eaves};
        Volume shrine =
            stage((hall->length - hall->width) / 2, 0, width, SQUARE, eaves - 1, eaves + width / 2);
        add_volume(work, blind(capped(shrine, ROOF_PYRAMIDAL, 1.7, FABRIC_PLASTER)));
        return;
    }
    work->body = (Volume){.eaves = eaves, .rise = 0.4 * width, .roof = ROOF_HIPPED};
    Volume upper = stage(0, 0, width, SQUARE, eaves, eaves + 0.2 * width + 2.5);
    upper.length = hall->length - (hall->width - width);
    add_volume(work, capped(upper, ROOF_HIPPED, 0.42, FABRIC_UNKNOWN));
}

// A glazed barrel over a wide one and a gabled booking hall across a narrow one, and a clock tower.
static void compose_station(Composition *work) {
    const Hall *hall = &work->hall;
    double levels = work->outline->traits.levels;
    double eaves = levels > 1 ? levels * CELL_METRES : clamp_real(0.45 * hall->width, 6, 13);
    work->body =
        (Volume){.eaves = eaves, .rise = min_real(0.25 * hall->width, 3), .roof = ROOF_HIPPED};
    Volume middle = {0, 0, hall->length, 0.7 * hall->width, SQUARE, eaves, .eaves = eaves + 3};
    if (hall->width > 18) {
        middle = capped(middle, ROOF_ROUND, min_real(0.3, 14 / middle.width), FABRIC_GLASS);
    } else {
        middle.width = hall->width;
        middle.length = 0.8 * hall->width;
        middle = capped(middle, ROOF_GABLED, 0.4 * work->custom->pitch, FABRIC_UNKNOWN);
    }
    add_volume(work, middle);
    if (work->outline->area > 900 && !work->has_tower) {
        double width = clamp_real(0.2 * hall->width, 4.5, 8);
        Volume tower = stage((width - hall->length) / 2, (hall->width - width) / 2, width, SQUARE,
                             eaves, eaves + 3 * width);
        add_volume(work, capped(tower, ROOF_PYRAMIDAL, 0.9, FABRIC_COPPER));
    }
}

static double top_of(const Composition *work, bool lofty_too) {
    double top = work->body.eaves + work->body.rise;
    for (const Volume *volume = work->volumes; volume < work->volumes + work->count; volume++) {
        top = lofty_too || !volume->lofty ? max_real(top, volume->eaves + volume->rise) : top;
    }
    return top;
}

static void give_form(BuildingTraits *traits, const Volume *volume, double scale) {
    traits->levels = traits->min_level = traits->roof_levels = 0;
    traits->min_height = (float)(volume->bottom * scale);
    traits->height = (float)((volume->eaves + volume->rise) * scale);
    traits->roof_height = (float)(volume->rise * scale);
    traits->roof = (uint8_t)(1 + volume->roof);
    traits->blind = volume->blind;
    if (volume->covering && !traits->roof_fabric && !traits->roof_colour) {
        traits->roof_fabric = (uint8_t)volume->covering;
    }
}

static bool store_volume(Map *map, MapBuilding piece, const Hall *hall, const Volume *volume) {
    PointXZ aside = xz_left(hall->along);
    PointXZ middle =
        xz_step(xz_step(hall->middle, hall->along, volume->along), aside, volume->aside);
    double half = 0.5 / rotation_of(180.0 / volume->sides).cos;
    for (int i = 0; i < volume->sides; i++) {
        Rotation spoke = rotation_of((i + 0.5) * 360 / volume->sides);
        PointXZ at = xz_step(xz_step(middle, hall->along, half * spoke.cos * volume->length), aside,
                             half * spoke.sin * volume->width);
        if (!add_point(map, map_point((LonLat){at.x * MM, at.z * MM}))) {
            return false;
        }
    }
    piece.polygon = (MapPolygon){0};
    if (!end_ring(map, &piece.polygon)) {
        return false;
    }
    measure_building(map, &piece);
    return piece.polygon.ring_count == 0 || array_push(&map->buildings, piece);
}

// A tagged height is the top of it all: of the towers, or where it is too low for them, the nave.
static bool store_composition(Map *map, uint32_t index, const Composition *work) {
    MapBuilding *outline = &map->buildings.items[index];
    double given = outline->traits.height;
    bool lofty = given == 0 || given > 0.7 * top_of(work, true);
    double top = top_of(work, lofty), scale = given > 0 ? given / top : 1;
    if (scale > 2) { // it is a tower block, with a chapel somewhere in it
        return true;
    }
    outline->shaped = true;
    outline->guessed_form = given == 0;
    outline->parts_top = (float)(top * scale);
    outline->traits.use = outline->traits.kind == LANDMARK_STATION ? USE_CIVIC : USE_WORSHIP;
    MapBuilding like = piece_like(outline);
    give_form(&outline->traits, &work->body, scale);
    for (const Volume *volume = work->volumes; volume < work->volumes + work->count; volume++) {
        MapBuilding piece = like;
        give_form(&piece.traits, volume, scale);
        if ((lofty || !volume->lofty) && !store_volume(map, piece, &work->hall, volume)) {
            return false;
        }
    }
    return true;
}

static bool is_no_tower(void *map, uint32_t index) {
    const BuildingTraits *traits = &((const Map *)map)->buildings.items[index].traits;
    return traits->structure != STRUCTURE_TOWER && traits->use != USE_TOWER;
}

static bool shape_landmark(Map *map, uint32_t index) {
    enum { BESIDE_MM = 8 * MM, LEAST_STATION = 200 };
    const MapBuilding *outline = &map->buildings.items[index];
    const BuildingTraits *traits = &outline->traits;
    bool station = traits->kind == LANDMARK_STATION;
    Composition work = {outline, .custom = &VERNACULARS[outline->region]};
    bool plain = station ? traits->height > 0 || traits->levels > 5 || outline->area < LEAST_STATION
                         : traits->levels > 2;
    if (plain || !find_halls(map, &work)) {
        return true;
    }
    work.has_tower =
        !map_visit_buildings(map, box_grown(outline->polygon.box, BESIDE_MM), is_no_tower, map);
    (station                           ? compose_station
     : traits->kind == LANDMARK_MOSQUE ? compose_mosque
     : traits->kind == LANDMARK_TEMPLE ? compose_temple
                                       : compose_church)(&work);
    return store_composition(map, index, &work);
}

static bool is_only_an_outline(const Map *map, size_t index) {
    const MapBuilding *building = &map->buildings.items[index];
    const BuildingTraits *traits = &building->traits;
    bool whole =
        !building->continues && (index + 1 == map->buildings.count || !building[1].continues);
    return whole && !building->part && !building->own_part && !building->remainder &&
           building->parts_top == 0 && !traits->roof && traits->roof_height == 0 &&
           traits->min_height == 0 && traits->min_level == 0 && traits->use != USE_CANOPY &&
           traits->use != USE_TOWER && traits->use != USE_SHED;
}

bool shape_landmarks(Map *map, Geos geos) {
    size_t count = map->buildings.count;
    bool shaped = true;
    for (uint32_t i = 0; shaped && i < count; i++) {
        LandmarkKind kind = map->buildings.items[i].traits.kind;
        if (kind != LANDMARK_NONE && kind != LANDMARK_MONUMENT && is_only_an_outline(map, i)) {
            shaped =
                kind == LANDMARK_STADIUM ? shape_stadium(map, geos, i) : shape_landmark(map, i);
        }
    }
    return shaped && (map->buildings.count == count || index_buildings(map));
}
