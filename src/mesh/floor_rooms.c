// Rooms as faces: floors, ceilings, walls round their openings, and stairs.
#include "base/triangulate.h"
#include "mesh/floor_faces.h"

// In metres. Faces pass each other by a lap, as they share no corners.
static const double LAP = 0.02, BEHIND_GLASS = (GLASS_DEPTH_CM + 1) / 100.0;

static void add_wall_part(const FloorMesher *mesher, const FloorWall *wall, WallPanel panel,
                          Material material) {
    panel.from = max_real(panel.from, wall->start);
    panel.to = min_real(panel.to, wall->end);
    add_wall_panel(mesher, wall, panel, wall->depth, material);
}

static void add_reveals(const FloorMesher *mesher, const FloorWall *wall,
                        const WallOpening *opening, Material material) {
    double back = wall->external ? BEHIND_GLASS : 0, top = min_real(opening->head, mesher->top);
    PointXZ from = wall_point(wall, opening->from, back), to = wall_point(wall, opening->to, back);
    if (opening->sill >= top) {
        return;
    }
    add_upright_face(mesher, wall_point(wall, opening->from, wall->depth), from, opening->sill, top,
                     material);
    add_upright_face(mesher, to, wall_point(wall, opening->to, wall->depth), opening->sill, top,
                     material);
    add_level_face(mesher, from, to, wall->depth - back, opening->head, false, material);
    if (opening->kind == OPENING_WINDOW) {
        add_level_face(mesher, from, to, wall->depth - back, opening->sill, true, material);
    }
}

// The openings that stand over each other, from this one on. Returns the next.
static int add_column(const FloorMesher *mesher, const FloorWall *wall, int first, WallPanel *pier,
                      Material material) {
    const WallOpening *openings = wall_opening(mesher->floor, wall, 0);
    WallPanel column = {openings[first].from, openings[first].to, pier->bottom, pier->top};
    int end = first;
    for (; end < wall->opening_count && openings[end].from < column.to; end++) {
        column.from = min_real(column.from, openings[end].from);
        column.to = max_real(column.to, openings[end].to);
    }
    add_wall_part(mesher, wall, (WallPanel){pier->from, column.from, pier->bottom, pier->top},
                  material);
    pier->from = column.to;
    double y = column.bottom;
    for (const WallOpening *opening = openings + first; opening < openings + end; opening++) {
        if (opening->kind == OPENING_BLIND) {
            continue;
        }
        add_wall_part(mesher, wall,
                      (WallPanel){column.from - LAP, column.to + LAP, y, opening->sill}, material);
        add_wall_part(mesher, wall,
                      (WallPanel){column.from, opening->from, opening->sill, opening->head},
                      material);
        add_wall_part(mesher, wall,
                      (WallPanel){opening->to, column.to, opening->sill, opening->head}, material);
        add_reveals(mesher, wall, opening, material);
        y = opening->head;
    }
    add_wall_part(mesher, wall, (WallPanel){column.from - LAP, column.to + LAP, y, column.top},
                  material);
    return end;
}

static void add_wall_face(const FloorMesher *mesher, const FloorWall *wall, Material material) {
    WallPanel pier = {wall->start, wall->end, 0, mesher->top};
    for (int i = 0; i < wall->opening_count; i++) {
        pier.bottom = min_real(pier.bottom, wall_opening(mesher->floor, wall, i)->sill);
    }
    for (int i = 0; i < wall->opening_count;) {
        i = add_column(mesher, wall, i, &pier, material);
    }
    add_wall_part(mesher, wall, pier, material);

    // Where two faces do not meet, as one wall is thicker or the corner too sharp.
    const FloorWall *next = &mesher->floor->walls.items[wall->next];
    PointXZ end = wall_point(wall, wall->end, wall->depth);
    PointXZ start = wall_point(next, next->start, next->depth);
    if (xz_length(xz_sub(start, end)) > 0.005) {
        add_upright_face(mesher, end, start, 0, mesher->top, material);
    }
    if (mesher->cut && wall->start < wall->end) {
        const Vec3 cap[] = {at_height(wall->from, mesher->top), at_height(wall->to, mesher->top),
                            at_height(end, mesher->top),
                            at_height(wall_point(wall, wall->start, wall->depth), mesher->top)};
        add_face(mesher, cap, 4, CUT_MATERIAL);
    }
}

