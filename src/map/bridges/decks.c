// The faces of the ways that leave the ground, a step at a time.
#include "map/bridges/bridges.h"

#include "map/site.h"

// Metres from a station's height. The road lies on a slab, so that it shows wherever they overlap.
static const double ROAD_TOP = -KERB_CM / 100.0, SLAB_TOP = ROAD_TOP - 0.06,
                    PAINT_TOP = ROAD_TOP + 0.04;
static const double PARAPET_TOP = 0.9, PARAPET_WIDTH = 0.3, PORTAL_WALL = 0.6, FOOTING = 2;

typedef struct DeckStep {
    const MapSite *site;
    const LineTraits *traits;
    const WayStation *stations; // at its two ends
    PointXZ ends[2];            // in the plan
    double half;                // with its pavements
    int number;                 // along its line
} DeckStep;

// A place in the step's cross-section: metres to the left of its middle, and above its station.
typedef struct SectionPoint {
    double left, up;
} SectionPoint;

static GroundPoint point_at(const DeckStep *step, double share, SectionPoint point) {
    const WayStation *a = step->stations, *b = a + 1;
    PointXZ left = {lerp(a->left[0], b->left[0], share), lerp(a->left[1], b->left[1], share)};
    PointCm at =
        nearest_cm(xz_step(xz_step(step->ends[0], xz_sub(step->ends[1], step->ends[0]), share),
                           left, 100 * point.left));
    return (GroundPoint){at.x, (int32_t)lrint(100 * (lerp(a->y, b->y, share) + point.up)), at.z};
}

static void add_quad(const DeckStep *step, const GroundPoint corners[4], TintedMaterial tinted) {
    site_plan_aloft(step->site->plan,
                    (GroundFace){{corners[0], corners[1], corners[2], corners[3]}, tinted});
}

// Sweeps a line of the cross-section, which may change, between two shares of the step. It faces up
// if it runs from right to left.
static void add_sweep(const DeckStep *step, const double shares[2], const SectionPoint near[2],
                      const SectionPoint far[2], TintedMaterial tinted) {
    add_quad(step,
             (GroundPoint[]){point_at(step, shares[0], near[0]), point_at(step, shares[1], far[0]),
                             point_at(step, shares[1], far[1]), point_at(step, shares[0], near[1])},
             tinted);
}

static const double WHOLE_STEP[2] = {0, 1};

// As given for the left side, and mirrored for the right.
static void add_side(const DeckStep *step, int side, const SectionPoint near[2],
                     const SectionPoint far[2], Material material) {
    SectionPoint lines[2][2];
    for (int i = 0; i < 2; i++) {
        lines[0][i ^ side] = (SectionPoint){side ? -near[i].left : near[i].left, near[i].up};
        lines[1][i ^ side] = (SectionPoint){side ? -far[i].left : far[i].left, far[i].up};
    }
    add_sweep(step, WHOLE_STEP, lines[0], lines[1], untinted(material));
}

static void add_even_side(const DeckStep *step, int side, SectionPoint from, SectionPoint to,
                          Material material) {
    add_side(step, side, (SectionPoint[]){from, to}, (SectionPoint[]){from, to}, material);
}

static void add_band(const DeckStep *step, const double shares[2], double middle, double half,
                     double up, TintedMaterial tinted) {
    const SectionPoint line[] = {{middle - half, up}, {middle + half, up}};
    add_sweep(step, shares, line, line, tinted);
}

static void add_paint(const DeckStep *step) {
    static const double GAUGE = 1.5, DASH[2] = {0.2, 0.8}, SHORTEST_DASHED_CM = 300;
    const LineTraits *traits = step->traits;
    for (int side = -1; side <= 1 && (traits->kind == LINE_RAIL || traits->kind == LINE_TRAM);
         side += 2) {
        add_band(step, WHOLE_STEP, side * GAUGE / 2, 0.05, PAINT_TOP + 0.03, (TintedMaterial)STEEL);
    }
    bool dashed = step->number % 2 == 0 &&
                  xz_length(xz_sub(step->ends[1], step->ends[0])) > SHORTEST_DASHED_CM;
    for (int lane = 1; dashed && lane < traits->lanes; lane++) {
        add_band(step, DASH, traits->width * ((double)lane / traits->lanes - 0.5), 0.07, PAINT_TOP,
                 untinted(MATERIAL_MARKING));
    }
}

static void add_surface(const DeckStep *step) {
    const LineTraits *traits = step->traits;
    double half = traits->kind == LINE_FOOTWAY ? 0 : traits->width / 2;
    if (half > 0) {
        bool rail = traits->kind == LINE_RAIL;
        add_band(step, WHOLE_STEP, 0, half, rail ? ROAD_TOP - 0.03 : ROAD_TOP,
                 untinted(rail ? MATERIAL_BALLAST : MATERIAL_ASPHALT));
    }
    add_band(step, WHOLE_STEP, 0, step->half, SLAB_TOP, untinted(MATERIAL_PAVING));
    if (step->site->plan->detail == GROUND_FINE) {
        add_paint(step);
    }
}

