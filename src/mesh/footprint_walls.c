#include "mesh/facade.h"
#include "mesh/footprint.h"
#include "mesh/trim.h"

enum {
    MOST_BAYS = 64,         // of one Facade
    SHORTEST_BAY_CM = 170,  // that has room for a window
    LOWEST_STOREY_CM = 180, // the same
    LONGEST_MITRE_CM = 80,
};

// Heights in a wall's placement, the same all round. A building that does not stand on the ground
// starts at storey 1, since storey 0 has the ground floor's look.
typedef struct Stack {
    int origin; // the true height of the placement's
    double storey_cm;
    Span storeys;
    int parapet;
    bool hollow; // the parapet has a back, and the roof lies at its foot
} Stack;

// An edge of the footprint, or up to MOST_BAYS of it.
typedef struct FootprintWall {
    uint32_t edge;
    PointCm from, to;
    int bays;   // 0 if it is too short for one
    int length; // in its placement
    double stretch;
    double mitres[2]; // by End: see mitre_at
    uint64_t windows, doors;
    int first_glazed; // storey
    double ground[2]; // by End, in storeys
} FootprintWall;

static PointXZ edge_step(const Polygon *polygon, uint32_t edge) {
    return xz_sub(xz_of(polygon->points[polygon_next(polygon, edge)]),
                  xz_of(polygon->points[edge]));
}

// How far short of a corner the faces behind two walls meet, for each centimetre of depth. It is
// negative at a concave corner.
static double mitre_at(const Polygon *polygon, uint32_t point) {
    PointXZ in = xz_unit(edge_step(polygon, polygon_previous(polygon, point)));
    PointXZ out = xz_unit(edge_step(polygon, point));
    return xz_dot(xz_left(in), out) / max_real(1 + xz_dot(in, out), 1e-9);
}

// The stretch of a wall, from its left, behind which another edge comes within a depth.
typedef struct Intrusion {
    double left, right;
} Intrusion;

static bool find_intrusion(const Polygon *polygon, uint32_t edge, PointXZ origin, PointXZ along,
                           double depth, Intrusion *intrusion) {
    PointXZ from = xz_sub(xz_of(polygon->points[edge]), origin);
    PointXZ to = xz_sub(xz_of(polygon->points[polygon_next(polygon, edge)]), origin);
    double start = xz_dot(xz_left(along), from), end = xz_dot(xz_left(along), to);
    if (max_real(start, end) <= 0 || min_real(start, end) >= depth) {
        return false;
    }
    double shares[2] = {0, 1};
    keep_between(start, end, 0, depth, shares);
    double a = lerp(xz_dot(along, from), xz_dot(along, to), shares[0]);
    double b = lerp(xz_dot(along, from), xz_dot(along, to), shares[1]);
    *intrusion = (Intrusion){min_real(a, b), max_real(a, b)};
    return true;
}

// Thin parts and sharp corners have no room behind the wall for an opening's reveals.
static uint64_t cramped_bays(const Polygon *polygon, const FootprintWall *wall, int opening) {
    PointXZ origin = xz_of(wall->from), along = xz_unit(xz_sub(xz_of(wall->to), origin));
    double bay = CELL_CM * wall->stretch, half = (opening / 2.0 + 2) / CELL_CM;
    uint64_t cramped = 0;
    for (uint32_t edge = 0; edge < polygon_point_count(polygon); edge++) {
        Intrusion near_by;
        if (edge != wall->edge &&
            find_intrusion(polygon, edge, origin, along, GLASS_DEPTH_CM + 1, &near_by)) {
            Span bays = {(int)clamp_real(ceil(near_by.left / bay - 0.5 - half), 0, MOST_BAYS),
                         (int)clamp_real(floor(near_by.right / bay + 0.5 + half), 0, MOST_BAYS)};
            cramped |= bays.first < bays.end ? span_mask(bays) : 0;
        }
    }
    return cramped;
}

static bool has_room_for_parapet(const Polygon *polygon) {
    for (uint32_t edge = 0; edge < polygon_point_count(polygon); edge++) {
        PointXZ step = edge_step(polygon, edge);
        uint32_t before = polygon_previous(polygon, edge), after = polygon_next(polygon, edge);
        double left = WALL_CM * mitre_at(polygon, edge);
        double right = xz_length(step) - WALL_CM * mitre_at(polygon, after);
        if (fabs(left) > LONGEST_MITRE_CM || right <= left) {
            return false;
        }
        for (uint32_t other = 0; other < polygon_point_count(polygon); other++) {
            Intrusion near_by;
            if (other != edge && other != before && other != after &&
                find_intrusion(polygon, other, xz_of(polygon->points[edge]), xz_unit(step), WALL_CM,
                               &near_by) &&
                near_by.left < right && near_by.right > left) {
                return false;
            }
        }
    }
    return true;
}