// A slab ends behind the glass of an external wall, and in the middle of a partition.
static PointXZ slab_corner(const FloorWall *wall, const FloorWall *next) {
    double depth = wall->external ? BEHIND_GLASS : 0,
           next_depth = next->external ? BEHIND_GLASS : 0;
    Mitre mitre = wall_mitre(wall, depth, next, next_depth);
    bool meet = mitre.past_end != 0 || mitre.past_start != 0;
    double along = wall->length + max_real(mitre.past_end, -wall->length);
    return wall_point(wall, along, meet ? depth : min_real(depth, next_depth));
}

typedef struct SlabOutline {
    ARRAY(PointCm) points;
    ARRAY(PointXZ) moved; // where each is drawn
    ARRAY(uint32_t) ring_ends;
    IndexList triangles;
} SlabOutline;

static bool add_outline_corner(SlabOutline *outline, PointXZ point, PointXZ moved, bool last) {
    return array_push(&outline->points, nearest_cm((PointXZ){100 * point.x, 100 * point.z})) &&
           array_push(&outline->moved, moved) &&
           (!last || array_push(&outline->ring_ends, (uint32_t)outline->points.count));
}

void well_corners(const FloorStairs *stairs, PointXZ corners[4]) {
    double far = stairs->length - (stairs->rise < 0 ? BEHIND_GLASS : stairs->margin);
    for (int i = 0; i < 4; i++) {
        corners[i] = stairs_place(stairs, i == 1 || i == 2 ? far : stairs->landing,
                                  i < 2 ? stairs->margin : stairs->width - stairs->margin);
    }
}

// The walls' lines are triangulated, as they never cross, and only then are the corners moved.
static bool outline_slab(const Floor *floor, int index, bool up, SlabOutline *outline) {
    const FloorRoom *room = &floor->rooms.items[index];
    bool made = true;
    for (int i = room->first_wall; made && i < room->first_wall + room->wall_count; i++) {
        const FloorWall *wall = &floor->walls.items[i];
        made = add_outline_corner(
            outline, wall->to, slab_corner(wall, &floor->walls.items[wall->next]), wall->next <= i);
    }
    for (size_t n = 0; n < floor->stairs.count; n++) {
        const FloorStairs *stairs = &floor->stairs.items[n];
        bool open = stairs->room == index && (up ? stairs->down || stairs->rise < 0 : stairs->up);
        PointXZ corners[4];
        well_corners(stairs, corners);
        for (int i = 0; made && open && i < 4; i++) {
            made = add_outline_corner(outline, corners[i], corners[i], i == 3);
        }
    }
    return made && triangulate(&(Polygon){outline->points.items, outline->ring_ends.items,
                                          (uint32_t)outline->ring_ends.count},
                               &outline->triangles);
}

static void add_room_slab(const FloorMesher *mesher, int room, double y, bool up,
                          Material material) {
    SlabOutline outline = {0};
    bool made = outline_slab(mesher->floor, room, up, &outline);
    mesher->builder->out_of_memory |= !made;
    for (size_t i = 0; made && i < outline.triangles.count; i += 3) {
        PointXZ a = outline.moved.items[outline.triangles.items[i]];
        PointXZ b = outline.moved.items[outline.triangles.items[i + 1]];
        PointXZ c = outline.moved.items[outline.triangles.items[i + 2]];
        if (xz_dot(xz_left(xz_sub(b, a)), xz_sub(c, a)) > 0) {
            const Vec3 corners[] = {at_height(a, y), at_height(up ? b : c, y),
                                    at_height(up ? c : b, y)};
            add_face(mesher, corners, 3, material);
        }
    }
    array_free(&outline.points);
    array_free(&outline.moved);
    array_free(&outline.ring_ends);
    array_free(&outline.triangles);
}

void add_room_floor(const FloorMesher *mesher, int room, double proud, Material material) {
    const FloorRoom *own = &mesher->floor->rooms.items[room];
    add_room_slab(mesher, room, proud, true, material);
    // Two rooms' floors share no corners, so in a doorway each passes the other a little.
    for (int w = own->first_wall; w < own->first_wall + own->wall_count; w++) {
        const FloorWall *wall = &mesher->floor->walls.items[w];
        for (int i = 0; !wall->external && i < wall->opening_count; i++) {
            const WallOpening *door = wall_opening(mesher->floor, wall, i);
            if (door->kind == OPENING_DOOR && door->beyond < room) {
                add_level_face(mesher, wall_point(wall, door->from, -wall->depth),
                               wall_point(wall, door->to, -wall->depth), 2 * wall->depth,
                               proud + 0.01, true, MATERIAL_FLOOR);
            }
        }
    }
}