// Returns the height of its top, or of the slab if there is none.
static double add_parapet(const DeckStep *step, int side) {
    if (!has_parapet(step->traits, step->stations, side)) {
        return SLAB_TOP;
    }
    double inner = step->half - (step->site->plan->detail == GROUND_FINE ? PARAPET_WIDTH : 0);
    add_even_side(step, side, (SectionPoint){inner, SLAB_TOP}, (SectionPoint){inner, PARAPET_TOP},
                  MATERIAL_KERB);
    if (inner < step->half) {
        add_even_side(step, side, (SectionPoint){inner, PARAPET_TOP},
                      (SectionPoint){step->half, PARAPET_TOP}, MATERIAL_KERB);
    }
    return PARAPET_TOP;
}

// A slope of earth, or a retaining wall where that has no room. Both go on below the ground.
static void add_flank(const DeckStep *step, int side, double top) {
    SectionPoint lines[2][2];
    for (int end = 0; end < 2; end++) {
        const WayStation *station = &step->stations[end];
        double deeper = 1 + FOOTING / max_real(station->lift, FOOTING);
        lines[end][0] = (SectionPoint){step->half, top};
        lines[end][1] = (SectionPoint){step->half + station->banks[side] * deeper,
                                       SLAB_TOP - station->lift * deeper};
    }
    bool earth = step->stations[0].banks[side] + step->stations[1].banks[side] > 0;
    add_side(step, side, lines[0], lines[1], earth ? MATERIAL_GRASS : MATERIAL_KERB);
}

// The face across one end of an embankment.
static void add_abutment(const DeckStep *step, int end) {
    const WayStation *station = &step->stations[end];
    double deeper = 1 + FOOTING / max_real(station->lift, FOOTING),
           foot = SLAB_TOP - station->lift * deeper;
    const SectionPoint footprint[] = {{step->half, SLAB_TOP},
                                      {-step->half, SLAB_TOP},
                                      {-step->half - station->banks[1] * deeper, foot},
                                      {step->half + station->banks[0] * deeper, foot}};
    GroundPoint corners[4];
    for (int i = 0; i < 4; i++) {
        corners[end ? 3 - i : i] = point_at(step, end, footprint[3 - i]);
    }
    add_quad(step, corners, untinted(MATERIAL_KERB));
}

// An upright block at the step's start, between two heights above its station.
static void add_column(const DeckStep *step, double left, PointXZ half, double foot, double top,
                       TintedMaterial tinted) {
    const WayStation *station = step->stations;
    PointXZ across = xz_unit((PointXZ){station->left[0], station->left[1]}), back = xz_left(across);
    int32_t high = (int32_t)(100 * (station->y + top)), low = (int32_t)(100 * (station->y + foot));
    PointCm corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = nearest_cm(
            xz_step(xz_step(step->ends[0], across, 100 * (left + (i < 2 ? half.x : -half.x))), back,
                    100 * ((i + 1) & 2 ? half.z : -half.z)));
    }
    for (int i = 0; i < 4; i++) {
        PointCm a = corners[i], b = corners[(i + 1) % 4];
        add_quad(
            step,
            (GroundPoint[]){{a.x, low, a.z}, {b.x, low, b.z}, {b.x, high, b.z}, {a.x, high, a.z}},
            tinted);
    }
}

static void add_pier(const DeckStep *step) {
    double half = pier_half_width(step->traits), lift = step->stations->lift;
    add_column(step, 0, (PointXZ){half, min_real(0.6 + lift / 100, half)}, -lift - 2 * FOOTING,
               -deck_depth(step->traits) / 2, untinted(MATERIAL_KERB));
}

// Two ribs, far enough apart for a road to pass between, with columns up to the deck.
static void add_arch(const DeckStep *step) {
    static const TintedMaterial IRON = {MATERIAL_MARKING, {104, 112, 120}, false};
    static const double RIB_HALF = 0.6, LEAST_APART = 5.5;
    const WayStation *ends = step->stations;
    TintedMaterial tinted = is_road(step->traits->kind) ? untinted(MATERIAL_KERB) : IRON;
    for (int side = -1; side <= 1; side += 2) {
        double middle = side * max_real(step->half - RIB_HALF, LEAST_APART);
        for (int face = 0; face < 4; face++) {
            SectionPoint lines[2][2];
            for (int i = 0; i < 4; i++) {
                int corner = face + i % 2;
                double drop = ends[i / 2].arch + (corner & 2 ? 3 + 0.04 * ends[i / 2].arch : 0);
                lines[i / 2][i % 2] =
                    (SectionPoint){middle + ((corner + 1) & 2 ? RIB_HALF : -RIB_HALF), -drop};
            }
            add_sweep(step, WHOLE_STEP, lines[0], lines[1], tinted);
        }
        if (step->number % 4 == 0) {
            add_column(step, middle, (PointXZ){0.4, 0.5}, -ends->arch - 1, -0.3, tinted);
        }
    }
}

