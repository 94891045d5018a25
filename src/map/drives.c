#include "map/map_source.h"

#include "base/numbers.h"
#include "map/occupancy.h"

#include <math.h>
#include <string.h>

// Metres.
enum { STRIDE = 3, MOST_AHEAD = 750, MOST_BEHIND = 200, SHORTEST = 60, SEARCH_REACH = 600 };
enum { MOST_STRIDES = MOST_AHEAD / STRIDE, DRIVES = 4 };

// Open ground, stride by stride, from a place on it.
typedef struct Trail {
    PointXZ points[MOST_STRIDES + MOST_BEHIND / STRIDE];
    int count;
} Trail;

typedef struct Drive {
    Way way;
    double appeal;
} Drive;

typedef struct Street {
    MapPath path;
    MapPoint ends[2];
    double worth; // a wide street's is greatest
} Street;

typedef struct DriveSearch {
    const Map *map;
    PointXZ heart;
    Occupancy occupancy;
    ARRAY(Street) streets;
    Drive best[DRIVES]; // by falling appeal
    int count;
} DriveSearch;

static PointXZ place_of(MapPoint point) {
    return (PointXZ){(double)point.x / MM, (double)point.z / MM};
}

static double gap_between(PointXZ a, PointXZ b) {
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z));
}

static double heading_from(PointXZ from, PointXZ to) {
    return atan2(to.z - from.z, to.x - from.x);
}

static PointXZ moved(PointXZ from, double heading, double metres) {
    return (PointXZ){from.x + metres * cos(heading), from.z + metres * sin(heading)};
}

// False if it ends before it gets there.
static bool extend_towards(const DriveSearch *search, Trail *trail, PointXZ goal) {
    PointXZ at = trail->points[trail->count - 1];
    double gap = gap_between(at, goal);
    for (int i = 1; i <= (int)(gap / STRIDE); i++) {
        PointXZ next = {lerp(at.x, goal.x, i * STRIDE / gap), lerp(at.z, goal.z, i * STRIDE / gap)};
        if (trail->count == MOST_STRIDES || !is_open(&search->occupancy, next)) {
            return false;
        }
        trail->points[trail->count++] = next;
    }
    return true;
}

// A point of a street, and the way to go on from it.
typedef struct StreetPlace {
    MapPath path;
    int index, step;
} StreetPlace;

// The street that carries on most nearly straight from the end of another.
static bool carry_on(const DriveSearch *search, StreetPlace *place, double heading) {
    MapPoint end = place->path.points[place->index];
    double least_turn = radians(30);
    bool found = false;
    for (size_t i = 0; i < 2 * search->streets.count; i++) {
        const Street *street = &search->streets.items[i / 2];
        if (street->ends[i % 2].x != end.x || street->ends[i % 2].z != end.z) {
            continue;
        }
        MapPath path = street->path;
        StreetPlace next = {path, i % 2 ? (int)path.count - 1 : 0, i % 2 ? -1 : 1};
        double onward = heading_from(place_of(end), place_of(path.points[next.index + next.step]));
        double turn = fabs(remainder(onward - heading, 2 * PI));
        if (turn < least_turn) {
            least_turn = turn;
            *place = next;
            found = true;
        }
    }
    return found;
}

// As far as the first sharp bend.
static void follow_street(const DriveSearch *search, StreetPlace place, double heading,
                          Trail *trail) {
    for (int hops = 0; hops < 4 * MOST_STRIDES; hops++) {
        int next = place.index + place.step;
        if ((next < 0 || next >= (int)place.path.count) && !carry_on(search, &place, heading)) {
            return;
        }
        PointXZ from = place_of(place.path.points[place.index]);
        place.index += place.step;
        PointXZ to = place_of(place.path.points[place.index]);
        double lately =
            trail->count > 10 ? heading_from(trail->points[trail->count - 11], from) : heading;
        heading = heading_from(from, to);
        if (fabs(remainder(heading - lately, 2 * PI)) > radians(35) ||
            !extend_towards(search, trail, to)) {
            return;
        }
    }
}

// How many of its two sides have a building close by, the nearer the more.
static double frontage(const DriveSearch *search, PointXZ from, PointXZ to) {
    PointXZ aside = {(to.z - from.z) / STRIDE, (from.x - to.x) / STRIDE};
    double sides = 0;
    for (int side = -1; side <= 1; side += 2) {
        for (int out = 5; out <= 45; out += 5) {
            if (is_built_on(&search->occupancy,
                            (PointXZ){to.x + side * out * aside.x, to.z + side * out * aside.z})) {
                sides += out <= 25 ? 1 : 0.5;
                break;
            }
        }
    }
    return sides;
}

static bool run_together(const Way *a, const Way *b) {
    int close = 0;
    for (int i = 0; i < WAY_POINTS; i += 8) {
        double nearest = INFINITY;
        for (int n = 0; n < WAY_POINTS; n++) {
            nearest = min_real(nearest, gap_between(a->points[i], b->points[n]));
        }
        close += nearest < 120;
    }
    return close > 5;
}

static void keep_if_better(DriveSearch *search, const Drive *drive) {
    for (int i = 0; i < search->count && search->best[i].appeal >= drive->appeal; i++) {
        if (run_together(&drive->way, &search->best[i].way)) {
            return;
        }
    }
    Drive kept[DRIVES + 1];
    int count = 0;
    for (; count < search->count && search->best[count].appeal >= drive->appeal; count++) {
        kept[count] = search->best[count];
    }
    int worse = count;
    kept[count++] = *drive;
    for (; worse < search->count; worse++) {
        if (!run_together(&search->best[worse].way, &drive->way)) {
            kept[count++] = search->best[worse];
        }
    }
    search->count = min_int(count, DRIVES);
    memcpy(search->best, kept, (size_t)search->count * sizeof *kept);
}

