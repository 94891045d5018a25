#include "furniture/purposes.h"

#include "base/hash.h"
#include "building/proxy.h"

const char *const PURPOSE_NAMES[PURPOSE_COUNT] = {
    "hall",  "living room", "kitchen",  "dining room",  "bedroom", "bathroom",  "study",
    "lobby", "corridor",    "office",   "meeting room", "toilets", "classroom", "library",
    "shop",  "store",       "workshop", "nave",         "vestry"};

enum { ROOMS_A_SUITE = 6 };                            // a flat has at most so many, as has a firm
static const double MEETING_AREA = 50, HALL_AREA = 14; // square metres

BuildingUse building_use(const Building *building) {
    int floors = building->lot.floors;
    BuildingUse home = floors > 3 ? USE_FLATS : USE_HOUSE;
    if (building->look.use != USE_UNKNOWN) {
        return building->look.use == USE_RESIDENTIAL ? home : building->look.use;
    }
    switch (building->look.style) {
    case STYLE_CHURCH:
        return USE_WORSHIP;
    case STYLE_SHED:
    case STYLE_WORKS:
    case STYLE_WAREHOUSE:
        return USE_INDUSTRY;
    case STYLE_SHOPS:
    case STYLE_MARKET:
        return USE_SHOP;
    case STYLE_GLASS:
    case STYLE_CURTAIN:
    case STYLE_RIBBON:
    case STYLE_DECO:
    case STYLE_BRUTALIST:
        return USE_OFFICE;
    default:
        return home;
    }
}

// Shops have flats over them, and whatever has a shop front has a shop behind it.
static BuildingUse storey_use(const Interior *interior, int storey) {
    const Building *building = &interior->building;
    BuildingUse use = building_use(building);
    bool at_street = storey == interior->entrance_storey;
    if (use == USE_FLATS && at_street && interior->storeys > 1 &&
        STYLES[building->look.style].ground_wall == MATERIAL_SHOPFRONT) {
        return USE_SHOP;
    }
    return use == USE_SHOP && !at_street && building->look.use != USE_SHOP ? USE_FLATS : use;
}

// Rooms that lie together, from the largest to the smallest, as they wait for their purposes.
typedef struct RoomSuite {
    const Floor *floor;
    RoomRole *roles;
    int rooms[ROOMS_A_SUITE], count;
} RoomSuite;

static int count_doors(const Floor *floor, int room, bool to_the_street) {
    const FloorRoom *own = &floor->rooms.items[room];
    int doors = 0;
    for (int w = own->first_wall; w < own->first_wall + own->wall_count; w++) {
        const FloorWall *wall = &floor->walls.items[w];
        for (int i = 0; i < wall->opening_count; i++) {
            doors += wall_opening(floor, wall, i)->kind == OPENING_DOOR &&
                     (wall->external || !to_the_street);
        }
    }
    return doors;
}

static bool has_stairs(const Floor *floor, int room) {
    for (size_t i = 0; i < floor->stairs.count; i++) {
        if (floor->stairs.items[i].room == room) {
            return true;
        }
    }
    return false;
}

static bool is_way_in(const Floor *floor, int room) {
    return count_doors(floor, room, true) > 0 || has_stairs(floor, room);
}

static double area_at(const RoomSuite *suite, int rank) {
    return suite->floor->rooms.items[suite->rooms[rank]].area;
}

static RoomRole *give(RoomSuite *suite, int rank, Purpose purpose) {
    RoomRole *role = &suite->roles[suite->rooms[rank]];
    role->purpose = purpose;
    suite->count--;
    for (int i = rank; i < suite->count; i++) {
        suite->rooms[i] = suite->rooms[i + 1];
    }
    return role;
}

// The largest or the smallest room that nobody has to pass through, if there is one.
static int most_private(const RoomSuite *suite, bool smallest) {
    int best = 0, least = INT32_MAX;
    for (int rank = 0; rank < suite->count; rank++) {
        int room = suite->rooms[rank];
        int traffic = (count_doors(suite->floor, room, false) > 1) +
                      2 * is_way_in(suite->floor, room) +
                      (smallest && area_at(suite, rank) > 2 * area_at(suite, suite->count - 1));
        if (traffic < least || (traffic == least && smallest)) {
            best = rank;
            least = traffic;
        }
    }
    return best;
}

// Those who come in do so by a hall, as long as `needed` rooms are left.
static void give_halls(RoomSuite *suite, int needed, Purpose hall) {
    for (int rank = suite->count - 1; rank >= 0 && suite->count > needed; rank--) {
        if (is_way_in(suite->floor, suite->rooms[rank])) {
            give(suite, rank, hall);
        }
    }
}

