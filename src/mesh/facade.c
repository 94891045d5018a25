#include "mesh/facade.h"

#include "mesh/trim.h"

static Corner corner_at(const Storey *storey, WallPlace place, End end) {
    const Line *line = line_of(storey, place);
    Post post = post_at(storey, place, end);
    if (!bit_at(floor_behind(line, place.facing), post.beyond)) {
        return bit_at(post.cross->walls, post.behind) ? CORNER_CONVEX : CORNER_FREE;
    }
    bool turns = bit_at(floor_before(line, place.facing), post.beyond);
    return turns && bit_at(post.cross->walls, post.before) ? CORNER_CONCAVE : CORNER_FREE;
}

static uint64_t from_the_left(uint64_t mask, WallPlace place) {
    mask = (mask & span_mask(place.span)) >> place.span.first;
    return runs_backwards(place.facing) ? mirrored(mask, place.span.end - place.span.first) : mask;
}

bool facades_find(const Storey *storey, int index, FacadeList *facades) {
    facades->count = 0;
    for (Facing facing = 0; facing < FACING_UP; facing++) {
        Along along = facing_along(facing);
        for (int i = 0; i < storey->line_count[along]; i++) {
            const Line *line = &storey->lines[along][i];
            for (uint64_t walls = line->walls & outline_edges(line, facing); walls;) {
                WallPlace place = {facing, i, take_span(&walls)};
                Facade facade = {
                    .place = place,
                    .windows = from_the_left(line->windows, place),
                    .doors = from_the_left(line->doors, place),
                    .corners = {corner_at(storey, place, END_LEFT),
                                corner_at(storey, place, END_RIGHT)},
                    .first_storey = index,
                };
                if (!array_push(facades, facade)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static int sort_key(const Facade *facade) {
    return (int)facade->place.facing << 16 | facade->place.line << 8 | facade->place.span.first;
}

static bool facades_equal(const Facade *a, const Facade *b) {
    return sort_key(a) == sort_key(b) && a->place.span.end == b->place.span.end &&
           a->windows == b->windows && a->doors == b->doors && a->corners[0] == b->corners[0] &&
           a->corners[1] == b->corners[1];
}

void facades_continue(FacadeList *below, FacadeList *above) {
    size_t ended = 0;
    size_t next = 0;
    for (size_t i = 0; i < below->count; i++) {
        const Facade *facade = &below->items[i];
        while (next < above->count && sort_key(&above->items[next]) < sort_key(facade)) {
            next++;
        }
        if (next < above->count && facades_equal(facade, &above->items[next])) {
            above->items[next].first_storey = facade->first_storey;
        } else {
            below->items[ended++] = *facade;
        }
    }
    below->count = ended;
}

Facade facade_part(const Facade *facade, Span cells) {
    Facade part = *facade;
    Span whole = facade->place.span;
    part.place.span = runs_backwards(facade->place.facing)
                          ? (Span){whole.end - cells.end, whole.end - cells.first}
                          : (Span){whole.first + cells.first, whole.first + cells.end};
    part.windows = (facade->windows & span_mask(cells)) >> cells.first;
    part.doors = (facade->doors & span_mask(cells)) >> cells.first;
    if (cells.first > 0) {
        part.corners[END_LEFT] = CORNER_STRAIGHT;
    }
    if (cells.end < facade_cells(facade)) {
        part.corners[END_RIGHT] = CORNER_STRAIGHT;
    }
    return part;
}

// A wall with no openings may be a party wall, so it has no trim, and none turns the corner to it.
void add_facade_trim(Builder *builder, const Facade *facade, const Level *level) {
    if (!(facade->windows | facade->doors)) {
        return;
    }
    WallPlace place = facade->place;
    uint64_t covered =
        floor_behind(line_of(level->above, place), place.facing) & span_mask(place.span);
    TrimmedWall wall = {.bays = facade_cells(facade),
                        .windows = facade->windows,
                        .doors = facade->doors,
                        .storeys = {facade->first_storey, level->index},
                        .under_parapet = !covered && !level->pitched && !level->cut};
    Placement own = builder_placement(builder);
    int32_t ends[2][2];
    for (End end = END_LEFT; end <= END_RIGHT; end++) {
        int along = ((end == END_RIGHT) != runs_backwards(place.facing) ? place.span.end
                                                                        : place.span.first) *
                    CELL_CM;
        int across = place.line * CELL_CM;
        Vec3 point =
            placement_point(&own, facing_along(place.facing) == ALONG_X ? (Vec3){along, 0, across}
                                                                        : (Vec3){across, 0, along});
        ends[end][0] = (int32_t)lround(point.x);
        ends[end][1] = (int32_t)lround(point.z);
        if (post_at(level->below, place, end).cross->windows) {
            wall.mitres[end] =
                (facade->corners[end] == CORNER_CONVEX) - (facade->corners[end] == CORNER_CONCAVE);
        }
    }
    wall.placement =
        placement_of_wall(own, (WallLine){{ends[0][0], ends[0][1]}, {ends[1][0], ends[1][1]}},
                          place_length_cm(place), CELL_CM);
    add_wall_trim(builder, &wall);
}
