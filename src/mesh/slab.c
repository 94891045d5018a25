// The faces of the slab between two storeys. It lies wherever either storey has a floor.
#include "mesh/parts.h"
#include "mesh/region.h"

static uint64_t row_of(const Storey *storey, int z) {
    return storey->lines[ALONG_X][z].high;
}

// Leaves the rows to the caller.
static void region_start(Region *region, const Level *level, Facing facing, int y,
                         Material material) {
    region->depth = level->below->line_count[ALONG_X] - 1;
    region->cells[0] = region->cells[region->depth + 1] = 0;
    region->holes[0] = region->holes[region->depth + 1] = 0;
    region->holes_apart = material != MATERIAL_ROOFING;
    region->facing = facing;
    region->y = y;
    region->material = material;
}

// A region stops short of its edge, trusting a wall to hide the rest. A Rim fills in where none
// does.
typedef struct Rim {
    const Region *region;
    const Storey *walls;  // NULL for a roof, which has a parapet on every edge
    const uint64_t *slab; // what the region and its neighbours cover; rows as in Region
} Rim;

static bool on_slab(const Rim *rim, int x, int z) {
    return bit_at(rim->slab[z + 1], x);
}

// Whether a wall stands in cell (x, z) along its side towards (dx, dz).
static bool hidden_side(const Rim *rim, int x, int z, int dx, int dz) {
    if (!rim->walls) {
        return !bit_at(rim->region->holes[z + 1], x) && !on_slab(rim, x + dx, z + dz);
    }
    const Line *line =
        dx ? &rim->walls->lines[ALONG_Z][x + (dx > 0)] : &rim->walls->lines[ALONG_X][z + (dz > 0)];
    return storey_has_floor(rim->walls, x, z) &&
           bit_at(line->walls & (line->low ^ line->high), dx ? z : x);
}

static bool bare_corner(const Rim *rim, int x, int z, int dx, int dz) {
    bool beside_x = on_slab(rim, x + dx, z);
    bool beside_z = on_slab(rim, x, z + dz);
    if (!beside_x || !beside_z) {
        return !hidden_side(rim, x, z, dx, 0) && !hidden_side(rim, x, z, 0, dz);
    }
    return !on_slab(rim, x + dx, z + dz) &&
           !(hidden_side(rim, x + dx, z, 0, dz) && hidden_side(rim, x, z + dz, dx, 0));
}

// The part of a cell towards -1, 0 or 1 along one axis, in centimetres.
static Span rim_extent(int cell, int towards, int seal) {
    int start = cell * CELL_CM;
    int end = start + CELL_CM;
    return towards < 0   ? (Span){start, start + SLAB_INSET_CM + seal}
           : towards > 0 ? (Span){end - SLAB_INSET_CM - seal, end}
                         : (Span){start + SLAB_INSET_CM, end - SLAB_INSET_CM};
}

static void add_cell_rim(Builder *builder, const Rim *rim, int x, int z) {
    for (int dz = -1; dz <= 1; dz++) {
        for (int dx = -1; dx <= 1; dx++) {
            bool bare = dx && dz ? bare_corner(rim, x, z, dx, dz)
                                 : !on_slab(rim, x + dx, z + dz) && !hidden_side(rim, x, z, dx, dz);
            if (bare) {
                Span xs = rim_extent(x, dx, builder->seal);
                Span zs = rim_extent(z, dz, builder->seal);
                add_patch(builder, PIECE_SLAB, rim->region->facing,
                          (LevelRect){xs.first, xs.end, zs.first, zs.end}, rim->region->y,
                          rim->region->material);
            }
        }
    }
}

static void add_rim(Builder *builder, const Rim *rim) {
    const Region *region = rim->region;
    for (int z = 0; z < region->depth; z++) {
        uint64_t cells = region->cells[z + 1] & ~(rim->walls ? 0 : region->holes[z + 1]);
        while (cells) {
            add_cell_rim(builder, rim, take_bit(&cells), z);
        }
    }
}

// Only where two upper cells touch diagonally can a roof have a corner that no parapet covers.
static bool has_pinch(const Region *roof) {
    uint64_t pinches = 0;
    for (int row = 1; row < roof->depth; row++) {
        uint64_t a = roof->holes[row];
        uint64_t b = roof->holes[row + 1];
        pinches |= (a ^ b) & (a ^ a >> 1) & (b ^ b >> 1);
    }
    return pinches != 0;
}

