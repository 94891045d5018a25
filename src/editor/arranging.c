#include "editor/arranging.h"

#include "base/convex.h"
#include "editor/commit.h"

static const double RAISE_STEP = 0.25, SCALE_STEP = 0.05;

static const Addition *selected(const Editor *editor) {
    return city_addition(editor->city, editor->addition - 1);
}

static PointXZ middle_of(const Addition *addition) {
    Vec3 middle = vec3_lerp(addition->bounds.min, addition->bounds.max, 0.5);
    return (PointXZ){middle.x, middle.z};
}

// Above the ground under its middle. Footprints stand on their own.
static double origin_height(const Editor *editor, const Addition *addition) {
    double ground = terrain_height(city_terrain(editor->city), middle_of(addition));
    Stance stance = addition->stance;
    return !scheme_is_model(addition->scheme) ? stance.raise
           : stance.own_place                 ? stance.raise - ground
                                              : addition->transform.origin.y - ground;
}

// Corrects the editor's stance so that the middle has moved by just this much, along the ground.
static bool settle_stance(Editor *editor, PointXZ travel, Error *error) {
    const Addition *now = selected(editor);
    Stance *stance = &editor->stance;
    Addition tried = city_try_addition(editor->city, now->scheme, *stance);
    PointXZ drift = xz_sub(xz_step(middle_of(now), travel, 1), middle_of(&tried));
    if (xz_length(drift) > 1e-6) {
        stance->shift = xz_step(stance->shift, drift, 1);
        tried = city_try_addition(editor->city, now->scheme, *stance);
        // A model near its origin just follows the ground there.
        PointXZ origin = xz_step(stance->origin, stance->shift, 1);
        double size = vec3_length(vec3_sub(tried.bounds.max, tried.bounds.min));
        if (stance->own_place || xz_length(xz_sub(origin, middle_of(&tried))) > size) {
            double lost = origin_height(editor, now) - origin_height(editor, &tried);
            stance->raise = round((stance->raise + lost) * 100) / 100;
        }
    }
    return (tried.stands && fabs(stance->raise) <= MOST_RAISE) ||
           fail(error, STATUS_BAD_INPUT, "that is off the map");
}

bool commit_stance(Editor *editor, Error *error) {
    Stance before = selected(editor)->stance, after = editor->stance;
    bool same = before.shift.x == after.shift.x && before.shift.z == after.shift.z &&
                before.angle == after.angle && before.raise == after.raise &&
                before.scale == after.scale && !after.removed;
    return same || editor_finish_edit(editor,
                                      history_arrange(&editor->history, editor->city,
                                                      editor->addition, after, error),
                                      after.removed ? (Focus){0} : editor_focus(editor), error);
}

static bool change_in_place(Editor *editor, Error *error) {
    return settle_stance(editor, (PointXZ){0, 0}, error) && commit_stance(editor, error);
}

bool raise_addition(Editor *editor, bool reverse, Error *error) {
    editor->stance = selected(editor)->stance;
    editor->stance.raise += reverse ? -RAISE_STEP : RAISE_STEP;
    return change_in_place(editor, error);
}

// In steps that pass through 1, and grow tenfold with each power of ten.
bool scale_addition(Editor *editor, bool reverse, Error *error) {
    editor->stance = selected(editor)->stance;
    double scale = editor->stance.scale;
    double step = SCALE_STEP * pow(10, floor(log10(2 * scale) + (reverse ? -1e-9 : 1e-9)));
    scale = step * (reverse ? ceil(scale / step - 1e-6) - 1 : floor(scale / step + 1e-6) + 1);
    editor->stance.scale = clamp_real(round(scale * 1e6) / 1e6, LEAST_SCALE, MOST_SCALE);
    return change_in_place(editor, error);
}

bool turn_addition(Editor *editor, bool reverse, Error *error) {
    editor->stance = selected(editor)->stance;
    editor->stance.angle = next_angle(editor->stance.angle, reverse);
    return change_in_place(editor, error);
}

bool delete_addition(Editor *editor, bool reverse, Error *error) {
    (void)reverse;
    editor->stance = selected(editor)->stance;
    editor->stance.removed = true;
    return commit_stance(editor, error);
}

static double bearing(PointXZ from, PointXZ to) {
    return atan2(from.z - to.z, to.x - from.x) * 180 / PI;
}

// It slides by whole metres, or finely by decimetres.
bool draft_stance(Editor *editor, Error *error) {
    const Stroke *stroke = &editor->stroke;
    PointXZ from = {stroke->from.x * CELL_METRES, stroke->from.z * CELL_METRES};
    PointXZ to = {stroke->to.x * CELL_METRES, stroke->to.z * CELL_METRES};
    PointXZ travel = xz_sub(to, from), middle = middle_of(selected(editor));
    double steps = editor->removing ? 10 : 1;
    editor->stance = selected(editor)->stance;
    if (stroke->tool == TOOL_SLIDE) {
        travel = (PointXZ){round(travel.x * steps) / steps, round(travel.z * steps) / steps};
        return settle_stance(editor, travel, error);
    }
    if (xz_length(travel) > 0.3) {
        editor->stance.angle = degrees_wrapped(snapped_angle(
            editor->stance.angle + bearing(middle, to) - bearing(middle, from), editor->removing));
    }
    return settle_stance(editor, (PointXZ){0, 0}, error);
}