static void give_bedrooms(RoomSuite *suite) {
    for (int given = 0; suite->count > 0; given++) {
        give(suite, most_private(suite, false), given == 2 ? PURPOSE_STUDY : PURPOSE_BEDROOM);
    }
}

static void plan_flat(RoomSuite *suite) {
    give_halls(suite, 4, PURPOSE_HALL);
    int rooms = suite->count;
    if (rooms >= 3) {
        give(suite, most_private(suite, true), PURPOSE_BATHROOM);
    }
    if (rooms >= 2) {
        give(suite, most_private(suite, true), PURPOSE_BEDROOM);
    }
    RoomRole *living = give(suite, 0, PURPOSE_LIVING_ROOM);
    living->cooks = rooms < 4;
    living->sleeps = rooms < 2;
    if (rooms >= 4) {
        give(suite, suite->count - 1, PURPOSE_KITCHEN);
    }
    give_bedrooms(suite);
}

static void plan_downstairs(RoomSuite *suite) {
    give_halls(suite, 2, PURPOSE_HALL);
    if (suite->count >= 4) {
        give(suite, most_private(suite, true), PURPOSE_BATHROOM);
    }
    bool alone = suite->count == 1;
    give(suite, 0, PURPOSE_LIVING_ROOM)->cooks = alone;
    for (int given = 0; suite->count > 0; given++) {
        give(suite, 0,
             given == 0   ? PURPOSE_KITCHEN
             : given == 1 ? PURPOSE_DINING_ROOM
                          : PURPOSE_STUDY);
    }
}

static void plan_upstairs(RoomSuite *suite) {
    give_halls(suite, 2, PURPOSE_HALL);
    if (suite->count >= 2) {
        give(suite, most_private(suite, true), PURPOSE_BATHROOM);
    }
    give_bedrooms(suite);
}

static void plan_workplace(RoomSuite *suite, BuildingUse use) {
    for (int rank = suite->count - 1; rank >= 0; rank--) {
        if (count_doors(suite->floor, suite->rooms[rank], true) > 0) {
            give(suite, rank, PURPOSE_LOBBY);
        } else if (has_stairs(suite->floor, suite->rooms[rank]) &&
                   area_at(suite, rank) < MEETING_AREA && suite->count > 1) {
            give(suite, rank, PURPOSE_CORRIDOR);
        }
    }
    if (suite->count >= 4 && area_at(suite, suite->count - 1) < MEETING_AREA) {
        give(suite, most_private(suite, true), PURPOSE_TOILETS);
    }
    if (suite->count >= 2) {
        give(suite, suite->count - 1, PURPOSE_MEETING_ROOM);
    }
    static const Purpose CIVIC[] = {PURPOSE_LIBRARY, PURPOSE_CLASSROOM, PURPOSE_OFFICE};
    for (size_t given = 0; suite->count > 0; given++) {
        give(suite, 0, use == USE_CIVIC ? CIVIC[given % COUNT_OF(CIVIC)] : PURPOSE_OFFICE);
    }
}

// The large rooms and those on the street have the first purpose, and the others the second.
static void plan_by_size(RoomSuite *suite, Purpose first, Purpose second, double share) {
    double least = share * area_at(suite, 0);
    while (suite->count > 0) {
        bool public = first == PURPOSE_SHOP && count_doors(suite->floor, suite->rooms[0], true) > 0;
        give(suite, 0, area_at(suite, 0) >= least || public ? first : second);
    }
}

static void plan_suite(RoomSuite *suite, const Interior *interior, BuildingUse use) {
    bool at_street = suite->floor->storey == interior->entrance_storey;
    switch (use) {
    case USE_HOUSE:
        (interior->storeys == 1 ? plan_flat : at_street ? plan_downstairs : plan_upstairs)(suite);
        break;
    case USE_FLATS:
        plan_flat(suite);
        break;
    case USE_OFFICE:
    case USE_CIVIC:
        plan_workplace(suite, use);
        break;
    case USE_SHOP:
        plan_by_size(suite, PURPOSE_SHOP, PURPOSE_STORE, 0.5);
        break;
    case USE_INDUSTRY:
        plan_by_size(suite, PURPOSE_WORKSHOP, PURPOSE_OFFICE, 0.3);
        break;
    case USE_WORSHIP:
        plan_by_size(suite, at_street ? PURPOSE_NAVE : PURPOSE_VESTRY, PURPOSE_VESTRY, 1);
        break;
    default:
        plan_by_size(suite, PURPOSE_STORE, PURPOSE_STORE, 0);
    }
}

static void join_suite(RoomSuite *suite, int room) {
    int rank = suite->count++;
    for (; rank > 0 && area_at(suite, rank - 1) < suite->floor->rooms.items[room].area; rank--) {
        suite->rooms[rank] = suite->rooms[rank - 1];
    }
    suite->rooms[rank] = room;
}

