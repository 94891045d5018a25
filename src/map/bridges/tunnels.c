// A tunnel starts in a portal. Its way dives from there, under a roof that sinks into the ground,
// so a hillside hides all but the face and level ground shows a short ramp cover.
#include "map/bridges/bridges.h"

#include <assert.h>

static const double STEP = WAY_EDGE_MM / (double)MM, STUB = 2.5, LEAST_DIVE = 10, LONGEST_DIVE = 20;
static const double DEPTH = 8; // of the rest, which only traffic knows of

typedef struct TunnelMouth {
    double y;
    double length; // of its portal; 0 if this end has none
    bool shut;     // it meets the open, but has no room for a dive
} TunnelMouth;

typedef struct TunnelBorer {
    Map *map;
    const MapLine *line;
    ARRAY(MapPoint) points; // a copy of its own, as the map's move
    double length;
    TunnelMouth mouths[2];
    WaySteps near;
} TunnelBorer;

static double step_length(const MapPoint *ends) {
    return xz_length(xz_sub(in_metres(ends[1]), in_metres(ends[0])));
}

// The place so far from the first point, and the direction there.
static PointXZ place_along(const TunnelBorer *borer, double metres, PointXZ *direction) {
    const MapPoint *at = borer->points.items, *last = at + borer->points.count - 2;
    for (; at < last && metres > step_length(at); at++) {
        metres -= step_length(at);
    }
    *direction = xz_unit(xz_sub(in_metres(at[1]), in_metres(at[0])));
    return xz_step(in_metres(*at), *direction, metres);
}

static MapPoint in_millimetres(PointXZ place) {
    return (MapPoint){(int32_t)lrint(place.x * MM), (int32_t)lrint(place.z * MM)};
}

// Whether a portal's roof would stand in a way that passes over the tunnel.
static bool is_crossed(const TunnelBorer *borer, int end, double metres) {
    static const double ALONGSIDE = 0.85;
    PointXZ direction,
        place = place_along(borer, end ? borer->length - metres : metres, &direction);
    bool crossed = false;
    for (size_t i = 0; i < borer->near.count; i++) {
        const WayStep *step = &borer->near.items[i];
        PointXZ along = xz_unit(xz_sub(in_metres(step->to), in_metres(step->from)));
        crossed |=
            HARD_WAYS >> step->traits.kind & 1 && step->traits.kind != LINE_FOOTWAY &&
            !step->traits.bridge && fabs(xz_dot(along, direction)) < ALONGSIDE &&
            step_distance(step, in_millimetres(place), NULL) < half_width(step->traits, false);
    }
    return crossed && terrain_height(&borer->map->terrain, place) <
                          borer->mouths[end].y + portal_height(&borer->line->traits) - 1;
}

// False if no way in the open starts at the point.
static bool find_approach(const TunnelBorer *borer, MapPoint point, double *y) {
    bool found = false;
    for (size_t i = 0; i < borer->near.count; i++) {
        const WayStep *step = &borer->near.items[i];
        bool alike =
            (step->traits.kind == LINE_FOOTWAY) == (borer->line->traits.carries == LINE_FOOTWAY);
        for (int end = 0;
             end < 2 && alike && HARD_WAYS >> step->traits.kind & 1 && !step->traits.steps; end++) {
            MapPoint at = end ? step->to : step->from;
            if (at.x == point.x && at.z == point.z) {
                *y = step->stations ? step->stations[end].y : *y;
                found = true;
            }
        }
    }
    return found;
}

