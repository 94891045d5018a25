#include "mesh/facade.h"
#include "mesh/footprint.h"
#include "mesh/trim.h"

enum { LONGEST_MITRE_CM = 80 };

typedef struct FootprintWall {
    BayRun run;
    double mitres[2]; // by End: see mitre_at
    bool hollow;      // its parapet has a back, and the roof lies at its foot
} FootprintWall;

// How far short of a corner the faces behind two walls meet, for each centimetre of depth. It is
// negative at a concave corner.
static double mitre_at(const Polygon *polygon, uint32_t point) {
    PointXZ in = xz_unit(edge_step(polygon, polygon_previous(polygon, point)));
    PointXZ out = xz_unit(edge_step(polygon, point));
    return xz_dot(xz_left(in), out) / max_real(1 + xz_dot(in, out), 1e-9);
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
    const uint32_t beside[] = {polygon_previous(&footprint->polygon, wall->run.edge),
                               polygon_next(&footprint->polygon, wall->run.edge)};
    TrimmedWall trimmed = {.placement = builder_placement(builder),
                           .bays = max_int(wall->run.bays, 1),
                           .windows = facade->windows,
                           .doors = facade->doors,
                           .storeys = {facade->first_storey, end},
                           .under_parapet =
                               end >= footprint->storeys + (footprint->underside > 0) &&
                               footprint->roof_height == 0};
    double top = placement_y(&trimmed.placement) - placement_y(&site->origin) +
                 (end * CELL_CM - SLAB_CM) * (double)trimmed.placement.stretch[1];
    trimmed.placement.stretch[0] *= (float)wall->run.length / (float)(trimmed.bays * CELL_CM);
    for (End side = END_LEFT; side <= END_RIGHT; side++) {
        trimmed.mitres[side] =
            is_party_wall(footprint, beside[side], top) ? 0 : clamp_real(wall->mitres[side], -2, 2);
    }
    if (facade->first_storey >= wall->run.first_glazed && footprint->windows) {
        add_wall_trim(builder, &trimmed);
    }
}

