// Walls that are centred on their grid line: partitions between rooms, and walls that stand free.
#include "mesh/facade.h"
#include "mesh/parts.h"

enum { HALF_WALL_CM = WALL_CM / 2 };

typedef struct Walls {
    Builder *builder;
    const Level *level;
    bool indoors;
} Walls;

// How far each face and the centre line pass the post.
typedef struct Joint {
    int front, back, centre;
    bool exposed;
} Joint;

static uint64_t walls_on(const Walls *walls, const Line *line) {
    return line->walls & (walls->indoors ? line->low & line->high : ~(line->low | line->high));
}

// A face runs until it meets the next face round the post, so that the two share an edge.
static int mitre(bool wall_this_side, bool wall_ahead, bool wall_other_side) {
    return wall_this_side ? -HALF_WALL_CM : !wall_ahead && wall_other_side ? HALF_WALL_CM : 0;
}

static Joint joint_at(const Walls *walls, WallPlace place, End end) {
    const Line *line = line_of(walls->level->below, place);
    Post post = post_at(walls->level->below, place, end);
    if (walls->indoors) {
        uint64_t cross_outline = post.cross->low ^ post.cross->high;
        bool outline[] = {bit_at(line->low ^ line->high, post.beyond),
                          bit_at(cross_outline, post.behind), bit_at(cross_outline, post.before)};
        int walled = (outline[0] && bit_at(line->walls, post.beyond)) +
                     (outline[1] && bit_at(post.cross->walls, post.behind)) +
                     (outline[2] && bit_at(post.cross->walls, post.before));
        if (walled > 0) {
            bool gap = walled < outline[0] + outline[1] + outline[2];
            return (Joint){-WALL_CM, -WALL_CM, -WALL_CM, gap};
        }
    }
    bool ahead = bit_at(walls_on(walls, line), post.beyond);
    bool before = bit_at(walls_on(walls, post.cross), post.before);
    bool behind = bit_at(walls_on(walls, post.cross), post.behind);
    if (!ahead && !before && !behind) {
        // A free wall ends just off the post, out of the plane of any parapet or slab edge.
        bool partition_ahead = bit_at(line->walls & line->low & line->high, post.beyond);
        int overrun = walls->indoors ? 0 : partition_ahead ? -1 : 1;
        return (Joint){overrun, overrun, overrun, true};
    }
    return (Joint){mitre(before, ahead, behind), mitre(behind, ahead, before), 0, false};
}

// Free walls that touch a slab stop just below its top, which they would otherwise fight.
static uint64_t under_slab(const Walls *walls, WallPlace place) {
    const Line *above = line_of(walls->level->above, place);
    uint64_t slab = walls->indoors ? 0 : above->low | above->high;
    return slab | slab << 1 | slab >> 1;
}

static PieceKind shape_any_opening(const Walls *walls, WallPlace place, Stops *shape) {
    const Line *line = line_of(walls->level->below, place);
    uint64_t opening = (line->windows | line->doors) & span_mask(place.span);
    if (!opening) {
        return PIECE_PARTITION;
    }
    int cell = __builtin_ctzll(opening);
    int u = runs_backwards(place.facing) ? place.span.end - 1 - cell : cell - place.span.first;
    int storey = walls->level->index - 1;
    if (line->doors & opening) {
        shape_door(shape, u * CELL_CM, storey * CELL_CM);
        return PIECE_DOORWAY;
    }
    // A centimetre up, as a parapet may run through a free wall at just the sill's height.
    shape_window(shape, u * CELL_CM, storey * CELL_CM + 1, window_opening(walls->builder, storey),
                 0);
    return PIECE_HATCH;
}

// A doorway stands on two feet. Its pane stops still say where.
static void add_underside(Builder *builder, const PieceAxes *frame, const Stops *wall,
                          bool is_doorway) {
    Stops foot = *wall;
    if (is_doorway) {
        foot.u[U_RIGHT] = foot.u[U_BACK_RIGHT] = foot.u[U_JAMB_RIGHT] = wall->u[U_PANE_LEFT];
        add_shape(builder, PIECE_UNDERSIDE, frame, &foot);
        foot = *wall;
        foot.u[U_LEFT] = foot.u[U_BACK_LEFT] = foot.u[U_JAMB_LEFT] = wall->u[U_PANE_RIGHT];
    }
    add_shape(builder, PIECE_UNDERSIDE, frame, &foot);
}

