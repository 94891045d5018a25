#include "editor/stroke.h"

#include "base/numbers.h"

// How far along the ray a level plane lies; negative where it is behind or out of reach.
static double distance_to_level(Ray ray, double level) {
    double t = (level - ray.origin.y) / ray.direction.y;
    return t < POINTER_REACH_METRES ? t : -1;
}

static Vec3 cells_along(Ray ray, double t) {
    return vec3_scale(vec3_add(ray.origin, vec3_scale(ray.direction, t)), 1.0 / CELL_METRES);
}

static int cell_of(double position) {
    return (int)floor(position);
}

static int post_of(double position) {
    return cell_of(position + 0.5);
}

static WallRun edge_near(Vec3 point, bool along_z) {
    return along_z ? (WallRun){post_of(point.x), cell_of(point.z), 1, true}
                   : (WallRun){cell_of(point.x), post_of(point.z), 1, false};
}

// The distance to the first wall of the storey that the ray crosses, or infinity.
static double find_wall(const Entry *entry, int storey, Ray ray, WallRun *found) {
    double nearest = INFINITY;
    for (int along_z = 0; along_z < 2; along_z++) {
        int first = along_z ? entry->x : entry->z;
        int last = first + (along_z ? entry->plan.width : entry->plan.depth);
        for (int line = first; line <= last; line++) {
            double t = along_z ? (line * CELL_METRES - ray.origin.x) / ray.direction.x
                               : (line * CELL_METRES - ray.origin.z) / ray.direction.z;
            Vec3 point = cells_along(ray, t);
            if (t > 0 && t < min_real(nearest, POINTER_REACH_METRES) && point.y >= storey &&
                point.y <= storey + 1 && entry_edge(entry, storey, edge_near(point, along_z))) {
                nearest = t;
                *found = edge_near(point, along_z);
            }
        }
    }
    return nearest;
}

// Of the two edges nearest a point, an existing wall wins over an empty line.
static WallRun nearest_edge(const Entry *entry, int storey, Vec3 point) {
    const double bonus = 0.25;
    WallRun along_x = edge_near(point, false), along_z = edge_near(point, true);
    double gap_x = fabs(point.z - along_x.z) - (entry_edge(entry, storey, along_x) ? bonus : 0);
    double gap_z = fabs(point.x - along_z.x) - (entry_edge(entry, storey, along_z) ? bonus : 0);
    return gap_x <= gap_z ? along_x : along_z;
}

bool stroke_begin(Stroke *stroke, const Entry *entry, Ray ray) {
    Tool tool = stroke->tool;
    bool grabs_walls = tool == TOOL_DOOR || tool == TOOL_WINDOW || tool == TOOL_MOVE ||
                       tool == TOOL_WALL || tool == TOOL_ERASE;
    double t = grabs_walls ? find_wall(entry, stroke->storey, ray, &stroke->edge) : INFINITY;
    bool on_wall = isfinite(t);
    t = on_wall ? t : distance_to_level(ray, stroke->storey * CELL_METRES);
    if (t <= 0) {
        return false;
    }
    stroke->from = stroke->to = cells_along(ray, t);
    stroke->level = stroke->from.y * CELL_METRES;
    if (!on_wall) {
        stroke->edge = nearest_edge(entry, stroke->storey, stroke->from);
    }
    return true;
}

void stroke_drag(Stroke *stroke, Ray ray) {
    double t = distance_to_level(ray, stroke->level);
    if (t > 0) {
        stroke->to = cells_along(ray, t);
    }
}

static CellRect span(int x0, int z0, int x1, int z1, int extra) {
    return (CellRect){min_int(x0, x1), min_int(z0, z1), abs(x1 - x0) + extra, abs(z1 - z0) + extra};
}

static CellRect cells_dragged(const Stroke *stroke) {
    Vec3 from = stroke->from, to = stroke->to;
    return span(cell_of(from.x), cell_of(from.z), cell_of(to.x), cell_of(to.z), 1);
}

static CellRect posts_dragged(const Stroke *stroke) {
    Vec3 from = stroke->from, to = stroke->to;
    return span(post_of(from.x), post_of(from.z), post_of(to.x), post_of(to.z), 0);
}

static bool is_click(const Stroke *stroke) {
    CellRect posts = posts_dragged(stroke);
    return vec3_length(vec3_sub(stroke->to, stroke->from)) < 0.4 || posts.width + posts.depth == 0;
}

// A drag follows whichever grid line it is closer to; a click takes one segment.
static WallRun line_dragged(const Stroke *stroke) {
    CellRect posts = posts_dragged(stroke);
    if (is_click(stroke)) {
        return stroke->edge;
    }
    return posts.depth > posts.width
               ? (WallRun){post_of(stroke->from.x), posts.z, posts.depth, true}
               : (WallRun){posts.x, post_of(stroke->from.z), posts.width, false};
}

// The part of the grabbed wall that the pointer has passed along.
static WallRun segments_dragged(const Stroke *stroke, const Entry *entry) {
    WallRun edge = stroke->edge, wall = entry_wall(entry, stroke->storey, edge);
    int start = edge.along_z ? wall.z : wall.x, grabbed = edge.along_z ? edge.z : edge.x;
    int reached = cell_of(edge.along_z ? stroke->to.z : stroke->to.x);
    reached = is_click(stroke) ? grabbed : clamp_int(reached, start, start + wall.length - 1);
    WallRun run = wall_run_edge(wall, min_int(grabbed, reached) - start);
    run.length = abs(reached - grabbed) + 1;
    return run;
}

static int cells_pushed(const Stroke *stroke) {
    Vec3 travel = vec3_sub(stroke->to, stroke->from);
    return post_of(stroke->edge.along_z ? travel.x : travel.z);
}

