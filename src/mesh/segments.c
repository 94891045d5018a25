// External walls a segment at a time, as merge levels none and runs have them.
#include "mesh/facade.h"

static Stops wall_shape(const Builder *builder, int storey, int ceiling) {
    int floor = storey * CELL_CM;
    return (Stops){
        .v = {floor, floor + CELL_CM, floor, ceiling},
        .w = {0, WALL_CM, GLASS_DEPTH_CM},
        .skins = {wall_material(builder, storey), MATERIAL_PAINT, MATERIAL_GLASS},
    };
}

static void stretch(Stops *shape, const Facade *facade, Span cells) {
    shape->u[U_LEFT] = shape->u[U_BACK_LEFT] = cells.first * CELL_CM;
    shape->u[U_RIGHT] = shape->u[U_BACK_RIGHT] = cells.end * CELL_CM;
    if (cells.first == 0) {
        shape->u[U_BACK_LEFT] -= inner_overrun(facade->corners[END_LEFT]);
    }
    if (cells.end == facade_cells(facade)) {
        shape->u[U_BACK_RIGHT] += inner_overrun(facade->corners[END_RIGHT]);
    }
}

static PieceKind lined_if_needed(const Builder *builder, PieceKind kind) {
    return builder->interior ? kind + (PIECE_LINED_PLINTH - PIECE_PLINTH) : kind;
}

void add_door_segment(Builder *builder, const Facade *door, int storey, int ceiling) {
    PieceAxes frame = wall_frame(door->place);
    Stops shape = wall_shape(builder, storey, ceiling);
    shape.skins[SKIN_PANE] = MATERIAL_DOOR;
    stretch(&shape, door, (Span){0, 1});
    shape_door(&shape, 0, storey * CELL_CM);
    if (builder->open_doors && !builder->interior) { // whoever lines it adds the inner face
        shape.w[W_BACK] = GLASS_DEPTH_CM;
        shape.u[U_BACK_LEFT] = shape.u[U_JAMB_LEFT];
        shape.u[U_BACK_RIGHT] = shape.u[U_JAMB_RIGHT];
    }
    add_shape(builder, builder->open_doors ? PIECE_DOORWAY : lined_if_needed(builder, PIECE_DOOR),
              &frame, &shape);
}

void add_segments(Builder *builder, const Facade *facade, const Level *level) {
    int storey = level->index - 1;
    int splay = builder->style->splay;
    PieceKind plain = lined_if_needed(builder, storey == 0 ? PIECE_PLINTH : PIECE_WALL);
    PieceKind window = lined_if_needed(builder, splay ? PIECE_SPLAYED_WINDOW : PIECE_WINDOW);
    PieceAxes frame = wall_frame(facade->place);
    Stops shape = wall_shape(builder, storey, ceiling_height(level));
    uint64_t openings = facade->windows | facade->doors;
    builder->starts_wall = true;
    for (Span cells = {0, 1}; cells.first < facade_cells(facade);) {
        if (bit_at(facade->doors, cells.first)) {
            Facade door = facade_part(facade, cells);
            add_door_segment(builder, &door, storey, ceiling_height(level));
        } else if (bit_at(facade->windows, cells.first)) {
            stretch(&shape, facade, cells);
            shape_window(&shape, cells.first * CELL_CM, storey * CELL_CM,
                         window_opening(builder, storey), splay);
            add_shape(builder, window, &frame, &shape);
        } else {
            if (builder->merge == MERGE_RUNS) {
                uint64_t ahead = openings >> cells.first;
                cells.end = ahead ? cells.first + __builtin_ctzll(ahead) : facade_cells(facade);
            }
            stretch(&shape, facade, cells);
            add_shape(builder, plain, &frame, &shape);
        }
        cells = (Span){cells.end, cells.end + 1};
    }
}

// The end stops under the slab, whose own edge closes the rest. It is indoors if the floor goes on.
static void add_free_end(Builder *builder, const Facade *facade, End end, const Level *level) {
    const Line *line = line_of(level->below, facade->place);
    Post post = post_at(level->below, facade->place, end);
    PieceAxes frame = wall_frame(facade->place);
    Stops shape = wall_shape(builder, level->index - 1, ceiling_height(level));
    shape.u[U_RIGHT] = place_length_cm(facade->place);
    shape.v[V_TOP] = ceiling_height(level);
    if (bit_at(floor_behind(line, facade->place.facing), post.beyond)) {
        shape.skins[SKIN_FRONT] = MATERIAL_PAINT;
    }
    add_end(builder, &frame, end, &shape);
}

static void add_cut(Builder *builder, const Facade *facade, const Level *level) {
    PieceAxes frame = wall_frame(facade->place);
    Stops shape = wall_shape(builder, level->index - 1, ceiling_height(level));
    stretch(&shape, facade, (Span){0, facade_cells(facade)});
    shape.u[U_JAMB_LEFT] = (shape.u[U_LEFT] + shape.u[U_BACK_LEFT]) / 2;
    shape.u[U_JAMB_RIGHT] = (shape.u[U_RIGHT] + shape.u[U_BACK_RIGHT]) / 2;
    shape.w[W_PANE] = WALL_CM / 2;
    shape.skins[SKIN_FRONT] = CUT_MATERIAL;
    add_shape(builder, PIECE_COPING, &frame, &shape);
}

void add_facade_fittings(Builder *builder, const Facade *facade, const Level *level) {
    for (End end = END_LEFT; end <= END_RIGHT; end++) {
        if (facade->corners[end] == CORNER_FREE) {
            add_free_end(builder, facade, end, level);
        }
    }
    if (level->cut) {
        add_cut(builder, facade, level);
    }
}