// Storeys that are all alike.
static void add_band(Builder *builder, const FootprintSite *site, const FootprintWall *wall,
                     Span storeys) {
    Facade facade = {
        .place = {FACING_POS_Z, 0, {0, wall->run.bays}},
        .windows = row_windows(&wall->run, site->footprint, builder->style, storeys.first),
        .doors = row_doors(&wall->run, site->footprint, storeys.first),
        .first_storey = storeys.first,
    };
    int step = builder->merge == MERGE_FULL ? storeys.end - storeys.first : 1;
    for (int storey = storeys.first; storey < storeys.end; storey += step) {
        Level level = {.index = storey + step};
        if (wall->run.bays == 0) {
            PieceAxes axes = outer_axes();
            builder->starts_wall |= builder->merge != MERGE_FULL;
            add_quad(builder, storey == 0 ? PIECE_PLINTH : PIECE_WALL, &axes,
                     (Rect){0, wall->run.length, storey * CELL_CM, level.index * CELL_CM}, 0,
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
    if (!wall->hollow) {
        add_quad(builder, PIECE_SLAB, &axes, (Rect){0, wall->run.length, foot, top}, 0,
                 builder->style->wall);
        return;
    }
    // Rounded outwards, so that the copings overlap at the mitre.
    int left = (int)floor(WALL_CM * wall->mitres[END_LEFT] / wall->run.stretch);
    int right = (int)floor(WALL_CM * wall->mitres[END_RIGHT] / wall->run.stretch);
    Stops shape = {
        .u = {0, wall->run.length, left, wall->run.length - right},
        .v = {foot, top, foot, top},
        .w = {0, WALL_CM},
        .skins = {builder->style->wall, builder->style->wall},
    };
    add_shape(builder, PIECE_PARAPET, &axes, &shape);
}

// Rows count in fractions here.
static void add_lining(Builder *builder, const FootprintWall *wall, double from, double to) {
    PieceAxes inward = wall_frame((WallPlace){.facing = FACING_NEG_Z});
    Rect rect = {-wall->run.length, 0, (int)lround(from * CELL_CM), (int)lround(to * CELL_CM)};
    if (rect.bottom < rect.top) {
        add_quad(builder, PIECE_SHEET, &inward, rect, 0, builder->style->wall);
    }
}

// What lies within a larger part is left out, as it would stand in that part's rooms. Returns the
// row, in fractions, at which the wall starts.
static double wall_foot(const FootprintSite *site, const Stack *stack, const BayRun *run) {
    double sunk = (edge_sunk_height(site->footprint, run->edge) - stack->origin) / stack->storey_cm;
    return site->box ? stack->storeys.first
                     : clamp_real(sunk, stack->storeys.first, run->first_glazed);
}

// Without sheets behind it, which could stand out of a thin or sharp building.
static void add_built_wall(Builder *builder, const FootprintSite *site, const Stack *stack,
                           const FootprintWall *wall) {
    const BayRun *run = &wall->run;
    double foot = wall_foot(site, stack, run);
    int first = (int)ceil(foot), seal = builder->seal;
    if (foot < first) {
        PieceAxes axes = outer_axes();
        add_quad(builder, PIECE_WALL, &axes,
                 (Rect){0, run->length, (int)(foot * CELL_CM), first * CELL_CM}, 0,
                 wall_material(builder, first - 1));
    }
    builder->seal = 0;
    for (int storey = first, end; storey < stack->storeys.end; storey = end) {
        bool alone = storey <= (run->doors ? site->footprint->entrance_storey : 0) ||
                     bays_in_the_open(run, builder->style, storey) != UINT64_MAX;
        end = alone                                        ? storey + 1
              : storey < run->first_glazed && run->windows ? run->first_glazed
                                                           : stack->storeys.end;
        add_band(builder, site, wall, (Span){storey, end});
    }
    builder->seal = seal;
    if (stack->parapet > 0) {
        add_wall_top(builder, stack, wall);
    }
    Span rooms = site->room_rows;
    if (site->lined) {
        add_lining(builder, wall, foot, rooms.first);
        add_lining(builder, wall, max_real(foot, rooms.end),
                   stack->storeys.end + (double)stack->parapet / CELL_CM);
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
    int glazed = wall->run.windows ? wall->run.first_glazed : stack->storeys.end;
    int top = stack->storeys.end * CELL_CM + stack->parapet + 1;
    Rect rect = {-overruns[END_LEFT], wall->run.length + overruns[END_RIGHT],
                 stack->storeys.first * CELL_CM,
                 glazed < stack->storeys.end ? glazed * CELL_CM : top};
    Material painted = MATERIAL_FACADE + (Material)(builder->style - STYLES);
    int door = wall->run.doors && footprint->entrance_storey == 0 ? __builtin_ctzll(wall->run.doors)
                                                                  : NO_ENTRANCE;
    if (glazed > stack->storeys.first) {
        add_quad(builder, PIECE_WALL, &axes, rect, 1, painted)->extra = facade_pack(0, door);
    }
    if (glazed < stack->storeys.end) {
        rect = (Rect){rect.left, rect.right, glazed * CELL_CM, top};
        add_quad(builder, PIECE_WALL, &axes, rect, 1, painted)->extra =
            facade_pack((uint8_t)wall->run.windows, door);
    }
}

static void add_edge(Builder *builder, const FootprintSite *site, uint32_t edge, bool hollow) {
    const Footprint *footprint = site->footprint;
    const Polygon *polygon = &footprint->polygon;
    const Stack *stack = &site->stack;
    for (int first = 0, bays = edge_bays(polygon, edge); first < bays; first += MOST_BAYS) {
        BayRun run = bay_run(footprint, builder->style, stack, edge, first, site->box);
        FootprintWall wall = {run,
                              {run.starts_edge ? mitre_at(polygon, edge) : 0,
                               run.ends_edge ? mitre_at(polygon, polygon_next(polygon, edge)) : 0},
                              hollow};
        Placement start = site_placement(site, run.from, stack->origin);
        Placement finish = site_placement(site, run.to, stack->origin);
        builder_place(builder,
                      placement_of_wall(start, (WallLine){{start.x, start.z}, {finish.x, finish.z}},
                                        run.length, stack->storey_cm));
        if (site->box && builder->seal && !footprint->canopy) {
            add_drawn_wall(builder, footprint, stack, &wall);
        } else {
            add_built_wall(builder, site, stack, &wall);
        }
    }
}

int add_footprint_walls(Builder *builder, const FootprintSite *site) {
    const Footprint *footprint = site->footprint;
    const Stack *stack = &site->stack;
    bool hollow = stack->parapet > 0 && !footprint->canopy && !site->box &&
                  has_room_for_parapet(&footprint->polygon);
    builder->starts_wall = true;
    for (uint32_t edge = 0; edge < polygon_point_count(&footprint->polygon); edge++) {
        add_edge(builder, site, edge, hollow);
    }
    return hollow ? stack->origin + (int)ceil(stack->storeys.end * stack->storey_cm)
                  : footprint->eaves;
}