static Stack stack_of(const FootprintSite *site, const Style *style) {
    const Footprint *footprint = site->footprint;
    if (footprint->canopy) {
        int bottom = footprint_bottom(footprint);
        return (Stack){bottom, CELL_CM, {0, 0}, footprint->eaves - bottom, false};
    }
    double storey = footprint_storey_height(footprint, style);
    int first = footprint->underside >= storey;
    Stack stack = {.origin = (int)(footprint->underside - first * storey),
                   .storeys = {first, first + footprint->storeys},
                   .parapet = footprint_parapet(footprint, style)};
    stack.storey_cm = (double)(footprint->eaves - stack.origin) * CELL_CM /
                      (stack.storeys.end * CELL_CM + stack.parapet);
    stack.hollow = stack.parapet > 0 && !site->box && has_room_for_parapet(&footprint->polygon);
    return stack;
}

static void find_openings(const FootprintSite *site, const Style *style, const Stack *stack,
                          FootprintWall *wall, bool has_entrance) {
    const Footprint *footprint = site->footprint;
    int party = footprint->party_heights ? footprint->party_heights[wall->edge] : 0;
    double blind = ceil((party - stack->origin) / stack->storey_cm -
                        (CELL_CM - max_int(style->window.height, style->ground_window.height)) /
                            (2.0 * CELL_CM));
    wall->first_glazed = (int)clamp_real(blind, stack->storeys.first, stack->storeys.end);
    if (wall->bays == 0 || stack->storey_cm < LOWEST_STOREY_CM) {
        return;
    }
    uint64_t bays = span_mask((Span){0, wall->bays});
    if (!site->box && (has_entrance || wall->first_glazed < stack->storeys.end)) {
        bays &= ~cramped_bays(&footprint->polygon, wall,
                              max_int(style->window.width, style->ground_window.width));
    }
    wall->windows = bays & footprint->windows * UINT64_C(0x0101010101010101);
    if (has_entrance && party == 0 && footprint->underside == 0) {
        wall->doors = bays & UINT64_C(1) << wall->bays / 2;
    }
}

static PieceAxes outer_axes(void) {
    return wall_frame((WallPlace){.facing = FACING_POS_Z});
}

static bool is_party_wall(const Footprint *footprint, uint32_t edge, double height) {
    return footprint->party_heights && footprint->party_heights[edge] > height;
}

// Mouldings go round short walls too, as one narrow bay, but stop at a neighbour.
static void add_band_trim(Builder *builder, const FootprintSite *site, const FootprintWall *wall,
                          const Facade *facade, int end) {
    const Footprint *footprint = site->footprint;
    const uint32_t beside[] = {polygon_previous(&footprint->polygon, wall->edge),
                               polygon_next(&footprint->polygon, wall->edge)};
    TrimmedWall trimmed = {.placement = builder_placement(builder),
                           .bays = max_int(wall->bays, 1),
                           .windows = facade->windows,
                           .doors = facade->doors,
                           .storeys = {facade->first_storey, end},
                           .under_parapet =
                               end >= footprint->storeys + (footprint->underside > 0) &&
                               footprint->roof_height == 0};
    double top = placement_y(&trimmed.placement) - placement_y(&site->origin) +
                 (end * CELL_CM - SLAB_CM) * (double)trimmed.placement.stretch[1];
    trimmed.placement.stretch[0] *= (float)wall->length / (float)(trimmed.bays * CELL_CM);
    for (End side = END_LEFT; side <= END_RIGHT; side++) {
        trimmed.mitres[side] =
            is_party_wall(footprint, beside[side], top) ? 0 : clamp_real(wall->mitres[side], -2, 2);
    }
    if (facade->first_storey >= wall->first_glazed && footprint->windows) {
        add_wall_trim(builder, &trimmed);
    }
}

