// What stands on, or closes, the outline of the slab between two storeys.
#include "mesh/parts.h"

// How far a parapet's faces pass the post, and whether its end can be seen.
typedef struct ParapetEnd {
    int outer, inner;
    bool exposed;
} ParapetEnd;

static ParapetEnd parapet_end(const Builder *builder, const Level *level, WallPlace place,
                              End end) {
    const Line *below = line_of(level->below, place);
    const Line *above = line_of(level->above, place);
    Post post = post_at(level->above, place, end);
    if (bit_at(floor_behind(above, place.facing), post.beyond)) {
        bool walled = bit_at(post.cross->walls, post.behind);
        int overrun = walled ? builder->seal : 0;
        return (ParapetEnd){overrun, overrun, !walled};
    }
    if (!bit_at(floor_behind(below, place.facing), post.beyond)) {
        return (ParapetEnd){0, -WALL_CM, false};
    }
    // Ending at an upper storey's corner would leave only a line of contact, so it runs alongside.
    if (bit_at(floor_before(above, place.facing), post.beyond)) {
        return (ParapetEnd){WALL_CM, WALL_CM, true};
    }
    return (ParapetEnd){0, bit_at(floor_before(below, place.facing), post.beyond) ? WALL_CM : 0,
                        false};
}

static void add_parapet(Builder *builder, const Level *level, WallPlace place) {
    ParapetEnd ends[] = {parapet_end(builder, level, place, END_LEFT),
                         parapet_end(builder, level, place, END_RIGHT)};
    PieceAxes frame = wall_frame(place);
    int length = place_length_cm(place);
    int roof = level->index * CELL_CM;
    int top = roof + builder->style->parapet;
    // Unmerged it shares corners with the wall below. The ground storey may be of another material.
    int overlap = builder->merge != MERGE_NONE && level->index > 1 ? builder->seal : 0;
    Stops shape = {
        .u = {-ends[END_LEFT].outer, length + ends[END_RIGHT].outer, -ends[END_LEFT].inner,
              length + ends[END_RIGHT].inner},
        .v = {roof - overlap, top, roof, top},
        .w = {0, WALL_CM},
        .skins = {builder->style->wall, builder->style->wall},
    };
    add_shape(builder, PIECE_PARAPET, &frame, &shape);
    for (End end = END_LEFT; end <= END_RIGHT; end++) {
        if (ends[end].exposed) {
            add_end(builder, &frame, end, &shape);
        }
    }
}

// Under an open floor it rises by the seal, as the floor's rim has no corners in common with it.
static void add_fascia(Builder *builder, const Level *level, WallPlace place) {
    const Line *above = line_of(level->above, place);
    bool open = bit_at(floor_behind(above, place.facing) & ~above->walls, place.span.first);
    PieceAxes frame = wall_frame(place);
    int y = level->index * CELL_CM;
    add_quad(builder, PIECE_SLAB, &frame,
             (Rect){0, CELL_CM, y - SLAB_CM, y + (open ? builder->seal : 0)}, 0,
             wall_material(builder, level->index - 1));
}

static void add_line_edges(Builder *builder, const Level *level, WallPlace place) {
    const Line *below = line_of(level->below, place);
    const Line *above = line_of(level->above, place);
    Line slab = {.low = below->low | above->low, .high = below->high | above->high};
    uint64_t edges = outline_edges(&slab, place.facing);
    if (!edges) {
        return;
    }
    builder->starts_wall = true;
    for (uint64_t roof = level->pitched ? 0 : edges & ~floor_behind(above, place.facing); roof;) {
        place.span = builder->merge == MERGE_NONE ? take_cell(&roof) : take_span(&roof);
        add_parapet(builder, level, place);
    }
    for (uint64_t bare = edges & ~(below->walls & floor_behind(below, place.facing)); bare;) {
        place.span = take_cell(&bare);
        add_fascia(builder, level, place);
    }
}

void add_slab_edges(Builder *builder, const Level *level) {
    for (Facing facing = 0; facing < FACING_UP; facing++) {
        for (int i = 0; i < level->below->line_count[facing_along(facing)]; i++) {
            add_line_edges(builder, level, (WallPlace){.facing = facing, .line = i});
        }
    }
}
