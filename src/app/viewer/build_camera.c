#include "app/viewer/build_camera.h"

#include "base/numbers.h"
#include "building/proxy.h"
#include "camera/aim.h"

// Degrees and metres: the bounds of a view that suits building, and the view taken otherwise.
static const double FLATTEST = -35, NEAREST = 15, FARTHEST = 150;
static const double USUAL_PITCH = -58, USUAL_DISTANCE = 100;

void build_camera_begin(CameraRig *rig) {
    rig_orbit(rig, max_real(2.5 * rig_clearance(rig), 40));
    const CityOptions *map = city_options(rig->city);
    Orbit *goal = &rig->goal;
    goal->pivot = (Vec3){clamp_real(goal->pivot.x, 0, map->width * CELL_METRES), 0,
                         clamp_real(goal->pivot.z, 0, map->depth * CELL_METRES)};
    goal->pivot = over_land(rig->city, goal->pivot);
    if (goal->heading.pitch > radians(FLATTEST) || goal->distance > FARTHEST) {
        goal->heading.pitch = radians(USUAL_PITCH);
        goal->distance = USUAL_DISTANCE;
    }
}

static bool is_inside_neighbour(const Editor *editor, Vec3 eye) {
    Building building;
    return !editor->cut_neighbours &&
           city_building_at_place(editor->city, (PointXZ){eye.x, eye.z}, &building) &&
           !editor_is_selected(editor, &building) && eye.y < building_bounds(&building).max.y;
}

// The eye rises as it backs away, so this ends.
static void back_out_of_neighbours(Orbit *orbit, const Editor *editor) {
    while (is_inside_neighbour(editor, orbit_pose(*orbit).eye)) {
        orbit->distance += CELL_METRES;
    }
}

void build_camera_follow_storey(CameraRig *rig, const Editor *editor, bool clicked) {
    Orbit *goal = &rig->goal;
    double base = editor_has_selection(editor) ? editor_grid(editor).base
                                               : land_under(rig->city, goal->pivot);
    double level = base + editor->storey * CELL_METRES, rise = level - goal->pivot.y;
    double slide = rise / sin(goal->heading.pitch); // along the gaze, to the storey's level
    if (clicked && goal->distance + slide > NEAREST && goal->distance + slide < FARTHEST) {
        goal->pivot = vec3_add(goal->pivot, vec3_scale(heading_forward(goal->heading), slide));
        goal->distance += slide;
    }
    goal->pivot.y = level;
    back_out_of_neighbours(goal, editor);
}

// Clear of the panels along the left and the bottom.
static bool is_well_in_view(const Lens *lens, Vec3 point) {
    Vec3 pixel = lens_project(lens, point);
    return pixel.z > 0 && pixel.x > 0.2 * lens->width && pixel.x < lens->width &&
           pixel.y > 0.15 * lens->height && pixel.y < lens->height;
}

void build_camera_frame(CameraRig *rig, const Editor *editor, const Lens *lens) {
    TurnedRect lot = entry_lot_rect(&editor->building);
    Vec3 size = {lot.size.x, 0, lot.size.z};
    double level = editor_grid(editor).base + editor->storey * CELL_METRES;
    Vec3 middle = point_to_world(&lot.space, (Vec3){size.x / 2, level, size.z / 2});
    double distance = max_real(1.35 * vec3_length(size) * lens->focal / lens->height, 2 * NEAREST);
    bool suits = vec3_length(vec3_sub(middle, lens->eye)) < 2 * distance;
    for (int corner = 0; corner < 4; corner++) {
        Vec3 offset = {corner & 1 ? size.x : 0, level, corner & 2 ? size.z : 0};
        suits = suits && is_well_in_view(lens, point_to_world(&lot.space, offset));
    }
    if (!suits) {
        rig->goal.pivot = middle;
        rig->goal.distance = distance;
        rig->goal.heading.pitch = min_real(rig->goal.heading.pitch, radians(USUAL_PITCH));
        back_out_of_neighbours(&rig->goal, editor);
    }
}

void build_camera_zoom(CameraRig *rig, const Input *scroll, const Lens *lens) {
    Orbit *goal = &rig->goal;
    Vec3 eye = orbit_pose(*goal).eye, ray = lens_ray(lens, scroll->x, lens->height - scroll->y);
    double before = goal->distance, reach = (goal->pivot.y - eye.y) / ray.y;
    orbit_zoom(goal, scroll->dy);
    if (reach > 0 && reach < 4 * before) {
        Vec3 pointed = vec3_add(eye, vec3_scale(ray, reach));
        goal->pivot = vec3_lerp(pointed, goal->pivot, goal->distance / before);
    }
}
