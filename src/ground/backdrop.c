#include "ground/backdrop.h"

// An avenue beside one district, in centimetres from the tile's corner. If it runs along x, then x
// and z are swapped in `wanted`.
typedef struct PaintedStretch {
    SitePlan *plan;
    bool along_z;
    int middle, half;
    GroundRect wanted;
} PaintedStretch;

static GroundRect swapped_unless(bool kept, GroundRect area) {
    return kept ? area : (GroundRect){area.z0, area.x0, area.z1, area.x1};
}

static void paint(const PaintedStretch *stretch, int side, int width, int from, int to) {
    GroundRect area = {stretch->middle + side, min_int(from, to), stretch->middle + side + width,
                       max_int(from, to)};
    site_plan_rect(stretch->plan, AVENUE_LAYER, swapped_unless(stretch->along_z, area));
}

// The last of `start`, `start + pitch` and so on that is not beyond `wanted`, or else the first.
static int first_wanted(int start, int pitch, int wanted) {
    return start + max_int(wanted - start, 0) / pitch * pitch;
}

// `away` is 1 or -1: the way from the junction along the stretch.
static void paint_crossing(const PaintedStretch *stretch, int junction, int away) {
    int half = stretch->half, first = STRIPE_CM / 2 - half / (2 * STRIPE_CM) * 2 * STRIPE_CM;
    for (int side = first_wanted(first, 2 * STRIPE_CM, stretch->wanted.x0 - stretch->middle);
         side + STRIPE_CM <= half && stretch->middle + side < stretch->wanted.x1;
         side += 2 * STRIPE_CM) {
        paint(stretch, side, STRIPE_CM, junction + away * CROSSING_FROM_CM,
              junction + away * CROSSING_TO_CM);
    }
    paint(stretch, (away > 0) == stretch->along_z ? 0 : -half, half,
          junction + away * STOP_LINE_FROM_CM, junction + away * STOP_LINE_TO_CM);
}

static void paint_lines(const PaintedStretch *stretch, int from, int to, int first_dash) {
    int half = stretch->half;
    for (int side = -1; side <= 1; side += 2) {
        paint(stretch, side * CENTRE_LINE_CM - LINE_CM / 2, LINE_CM, from, to);
        paint(stretch, side * (half - EDGE_LINE_CM) - LINE_CM / 2, LINE_CM, from, to);
        for (int dash = first_wanted(first_dash, 2 * DASH_CM, stretch->wanted.z0);
             2 * half >= FOUR_LANES_CM && dash < min_int(to, stretch->wanted.z1);
             dash += 2 * DASH_CM) {
            paint(stretch, (side * half - LINE_CM) / 2, LINE_CM, max_int(dash, from),
                  clamp_int(dash + DASH_CM, from, to));
        }
    }
}

static void paint_stretch(const PaintedStretch *stretch, int from, int to, bool junction_before,
                          bool junction_after) {
    int start = from + junction_before * STOP_LINE_TO_CM,
        end = to - junction_after * STOP_LINE_TO_CM;
    if (start > end) {
        return;
    }
    if (junction_before) {
        paint_crossing(stretch, from, 1);
    }
    if (junction_after) {
        paint_crossing(stretch, to, -1);
    }
    paint_lines(stretch, start, end, from - stretch->half + DASH_CM / 2);
}

static void paint_avenues(SitePlan *plan, const StreetGrid *grid, GroundRect city, bool along_z) {
    int district = (int)(grid->district * 100), half = (int)(grid->avenue * 50);
    int pitch = district + 2 * half;
    GroundRect wanted = swapped_unless(along_z, areas_shared(plan->frame, city));
    city = swapped_unless(along_z, city);
    for (int x = first_wanted(city.x0, pitch, wanted.x0); half > 0 && x + district < wanted.x1;
         x += pitch) {
        PaintedStretch stretch = {plan, along_z, x + district + half, half, wanted};
        for (int z = first_wanted(city.z0, pitch, wanted.z0); z < wanted.z1; z += pitch) {
            paint_stretch(&stretch, z, z + district, z > city.z0, z + district < city.z1);
        }
    }
}

static void sow_fields(SitePlan *plan, GroundRect city) {
    enum { FIELD_CM = FIELD_CELLS * CELL_CM, BELT_CM = FIELD_BELT_CELLS * CELL_CM };
    GroundRect all = area_grown(plan->frame, 1);
    site_plan_rect(plan, COUNTRY_LAYER, (GroundRect){all.x0, all.z0, city.x0, all.z1});
    site_plan_rect(plan, COUNTRY_LAYER, (GroundRect){all.x0, all.z0, all.x1, city.z0});
    site_plan_rect(plan, COUNTRY_LAYER, (GroundRect){city.x1, all.z0, all.x1, all.z1});
    site_plan_rect(plan, COUNTRY_LAYER, (GroundRect){all.x0, city.z1, all.x1, all.z1});
    for (int z = first_wanted(city.z0 - BELT_CM, FIELD_CM, all.z0); z < all.z1; z += FIELD_CM) {
        for (int x = first_wanted(city.x0 - BELT_CM, FIELD_CM, all.x0); x < all.x1; x += FIELD_CM) {
            GroundRect field = {x, z, x + FIELD_CM, z + FIELD_CM};
            if (!areas_overlap(field, city) && cell_random(0, x - city.x0, z - city.z0) % 3 == 0) {
                site_plan_rect(plan, CROP_LAYER, area_grown(field, -CELL_CM));
            }
        }
    }
}

void plan_backdrop(SitePlan *plan, const StreetGrid *grid, PointCm origin) {
    GroundRect city = {-origin.x, -origin.z, (int)(grid->width * 100) - origin.x,
                       (int)(grid->depth * 100) - origin.z};
    paint_avenues(plan, grid, city, true);
    paint_avenues(plan, grid, city, false);
    sow_fields(plan, city);
}