static void add_top(Builder *builder, const Level *level) {
    int y = level->index * CELL_CM;
    Region roof;
    region_start(&roof, level, FACING_UP, y, MATERIAL_ROOFING);
    for (int z = 0; z < roof.depth; z++) {
        roof.holes[z + 1] = row_of(level->above, z);
        roof.cells[z + 1] = row_of(level->above, z) | row_of(level->below, z);
    }
    add_region(builder, &roof);
    if (has_pinch(&roof)) {
        add_rim(builder, &(Rim){&roof, NULL, roof.cells});
    }
    if (!builder->interior) {
        return;
    }
    Region floor;
    region_start(&floor, level, FACING_UP, y, MATERIAL_FLOOR);
    for (int z = 0; z < floor.depth; z++) {
        floor.cells[z + 1] = row_of(level->above, z);
        floor.holes[z + 1] = well_row(level, z);
    }
    add_region(builder, &floor);
    if (storey_is_open(level->above)) {
        add_rim(builder, &(Rim){&floor, level->above, roof.cells});
    }
}

static void add_ceiling(Builder *builder, const Level *level) {
    Region ceiling;
    region_start(&ceiling, level, FACING_DOWN, level->index * CELL_CM - SLAB_CM, MATERIAL_CEILING);
    for (int z = 0; z < ceiling.depth; z++) {
        ceiling.cells[z + 1] = row_of(level->below, z);
        ceiling.holes[z + 1] = well_row(level, z);
    }
    add_region(builder, &ceiling);
    if (storey_is_open(level->below)) {
        add_rim(builder, &(Rim){&ceiling, level->below, ceiling.cells});
    }
}

// A cell at a time, to share corners with the slab's edge.
static void add_overhangs(Builder *builder, const Level *level) {
    builder->starts_wall = true;
    for (int z = 0; z < level->above->line_count[ALONG_X]; z++) {
        for (uint64_t cells = row_of(level->above, z) & ~row_of(level->below, z); cells;) {
            int x = take_bit(&cells);
            LevelRect patch = {x * CELL_CM, (x + 1) * CELL_CM, z * CELL_CM, (z + 1) * CELL_CM};
            add_patch(builder, PIECE_SLAB, FACING_DOWN, patch, level->index * CELL_CM - SLAB_CM,
                      MATERIAL_CONCRETE);
        }
    }
}

// Under an external door, from the outer face to the leaf. A roof reaches that far by itself.
static void add_threshold(Builder *builder, const Level *level, WallPlace place) {
    enum { LEFT = (CELL_CM - DOOR_WIDTH_CM) / 2, RIGHT = LEFT + DOOR_WIDTH_CM };
    PieceAxes frame = wall_frame(place);
    int y = level->index * CELL_CM;
    Material material = wall_material(builder, level->index);
    if (!bit_at(floor_before(line_of(level->below, place), place.facing), place.span.first)) {
        add_patch(builder, PIECE_SLAB, FACING_UP,
                  frame_patch(&frame, LEFT, RIGHT, 0, SLAB_INSET_CM), y, material);
    }
    if (builder->seal && (builder->interior || level->index > 0)) {
        LevelRect under = frame_patch(&frame, WALL_CM, CELL_CM - WALL_CM, 1, WALL_CM);
        add_patch(builder, PIECE_SHEET, FACING_UP, under, y - 2, material);
    }
}

static void add_thresholds(Builder *builder, const Level *level) {
    for (Facing facing = 0; facing < FACING_UP; facing++) {
        for (int i = 0; i < level->above->line_count[facing_along(facing)]; i++) {
            const Line *line = &level->above->lines[facing_along(facing)][i];
            for (uint64_t doors = line->doors & outline_edges(line, facing); doors;) {
                add_threshold(builder, level, (WallPlace){facing, i, take_cell(&doors)});
            }
        }
    }
}

void add_slab(Builder *builder, const Level *level) {
    add_top(builder, level);
    add_thresholds(builder, level);
    if (level->index > 0) {
        if (builder->interior) {
            add_ceiling(builder, level);
        }
        add_overhangs(builder, level);
    }
}
