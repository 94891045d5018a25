// Tries every building of a map: whether each room is reached from the street, whether any stands
// out of its footprint, and how long it takes to open. Prints JSON, and the buildings that fail
// on standard error.
//
//     rooms-bench MAP [ELEVATION]
#include "reach.h"

#include "camera/walker.h"
#include "map/id_index.h"
#include "map/load.h"
#include "mesh/bake.h"
#include "mesh/pieces.h"

#include <stdio.h>
#include <time.h>

typedef enum RoomsVerdict {
    ALL_REACHED,
    NO_ROOMS,
    NO_ENTRY,
    DOOR_OUT_OF_REACH,
    PART_CUT_OFF,
    STAIRS_IMPASSABLE,
    ROOM_CUT_OFF,
    VERDICT_COUNT
} RoomsVerdict;

static const char *const VERDICTS[VERDICT_COUNT] = {
    "every room reached",      "too low or narrow for rooms", "no free wall for a door",
    "the door is not reached", "a part has no way in",        "stairs cannot be climbed",
    "a room is cut off"};

typedef struct RoomsSurvey {
    City *city;
    Walker walker;
    Floor floor;
    PieceList pieces;
    Mesh mesh;
    ARRAY(double) times;
    int verdicts[VERDICT_COUNT], overhanging;
    double area, area_reached, tallest, tallest_ms;
} RoomsSurvey;

static void need(bool memory) {
    if (!memory) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
}

