#include "mesh/inlay.h"

#include "base/convex.h"

// Corners are whole centimetres, so slanting edges that should meet may cross by this much.
static const double ROUNDING_CM = 0.75;

typedef struct GroundSheet {
    GroundRect bounds;
    int y, count;
    uint32_t order;
    PointXZ corners[4];
    Plane sides[4];
    TintedMaterial tinted;
} GroundSheet;

// What is left of a sheet, and the sheets that may yet hide or paint it.
typedef struct Remnant {
    Convex shape;
    size_t first, end; // in Inlay.covers
} Remnant;

typedef struct ClosedSpan {
    double from, to; // shares of the way along an edge
} ClosedSpan;

typedef struct Inlay {
    GroundRect frame;
    Facets *facets;
    ARRAY(GroundSheet) sheets; // paint first, then from the top down
    ARRAY(GroundFace) walls;
    ARRAY(uint32_t) covers;
    ARRAY(Remnant) remnants;
    ARRAY(ClosedSpan) closed;
} Inlay;

static bool is_paint(const GroundSheet *sheet) {
    return sheet->y != 0 && sheet->y != -KERB_CM;
}

static PointXZ flat(GroundPoint point) {
    return (PointXZ){point.x, point.z};
}

static double turn(PointXZ a, PointXZ b, PointXZ c) {
    return xz_dot(xz_left(xz_sub(b, a)), xz_sub(c, a));
}

bool is_ground_sheet(const GroundFace *face) {
    const GroundPoint *at = face->corners;
    return at[0].y == at[1].y && at[0].y == at[2].y && at[0].y == at[3].y && at[0].y >= -KERB_CM &&
           at[0].y <= 2 * LAYER_CM &&
           turn(flat(at[0]), flat(at[1]), flat(at[2])) +
                   turn(flat(at[0]), flat(at[2]), flat(at[3])) >=
               0;
}

static void add_sheet(Inlay *inlay, const GroundFace *face, const PointXZ *corners, int count) {
    GroundSheet sheet = {face_bounds(face), face->corners[0].y, count,
                         (uint32_t)inlay->sheets.count, .tinted = face->tinted};
    for (int i = 0; i < count; i++) {
        sheet.corners[i] = corners[i];
        sheet.sides[i] = plane_inside(corners[i], corners[(i + 1) % count]);
    }
    inlay->facets->out_of_memory |= !array_push(&inlay->sheets, sheet);
}

// A face with a repeated corner, or that rounding has made concave, is taken as triangles.
static void add_face(Inlay *inlay, const GroundFace *face) {
    PointXZ at[7];
    for (int i = 0; i < 7; i++) {
        at[i] = flat(face->corners[i % 4]);
    }
    int bent = 0;
    while (bent < 4 && turn(at[bent + 3], at[bent], at[bent + 1]) > 0) {
        bent++;
    }
    if (bent == 4) {
        add_sheet(inlay, face, at, 4);
    }
    for (int i = 1; bent < 4 && i < 3; i++) {
        const PointXZ triangle[] = {at[bent], at[bent + i], at[bent + i + 1]};
        if (turn(triangle[0], triangle[1], triangle[2]) > 0) {
            add_sheet(inlay, face, triangle, 3);
        }
    }
}

static int compare_sheets(const void *first, const void *second) {
    const GroundSheet *a = first, *b = second;
    return is_paint(a) != is_paint(b) ? is_paint(b) - is_paint(a)
           : a->y != b->y             ? b->y - a->y
                                      : (a->order > b->order) - (a->order < b->order);
}

static void emit(Inlay *inlay, const Convex *shape, int y, TintedMaterial tinted) {
    Vec3 points[MAX_CONVEX_SIDES];
    for (int i = 0; i < shape->count; i++) {
        points[i] = (Vec3){shape->corners[i].x / 100, y / 100.0, shape->corners[i].z / 100};
    }
    facets_add_flat(inlay->facets, tinted, points, shape->count);
}

static bool overlaps(const Convex *shape, const GroundSheet *sheet) {
    for (int i = 0; i < sheet->count; i++) {
        if (convex_reach(shape, sheet->sides[i]) < ROUNDING_CM) {
            return false;
        }
    }
    for (int i = 0; i < shape->count; i++) {
        Plane side = convex_side(shape, i);
        double reach = -INFINITY;
        for (int corner = 0; corner < sheet->count; corner++) {
            reach = max_real(reach, plane_at(side, sheet->corners[corner]));
        }
        if (reach < ROUNDING_CM) {
            return false;
        }
    }
    return true;
}