static bool is_passage(const Floor *floor, int room) {
    const FloorRoom *own = &floor->rooms.items[room];
    return own->kind == ROOM_CORRIDOR || (own->area < HALL_AREA && has_stairs(floor, room));
}

bool assign_purposes(const Interior *interior, const Floor *floor, RoomRoles *roles) {
    roles->count = 0;
    if (!array_reserve(roles, floor->rooms.count)) {
        return false;
    }
    BuildingUse use = storey_use(interior, floor->storey);
    Purpose passage = use == USE_HOUSE || use == USE_FLATS     ? PURPOSE_HALL
                      : use == USE_WORSHIP || use == USE_TOWER ? PURPOSE_VESTRY
                                                               : PURPOSE_CORRIDOR;
    uint64_t seed = mix(building_id(&interior->building), (uint64_t)floor->storey);
    int left = 0;
    for (int room = 0; room < (int)floor->rooms.count; room++) {
        roles->items[roles->count++] = (RoomRole){passage, .seed = mix(seed, (uint64_t)room)};
        left += !is_passage(floor, room);
    }
    // Rooms are listed along the building, so those in a row lie together.
    for (int room = 0; left > 0;) {
        int size = left / ((left + ROOMS_A_SUITE - 1) / ROOMS_A_SUITE);
        RoomSuite suite = {floor, roles->items, .count = 0};
        for (; suite.count < size; room++) {
            if (!is_passage(floor, room)) {
                join_suite(&suite, room);
            }
        }
        left -= size;
        plan_suite(&suite, interior, use);
    }
    return true;
}

static TintedMaterial coloured(Material material, const uint32_t *choices, int count,
                               uint64_t bits) {
    uint32_t rgb = choices[pick(bits, 0, count - 1)];
    return (TintedMaterial){(uint16_t)material,
                            .tint = {rgb >> 16 & 0xFF, rgb >> 8 & 0xFF, rgb & 0xFF}};
}

RoomFinish room_finish(RoomRole role) {
    static const uint32_t WASHES[] = {0xF4EEE2, 0xEDE0C6, 0xCBD8C4, 0xC6D6E0, 0xEBD3C2};
    static const uint32_t WOOLS[] = {0xC8B8A0, 0xA8B0B8}, CORDS[] = {0x707C8C, 0x807E7C};
    static const uint32_t GLAZES[] = {0xFFFFFF, 0xC4E0E4}, QUARRIES[] = {0xC8C0B4, 0xC49478};
    uint64_t bits = mix(role.seed, 0);
    RoomFinish finish = {untinted(MATERIAL_FLOOR), coloured(MATERIAL_EMULSION, WASHES, 5, bits),
                         untinted(MATERIAL_EMULSION)};
    bits >>= 21;
    if (!is_homely(role.purpose)) {
        finish = (RoomFinish){untinted(MATERIAL_STAIRS), coloured(MATERIAL_EMULSION, WASHES, 1, 0),
                              untinted(MATERIAL_CEILING)};
    }
    switch (role.purpose) {
    case PURPOSE_BEDROOM:
        finish.floor = coloured(MATERIAL_CARPET, WOOLS, 2, bits);
        break;
    case PURPOSE_KITCHEN:
    case PURPOSE_SHOP:
        finish.floor =
            coloured(MATERIAL_CERAMIC, QUARRIES, role.purpose == PURPOSE_SHOP ? 1 : 2, bits);
        break;
    case PURPOSE_BATHROOM:
    case PURPOSE_TOILETS:
        finish.floor = coloured(MATERIAL_CERAMIC, QUARRIES, 1, 0);
        finish.walls = coloured(MATERIAL_CERAMIC, GLAZES, 2, bits);
        break;
    case PURPOSE_OFFICE:
    case PURPOSE_MEETING_ROOM:
        finish.floor = coloured(MATERIAL_CARPET, CORDS, 2, bits);
        break;
    case PURPOSE_CLASSROOM:
    case PURPOSE_LIBRARY:
        finish.floor = untinted(MATERIAL_FLOOR);
        break;
    case PURPOSE_STORE:
    case PURPOSE_WORKSHOP:
        finish.ceiling = untinted(MATERIAL_EMULSION);
        break;
    case PURPOSE_NAVE:
    case PURPOSE_VESTRY:
        finish = (RoomFinish){coloured(MATERIAL_ASHLAR, QUARRIES, 1, 0), untinted(MATERIAL_ASHLAR),
                              untinted(MATERIAL_FLOOR)};
        break;
    default:
        break;
    }
    return finish;
}