static bool erases_area(const Stroke *stroke) {
    CellRect posts = posts_dragged(stroke);
    return stroke->tool == TOOL_ERASE && !is_click(stroke) && posts.width > 0 && posts.depth > 0;
}

CellRect stroke_rect(const Stroke *stroke, const Entry *entry) {
    int x = cell_of(stroke->to.x), z = cell_of(stroke->to.z);
    int width = entry->plan.width, depth = entry->plan.depth;
    switch (stroke->tool) {
    case TOOL_WALL:
    case TOOL_ERASE:
        return erases_area(stroke) ? posts_dragged(stroke) : wall_run_rect(line_dragged(stroke));
    case TOOL_DOOR:
    case TOOL_WINDOW:
        return wall_run_rect(segments_dragged(stroke, entry));
    case TOOL_MOVE:
        return wall_run_rect(wall_run_shifted(entry_wall(entry, stroke->storey, stroke->edge),
                                              cells_pushed(stroke)));
    case TOOL_STAIRS:
        return (CellRect){x, z, 1, 1};
    case TOOL_PLACE:
        return (CellRect){x - width / 2, z - depth / 2, width, depth};
    case TOOL_TURN:
    case TOOL_SLIDE:
        return entry_rect(entry);
    default:
        return cells_dragged(stroke);
    }
}

static bool change_wall(const Stroke *stroke, Entry *entry, Error *error) {
    int storey = stroke->storey;
    if (entry_edge(entry, storey, stroke->edge) == EDGE_NONE) {
        return fail(error, STATUS_BAD_INPUT, "point at a wall");
    }
    if (stroke->tool == TOOL_MOVE) {
        WallRun wall = entry_wall(entry, storey, stroke->edge);
        return edit_move_wall(entry, storey, wall, cells_pushed(stroke), error);
    }
    Edge kind = stroke->removing ? EDGE_PLAIN : stroke->tool == TOOL_DOOR ? EDGE_DOOR : EDGE_WINDOW;
    return edit_walls(entry, storey, segments_dragged(stroke, entry), kind, error);
}

static bool change_stairs(const Stroke *stroke, Entry *entry, CellRect cell, Error *error) {
    if (entry_cell(entry, stroke->storey, cell.x, cell.z) == CELL_STAIRS) {
        return edit_floor(entry, stroke->storey, cell, CELL_OUTSIDE, error) &&
               edit_floor(entry, stroke->storey, cell, CELL_FLOOR, error);
    }
    return stroke->removing || edit_stairs(entry, stroke->storey, cell.x, cell.z, error);
}

// Degrees, of a point as seen from the plan's corner.
static double bearing(const Entry *entry, Vec3 point) {
    return atan2(entry->z - point.z, point.x - entry->x) * 180 / PI;
}

double snapped_angle(double angle, bool finely) {
    const double attraction = 2;
    double step = fabs(remainder(angle, TURN_STEP_DEGREES)) < attraction ? TURN_STEP_DEGREES : 1;
    step = finely ? 0.1 : step;
    return step * round(angle / step);
}

static void turn(const Stroke *stroke, Entry *entry) {
    const double least_drag = 0.1;
    if (vec3_length(vec3_sub(stroke->to, stroke->from)) < least_drag) {
        return;
    }
    double angle = entry->angle + bearing(entry, stroke->to) - bearing(entry, stroke->from);
    entry_set_angle(entry, snapped_angle(angle, stroke->removing));
}

// By whole cells of its own grid, or finely to the decimetre.
static void slide(const Stroke *stroke, Entry *entry) {
    Vec3 travel = vec3_sub(stroke->to, stroke->from);
    int x = post_of(travel.x), z = post_of(travel.z);
    entry->x += x;
    entry->z += z;
    if (stroke->removing) {
        PointXZ rest = rotated(rotation_of(entry->angle), (PointXZ){travel.x - x, travel.z - z});
        entry->shift.x = (int16_t)(entry->shift.x + 10 * lround(rest.x * CELL_CM / 10));
        entry->shift.z = (int16_t)(entry->shift.z + 10 * lround(rest.z * CELL_CM / 10));
    }
}

bool stroke_apply(const Stroke *stroke, Entry *entry, Error *error) {
    CellRect rect = stroke_rect(stroke, entry);
    int storey = stroke->storey;
    bool removing = stroke->removing || stroke->tool == TOOL_ERASE;
    switch (stroke->tool) {
    case TOOL_ROOM:
        return (removing ? edit_clear : edit_room)(entry, storey, rect, error);
    case TOOL_WALL:
    case TOOL_ERASE:
        return erases_area(stroke) ? edit_clear(entry, storey, rect, error)
                                   : edit_walls(entry, storey, line_dragged(stroke),
                                                removing ? EDGE_NONE : EDGE_PLAIN, error);
    case TOOL_FLOOR:
        return edit_floor(entry, storey, rect, removing ? CELL_OUTSIDE : CELL_FLOOR, error);
    case TOOL_STAIRS:
        return change_stairs(stroke, entry, rect, error);
    case TOOL_TURN:
        turn(stroke, entry);
        return true;
    case TOOL_SLIDE:
        slide(stroke, entry);
        return true;
    case TOOL_PLACE:
        entry->x = rect.x;
        entry->z = rect.z;
        return true;
    default:
        return change_wall(stroke, entry, error);
    }
}

double next_angle(double angle, bool reverse) {
    double steps = angle / TURN_STEP_DEGREES;
    return degrees_wrapped(TURN_STEP_DEGREES * (reverse ? ceil(steps) - 1 : floor(steps) + 1));
}