// Queues a shape with those of covers first <= n < end that overlap it.
static void add_remnant(Inlay *inlay, const Convex *shape, size_t first, size_t end) {
    if (shape->count == 0) {
        return;
    }
    if (!array_reserve(&inlay->remnants, 1) || !array_reserve(&inlay->covers, end - first)) {
        inlay->facets->out_of_memory = true;
        return;
    }
    Remnant *remnant = &inlay->remnants.items[inlay->remnants.count++];
    convex_copy(&remnant->shape, shape);
    remnant->first = inlay->covers.count;
    for (size_t i = first; i < end; i++) {
        uint32_t cover = inlay->covers.items[i];
        if (overlaps(shape, &inlay->sheets.items[cover])) {
            inlay->covers.items[inlay->covers.count++] = cover;
        }
    }
    remnant->end = inlay->covers.count;
}

static Plane outside(Plane side) {
    return (Plane){{-side.gradient.x, -side.gradient.z}, -side.offset};
}

// Takes the last remnant, and either emits it or splits it round its first cover.
static void carve(Inlay *inlay, const GroundSheet *sheet) {
    const Remnant *last = &inlay->remnants.items[--inlay->remnants.count];
    size_t first = last->first, end = inlay->covers.count = last->end;
    Convex rest, part;
    convex_copy(&rest, &last->shape);
    if (first == end) {
        emit(inlay, &rest, sheet->y, sheet->tinted);
        return;
    }
    const GroundSheet *cover = &inlay->sheets.items[inlay->covers.items[first]];
    for (int i = 0; i < cover->count && rest.count > 0; i++) {
        if (convex_reach(&rest, outside(cover->sides[i])) > 0.01) {
            convex_copy(&part, &rest);
            convex_cut(&part, outside(cover->sides[i]), 0);
            add_remnant(inlay, &part, first + 1, end);
            convex_cut(&rest, cover->sides[i], 0);
        }
    }
    if (is_paint(cover)) {
        emit(inlay, &rest, sheet->y, cover->tinted);
    }
}

static void frame_sides(GroundRect frame, Plane sides[4]) {
    sides[0] = (Plane){{1, 0}, -frame.x0};
    sides[1] = (Plane){{-1, 0}, frame.x1};
    sides[2] = (Plane){{0, 1}, -frame.z0};
    sides[3] = (Plane){{0, -1}, frame.z1};
}

// The sheets above hide it before any paint is let in.
static void lay_showing_part(Inlay *inlay, size_t index) {
    const GroundSheet *sheets = inlay->sheets.items, *sheet = &sheets[index];
    inlay->covers.count = 0;
    for (int painting = 0; painting <= (sheet->tinted.material != MATERIAL_WATER); painting++) {
        for (size_t i = 0; i < index; i++) {
            if (areas_overlap(sheet->bounds, sheets[i].bounds) &&
                is_paint(&sheets[i]) == painting && sheets[i].y >= sheet->y) {
                inlay->facets->out_of_memory |= !array_push(&inlay->covers, (uint32_t)i);
            }
        }
    }
    Convex shape = {.count = sheet->count};
    memcpy(shape.corners, sheet->corners, sizeof sheet->corners);
    Plane sides[4];
    frame_sides(inlay->frame, sides);
    for (int i = 0; i < 4; i++) {
        convex_cut(&shape, sides[i], 0);
    }
    add_remnant(inlay, &shape, 0, inlay->covers.count);
    while (inlay->remnants.count > 0) {
        carve(inlay, sheet);
    }
}

// The part of a segment on which no plane is below `least`. It is empty unless from < to.
static ClosedSpan part_within(PointXZ from, PointXZ to, const Plane *planes, int count,
                              double least) {
    ClosedSpan part = {0, 1};
    for (int i = 0; i < count; i++) {
        double start = plane_at(planes[i], from) - least, end = plane_at(planes[i], to) - least;
        if (start < 0 && end < 0) {
            return (ClosedSpan){0, 0};
        }
        if (start < 0) {
            part.from = max_real(part.from, start / (start - end));
        } else if (end < 0) {
            part.to = min_real(part.to, start / (start - end));
        }
    }
    return part;
}

static void close_part(Inlay *inlay, ClosedSpan part) {
    inlay->facets->out_of_memory |= part.from < part.to && !array_push(&inlay->closed, part);
}

// The part of an edge that a wall stands on, facing the same way.
static ClosedSpan part_walled(PointXZ from, PointXZ to, Plane inside, const GroundFace *wall) {
    PointXZ step = xz_sub(to, from);
    ClosedSpan part = {1, 0};
    for (int i = 0; i < 4; i++) {
        PointXZ at = flat(wall->corners[i]);
        if (fabs(plane_at(inside, at)) > 2 * ROUNDING_CM) {
            return (ClosedSpan){0, 0};
        }
        double share = xz_dot(xz_sub(at, from), step) / xz_dot(step, step);
        part = (ClosedSpan){min_real(part.from, share), max_real(part.to, share)};
    }
    return part;
}

