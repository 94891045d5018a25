// Skirting, door frames and ceiling lights.
#include "mesh/facade.h"
#include "mesh/trim.h"

enum { SKIRTING_CM = 10, SKIRTING_DEPTH_CM = 2, DOOR_FRAME_CM = 9, LIGHT_CM = 22 };

// It stops inside a wall that it meets, and goes round one that turns away.
static int skirting_overrun(const Storey *storey, WallPlace place, End end, int face) {
    Post post = post_at(storey, place, end);
    if (bit_at(post.cross->walls, post.before)) {
        return -WALL_CM / 2 + 1;
    }
    bool turns = !bit_at(line_of(storey, place)->walls, post.beyond) &&
                 bit_at(post.cross->walls, post.behind);
    return turns ? face + SKIRTING_DEPTH_CM : 0;
}

static void add_skirting(Builder *builder, const PieceAxes *axes, int left, int right, int floor) {
    Stops shape = {.u = {left, right},
                   .v = {floor, floor + SKIRTING_CM},
                   .w = {-SKIRTING_DEPTH_CM, 0},
                   .skins = {MATERIAL_CEILING}};
    add_shape(builder, PIECE_SKIRTING, axes, &shape);
}

// One face of a wall, which looks into a room from `face` before its grid line.
static void add_face_trim(Builder *builder, const Level *level, WallPlace place, int face) {
    int floor = (level->index - 1) * CELL_CM, cells = place.span.end - place.span.first;
    PieceAxes axes = wall_frame(place);
    axes.w -= axes.dw * face;
    uint64_t doors =
        (line_of(level->below, place)->doors & span_mask(place.span)) >> place.span.first;
    doors = runs_backwards(place.facing) ? mirrored(doors, cells) : doors;
    int start = -skirting_overrun(level->below, place, END_LEFT, face);
    while (doors) {
        int left = take_bit(&doors) * CELL_CM + (CELL_CM - DOOR_WIDTH_CM) / 2;
        Rect opening = {left, left + DOOR_WIDTH_CM, floor, floor + DOOR_HEIGHT_CM};
        add_skirting(builder, &axes, start, left - DOOR_FRAME_CM, floor);
        add_surround_at(builder, &axes, opening, DOOR_FRAME_CM, SKIRTING_DEPTH_CM, MATERIAL_FLOOR);
        start = opening.right + DOOR_FRAME_CM;
    }
    add_skirting(builder, &axes, start,
                 cells * CELL_CM + skirting_overrun(level->below, place, END_RIGHT, face), floor);
}

// On every other cell, as on a chessboard, but not over stairs.
static void add_lights(Builder *builder, const Level *level) {
    int y = ceiling_height(level);
    for (int z = 0; z + 1 < level->below->line_count[ALONG_X]; z++) {
        uint64_t pattern = UINT64_C(0x5555555555555555) << (z & 1);
        for (uint64_t cells =
                 level->below->lines[ALONG_X][z].high & ~level->below->stairs[z] & pattern;
             cells;) {
            int x = take_bit(&cells) * CELL_CM + CELL_CM / 2, middle = z * CELL_CM + CELL_CM / 2;
            LevelRect panel = {x - LIGHT_CM, x + LIGHT_CM, middle - LIGHT_CM, middle + LIGHT_CM};
            add_patch(builder, PIECE_SLAB, FACING_DOWN, panel, y - 2, MATERIAL_LIGHT);
        }
    }
}

void add_room_trim(Builder *builder, const Level *level) {
    builder->starts_wall = true;
    for (Facing facing = 0; facing < FACING_UP; facing++) {
        for (int i = 0; i < level->below->line_count[facing_along(facing)]; i++) {
            const Line *line = &level->below->lines[facing_along(facing)][i];
            uint64_t faces = line->walls & floor_before(line, facing);
            for (uint64_t inner = faces & floor_behind(line, facing); inner;) {
                add_face_trim(builder, level, (WallPlace){facing, i, take_span(&inner)},
                              WALL_CM / 2);
            }
            for (uint64_t outer = faces & ~floor_behind(line, facing); outer;) {
                add_face_trim(builder, level, (WallPlace){facing, i, take_span(&outer)}, WALL_CM);
            }
        }
    }
    if (!level->cut) {
        add_lights(builder, level);
    }
}