void add_room_ceiling(const FloorMesher *mesher, int room, double proud, Material material) {
    if (!mesher->cut) {
        add_room_slab(mesher, room, mesher->floor->ceiling - proud, false, material);
    }
}

void add_room_walls(const FloorMesher *mesher, int room, Material material) {
    const FloorRoom *own = &mesher->floor->rooms.items[room];
    for (int w = own->first_wall; w < own->first_wall + own->wall_count; w++) {
        mesher->builder->starts_wall = true;
        if (mesher->floor->walls.items[w].depth > 0) {
            add_wall_face(mesher, &mesher->floor->walls.items[w], material);
        }
    }
}

// It climbs from `foot` to `head`: each a place along the stairs (x) and a height (z). Someone who
// climbs it has `left` on that side.
static void add_flight(const FloorMesher *mesher, const FloorStairs *stairs, PointXZ foot,
                       PointXZ head, double left, double right) {
    static const double WAIST = 0.15;
    double tread = fabs(head.x - foot.x) / stairs->steps, riser = (head.z - foot.z) / stairs->steps;
    for (int i = 0; i < stairs->steps; i++) {
        double in = lerp(foot.x, head.x, (double)i / stairs->steps), y = foot.z + i * riser;
        PointXZ from = stairs_place(stairs, in, left), to = stairs_place(stairs, in, right);
        add_upright_face(mesher, to, from, y, y + riser, MATERIAL_STAIRS);
        add_level_face(mesher, from, to, tread + 0.01, y + riser, true, MATERIAL_STAIRS);
    }
    const Vec3 soffit[] = {at_height(stairs_place(stairs, foot.x, left), foot.z - WAIST),
                           at_height(stairs_place(stairs, head.x, left), head.z - WAIST),
                           at_height(stairs_place(stairs, head.x, right), head.z - WAIST),
                           at_height(stairs_place(stairs, foot.x, right), foot.z - WAIST)};
    add_face(mesher, soffit, 4, MATERIAL_PAINT);
}

// Some of the well's four sides, as bits from its left one on.
static void line_well(const FloorMesher *mesher, const FloorStairs *stairs, unsigned sides,
                      double bottom, double top) {
    PointXZ corners[4];
    well_corners(stairs, corners);
    for (int i = 0; i < 4; i++) {
        if (sides >> i & 1) {
            add_upright_face(mesher, corners[(i + 1) % 4], corners[i], bottom, top, MATERIAL_PAINT);
        }
    }
}

void add_floor_stairs(const FloorMesher *mesher, const FloorStairs *stairs) {
    double turn = stairs->landing + stairs->run, half = stairs->rise / 2;
    double left = stairs->margin, right = stairs->width - left, middle = stairs->width / 2;
    double rest = stairs->length - turn;
    mesher->builder->starts_wall = true;
    if (stairs->rise < 0) {
        add_flight(mesher, stairs, (PointXZ){turn, stairs->rise}, (PointXZ){stairs->landing, 0},
                   right, left);
        add_level_face(mesher, stairs_place(stairs, turn, left), stairs_place(stairs, turn, right),
                       rest - BEHIND_GLASS, stairs->rise + LAP, true, MATERIAL_STAIRS);
        line_well(mesher, stairs, 1 | 4, stairs->rise, 0);
    } else if (stairs->up) {
        add_flight(mesher, stairs, (PointXZ){stairs->landing, 0}, (PointXZ){turn, half}, middle,
                   right);
        add_flight(mesher, stairs, (PointXZ){turn, half}, (PointXZ){stairs->landing, stairs->rise},
                   middle, left);
        add_beam(mesher, at_height(stairs_place(stairs, turn + rest / 2, left), half),
                 at_height(stairs_place(stairs, turn + rest / 2, right), half),
                 (Beam){rest, -SLAB_CM / 100.0, 0, MATERIAL_STAIRS});
        line_well(mesher, stairs, mesher->cut ? 0 : 15, mesher->floor->ceiling, stairs->rise);
    }
}