static void add_wall(const Walls *walls, WallPlace place) {
    Builder *builder = walls->builder;
    const Level *level = walls->level;
    PieceAxes frame = wall_frame(place);
    Joint joints[] = {joint_at(walls, place, END_LEFT), joint_at(walls, place, END_RIGHT)};
    int length = place_length_cm(place);
    int floor = (level->index - 1) * CELL_CM;
    int top = walls->indoors ? ceiling_height(level)
                             : floor + CELL_CM - bit_at(under_slab(walls, place), place.span.first);
    Material material = walls->indoors ? MATERIAL_PAINT : wall_material(builder, level->index - 1);
    Stops shape = {
        .u = {-joints[END_LEFT].front, length + joints[END_RIGHT].front, -joints[END_LEFT].back,
              length + joints[END_RIGHT].back},
        .v = {floor, top, floor, top},
        .w = {-HALF_WALL_CM, HALF_WALL_CM, HALF_WALL_CM},
        .skins = {material, material},
    };
    PieceKind kind = shape_any_opening(walls, place, &shape);
    add_shape(builder, kind, &frame, &shape);
    for (End end = END_LEFT; end <= END_RIGHT; end++) {
        if (joints[end].exposed) {
            add_end(builder, &frame, end, &shape);
        }
    }

    shape.u[U_JAMB_LEFT] = -joints[END_LEFT].centre;
    shape.u[U_JAMB_RIGHT] = length + joints[END_RIGHT].centre;
    shape.w[W_PANE] = 0;
    if (!walls->indoors && floor > 0) {
        add_underside(builder, &frame, &shape, kind == PIECE_DOORWAY);
    }
    if (!walls->indoors || level->cut) {
        shape.skins[SKIN_FRONT] = walls->indoors ? CUT_MATERIAL : material;
        add_shape(builder, PIECE_COPING, &frame, &shape);
    }
}

// Whether the segment after a place can join it. Runs stop at junctions, so that all faces still
// share their edges; merge level full passes them, and stretches one opening's frame.
static bool can_extend(const Walls *walls, WallPlace place) {
    const Storey *storey = walls->level->below;
    const Line *line = line_of(storey, place);
    uint64_t longer = span_mask((Span){place.span.first, place.span.end + 1});
    uint64_t openings = (line->windows | line->doors) & longer;
    if (walls->builder->merge == MERGE_NONE || (under_slab(walls, place) & longer)) {
        return false;
    }
    if (walls->builder->merge == MERGE_FULL) {
        return (openings & (openings - 1)) == 0;
    }
    uint64_t cross = walls_on(walls, &storey->lines[!facing_along(place.facing)][place.span.end]);
    return !openings && !bit_at(cross, place.line) && !bit_at(cross, place.line - 1);
}

static void add_run(const Walls *walls, WallPlace run) {
    walls->builder->starts_wall = true;
    for (WallPlace place = run; place.span.first < run.span.end;
         place.span.first = place.span.end) {
        place.span.end = place.span.first + 1;
        while (place.span.end < run.span.end && can_extend(walls, place)) {
            place.span.end++;
        }
        add_wall(walls, place);
    }
}

static void add_walls(const Walls *walls) {
    const Storey *storey = walls->level->below;
    for (Along along = ALONG_X; along <= ALONG_Z; along++) {
        Facing facing = along == ALONG_X ? FACING_POS_Z : FACING_POS_X;
        for (int i = 0; i < storey->line_count[along]; i++) {
            for (uint64_t mask = walls_on(walls, &storey->lines[along][i]); mask;) {
                add_run(walls, (WallPlace){facing, i, take_span(&mask)});
            }
        }
    }
}

void add_partitions(Builder *builder, const Level *level) {
    add_walls(&(Walls){builder, level, true});
}

void add_free_walls(Builder *builder, const Level *level) {
    add_walls(&(Walls){builder, level, false});
}
