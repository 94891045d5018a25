// Mappers call one crossing a bridge above or a tunnel below as they see fit.
#include "map/reader/stages.h"

#include "base/convex.h"
#include "map/cover.h"
#include "map/reader/rings.h"

enum { LONGEST_UNDERPASS_MM = 70 * MM, ABUTMENT_MM = 2 * MM, LONGEST_HALF_SPAN_MM = 25 * MM };

// A stretch of a line, in millimetres along it, that becomes a bridge.
typedef struct NewSpan {
    uint32_t line;
    double from, to;
} NewSpan;

typedef ARRAY(NewSpan) NewSpans;

static PointXZ step_of(MapPoint from, MapPoint to) {
    return (PointXZ){to.x - from.x, to.z - from.z};
}

static bool meets_the_open(const WaySteps *near, MapPoint end) {
    bool meets = false;
    for (size_t i = 0; i < near->count; i++) {
        const WayStep *step = &near->items[i];
        meets |= HARD_WAYS >> step->traits.kind & 1 && step->traits.kind != LINE_FOOTWAY &&
                 (same_point(step->from, end) || same_point(step->to, end));
    }
    return meets;
}

static bool add_span_if_over(NewSpans *spans, const WayStep *over, const MapPoint ends[2],
                             double half) {
    PointXZ along = step_of(over->from, over->to), under = step_of(ends[0], ends[1]),
            gap = step_of(over->from, ends[0]);
    double turn = xz_dot(xz_left(under), along);
    if (!(HARD_WAYS >> over->traits.kind & 1) || over->traits.bridge || turn == 0) {
        return true;
    }
    double share = xz_dot(xz_left(under), gap) / turn, own = xz_dot(xz_left(along), gap) / turn;
    double sine = fabs(turn) / xz_length(along) / xz_length(under),
           at = over->before + share * xz_length(along);
    double reach = min_real(
        (half + half_width(over->traits, true) * sqrt(max_real(1 - sine * sine, 0))) / sine +
            ABUTMENT_MM,
        LONGEST_HALF_SPAN_MM);
    return share < 0 || share > 1 || own <= 0 || own >= 1 ||
           array_push(spans, (NewSpan){over->line, at - reach, at + reach});
}

static bool try_tunnel(Map *map, MapLine *line, NewSpans *spans) {
    MapPath path = map_path(map, line->path);
    double length = 0;
    for (uint32_t i = 1; i < path.count; i++) {
        length += xz_length(step_of(path.points[i - 1], path.points[i]));
    }
    WaySteps near = {0};
    bool tried = length > LONGEST_UNDERPASS_MM || is_scribbled_on(map, path.points[0]) ||
                 gather_ways(map, path_box(path), &near);
    if (meets_the_open(&near, path.points[0]) &&
        meets_the_open(&near, path.points[path.count - 1])) {
        LineTraits open = line->traits;
        open.kind = open.carries;
        open.layer = -1;
        size_t before = spans->count;
        for (uint32_t i = 1; i < path.count; i++) {
            MapPoint a = path.points[i - 1], b = path.points[i],
                     middle = {(a.x + b.x) / 2, (a.z + b.z) / 2};
            open.passage |= map_is_built_on(map, middle);
            for (size_t n = 0; tried && n < near.count; n++) {
                tried = add_span_if_over(spans, &near.items[n], path.points + i - 1,
                                         half_width(open, true));
            }
        }
        line->traits = open.passage || spans->count > before ? open : line->traits;
    }
    array_free(&near);
    return tried;
}

// Appends the stretch of a line between two distances along it, as a line of its own.
static bool add_stretch(Map *map, MapLine whole, double from, double to, bool bridge) {
    double gone = 0;
    bool added = true;
    for (uint32_t i = 1; added && i < map_path(map, whole.path).count; i++) {
        MapPoint a = map_path(map, whole.path).points[i - 1],
                 b = map_path(map, whole.path).points[i];
        double length = xz_length(step_of(a, b)), shares[2] = {0, 1};
        keep_between(gone, gone + length, from, to, shares);
        for (int end = 0; added && end < 2 && shares[0] < shares[1]; end++) {
            added = add_point(map, (MapPoint){(int32_t)lrint(lerp(a.x, b.x, shares[end])),
                                              (int32_t)lrint(lerp(a.z, b.z, shares[end]))});
        }
        gone += length;
    }
    whole.traits.bridge = bridge;
    return added && end_line(map, whole.traits);
}

static int compare_spans(const void *a, const void *b) {
    const NewSpan *first = a, *second = b;
    return first->line != second->line
               ? (first->line > second->line ? 1 : -1)
               : (first->from > second->from) - (first->from < second->from);
}

// Each line is left with no kind, and its stretches follow the others.
static bool split_lines(Map *map, NewSpans *spans) {
    qsort(spans->items, spans->count, sizeof(NewSpan), compare_spans);
    bool split = true;
    for (const NewSpan *span = spans->items, *end = span + spans->count; split && span < end;) {
        uint32_t index = span->line;
        MapLine whole = map->lines.items[index];
        map->lines.items[index].traits.kind = LINE_NONE;
        double done = -1;
        while (split && span < end && span->line == index) {
            double from = span->from, to = span->to;
            for (span++; span < end && span->line == index && span->from < to + 4 * ABUTMENT_MM;
                 span++) {
                to = max_real(to, span->to);
            }
            split = (from <= done || add_stretch(map, whole, done, from, false)) &&
                    add_stretch(map, whole, from, to, true);
            done = to;
        }
        split = split && add_stretch(map, whole, done, 1e12, false);
    }
    return split;
}

bool open_underpasses(Map *map) {
    NewSpans spans = {0};
    bool opened = true;
    for (size_t i = 0; opened && i < map->lines.count; i++) {
        MapLine *line = &map->lines.items[i];
        opened = line->traits.kind != LINE_TUNNEL || line->traits.carries == LINE_FOOTWAY ||
                 try_tunnel(map, line, &spans);
    }
    opened = opened && (spans.count == 0 || (split_lines(map, &spans) && index_lines(map)));
    array_free(&spans);
    return opened;
}
