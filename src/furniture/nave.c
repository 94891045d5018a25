// A nave: an altar at the end away from the door, and pews on both sides of an aisle. One that is
// wide and high enough has two arcades, which carry arches across it.
#include "furniture/recipes.h"

static const double BAY = 5.5, PEW_PITCH = 1.2, HALF_AISLE = 0.9, ARCADED_WIDTH = 11;
enum { MOST_PEW_ROWS = 40 };

static const FurnitureGroup ALTAR = GROUP(400, 260, 100, AT(ALTAR, 0, 130, LOOKING(FRONT)));
static const FurnitureGroup LECTERN = GROUP(56, 48, 0, AT(LECTERN, 0, 24, LOOKING(FRONT)));
static const FurnitureGroup PEW = GROUP(280, 52, 0, AT(PEW, 0, 26, LOOKING(FRONT)));
static const FurnitureGroup PILLAR = GROUP(90, 90, 0, AT(PILLAR, 0, 45, LOOKING(FRONT)));

static Furniture *last_piece(const Arranger *arranger) {
    return &arranger->furnishing->pieces.items[arranger->furnishing->pieces.count - 1];
}

// The room's extent, looking from the door to the altar.
static FloorRect nave_axes(const Arranger *arranger) {
    FloorRect axes = arranger->extent;
    if (axes.half_width > axes.half_depth) {
        axes = (FloorRect){axes.middle, xz_left(axes.front), axes.half_depth, axes.half_width};
    }
    double doors = 0;
    for (size_t i = 0; i < arranger->zones.count; i++) {
        const FloorZone *zone = &arranger->zones.items[i];
        doors += zone->kind == ZONE_WAY ? floor_rect_own(&axes, zone->rect.middle).z : 0;
    }
    axes.front = doors > 0 ? xz_reversed(axes.front) : axes.front;
    return axes;
}

// Returns how far along the nave the floor before it ends.
static double add_altar(Arranger *arranger, const FloorRect *axes) {
    static const double GLASS_FOOT = 3.4;
    PointXZ back = xz_reversed(axes->front);
    for (int step = 0; step * 0.25 < axes->half_depth; step++) {
        double z = axes->half_depth - 1.8 - step * 0.25;
        if (!arrange_at(arranger, &ALTAR, floor_rect_point(axes, 0, z), back) || arranger->failed) {
            continue;
        }
        Furniture *altar = last_piece(arranger);
        altar->top = min_real(altar->top, arranger->ceiling - 0.2);
        double height = min_real(arranger->ceiling - GLASS_FOOT - 0.6, 9);
        FloorRect glass =
            furniture_rect(FURNITURE_STAINED_GLASS, floor_rect_point(axes, 0, z + 1.38), back);
        glass.half_width = min_real(0.3 * height, 2);
        if (height > 2 && arranger_encloses(arranger, &glass)) {
            arranger_add(arranger, FURNITURE_STAINED_GLASS, glass, GLASS_FOOT)->top =
                GLASS_FOOT + height;
        }
        arrange_at(arranger, &LECTERN, floor_rect_point(axes, 2.5, z - 2), back);
        return z - 1.3;
    }
    arrange_at(arranger, &LECTERN, floor_rect_point(axes, 0, axes->half_depth - 1.5), back);
    return axes->half_depth - 1.8;
}

static void add_arch(Arranger *arranger, PointXZ from, PointXZ to, double spring) {
    PointXZ span = xz_sub(to, from);
    FloorRect rect =
        furniture_rect(FURNITURE_ARCH, xz_step(from, span, 0.5), xz_left(xz_unit(span)));
    rect.half_width = xz_length(span) / 2;
    if (arranger_encloses(arranger, &rect)) {
        arranger_add(arranger, FURNITURE_ARCH, rect, spring)->top = arranger->ceiling;
    }
}

static void add_arcades(Arranger *arranger, const FloorRect *axes, double aside) {
    double spring = arranger->ceiling - min_real(0.42 * arranger->ceiling, 1.5 * aside);
    int bays = (int)(2 * axes->half_depth / BAY);
    bool stood[2] = {false, false};
    PointXZ before[2];
    for (int bay = 1; bay < bays; bay++) {
        for (int side = 0; side < 2; side++) {
            PointXZ foot = floor_rect_point(axes, side ? aside : -aside,
                                            axes->half_depth * (2.0 * bay / bays - 1));
            bool stands = arrange_at(arranger, &PILLAR, foot, axes->front) && !arranger->failed;
            if (stands) {
                last_piece(arranger)->top = spring;
            }
            if (stands && stood[side]) {
                add_arch(arranger, before[side], foot, spring);
            }
            stood[side] = stands;
            before[side] = foot;
        }
        if (stood[0] && stood[1]) {
            add_arch(arranger, before[0], before[1], spring);
        }
    }
}

// From the altar, as far as the floor is free.
static void add_runner(Arranger *arranger, const FloorRect *axes, double end) {
    FloorRect runner = furniture_rect(FURNITURE_RUNNER, axes->middle, axes->front), longer = runner;
    int metres = 0;
    for (;; metres++, runner = longer) {
        longer.half_depth = (metres + 1) / 2.0;
        longer.middle = floor_rect_point(axes, 0, end - longer.half_depth);
        if (!arranger_encloses(arranger, &longer) ||
            floor_stairs_at(arranger->floor, floor_rect_point(&longer, 0, -longer.half_depth), 1)) {
            break;
        }
    }
    if (metres > 1) {
        arranger_add(arranger, FURNITURE_RUNNER, runner, 0);
    }
}

void arrange_nave(Arranger *arranger) {
    FloorRect axes = nave_axes(arranger);
    double end = add_altar(arranger, &axes), pew = PEW.width / 100.0;
    double aside = HALF_AISLE + pew + 0.6;
    if (2 * axes.half_width >= ARCADED_WIDTH && arranger->ceiling > 5) {
        add_arcades(arranger, &axes, aside);
    }
    add_runner(arranger, &axes, end);
    bool aisled = axes.half_width >= HALF_AISLE + pew + 0.25;
    for (int row = 0; row < MOST_PEW_ROWS; row++) {
        double z = end - 2.4 - row * PEW_PITCH;
        for (int column = 0; z > 2 - axes.half_depth && column < (aisled ? 4 : 1); column++) {
            double x = column < 2 ? HALF_AISLE + pew / 2 : aside + 1.3 + pew / 2;
            x = !aisled ? 0 : column % 2 ? x : -x;
            arrange_at(arranger, &PEW, floor_rect_point(&axes, x, z), axes.front);
        }
    }
}