static int compare_gaps(const void *first, const void *second) {
    const ClosedSpan *a = first, *b = second;
    return (a->from > b->from) - (a->from < b->from);
}

// Lists where an edge of the upper level needs no kerb: beside more of that level, or over a wall.
static void find_closed(Inlay *inlay, const GroundSheet *sheet, PointXZ from, PointXZ to,
                        Plane inside) {
    GroundRect near_by = area_grown(sheet->bounds, 2);
    PointXZ out_from = xz_step(from, inside.gradient, -2 * ROUNDING_CM);
    PointXZ out_to = xz_step(to, inside.gradient, -2 * ROUNDING_CM);
    inlay->closed.count = 0;
    for (size_t i = 0; i < inlay->sheets.count; i++) {
        const GroundSheet *other = &inlay->sheets.items[i];
        if (other->y == 0 && areas_overlap(near_by, other->bounds)) {
            close_part(inlay, part_within(out_from, out_to, other->sides, other->count, 0));
        }
    }
    for (size_t i = 0; i < inlay->walls.count; i++) {
        close_part(inlay, part_walled(from, to, inside, &inlay->walls.items[i]));
    }
    close_part(inlay, (ClosedSpan){1, 2});
    if (inlay->closed.count > 0) {
        qsort(inlay->closed.items, inlay->closed.count, sizeof(ClosedSpan), compare_gaps);
    }
}

// An edge on the frame's border belongs to the frame that its sheet is in.
static void add_kerbs(Inlay *inlay, const GroundSheet *sheet, int side) {
    PointXZ from = sheet->corners[side], to = sheet->corners[(side + 1) % sheet->count];
    PointXZ step = xz_sub(to, from), inwards = sheet->sides[side].gradient;
    Plane frame[4];
    frame_sides(inlay->frame, frame);
    ClosedSpan wanted =
        part_within(xz_step(from, inwards, 0.01), xz_step(to, inwards, 0.01), frame, 4, 0);
    if (wanted.from >= wanted.to) {
        return;
    }
    find_closed(inlay, sheet, from, to, sheet->sides[side]);
    for (size_t i = 0; i < inlay->closed.count; i++) {
        ClosedSpan bare = {wanted.from, min_real(inlay->closed.items[i].from, wanted.to)};
        if ((bare.to - bare.from) * xz_length(step) > 4 * ROUNDING_CM) {
            PointXZ a = xz_step(from, step, bare.from), b = xz_step(from, step, bare.to);
            const Vec3 points[] = {{a.x / 100, -KERB_CM / 100.0, a.z / 100},
                                   {b.x / 100, -KERB_CM / 100.0, b.z / 100},
                                   {b.x / 100, 0, b.z / 100},
                                   {a.x / 100, 0, a.z / 100}};
            facets_add_flat(inlay->facets, untinted(MATERIAL_KERB), points, 4);
        }
        wanted.from = max_real(wanted.from, inlay->closed.items[i].to);
    }
}

static bool reaches_the_road(const GroundFace *face) {
    int lowest = INT32_MAX;
    for (int i = 0; i < 4; i++) {
        lowest = min_int(lowest, face->corners[i].y);
    }
    return lowest < 0;
}

void inlay_ground(const Ground *ground, GroundRect frame, bool kerbs, Facets *facets) {
    Inlay inlay = {.frame = frame, .facets = facets};
    for (size_t i = 0; i < ground->faces.count; i++) {
        const GroundFace *face = &ground->faces.items[i];
        if (!areas_overlap(face_bounds(face), area_grown(frame, 2))) {
            continue;
        }
        if (is_ground_sheet(face)) {
            add_face(&inlay, face);
        } else if (reaches_the_road(face)) {
            facets->out_of_memory |= !array_push(&inlay.walls, *face);
        }
    }
    if (inlay.sheets.count > 0) {
        qsort(inlay.sheets.items, inlay.sheets.count, sizeof(GroundSheet), compare_sheets);
    }
    for (size_t i = 0; i < inlay.sheets.count; i++) {
        const GroundSheet *sheet = &inlay.sheets.items[i];
        if (!is_paint(sheet)) {
            lay_showing_part(&inlay, i);
        }
        for (int side = 0; kerbs && sheet->y == 0 && side < sheet->count; side++) {
            add_kerbs(&inlay, sheet, side);
        }
    }
    array_free(&inlay.sheets);
    array_free(&inlay.walls);
    array_free(&inlay.covers);
    array_free(&inlay.remnants);
    array_free(&inlay.closed);
}
