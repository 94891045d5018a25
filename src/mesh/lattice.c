// External walls at merge level full: piers and bands that cross before one sheet of glass, which
// costs columns + rows instead of columns × rows. The inner face is a second lattice.
#include "building/roof.h"
#include "mesh/facade.h"

typedef struct Lattice {
    PieceAxes frame;
    Rect face;
    uint64_t windows; // bit i is the cell that starts at u = i * CELL_CM
    Span storeys;
    Opening opening;
    int splay, depth;
    Material material;
} Lattice;

// The smallest rectangle around all the windows.
static Rect glazed_area(const Lattice *lattice) {
    int side = (CELL_CM - lattice->opening.width) / 2;
    int sill = (CELL_CM - lattice->opening.height) / 2;
    return (Rect){
        __builtin_ctzll(lattice->windows) * CELL_CM + side,
        (64 - __builtin_clzll(lattice->windows)) * CELL_CM - side,
        lattice->storeys.first * CELL_CM + sill,
        lattice->storeys.end * CELL_CM - sill,
    };
}

// All piers are as high as the face, so that each shares its corners with the reveal before it:
// near a corner of the building, a ray through a crack there would pass beside the glass.
static void add_piers(Builder *builder, const Lattice *lattice, Rect glazed) {
    PieceKind kind = lattice->splay ? PIECE_SPLAYED_COLUMN : PIECE_COLUMN;
    Stops shape = {.u = {lattice->face.left},
                   .v = {lattice->face.bottom, lattice->face.top},
                   .w = {[W_PANE] = lattice->depth},
                   .skins = {lattice->material}};
    for (uint64_t windows = lattice->windows; windows;) {
        shape_window(&shape, take_bit(&windows) * CELL_CM, 0, lattice->opening, lattice->splay);
        shape.u[U_RIGHT] = shape.u[U_JAMB_LEFT];
        add_shape(builder, kind, &lattice->frame, &shape);
        shape.u[U_LEFT] = shape.u[U_JAMB_RIGHT];
    }
    Rect last = {glazed.right, lattice->face.right, lattice->face.bottom, lattice->face.top};
    add_quad(builder, PIECE_WALL, &lattice->frame, last, 0, lattice->material);
}

static void add_bands(Builder *builder, const Lattice *lattice, Rect span) {
    PieceKind kind = lattice->splay ? PIECE_SPLAYED_ROW : PIECE_ROW;
    Stops shape = {.u = {span.left, span.right},
                   .v = {span.bottom},
                   .w = {[W_PANE] = lattice->depth},
                   .skins = {lattice->material}};
    for (int storey = lattice->storeys.first; storey < lattice->storeys.end; storey++) {
        shape_window(&shape, 0, storey * CELL_CM, lattice->opening, lattice->splay);
        shape.v[V_TOP] = shape.v[V_SILL];
        add_shape(builder, kind, &lattice->frame, &shape);
        shape.v[V_BOTTOM] = shape.v[V_HEAD];
    }
    span.bottom = shape.v[V_BOTTOM];
    add_quad(builder, PIECE_WALL, &lattice->frame, span, 0, lattice->material);
}

// Bands reach `reach` into the outermost piers.
static void add_face(Builder *builder, const Lattice *lattice, int reach) {
    if (!lattice->windows) {
        add_quad(builder, PIECE_WALL, &lattice->frame, lattice->face, 0, lattice->material);
        return;
    }
    Rect glazed = glazed_area(lattice);
    add_piers(builder, lattice, glazed);
    add_bands(
        builder, lattice,
        (Rect){glazed.left - reach, glazed.right + reach, lattice->face.bottom, lattice->face.top});
}

static int inner_end(const Builder *builder, Corner corner) {
    return inner_overrun(corner) + (corner == CORNER_FREE ? 0 : builder->seal);
}

// The same wall seen from indoors. It passes behind partitions and through slabs.
static Lattice inner_lattice(const Builder *builder, const Facade *facade, const Lattice *outer) {
    Lattice inner = *outer;
    int length = place_length_cm(facade->place);
    inner.frame.facing = SIDE_FACINGS[outer->frame.facing][SIDE_BACK];
    inner.frame.u += outer->frame.du * length;
    inner.frame.w += outer->frame.dw * WALL_CM;
    inner.frame.du *= -1;
    inner.frame.dw *= -1;
    inner.face.left = -inner_end(builder, facade->corners[END_RIGHT]);
    inner.face.right = length + inner_end(builder, facade->corners[END_LEFT]);
    inner.windows = mirrored(outer->windows, facade_cells(facade));
    inner.opening = style_pane(builder->style, outer->storeys.first == 0);
    inner.splay = 0;
    inner.depth = WALL_CM - GLASS_DEPTH_CM;
    inner.material = MATERIAL_PAINT;
    return inner;
}