// On a parapet, where it is sure to be in no one's way.
static void add_lamp(const DeckStep *step) {
    enum { STEPS_APART = 6 };
    int side = step->number / STEPS_APART % 2;
    bool road = step->traits->kind == LINE_STREET || step->traits->kind == LINE_MOTORWAY;
    if (road && step->number % STEPS_APART == 2 && step->stations->parapets >> side & 1) {
        GroundPoint foot = point_at(
            step, 0, (SectionPoint){(side ? -1 : 1) * (step->half - PARAPET_WIDTH / 2), SLAB_TOP});
        PointXZ place = {step->site->box.min.x / (double)MM + foot.x / 100.0,
                         step->site->box.min.z / (double)MM + foot.z / 100.0};
        site_plan_raised_lamp(
            step->site->plan, (PointCm){foot.x, foot.z},
            foot.y - (int)lrint(100 * terrain_height(&step->site->map->terrain, place)));
    }
}

static void add_step(const DeckStep *step, bool first, bool last) {
    bool span = is_span(step->traits);
    double underside = -deck_depth(step->traits);
    add_lamp(step);
    if (step->site->plan->detail < GROUND_COARSE) {
        return;
    }
    add_surface(step);
    for (int side = 0; side < 2; side++) {
        double top = add_parapet(step, side);
        if (span) {
            add_even_side(step, side, (SectionPoint){step->half, top},
                          (SectionPoint){step->half, underside}, MATERIAL_KERB);
        } else {
            add_flank(step, side, top);
        }
    }
    if (span) {
        add_band(step, WHOLE_STEP, 0, -step->half, underside, untinted(MATERIAL_CONCRETE));
    }
    if (step->stations[0].arch > 0 && step->stations[1].arch > 0) {
        add_arch(step);
    }
    if (step->stations->pier) {
        add_pier(step);
    }
    for (int end = 0; end < 2 && !span; end++) {
        if ((end ? last : first) && step->stations[end].lift > 0) {
            add_abutment(step, end);
        }
    }
}

// The frame round one end of a portal, and the darkness within if the way goes on into the open.
static void add_portal_end(const DeckStep *step, int end, double half, bool open) {
    static const TintedMaterial DARK = {MATERIAL_MARKING, {14, 14, 16}, false};
    double top = portal_height(step->traits), inner = half - PORTAL_WALL,
           lintel = top - PORTAL_WALL;
    const struct {
        double left, right, bottom, top;
    } panels[] = {{inner, -inner, -FOOTING, lintel},
                  {half, -half, lintel, top},
                  {half, inner, -FOOTING, lintel},
                  {-inner, -half, -FOOTING, lintel}};
    for (size_t n = 0; n < COUNT_OF(panels); n++) {
        GroundPoint corners[4];
        for (int i = 0; i < 4; i++) {
            SectionPoint point = {i == 0 || i == 3 ? panels[n].left : panels[n].right,
                                  i < 2 ? panels[n].bottom : panels[n].top};
            corners[end ? 3 - i : i] = point_at(step, end, point);
        }
        add_quad(step, corners, n == 0 && open ? DARK : untinted(MATERIAL_KERB));
    }
}

static void add_portal_step(const DeckStep *step, bool first, bool last) {
    double half = step->traits->width / 2 + 2 * PORTAL_WALL, top = portal_height(step->traits);
    add_band(step, WHOLE_STEP, 0, half, top, untinted(MATERIAL_KERB));
    for (int side = 0; side < 2; side++) {
        add_even_side(step, side, (SectionPoint){half, top}, (SectionPoint){half, -FOOTING},
                      MATERIAL_KERB);
    }
    if (first || !step->stations[-1].portal) {
        add_portal_end(step, 0, half, first);
    }
    if (last || !step->stations[1].portal) {
        add_portal_end(step, 1, half, last);
    }
}

void plan_decks(const MapSite *site) {
    const Map *map = site->map;
    TileList lines = map_tile_list(map, &map->tile_lines, site->x, site->z);
    for (uint32_t l = 0; l < lines.count; l++) {
        const MapLine *line = &map->lines.items[lines.items[l]];
        MapPath path = map_path(map, line->path);
        double half = half_width(line->traits, true);
        MapBox near = box_grown(site->box, (int32_t)half + GROUND_REACH_MM);
        for (uint32_t i = 0;
             line->profile && line->traits.kind != LINE_CROSSING && i + 1 < path.count; i++) {
            const WayStation *stations = step_stations(map, line, i);
            if (stations && boxes_meet(near, path_box((MapPath){path.points + i, 2}))) {
                DeckStep step = {
                    site,      &line->traits,
                    stations,  {in_plan(site, path.points[i]), in_plan(site, path.points[i + 1])},
                    half / MM, (int)i};
                if (line->traits.kind != LINE_TUNNEL) {
                    add_step(&step, i == 0, i + 2 == path.count);
                } else if (stations->portal) {
                    add_portal_step(&step, i == 0, i + 2 == path.count);
                }
            }
        }
    }
}
