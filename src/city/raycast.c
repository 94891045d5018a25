#include "city/raycast.h"

#include "base/numbers.h"

// In cells, as are all lengths until the end of a cast.
typedef struct Box {
    Vec3 low, high;
} Box;

typedef struct Cast {
    const RayQuery *query;
    Ray ray;
    RayHit hit; // its distance is how far the ray still counts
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

static Interval within_box(const Cast *cast, Box box) {
    Interval inside = {0, cast->hit.distance};
    clip(&inside, cast->ray.origin.x, cast->ray.direction.x, box.low.x, box.high.x);
    clip(&inside, cast->ray.origin.y, cast->ray.direction.y, box.low.y, box.high.y);
    clip(&inside, cast->ray.origin.z, cast->ray.direction.z, box.low.z, box.high.z);
    return inside;
}

static bool meets(const Cast *cast, Box box) {
    Interval inside = within_box(cast, box);
    return inside.from <= inside.to;
}

static Vec3 along(Ray ray, double distance) {
    return vec3_add(ray.origin, vec3_scale(ray.direction, distance));
}

static Box lot_box(Lot lot, int x0, int z0, int x1, int z1, int bottom, int top) {
    return (Box){{lot.x + x0, bottom, lot.z + z0}, {lot.x + x1, top, lot.z + z1}};
}

static void hit_solid(Cast *cast, const Building *building, Box box) {
    Interval inside = within_box(cast, box);
    if (inside.from <= inside.to) {
        double height = clamp_real(along(cast->ray, inside.from).y, box.low.y, box.high.y - 1);
        cast->hit =
            (RayHit){HIT_BUILDING, inside.from, .building = *building, .storey = (int)height};
    }
}

// A cell is a cube and a wall a square, so one loop over the grid serves both.
static void cast_at_storey(Cast *cast, const Building *building, int storey) {
    const Plan *plan = building->edited;
    for (int row = 0; row <= 2 * plan->depth; row++) {
        int z0 = row / 2, z1 = (row + 1) / 2;
        if (!meets(cast, lot_box(building->lot, 0, z0, plan->width, z1, storey, storey + 1))) {
            continue;
        }
        for (int column = 0; column <= 2 * plan->width; column++) {
            if (*plan_at(plan, storey, column, row)) {
                Box box = lot_box(building->lot, column / 2, z0, (column + 1) / 2, z1, storey,
                                  storey + 1);
                hit_solid(cast, building, box);
            }
        }
    }
}

static void cast_at_building(Cast *cast, const Building *building) {
    Lot lot = building->lot;
    if (!meets(cast, lot_box(lot, 0, 0, lot.width, lot.depth, 0, lot.floors))) {
        return;
    }
    const RayQuery *query = cast->query;
    int storeys = lot.floors;
    if (query->visible_storeys) {
        storeys = min_int(storeys, query->visible_storeys(query->context, building));
    }
    if (building->edited) {
        for (int storey = 0; storey < storeys; storey++) {
            cast_at_storey(cast, building, storey);
        }
        return;
    }
    for (int i = 0; storeys > 0 && i < building->massing.block_count; i++) {
        Block block = building->massing.blocks[i];
        int top = min_int(block.floors, storeys);
        hit_solid(cast, building, lot_box(lot, block.x0, block.z0, block.x1, block.z1, 0, top));
    }
}

// The tiles along one axis whose buildings a stretch of the ray can meet, nearest first.
typedef struct TileRun {
    int first, count, step;
} TileRun;

static TileRun tiles_crossed(double from, double to, int overhang, int map_cells) {
    int low = (int)clamp_real(min_real(from, to) - overhang, 0, map_cells - 1) / TILE_CELLS;
    int high = (int)clamp_real(max_real(from, to), 0, map_cells - 1) / TILE_CELLS;
    return (TileRun){from <= to ? low : high, high - low + 1, from <= to ? 1 : -1};
}

static void cast_at_tiles(Cast *cast, City *city) {
    const CityOptions *map = city_options(city);
    int top = city_max_floors(city), overhang = city_max_lot(city), side = TILE_CELLS + overhang;
    Interval inside = within_box(cast, (Box){.high = {map->width, top, map->depth}});
    if (!(inside.from <= inside.to)) {
        return;
    }
    Vec3 from = along(cast->ray, inside.from), to = along(cast->ray, inside.to);
    TileRun columns = tiles_crossed(from.x, to.x, overhang, map->width);
    TileRun rows = tiles_crossed(from.z, to.z, overhang, map->depth);
    for (int n = 0; n < rows.count * columns.count; n++) {
        int x = columns.first + n % columns.count * columns.step;
        int z = rows.first + n / columns.count * rows.step;
        Lot corner = {.x = x * TILE_CELLS, .z = z * TILE_CELLS};
        const Tile *tile =
            meets(cast, lot_box(corner, 0, 0, side, side, 0, top)) ? city_tile(city, x, z) : NULL;
        for (int i = 0; tile && i < tile->count; i++) {
            cast_at_building(cast, &tile->buildings[i]);
        }
    }
}

RayHit city_raycast(City *city, const RayQuery *query) {
    Cast cast = {
        .query = query,
        .ray = {vec3_scale(query->ray.origin, 1.0 / CELL_METRES), query->ray.direction},
        .hit.distance = query->reach / CELL_METRES,
    };
    if (!isfinite(vec3_length(cast.ray.origin) + vec3_length(cast.ray.direction))) {
        return (RayHit){.kind = HIT_NOTHING};
    }
    if (cast.ray.direction.y < 0 && cast.ray.origin.y >= 0) {
        double to_ground = cast.ray.origin.y / -cast.ray.direction.y;
        if (to_ground <= cast.hit.distance) {
            cast.hit = (RayHit){.kind = HIT_GROUND, .distance = to_ground};
        }
    }
    cast_at_tiles(&cast, city);
    cast.hit.distance *= CELL_METRES;
    cast.hit.point = along(query->ray, cast.hit.distance);
    return cast.hit;
}