// Sheets meet behind a concave corner, and stop just short of any face that they would touch.
static int sheet_overrun(Corner corner, int depth) {
    return corner == CORNER_CONCAVE ? depth + 1 : corner == CORNER_STRAIGHT ? WALL_CM : -1;
}

// A sheet rises inside a parapet, if that or a wall without doors stands on all of the facade.
static int sheet_rise(const Builder *builder, WallPlace place, const Level *level) {
    const Line *above = line_of(level->above, place);
    uint64_t span = span_mask(place.span);
    uint64_t upper = floor_behind(above, place.facing);
    uint64_t exposed = floor_before(above, place.facing) | (upper & (~above->walls | above->doors));
    int parapet = level->pitched ? ROOF_KNEE_CM / 2 : builder->style->parapet;
    return level->cut || (span & exposed) ? -1 : (span & ~upper) ? parapet - 1 : 0;
}

// An outward-facing sheet inside the wall, which shows through any crack instead of the sky.
static void add_sheet(Builder *builder, const Facade *facade, const Level *level, int depth) {
    PieceAxes frame = wall_frame(facade->place);
    Rect rect = {
        -sheet_overrun(facade->corners[END_LEFT], depth),
        place_length_cm(facade->place) + sheet_overrun(facade->corners[END_RIGHT], depth),
        facade->first_storey > 0 ? facade->first_storey * CELL_CM - (SLAB_CM - 1) : 0,
        level->index * CELL_CM + sheet_rise(builder, facade->place, level),
    };
    add_quad(builder, PIECE_SHEET, &frame, rect, depth, MATERIAL_GLASS);
}

void add_backing(Builder *builder, const Facade *facade, const Level *level) {
    if (!(builder->open_doors && facade->doors)) {
        builder->starts_wall = true;
        add_sheet(builder, facade, level, BACKING_DEPTH_CM);
    }
}

static void add_doorless_part(Builder *builder, const Facade *facade, const Level *level) {
    int storey = facade->first_storey;
    Lattice lattice = {
        .frame = wall_frame(facade->place),
        .face = {0, place_length_cm(facade->place), storey * CELL_CM, level->index * CELL_CM},
        .windows = facade->windows,
        .storeys = {storey, level->index},
        .opening = window_opening(builder, storey),
        .splay = builder->style->splay,
        .depth = GLASS_DEPTH_CM,
        .material = wall_material(builder, storey),
    };
    add_face(builder, &lattice, 1);
    if (builder->interior) {
        Lattice inner = inner_lattice(builder, facade, &lattice);
        add_face(builder, &inner, 1 + lattice.splay);
    }
    if (builder->seal) {
        add_sheet(builder, facade, level, GLASS_DEPTH_CM);
        if (storey == 0) {
            // A steep ray through the joint above would reach the ground before the sheet.
            add_patch(builder, PIECE_SHEET, FACING_UP,
                      frame_patch(&lattice.frame, 1, lattice.face.right - 1, 1, GLASS_DEPTH_CM), 0,
                      lattice.material);
        }
    } else if (lattice.windows) {
        add_quad(builder, PIECE_SHEET, &lattice.frame, glazed_area(&lattice), GLASS_DEPTH_CM,
                 MATERIAL_GLASS);
    }
}

static void add_door_part(Builder *builder, const Facade *door, const Level *level) {
    for (int storey = door->first_storey; storey < level->index; storey++) {
        add_door_segment(builder, door, storey, (storey + 1) * CELL_CM);
    }
    if (builder->seal) {
        add_backing(builder, door, level);
    }
}

void add_lattice(Builder *builder, const Facade *facade, const Level *level) {
    for (uint64_t rest = span_mask((Span){0, facade_cells(facade)}) & ~facade->doors; rest;) {
        Facade part = facade_part(facade, take_span(&rest));
        add_doorless_part(builder, &part, level);
    }
    for (uint64_t doors = facade->doors; doors;) {
        Facade door = facade_part(facade, take_cell(&doors));
        add_door_part(builder, &door, level);
    }
}