// The bays whose windows would be wholly above the ground.
static uint64_t bays_in_the_open(const Builder *builder, const FootprintWall *wall, int storey) {
    double sill = storey + (CELL_CM - window_opening(builder, storey).height) / (2.0 * CELL_CM);
    if (max_real(wall->ground[END_LEFT], wall->ground[END_RIGHT]) <= sill) {
        return UINT64_MAX;
    }
    uint64_t open = 0;
    bool rises = wall->ground[END_RIGHT] > wall->ground[END_LEFT];
    for (int bay = 0; bay < wall->bays; bay++) {
        double share = (double)(bay + rises) / wall->bays;
        open |= (uint64_t)(lerp(wall->ground[END_LEFT], wall->ground[END_RIGHT], share) <= sill)
                << bay;
    }
    return open;
}

// Storeys that are all alike.
static void add_band(Builder *builder, const FootprintSite *site, const FootprintWall *wall,
                     Span storeys) {
    Facade facade = {
        .place = {FACING_POS_Z, 0, {0, wall->bays}},
        .doors = storeys.first == site->footprint->entrance_storey ? wall->doors : 0,
        .first_storey = storeys.first,
    };
    facade.windows = storeys.first >= wall->first_glazed ? wall->windows & ~facade.doors : 0;
    facade.windows &= bays_in_the_open(builder, wall, storeys.first);
    int step = builder->merge == MERGE_FULL ? storeys.end - storeys.first : 1;
    for (int storey = storeys.first; storey < storeys.end; storey += step) {
        Level level = {.index = storey + step};
        if (wall->bays == 0) {
            PieceAxes axes = outer_axes();
            builder->starts_wall |= builder->merge != MERGE_FULL;
            add_quad(builder, storey == 0 ? PIECE_PLINTH : PIECE_WALL, &axes,
                     (Rect){0, wall->length, storey * CELL_CM, level.index * CELL_CM}, 0,
                     wall_material(builder, storey));
        } else if (site->box) {
            add_flat_facade(builder, &facade, &level);
        } else if (builder->merge == MERGE_FULL) {
            add_lattice(builder, &facade, &level);
        } else {
            add_segments(builder, &facade, &level);
        }
    }
    if (builder->trim) {
        add_band_trim(builder, site, wall, &facade, storeys.end);
    }
}

static void add_wall_top(Builder *builder, const Stack *stack, const FootprintWall *wall) {
    PieceAxes axes = outer_axes();
    int foot = stack->storeys.end * CELL_CM, top = foot + stack->parapet;
    if (!stack->hollow) {
        add_quad(builder, PIECE_SLAB, &axes, (Rect){0, wall->length, foot, top}, 0,
                 builder->style->wall);
        return;
    }
    // Rounded outwards, so that the copings overlap at the mitre.
    int left = (int)floor(WALL_CM * wall->mitres[END_LEFT] / wall->stretch);
    int right = (int)floor(WALL_CM * wall->mitres[END_RIGHT] / wall->stretch);
    Stops shape = {
        .u = {0, wall->length, left, wall->length - right},
        .v = {foot, top, foot, top},
        .w = {0, WALL_CM},
        .skins = {builder->style->wall, builder->style->wall},
    };
    add_shape(builder, PIECE_PARAPET, &axes, &shape);
}

// Without sheets behind it, which could stand out of a thin or sharp building.
static void add_built_wall(Builder *builder, const FootprintSite *site, const Stack *stack,
                           const FootprintWall *wall) {
    int seal = builder->seal;
    builder->seal = 0;
    for (int storey = stack->storeys.first, end; storey < stack->storeys.end; storey = end) {
        bool alone = storey <= (wall->doors ? site->footprint->entrance_storey : 0) ||
                     bays_in_the_open(builder, wall, storey) != UINT64_MAX;
        end = alone                                          ? storey + 1
              : storey < wall->first_glazed && wall->windows ? wall->first_glazed
                                                             : stack->storeys.end;
        add_band(builder, site, wall, (Span){storey, end});
    }
    builder->seal = seal;
    if (stack->parapet > 0) {
        add_wall_top(builder, stack, wall);
    }
    if (site->lined) {
        PieceAxes inward = wall_frame((WallPlace){.facing = FACING_NEG_Z});
        Rect rect = {-wall->length, 0, stack->storeys.first * CELL_CM,
                     stack->storeys.end * CELL_CM + stack->parapet};
        add_quad(builder, PIECE_SHEET, &inward, rect, 0, builder->style->wall);
    }
}

