#include "city/raycast.h"

#include "base/numbers.h"
#include "building/interior.h"
#include "city/additions.h"

typedef struct Cast {
    const RayQuery *query;
    Ray ray;
    RayHit hit;  // its distance is how far the ray still counts
    Floor floor; // scratch
} Cast;

typedef struct Interval {
    double from, to;
} Interval;

static void clip(Interval *inside, double origin, double direction, double low, double high) {
    if (direction != 0) {
        double a = (low - origin) / direction, b = (high - origin) / direction;
        inside->from = max_real(inside->from, min_real(a, b));
        inside->to = min_real(inside->to, max_real(a, b));
    } else if (origin < low || origin > high) {
        inside->to = -1;
    }
}

static Interval within_box(const Cast *cast, Ray ray, Bounds box) {
    Interval inside = {0, cast->hit.distance};
    clip(&inside, ray.origin.x, ray.direction.x, box.min.x, box.max.x);
    clip(&inside, ray.origin.y, ray.direction.y, box.min.y, box.max.y);
    clip(&inside, ray.origin.z, ray.direction.z, box.min.z, box.max.z);
    return inside;
}

static bool meets(const Cast *cast, Ray ray, Bounds box) {
    Interval inside = within_box(cast, ray, box);
    return inside.from <= inside.to;
}

static Vec3 along(Ray ray, double distance) {
    return vec3_add(ray.origin, vec3_scale(ray.direction, distance));
}

static Ray ray_in(BuildingSpace space, Ray ray) {
    return (Ray){point_from_world(&space, ray.origin), direction_from_world(&space, ray.direction)};
}

static void note_hit(Cast *cast, const Building *building, Interval inside, int storey) {
    if (inside.from <= inside.to) {
        cast->hit = (RayHit){HIT_BUILDING, inside.from, .building = *building, .storey = storey};
    }
}

// A footprint's proxy lies within it, and an edited plan's may have gaps. Without the memory for
// its floor, it is missed.
static void cast_at_floor(Cast *cast, const Building *building, Ray ray, int storey) {
    double distance = solid_floor(building, storey, &cast->floor)
                          ? floor_solid_distance(&cast->floor, ray.origin, ray.direction)
                          : INFINITY;
    if (distance <= cast->hit.distance && isfinite(distance)) {
        double at = building->footprint ? along(ray, distance).y / CELL_METRES : storey;
        note_hit(cast, building, (Interval){distance, distance},
                 (int)clamp_real(at, 0, building->lot.floors - 1));
    }
}

// Keeps what is under two slopes that rise from the eaves at 0 and at `span` along one axis.
static void clip_slopes(Interval *inside, Ray ray, bool along_x, double span, double eaves,
                        double slope) {
    double origin = along_x ? ray.origin.x : ray.origin.z;
    double direction = along_x ? ray.direction.x : ray.direction.z;
    clip(inside, ray.origin.y - slope * origin, ray.direction.y - slope * direction, -INFINITY,
         eaves);
    clip(inside, ray.origin.y - slope * (span - origin), ray.direction.y + slope * direction,
         -INFINITY, eaves);
}

// Roofs that are not gabled are taken as hipped. A plan speaks for its own walls.
static void cast_at_box(Cast *cast, const Building *building, const ProxyBox *box) {
    if (box->on_roof || (building->edited && box->rise == 0)) {
        return;
    }
    Ray ray = ray_in(box_space(building, box), cast->ray);
    double eaves = box->solid_top > box->bottom ? box->solid_top : box->top;
    double foot = box->bottom > 0 ? box->bottom : -building_foundation(building);
    Bounds bounds = {{0, building->edited ? eaves : foot, 0},
                     {box->width, eaves + box->rise, box->depth}};
    Interval inside = within_box(cast, ray, bounds);
    if (box->rise > 0) {
        bool across_x = box->ridge_along_z;
        double span = across_x ? box->width : box->depth, slope = 2 * box->rise / span;
        clip_slopes(&inside, ray, across_x, span, eaves, slope);
        if (box->roof_shape != ROOF_GABLED) {
            double length = across_x ? box->depth : box->width;
            clip_slopes(&inside, ray, !across_x, length, eaves, slope * max_real(span / length, 1));
        }
    }
    double height = clamp_real(along(ray, inside.from).y, box->bottom, eaves - 1);
    note_hit(cast, building, inside, (int)(max_real(height, 0) / box->storey_height));
}