static double processor_ms(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

// As the viewer does for an eye half way up.
static void time_opening(RoomsSurvey *survey, const Building *part, Interior *interior) {
    int own = room_levels(part).storeys / 2;
    MeshOptions options = {MERGE_FULL, DETAIL_FULL, .inside = {max_int(own - 2, 0), own + 3}};
    survey->pieces.count = 0;
    mesh_clear(&survey->mesh);
    double start = processor_ms();
    need(interior_for_mesh(survey->city, part, &options, interior) &&
         building_pieces(part, interior, &options, &survey->pieces, &survey->mesh.placements) &&
         bake_pieces(survey->pieces.items, survey->pieces.count, &survey->mesh));
    double ms = processor_ms() - start;
    need(interior->storeys == 0 || array_push(&survey->times, ms));
    if (interior->storeys * interior->storey_height > survey->tallest) {
        survey->tallest = interior->storeys * interior->storey_height;
        survey->tallest_ms = ms;
    }
}

static bool walk_to(RoomsSurvey *survey, const Building *part, PointXZ place) {
    BuildingSpace space = building_space(part);
    Vec3 goal = point_to_world(&space, (Vec3){place.x, 0, place.z});
    int ticks = 40 + (int)(vec3_length(vec3_sub(goal, (Vec3){survey->walker.feet.x, goal.y,
                                                             survey->walker.feet.z})) /
                           0.04);
    for (int tick = 0; tick < ticks; tick++) {
        Vec3 way = vec3_sub(goal, survey->walker.feet);
        double left = hypot(way.x, way.z);
        if (left < 0.05) {
            return true;
        }
        need(walker_advance(&survey->walker, survey->city, (Heading){atan2(way.x, way.z), 0},
                            (Steering){.ahead = min_real(left / 0.08, 1), .fast = true}, 0.01));
    }
    return false;
}

static void stand_at(RoomsSurvey *survey, const Building *part, PointXZ place, double y) {
    BuildingSpace space = building_space(part);
    survey->walker.feet = point_to_world(&space, (Vec3){place.x, y, place.z});
    survey->walker.fall_speed = 0;
}

static bool stands_at_height(const RoomsSurvey *survey, const Building *part, double y) {
    return fabs(survey->walker.feet.y - building_base(part) - y) < 0.1;
}

static bool walks_in(RoomsSurvey *survey, const Interior *interior) {
    const Building *part = &interior->building;
    const Footprint *footprint = part->footprint;
    PointXZ door = entrance_point(footprint);
    PointXZ in =
        xz_left(xz_unit(edge_step(&footprint->polygon, (uint32_t)footprint->entrance_edge)));
    stand_at(survey, part, xz_step(door, in, -0.5), 0);
    Vec3 *feet = &survey->walker.feet;
    feet->y = city_ground_at(survey->city, (PointXZ){feet->x, feet->z}).height;
    const StairShaft *steps =
        interior->layout.shafts.count > 0 ? interior->layout.shafts.items : NULL;
    double depth = steps && steps->stairs.rise < 0 ? steps->stairs.length - 0.4 : 0.5;
    return walk_to(survey, part, xz_step(door, in, depth)) &&
           stands_at_height(survey, part, interior->layout.levels.first_floor);
}

static bool climbs(RoomsSurvey *survey, const Building *part, const FloorStairs *stairs) {
    double near = stairs->landing - 0.3, far = stairs->landing + stairs->run + 0.3;
    const double turns[][2] = {{far, 0.75}, {far, 0.25}, {near, 0.25}};
    stand_at(survey, part, stairs_place(stairs, near, 0.75 * stairs->width), survey->floor.level);
    bool climbed = true;
    for (size_t i = 0; climbed && i < COUNT_OF(turns); i++) {
        climbed =
            walk_to(survey, part, stairs_place(stairs, turns[i][0], turns[i][1] * stairs->width));
    }
    return climbed && stands_at_height(survey, part, survey->floor.level + stairs->rise);
}

typedef struct PartVisit {
    Interior interior;
    bool tried;
    ARRAY(Vec3) exits; // where its stairs lead up to other parts, in the city
} PartVisit;

static Vec3 stairs_top(const Building *part, const FloorStairs *stairs, double y) {
    BuildingSpace space = building_space(part);
    return point_to_world(&space, (Vec3){stairs->corner.x, y, stairs->corner.z});
}

// Its two lowest storeys and its highest.
static RoomsVerdict go_through(RoomsSurvey *survey, PartVisit *visit, int start) {
    const Interior *interior = &visit->interior;
    const Floor *floor = &survey->floor;
    visit->tried = true;
    for (int storey = 0; storey < interior->storeys;
         storey = storey == 1 ? max_int(interior->storeys - 1, 2) : storey + 1) {
        need(interior_floor(interior, storey, &survey->floor));
        for (size_t i = floor->stairs.count; storey > 0 && i-- > 0;) {
            start = floor->stairs.items[i].down ? (int)i : start;
        }
        RoomsReached reach = flood_floor(interior, floor, start);
        if (reach.reached < reach.rooms) {
            return ROOM_CUT_OFF;
        }
        bool goes_on = storey + 1 == interior->storeys;
        for (size_t i = 0; i < floor->stairs.count; i++) {
            const FloorStairs *stairs = &floor->stairs.items[i];
            bool last = storey + 1 == interior->storeys;
            if (stairs->up && (last || !goes_on) && reach.stairs >> i & 1 &&
                (storey == 1 && !last ? true : climbs(survey, &interior->building, stairs))) {
                goes_on = true;
                need(!last || array_push(&visit->exits, stairs_top(&interior->building, stairs,
                                                                   floor->level + stairs->rise)));
            }
        }
        if (!goes_on) {
            return STAIRS_IMPASSABLE;
        }
    }
    survey->area_reached +=
        polygon_area(&interior->building.footprint->polygon) * interior->storeys;
    return ALL_REACHED;
}

// The stairs of its first floor by which another part leads to it, or else FROM_THE_STREET.
static int way_from_below(RoomsSurvey *survey, const PartVisit *visits, size_t count,
                          const Interior *interior) {
    const Floor *floor = &survey->floor;
    need(interior_floor(interior, 0, &survey->floor));
    for (size_t n = 0; n < floor->stairs.count; n++) {
        Vec3 top = stairs_top(&interior->building, &floor->stairs.items[n], floor->level);
        for (const PartVisit *visit = visits; visit < visits + count; visit++) {
            for (size_t i = 0; i < visit->exits.count; i++) {
                if (vec3_length(vec3_sub(top, visit->exits.items[i])) < 0.05) {
                    return (int)n;
                }
            }
        }
    }
    return FROM_THE_STREET;
}

static RoomsVerdict worse(RoomsVerdict a, RoomsVerdict b) {
    return a > b ? a : b;
}

static RoomsVerdict try_parts(RoomsSurvey *survey, PartVisit *visits, size_t count) {
    RoomsVerdict verdict = ALL_REACHED;
    int roomed = 0, doors = 0, entered = 0, tried = 0;
    for (PartVisit *visit = visits; visit < visits + count; visit++) {
        bool door = visit->interior.storeys > 0 &&
                    visit->interior.building.footprint->entrance_edge != NO_EDGE;
        roomed += visit->interior.storeys > 0;
        doors += door;
        if (door && walks_in(survey, &visit->interior)) {
            entered++;
            verdict = worse(verdict, go_through(survey, visit, FROM_THE_STREET));
        }
    }
    for (int before = -1; tried > before;) {
        before = tried;
        for (PartVisit *visit = visits; visit < visits + count; visit++) {
            int start = visit->tried ? FROM_THE_STREET
                                     : way_from_below(survey, visits, count, &visit->interior);
            if (start != FROM_THE_STREET) {
                tried++;
                verdict = worse(verdict, go_through(survey, visit, start));
            }
        }
    }
    return verdict != ALL_REACHED     ? verdict
           : roomed == 0              ? NO_ROOMS
           : doors == 0               ? NO_ENTRY
           : entered < doors          ? DOOR_OUT_OF_REACH
           : entered + tried < roomed ? PART_CUT_OFF
                                      : ALL_REACHED;
}

static bool is_worth_rooms(const BuildingList *parts) {
    double area = 0, height = 0;
    for (size_t i = 0; i < parts->count; i++) {
        const Footprint *footprint = parts->items[i].footprint;
        if (!footprint->canopy && !footprint->solid) {
            area += polygon_area(&footprint->polygon);
            height = max_real(height, footprint->eaves + footprint->roof_height);
        }
    }
    return area >= 20 * 100 * 100 && height >= 240;
}

// A building is met at its first part.
static bool try_building(void *context, const Building *building) {
    RoomsSurvey *survey = context;
    MapIdText id = city_about_building(survey->city, building).id;
    BuildingList parts = {0};
    need(city_buildings_with_id(survey->city, id.text, &parts));
    if (parts.count > 0 && building_id(parts.items) == building_id(building) &&
        is_worth_rooms(&parts)) {
        PartVisit *visits = calloc(parts.count, sizeof *visits);
        need(visits != NULL);
        double overhang = 0;
        for (size_t i = 0; i < parts.count; i++) {
            time_opening(survey, &parts.items[i], &visits[i].interior);
            overhang = max_real(overhang, rooms_overhang(&visits[i].interior));
            survey->area +=
                polygon_area(&parts.items[i].footprint->polygon) * visits[i].interior.storeys;
        }
        RoomsVerdict verdict = try_parts(survey, visits, parts.count);
        survey->verdicts[verdict]++;
        survey->overhanging += overhang > 1;
        if (verdict != ALL_REACHED || overhang > 1) {
            fprintf(stderr, "%s, %zu parts: %s; %.0f cm outside\n", id.text, parts.count,
                    VERDICTS[verdict], overhang);
        }
        for (size_t i = 0; i < parts.count; i++) {
            interior_free(&visits[i].interior);
            array_free(&visits[i].exits);
        }
        free(visits);
    }
    array_free(&parts);
    return true;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_survey(RoomsSurvey *survey) {
    int count = 0;
    for (int i = 0; i < VERDICT_COUNT; i++) {
        count += survey->verdicts[i];
    }
    printf("{\"buildings\": %d, \"verdicts\": {", count);
    for (int i = 0; i < VERDICT_COUNT; i++) {
        printf("%s\"%s\": %d", i ? ", " : "", VERDICTS[i], survey->verdicts[i]);
    }
    printf("}, \"overhanging\": %d", survey->overhanging);
    size_t times = survey->times.count;
    if (times > 0) {
        qsort(survey->times.items, times, sizeof(double), by_value);
        printf(
            ", \"area_reached\": %.3f, \"median_ms\": %.3f, \"p99_ms\": %.3f, \"tallest_m\": %.0f, "
            "\"tallest_ms\": %.3f",
            survey->area_reached / survey->area, survey->times.items[times / 2],
            survey->times.items[times * 99 / 100], survey->tallest, survey->tallest_ms);
    }
    puts("}");
}

int main(int count, char **arguments) {
    static RoomsSurvey survey;
    Error error = {.message = "usage: rooms-bench MAP [ELEVATION]"};
    const char *elevation = arguments[count - 1];
    MapOptions options = {.path = arguments[count > 1],
                          .elevation = {.paths = &elevation, .count = count > 2}};
    Map *map = count > 1 ? map_load(&options, &error) : NULL;
    CityOptions whole = map ? map_city_options(map, 1) : city_options_default();
    survey.city = map ? map_city_create(map, &whole, &error) : NULL;
    if (!survey.city ||
        !city_walk(survey.city, &(CityWalk){NULL, NULL, try_building, &survey}, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    print_survey(&survey);
    return 0;
}