// The two lead opposite ways from one place. The drive starts a little before that, and takes the
// longer.
static void consider(DriveSearch *search, const Trail halves[2], double worth) {
    const Trail *ahead = &halves[halves[1].count > halves[0].count];
    const Trail *behind = &halves[ahead == halves];
    Trail whole = {.count = 0};
    for (int i = min_int(behind->count, MOST_BEHIND / STRIDE) - 1; i > 0; i--) {
        whole.points[whole.count++] = behind->points[i];
    }
    for (int i = 0; i < ahead->count; i++) {
        whole.points[whole.count++] = ahead->points[i];
    }
    double astray = gap_between(ahead->points[0], search->heart) / 250;
    worth /= 1 + astray * astray;
    double least_appeal = search->count == DRIVES ? search->best[DRIVES - 1].appeal : 0;
    if (worth * 4 * whole.count <= least_appeal) { // even if it is lined all the way
        return;
    }
    double lined = 0;
    int first = 0, end = 0;
    for (int i = 1; i < whole.count; i++) {
        double sides = frontage(search, whole.points[i - 1], whole.points[i]);
        first = lined == 0 && sides > 0 ? i : first;
        end = sides > 0 ? i : end;
        lined += sides * sides;
    }
    // Open country at the ends is left out, but for the approach.
    first = max_int(first - SHORTEST / STRIDE, 0);
    end = min_int(end + SHORTEST / STRIDE, whole.count);
    double appeal = worth * lined;
    if (appeal > least_appeal && (end - first) * STRIDE > SHORTEST) {
        keep_if_better(search,
                       &(Drive){way_along(whole.points + first, end - first, false), appeal});
    }
}

// From its point nearest the heart.
static void try_street(DriveSearch *search, const Street *street) {
    MapPath path = street->path;
    int nearest = 0;
    PointXZ start = {INFINITY, INFINITY};
    for (int i = 0; i + 1 < (int)path.count; i++) {
        PointXZ a = place_of(path.points[i]), b = place_of(path.points[i + 1]);
        double heading = heading_from(a, b);
        double along =
            (search->heart.x - a.x) * cos(heading) + (search->heart.z - a.z) * sin(heading);
        PointXZ foot = moved(a, heading, clamp_real(along, 0, gap_between(a, b)));
        if (gap_between(foot, search->heart) < gap_between(start, search->heart)) {
            start = foot;
            nearest = i;
        }
    }
    if (gap_between(start, search->heart) > SEARCH_REACH || !is_open(&search->occupancy, start)) {
        return;
    }
    double heading =
        heading_from(place_of(path.points[nearest]), place_of(path.points[nearest + 1]));
    Trail halves[2] = {{{start}, 1}, {{start}, 1}};
    follow_street(search, (StreetPlace){path, nearest, 1}, heading, &halves[0]);
    follow_street(search, (StreetPlace){path, nearest + 1, -1}, heading + PI, &halves[1]);
    consider(search, halves, street->worth);
}

static void try_gaps(DriveSearch *search) {
    enum { SPACING = 30, ACROSS = 15, HEADINGS = 16 };
    for (int i = 0; i < ACROSS * ACROSS; i++) {
        int column = i % ACROSS - ACROSS / 2, row = i / ACROSS - ACROSS / 2;
        PointXZ start = {search->heart.x + column * SPACING, search->heart.z + row * SPACING};
        for (int n = 0; n < HEADINGS && is_open(&search->occupancy, start); n++) {
            Trail halves[2] = {{{start}, 1}, {{start}, 1}};
            for (int half = 0; half < 2; half++) {
                extend_towards(search, &halves[half],
                               moved(start, PI * n / HEADINGS + PI * half, MOST_AHEAD / 2.0));
            }
            consider(search, halves, 1);
        }
    }
}

static bool gather_streets(DriveSearch *search) {
    const Map *map = search->map;
    MapBox around = box_about(search->heart, OCCUPANCY_REACH);
    for (const MapLine *line = map->lines.items; line < map->lines.items + map->lines.count;
         line++) {
        bool for_cars =
            !line->profile && (line->traits.kind == LINE_STREET || line->traits.kind == LINE_LANE);
        MapPath path = map_path(map, line->path);
        double worth =
            line->traits.kind == LINE_STREET ? 1 + min_real(line->traits.width, 16) / 16 : 0.4;
        if (for_cars && path.count > 1 && boxes_meet(path_box(path), around) &&
            !array_push(&search->streets,
                        (Street){path, {path.points[0], path.points[path.count - 1]}, worth})) {
            return false;
        }
    }
    return true;
}

bool find_drives(const Map *map, Sights *sights) {
    DriveSearch search = {.map = map, .heart = sights->heart.at};
    bool ready = occupancy_make(&search.occupancy, map, search.heart) && gather_streets(&search);
    for (size_t i = 0; ready && i < search.streets.count; i++) {
        try_street(&search, &search.streets.items[i]);
    }
    if (ready && search.count == 0) {
        try_gaps(&search);
    }
    for (int i = 0; i < search.count; i++) {
        sights->ways[sights->way_count++] = search.best[i].way;
    }
    array_free(&search.streets);
    free(search.occupancy.cells);
    return ready;
}