static void cast_at_building(Cast *cast, const Building *building) {
    if (!meets(cast, cast->ray, building_bounds(building))) {
        return;
    }
    const RayQuery *query = cast->query;
    int storeys =
        query->visible_storeys ? query->visible_storeys(query->context, building) : NO_STOREY_LIMIT;
    Ray ray = ray_in(building_space(building), cast->ray);
    if (building->footprint) {
        if (storeys > 0) {
            cast_at_floor(cast, building, ray, 0);
        }
        return;
    }
    ProxyBox boxes[MAX_PROXY_BOXES];
    for (int i = building_proxy(building, min_int(storeys, NO_STOREY_LIMIT), boxes); i-- > 0;) {
        cast_at_box(cast, building, &boxes[i]);
    }
    Lot lot = building->lot;
    for (int i = 0, count = building->edited ? min_int(storeys, lot.floors) : 0; i < count; i++) {
        int storey = ray.direction.y < 0 ? count - 1 - i : i; // the nearest first
        Bounds slice = {vec3_scale((Vec3){0, storey, 0}, CELL_METRES),
                        vec3_scale((Vec3){lot.width, storey + 1, lot.depth}, CELL_METRES)};
        if (meets(cast, ray, slice)) {
            cast_at_floor(cast, building, ray, storey);
        }
    }
}

// Its quarters are tried nearest first, so that what is behind a hit is not laid out.
static void cast_at_square(Cast *cast, City *city, TileSquare square) {
    CellRect cells = square_cells(city_options(city), square);
    if (cells.width == 0 || cells.depth == 0 ||
        !meets(cast, cast->ray, city_square_bounds(city, square))) {
        return;
    }
    if (square.side == 1) {
        const Tile *tile = city_tile(city, square.x, square.z);
        for (int i = 0; tile && i < tile->count; i++) {
            cast_at_building(cast, &tile->buildings[i]);
        }
        return;
    }
    int half = square.side / 2;
    int first = (cast->ray.direction.x < 0) | (cast->ray.direction.z < 0) << 1;
    for (int i = 0; i < 4; i++) {
        int quarter = i ^ first;
        cast_at_square(
            cast, city,
            (TileSquare){square.x + quarter % 2 * half, square.z + quarter / 2 * half, half});
    }
}

static void cast_at_models(Cast *cast, const City *city) {
    for (size_t i = 0; i < city_addition_count(city); i++) {
        const Addition *addition = city_addition(city, i);
        double distance =
            !addition->stands
                ? INFINITY
                : model_ray_distance(&addition->scheme->solid, &addition->transform,
                                     cast->ray.origin, cast->ray.direction, cast->hit.distance);
        if (distance < cast->hit.distance) {
            cast->hit = (RayHit){HIT_MODEL, distance, .addition = i + 1};
        }
    }
}

RayHit city_raycast(City *city, const RayQuery *query) {
    Cast cast = {query, query->ray, .hit.distance = query->reach};
    if (!isfinite(vec3_length(cast.ray.origin) + vec3_length(cast.ray.direction))) {
        return (RayHit){.kind = HIT_NOTHING};
    }
    double to_ground =
        terrain_ray_distance(city_terrain(city), cast.ray.origin, cast.ray.direction, query->reach);
    if (to_ground < INFINITY) {
        cast.hit = (RayHit){.kind = HIT_GROUND, .distance = to_ground};
    }
    cast_at_models(&cast, city);
    cast_at_square(&cast, city, whole_city(city_options(city)));
    floor_free(&cast.floor);
    if (cast.hit.kind == HIT_BUILDING) {
        cast.hit.addition = city_addition_of(city, &cast.hit.building);
    }
    cast.hit.point = along(query->ray, cast.hit.distance);
    return cast.hit;
}