// It stands a little behind the footprint and passes its neighbours and the roof, or at a convex
// corner stops where it would come out of the other wall.
static void add_drawn_wall(Builder *builder, const Footprint *footprint, const Stack *stack,
                           const FootprintWall *wall) {
    PieceAxes axes = outer_axes();
    int overruns[2];
    for (End end = END_LEFT; end <= END_RIGHT; end++) {
        overruns[end] = wall->mitres[end] > 0.5 ? 0 : 2;
    }
    int glazed = wall->windows ? wall->first_glazed : stack->storeys.end;
    int top = stack->storeys.end * CELL_CM + stack->parapet + 1;
    Rect rect = {-overruns[END_LEFT], wall->length + overruns[END_RIGHT],
                 stack->storeys.first * CELL_CM,
                 glazed < stack->storeys.end ? glazed * CELL_CM : top};
    Material painted = MATERIAL_FACADE + (Material)(builder->style - STYLES);
    int door =
        wall->doors && footprint->entrance_storey == 0 ? __builtin_ctzll(wall->doors) : NO_ENTRANCE;
    if (glazed > stack->storeys.first) {
        add_quad(builder, PIECE_WALL, &axes, rect, 1, painted)->extra = facade_pack(0, door);
    }
    if (glazed < stack->storeys.end) {
        rect = (Rect){rect.left, rect.right, glazed * CELL_CM, top};
        add_quad(builder, PIECE_WALL, &axes, rect, 1, painted)->extra =
            facade_pack((uint8_t)wall->windows, door);
    }
}

static PointCm point_along(PointCm from, PointXZ step, double share) {
    return (PointCm){from.x + (int)lround(step.x * share), from.z + (int)lround(step.z * share)};
}

static void add_edge(Builder *builder, const FootprintSite *site, const Stack *stack,
                     uint32_t edge) {
    const Polygon *polygon = &site->footprint->polygon;
    PointXZ step = edge_step(polygon, edge);
    double length = xz_length(step);
    int bays = length > 0 ? max_int((int)(length / CELL_CM + 0.5), 1) : 0;
    for (int first = 0; first < bays; first += MOST_BAYS) {
        int end = min_int(first + MOST_BAYS, bays);
        FootprintWall wall = {
            .edge = edge,
            .from = point_along(polygon->points[edge], step, (double)first / bays),
            .to = point_along(polygon->points[edge], step, (double)end / bays),
            .bays = length < SHORTEST_BAY_CM ? 0 : end - first,
            .mitres = {first == 0 ? mitre_at(polygon, edge) : 0,
                       end == bays ? mitre_at(polygon, polygon_next(polygon, edge)) : 0},
        };
        wall.length = wall.bays > 0 ? wall.bays * CELL_CM : (int)(length + 0.5);
        Placement start = site_placement(site, wall.from, stack->origin);
        Placement finish = site_placement(site, wall.to, stack->origin);
        Placement placement =
            placement_of_wall(start, (WallLine){{start.x, start.z}, {finish.x, finish.z}},
                              wall.length, stack->storey_cm);
        wall.stretch = placement.stretch[0];
        for (End side = END_LEFT; site->footprint->ground_heights && side <= END_RIGHT; side++) {
            const int32_t *ends = site->footprint->ground_heights + 2 * (size_t)edge;
            double share = (double)(side == END_LEFT ? first : end) / bays;
            wall.ground[side] = (lerp(ends[0], ends[1], share) - stack->origin) / stack->storey_cm;
        }
        builder_place(builder, placement);
        find_openings(site, builder->style, stack, &wall,
                      (int32_t)edge == site->footprint->entrance_edge && first <= bays / 2 &&
                          bays / 2 < end);
        if (site->box && builder->seal && !site->footprint->canopy) {
            add_drawn_wall(builder, site->footprint, stack, &wall);
        } else {
            add_built_wall(builder, site, stack, &wall);
        }
    }
}

int add_footprint_walls(Builder *builder, const FootprintSite *site) {
    Stack stack = stack_of(site, builder->style);
    builder->starts_wall = true;
    for (uint32_t edge = 0; edge < polygon_point_count(&site->footprint->polygon); edge++) {
        add_edge(builder, site, &stack, edge);
    }
    return stack.hollow ? stack.origin + (int)ceil(stack.storeys.end * stack.storey_cm)
                        : site->footprint->eaves;
}