// A path has a portal only in a hillside: elsewhere it is a subway, reached by stairs.
static bool survey_mouth(TunnelBorer *borer, int end) {
    assert(borer->points.items);
    MapPoint point = borer->points.items[end ? borer->points.count - 1 : 0];
    TunnelMouth *mouth = &borer->mouths[end];
    *mouth = (TunnelMouth){.y = terrain_height(&borer->map->terrain, in_metres(point))};
    borer->near.count = 0;
    if (!is_scribbled_on(borer->map, point) &&
        !gather_ways(borer->map, box_grown((MapBox){point, point}, (int32_t)(LONGEST_DIVE * MM)),
                     &borer->near)) {
        return false;
    }
    double most = min_real(LONGEST_DIVE, borer->length / 2);
    PointXZ direction, inside = place_along(borer, end ? borer->length - most : most, &direction);
    if (find_approach(borer, point, &mouth->y) &&
        (borer->line->traits.carries != LINE_FOOTWAY ||
         terrain_height(&borer->map->terrain, inside) > mouth->y + 2)) {
        while (mouth->length + STUB <= most && !is_crossed(borer, end, mouth->length + STUB)) {
            mouth->length += STUB;
        }
        mouth->shut = mouth->length < LEAST_DIVE;
    }
    return true;
}

static bool add_station(TunnelBorer *borer, MapPoint point, double metres) {
    Map *map = borer->map;
    PointXZ direction;
    place_along(borer, metres, &direction);
    double ground = terrain_height(&map->terrain, in_metres(point)), y = ground - DEPTH;
    WayStation station = {.left = {(float)direction.z, (float)-direction.x}};
    for (int end = 0; end < 2; end++) {
        const TunnelMouth *mouth = &borer->mouths[end];
        double inside = end ? borer->length - metres : metres;
        if (mouth->length > 0 && inside < mouth->length + 0.01) {
            double share = mouth->shut ? 0 : smoothstep(0, 2 * mouth->length, inside) * 2;
            y = lerp(mouth->y, min_real(mouth->y, ground - portal_height(&borer->line->traits)),
                     share);
            station.portal |= end || inside < mouth->length - 0.01;
        }
        station.shut |= mouth->shut;
    }
    station.y = (float)y;
    station.lift = (float)(y - ground);
    return array_push(&map->points, point) && array_push(&map->stations, station);
}

// The next place after `metres` at which a portal needs a point.
static double next_portal_point(const TunnelBorer *borer, double metres) {
    double first = borer->mouths[0].length, last = borer->length - borer->mouths[1].length;
    metres += 0.01;
    if (metres < first) {
        return min_real(STEP * ceil(metres / STEP), first);
    }
    return metres < last ? last : last + STEP * ceil((metres - last) / STEP);
}

static bool bore(TunnelBorer *borer, MapLine *line) {
    Map *map = borer->map;
    MapPath path = map_path(map, line->path);
    assert(path.count >= 2);
    borer->line = line;
    borer->points.count = 0;
    borer->length = 0;
    for (uint32_t i = 0; i < path.count; i++) {
        borer->length += i > 0 ? step_length(path.points + i - 1) : 0;
        if (!array_push(&borer->points, path.points[i])) {
            return false;
        }
    }
    uint32_t profile = (uint32_t)map->stations.count + 1;
    const MapPoint *own = borer->points.items;
    bool bored = survey_mouth(borer, 0) && survey_mouth(borer, 1) && add_station(borer, *own, 0);
    double metres = 0, end = 0;
    for (size_t i = 1; bored && i < borer->points.count; i++) {
        end += step_length(own + i - 1);
        while (bored && (metres = next_portal_point(borer, metres)) < end - 0.01) {
            PointXZ direction;
            bored =
                add_station(borer, in_millimetres(place_along(borer, metres, &direction)), metres);
        }
        metres = end;
        bored = bored && add_station(borer, own[i], end);
    }
    line->path = (uint32_t)map->path_ends.count;
    line->profile = profile;
    return bored && array_push(&map->path_ends, (uint32_t)map->points.count);
}

bool bore_tunnels(Map *map) {
    TunnelBorer borer = {.map = map};
    bool bored = true;
    for (size_t i = 0; bored && i < map->lines.count; i++) {
        bored =
            map->lines.items[i].traits.kind != LINE_TUNNEL || bore(&borer, &map->lines.items[i]);
    }
    array_free(&borer.points);
    array_free(&borer.near);
    return bored;
}
