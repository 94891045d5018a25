#include "app/viewer/editing.h"

#include "app/viewer/build_camera.h"
#include "editor/actions.h"
#include "editor/correcting.h"
#include "editor/pointer.h"

void editing_toggle(Viewer *viewer) {
    CameraRig *rig = &viewer->rig;
    viewer->editing = !viewer->editing;
    viewer->editor.dragging = false;
    if (!viewer->editing) {
        rig_fly(rig);
        return;
    }
    viewer->regen.kind = REGEN_OFF;
    viewer->city_age = STILL_CITY_AGE;
    viewer->frozen = false;
    build_camera_begin(rig);
    editor_select(&viewer->editor, (Focus){0}, NULL);
}

// What the camera was following before the editor acted.
typedef struct Subject {
    TurnedRect lot; // with no size while nothing is selected
    int storey;
} Subject;

static Subject subject_of(const Editor *editor) {
    return (Subject){entry_lot_rect(&editor->building), editor->storey};
}

// `pointer` is the input that the editor acted on, or NULL.
static void follow(Viewer *viewer, Subject before, const Input *pointer) {
    Editor *editor = &viewer->editor;
    if (editor->notice.message[0]) {
        viewer_complain(viewer, &editor->notice);
        editor->notice = (Error){0};
    }
    if (editor->storey != before.storey) {
        build_camera_follow_storey(&viewer->rig, editor, pointer != NULL);
    }
    bool just_drawn = pointer && pointer->kind == INPUT_RELEASE;
    if (editor_has_selection(editor) && !just_drawn &&
        (before.lot.size.x == 0 || !turned_rects_overlap(before.lot, subject_of(editor).lot))) {
        Lens lens = viewer_lens(viewer);
        build_camera_frame(&viewer->rig, editor, &lens);
    }
    viewer->settle = true; // an edit shows in the very next frame
}

bool editing_point(Viewer *viewer, const Input *input) {
    Lens lens = viewer_lens(viewer);
    if (input->kind == INPUT_SCROLL) {
        build_camera_zoom(&viewer->rig, input, &lens);
        return true;
    }
    Subject before = subject_of(&viewer->editor);
    bool used = editor_input(&viewer->editor, input, &lens);
    if (used) {
        follow(viewer, before, input);
    }
    return used;
}

void editing_take_tool(Viewer *viewer, int tool, bool backwards) {
    (void)backwards;
    editor_take_tool(&viewer->editor, (Tool)tool);
}

void editing_act(Viewer *viewer, int action, bool backwards) {
    Subject before = subject_of(&viewer->editor);
    editor_act(&viewer->editor, (Action)action, backwards);
    follow(viewer, before, NULL);
}

void editing_pick_swatch(Viewer *viewer, const Button *swatch) {
    Editor *editor = &viewer->editor;
    Look look = editor->building.look;
    uint8_t *part = swatch->widget == WIDGET_STYLE ? &look.style : &look.colour;
    if (viewer->editing && editor_has_selection(editor) && *part != swatch->index) {
        Subject before = subject_of(editor);
        *part = (uint8_t)swatch->index;
        editor_set_look(editor, look);
        follow(viewer, before, NULL);
    }
}

bool editing_can_act(const Viewer *viewer, int action) {
    return editor_can_act(&viewer->editor, (Action)action);
}

static Reading read_stance(Stance stance, int action) {
    return action == ACTION_TURN    ? reading("%g°", stance.angle)
           : action == ACTION_RAISE ? reading("%+g m", stance.raise)
           : action == ACTION_SCALE ? reading("%g%%", 100 * stance.scale)
                                    : (Reading){{0}};
}

static Reading read_mapped(const Editor *editor, int action) {
    Correction fix = selected_correction(editor);
    int colour = corrected_colour(&fix);
    switch (action) {
    case ACTION_STYLE:
        return reading("%s", FABRIC_NAMES[fix.fabric]);
    case ACTION_COLOUR:
        return colour < COLOUR_COUNT ? reading("%s", COLOURS[colour].name)
               : fix.colour          ? reading("#%06x", (unsigned)fix.colour & 0xFFFFFFU)
                                     : reading("as mapped");
    case ACTION_ROOF:
        return reading("%s", ROOF_SHAPE_NAMES[selected_form(editor).roof]);
    case ACTION_RAISE:
        return reading("%.4g m", selected_form(editor).height);
    default:
        return (Reading){{0}};
    }
}

Reading editing_reading(const Viewer *viewer, int action) {
    const Editor *editor = &viewer->editor;
    Look look = editor->building.look;
    if (action == ACTION_CUT_NEIGHBOURS) {
        return reading("%s", editor->cut_neighbours ? "on" : "off");
    }
    if (viewer->editing && editor->addition) {
        return read_stance(city_addition(editor->city, editor->addition - 1)->stance, action);
    }
    if (action == ACTION_TURN) {
        return reading("%g°", editor_has_selection(editor) ? editor->building.angle
                                                           : editor->ground_angle);
    }
    if (viewer->editing && editor->mapped.selected) {
        return read_mapped(editor, action);
    }
    if (!viewer->editing || !editor_has_selection(editor) ||
        !editor_offers(editor, (Action)action)) {
        return (Reading){{0}};
    }
    switch (action) {
    case ACTION_STYLE:
        return reading("%s", STYLES[look.style].name);
    case ACTION_COLOUR:
        return reading("%s", COLOURS[look.colour].name);
    case ACTION_ROOF:
        return reading("%s", ROOF_SHAPE_NAMES[look.roof_shape]);
    case ACTION_RIDGE:
        return reading("%s", look.ridge_across ? "across" : "along");
    case ACTION_ORNAMENT:
        return reading("%s", look.ornate ? "on" : "off");
    case ACTION_FURNITURE:
        return reading("%s", look.furnished ? "on" : "off");
    default:
        return editor->storey ? reading("%d", editor->storey) : reading("ground");
    }
}
