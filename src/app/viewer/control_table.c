#include "app/viewer/controls.h"

#include "app/viewer/cameras.h"
#include "app/viewer/dialogs.h"
#include "app/viewer/document.h"
#include "app/viewer/editing.h"
#include "app/viewer/form.h"
#include "app/viewer/keyframes.h"
#include "app/viewer/modes.h"
#include "app/viewer/screenshot.h"
#include "app/viewer/search.h"
#include "editor/actions.h"

static void flip_switch(Viewer *viewer, int offset, bool backwards) {
    (void)backwards;
    bool *on = (bool *)((char *)viewer + offset);
    *on = !*on;
}

static Reading read_switch(const Viewer *viewer, int offset) {
    return reading("%s", *(const bool *)((const char *)viewer + offset) ? "on" : "off");
}

static void toggle_vsync(Viewer *viewer) {
    viewer->vsync = !viewer->vsync;
    viewer_say(viewer, "Vsync: %s", viewer->vsync ? "on" : "off");
}

static void step_panels(Viewer *viewer, int unused, bool backwards) {
    (void)unused;
    Hud *hud = &viewer->hud;
    hud->panels = (Panels)(((int)hud->panels + (backwards ? PANELS_COUNT - 1 : 1)) % PANELS_COUNT);
    hud->minimap_shown = hud->panels == PANELS_GRAPH || hud->panels == PANELS_ALL;
}

static Reading read_panels(const Viewer *viewer, int unused) {
    (void)unused;
    static const char *const NAMES[PANELS_COUNT] = {"counter", "graph", "all", "none"};
    return reading("%s", NAMES[viewer->hud.panels]);
}

static void toggle_before(Viewer *viewer) {
    viewer->settings.before = !viewer->settings.before;
    viewer->settle = true;
    viewer_say(viewer, "%s your changes", viewer->settings.before ? "Before" : "With");
}

static void open_menu(Viewer *viewer) {
    viewer->hud.menu.shown = true;
    viewer->hud.help_shown = viewer->rig.mouse_look = viewer->editor.dragging = false;
}

static void regenerate(Viewer *viewer) {
    document_request(viewer, PENDING_REGEN);
}

static void toggle_regenerating(Viewer *viewer) {
    if (viewer->regen.kind == REGEN_OFF) {
        document_request(viewer, PENDING_REGEN_ALWAYS);
    } else {
        viewer->regen.kind = REGEN_OFF;
    }
}

static Reading read_regenerating(const Viewer *viewer, int unused) {
    (void)unused;
    Regen regen = viewer->regen;
    return regen.kind == REGEN_PERIOD ? reading("every %.3g s", regen.period)
                                      : reading("%s", regen.kind == REGEN_FRAME ? "on" : "off");
}

static void quit(Viewer *viewer) {
    document_request(viewer, PENDING_QUIT);
}

static void go_back(Viewer *viewer) {
    if (viewer->hud.help_shown) {
        viewer->hud.help_shown = false;
    } else if (viewer->rig.mouse_look) {
        viewer->rig.mouse_look = false;
    } else if (!viewer->editing) {
        quit(viewer);
    } else if (!editor_back_out(&viewer->editor)) {
        editing_toggle(viewer);
    }
}

const char *const SECTION_NAMES[SECTION_COUNT] = {
    [SECTION_CITY] = "City",       [SECTION_CAMERA] = "Camera",     [SECTION_PATH] = "Path",
    [SECTION_PICTURE] = "Picture", [SECTION_STRATEGY] = "Strategy", [SECTION_DISPLAY] = "Display",
    [SECTION_TOOLS] = "Tools",     [SECTION_BUILDING] = "Building",
};

#define KEY(code)                                                                                  \
    { .key = (code) }
#define CTRL(code)                                                                                 \
    { .key = (code), .control = true }
#define SHIFT(code)                                                                                \
    { .key = (code), .shift = true }
#define CTRL_SHIFT(code)                                                                           \
    { .key = (code), .control = true, .shift = true }

#define SHOWS(member) .read = read_switch, .which = (int)offsetof(Viewer, member)
#define SWITCH(member) .step = flip_switch, SHOWS(member)
#define FLIPS(member) .step = flip_switch, .which = (int)offsetof(Viewer, member)
#define MODE(name) .step = modes_step, .read = modes_reading, .which = (name)
#define RIG(mode) .step = cameras_toggle_mode, .read = cameras_mode_reading, .which = (mode)
#define DIAL(dial) .step = cameras_step_dial, .read = cameras_dial_reading, .which = (dial)
#define PATH(command)                                                                              \
    .scope = SCOPE_VIEWING, .step = keyframes_command, .is_ready = keyframes_can, .which = (command)
#define PATH_SETTING(command) PATH(command), .read = keyframes_reading
#define FORM(name) .step = form_open, .which = (name)
#define TOOL(tool) .scope = SCOPE_EDITING, .step = editing_take_tool, .which = (tool)
#define ACTION(action)                                                                             \
    .scope = SCOPE_EDITING, .step = editing_act, .is_ready = editing_can_act, .which = (action)
#define PANEL_ACTION(action) ACTION(action), .on_panel = true
#define PANEL_SETTING(action) PANEL_ACTION(action), .read = editing_reading

// clang-format off
const Control CONTROLS[] = {
    {SECTION_CITY, "Open", "A city, a map, elevation, a model or a path; or drop one on the window",
     CTRL('O'), .run = browser_open},
    {SECTION_CITY, "New city", "Choose its layout, size, seed and hills",
     CTRL('N'), FORM(FORM_NEW_CITY)},
    {SECTION_CITY, "Editor", "Open or close the editor, to build and change buildings",
     KEY(KEY_TAB), .run = editing_toggle, SHOWS(editing), .on_panel = true, .of_city = true},
    {SECTION_CITY, "Save", "Write the city file",
     CTRL('S'), .run = document_save, .on_panel = true, .of_city = true},
    {SECTION_CITY, "Save as a new file", "Under the first free number, beside the present file",
     CTRL_SHIFT('S'), .run = document_save_as_new, .of_city = true},
    {SECTION_CITY, "Export", "Write the city as .glb or .obj, for other programs",
     CTRL('E'), FORM(FORM_EXPORT), .of_city = true},
    {SECTION_CITY, "Render a picture or film", "Of this view, the path or a built-in camera",
     CTRL('R'), FORM(FORM_RENDER)},
    {SECTION_CITY, "Run the benchmark", "Measure this machine, or this view",
     CTRL('B'), FORM(FORM_BENCH)},
    {SECTION_CITY, "Screenshot", "Save the picture, and print the command that renders it again",
     KEY(KEY_F12), .run = take_screenshot},
    {SECTION_CITY, "Before", "The place without your buildings, additions and corrections",
     KEY('B'), .scope = SCOPE_VIEWING, .run = toggle_before, SHOWS(settings.before), .of_city = true},
    {SECTION_CITY, "Highlight", "Tint your changes",
     SHIFT('B'), .scope = SCOPE_VIEWING, SWITCH(settings.highlight), .of_city = true},
    {SECTION_CITY, "Regenerate", "Take the next seed; your own buildings stay",
     KEY('R'), .run = regenerate, .of_city = true},
    {SECTION_CITY, "Keep regenerating", "A new city in every frame",
     KEY('G'), .run = toggle_regenerating, .read = read_regenerating, .of_city = true},
    {SECTION_CITY, "Animation", "How a new city appears", MODE(MODE_ANIMATE), .of_city = true},
    {SECTION_CITY, "Easing", "The shape of that motion", MODE(MODE_EASE), .of_city = true},
    {SECTION_CITY, "Go back", "Put down what you hold, leave the editor, and at last quit",
     KEY(KEY_ESCAPE), .run = go_back},
    {SECTION_CITY, "Quit", "It asks about unsaved edits", CTRL('Q'), .run = quit},

    {SECTION_CAMERA, "Walk", "Through doors and up stairs", KEY('F'), RIG(RIG_WALK)},
    {SECTION_CAMERA, "Orbit", "Circle what you look at",
     KEY('O'), .scope = SCOPE_VIEWING, RIG(RIG_ORBIT)},
    {SECTION_CAMERA, "Built-in camera", "The tour, then the street, aerial and overview cameras",
     KEY('T'), .scope = SCOPE_VIEWING, .step = cameras_step_motion, .read = cameras_motion_reading},
    {SECTION_CAMERA, "Find a place", "Fly to a name, an address, an id or LAT,LON on a map",
     CTRL('F'), .scope = SCOPE_VIEWING, .run = search_open, .is_ready = search_is_ready},
    {SECTION_CAMERA, "Mouse look", "Look around without holding a button",
     KEY('L'), .scope = SCOPE_VIEWING, FLIPS(rig.mouse_look)},
    {SECTION_CAMERA, "Field of view", "From the top of the picture to its bottom", DIAL(DIAL_FOV)},
    {SECTION_CAMERA, "Flying speed", "The wheel sets it too", DIAL(DIAL_SPEED)},
    {SECTION_CAMERA, "Look around", "With Shift, a drag slides an orbit",
     .scope = SCOPE_VIEWING, .gesture = "Drag"},
    {SECTION_CAMERA, "Circle the view", "The middle button slides it",
     .scope = SCOPE_EDITING, .gesture = "Right drag"},
    {SECTION_CAMERA, "Move", "The arrows do too", .places = "WASD"},
    {SECTION_CAMERA, "Down and up, or circle", "Space rises too", .places = "QE"},
    {SECTION_CAMERA, "Faster", "While it is held", .gesture = "Shift"},
    {SECTION_CAMERA, "Speed, or zoom", "It zooms an orbit and the editor", .gesture = "Wheel"},

    {SECTION_PATH, "Record a key", "Add this view to the path, after the chosen key",
     KEY('K'), PATH(PATH_ADD_AFTER)},
    {SECTION_PATH, "Insert before", "Add this view before the chosen key",
     CTRL('K'), PATH(PATH_ADD_BEFORE)},
    {SECTION_PATH, "Go to a key", "Choose a key, and see what it sees",
     KEY('.'), .back_key = KEY(','), .repeats = true, PATH_SETTING(PATH_GO_TO_KEY)},
    {SECTION_PATH, "Move the key here", "Give the chosen key this view; it keeps its time",
     KEY('J'), PATH(PATH_MOVE_KEY)},
    {SECTION_PATH, "Delete the key", "The chosen one", SHIFT('K'), PATH(PATH_DELETE_KEY)},
    {SECTION_PATH, "Time to the key", "From the key before; the later ones follow",
     PATH_SETTING(PATH_GAP)},
    {SECTION_PATH, "Total length", "Stretch all the times between keys alike",
     KEY('='), .back_key = KEY('-'), .repeats = true, PATH_SETTING(PATH_LENGTH)},
    {SECTION_PATH, "Play", "A movement key or a drag takes over", KEY('P'), PATH(PATH_PLAY)},
    {SECTION_PATH, "Play from the key", "From the chosen one",
     SHIFT('P'), PATH(PATH_PLAY_FROM_KEY)},
    {SECTION_PATH, "Undo a change", "Outside the editor, undo belongs to the path",
     CTRL('Z'), PATH(PATH_UNDO)},
    {SECTION_PATH, "Redo a change", "Make the change to the path again",
     CTRL('Y'), CTRL_SHIFT('Z'), PATH(PATH_REDO)},
    {SECTION_PATH, "Show the path", "Its track and its keys in the city, and its timeline", SWITCH(path_shown)},
    {SECTION_PATH, "Path file", "Open a path of the current folder, or start a new one",
     PATH_SETTING(PATH_OPEN)},
    {SECTION_PATH, "Save over the opened path", "Until then, changes go to a new file beside it",
     PATH(PATH_REPLACE_OPENED)},

    {SECTION_PICTURE, "Time of day", "By a quarter of an hour",
     KEY(']'), .back_key = KEY('['), .repeats = true,
     .step = modes_step_time, .read = modes_time_reading, .which = 15},
    {SECTION_PICTURE, "Date", "By a day. With a date, a generated city has the real sun too",
     .step = modes_step_day, .read = modes_date_reading},
    {SECTION_PICTURE, "Month", "The same day of another month",
     .step = modes_step_month, .read = modes_month_reading},
    {SECTION_PICTURE, "Traffic", "How busy the roads are; they are empty while you build",
     .step = modes_step_traffic, .read = modes_traffic_reading, .which = 4, .of_city = true},
    {SECTION_PICTURE, "Cutaway", "Hide all above a storey",
     KEY(KEY_PAGE_UP), .back_key = KEY(KEY_PAGE_DOWN), .repeats = true, .scope = SCOPE_VIEWING,
     .step = modes_step_cutaway, .read = modes_cutaway_reading, .which = 1, .of_city = true},
    {SECTION_PICTURE, "Cut to the ground", "Show only the ground floors",
     SHIFT(KEY_PAGE_DOWN), .scope = SCOPE_VIEWING, .step = modes_step_cutaway, .which = -MAX_FLOORS},
    {SECTION_PICTURE, "End the cutaway", "Show whole buildings",
     SHIFT(KEY_PAGE_UP), .scope = SCOPE_VIEWING, .step = modes_step_cutaway, .which = MAX_FLOORS},
    {SECTION_PICTURE, "Shading", "Lit, white on black, a colour for each draw, or edges",
     KEY(KEY_F1 + 4), KEY('5'), MODE(MODE_SHADE)},
    {SECTION_PICTURE, "Quality", "Medium adds shadows and effects, and high multisampling",
     KEY(KEY_F1 + 5), KEY('6'),
     .step = modes_step_quality, .read = modes_quality_reading, .which = MODE_QUALITY},
    {SECTION_PICTURE, "Scale", "The share of the resolution; auto holds 30 frames a second",
     .step = modes_step_scale, .read = modes_scale_reading},
    {SECTION_PICTURE, "Vsync", "Wait for the screen before showing a frame",
     KEY(KEY_F1 + 6), .run = toggle_vsync, SHOWS(vsync)},

    {SECTION_STRATEGY, "Merge level", "How far wall segments are merged",
     KEY(KEY_F1), KEY('1'), MODE(MODE_MERGE), .of_city = true},
    {SECTION_STRATEGY, "Batch mode", "What one draw call covers",
     KEY(KEY_F1 + 1), KEY('2'), MODE(MODE_BATCH)},
    {SECTION_STRATEGY, "Detail", "How much of each building is drawn",
     KEY(KEY_F1 + 2), KEY('3'), MODE(MODE_DETAIL)},
    {SECTION_STRATEGY, "Culling", "How hidden buildings are skipped",
     KEY(KEY_F1 + 3), KEY('4'), MODE(MODE_CULL)},
    {SECTION_STRATEGY, "State", "What changes between the draws of buildings", MODE(MODE_STATE)},
    {SECTION_STRATEGY, "Sorting", "The order of those draws", MODE(MODE_SORT)},
    {SECTION_STRATEGY, "Uploads", "How meshes reach their buffers", MODE(MODE_UPLOAD)},
    {SECTION_STRATEGY, "Chunk size", "The side of a chunk, where the batch mode is chunk",
     .step = modes_step_chunk, .read = modes_chunk_reading},
    {SECTION_STRATEGY, "Memory budget", "With less, the distance is drawn coarser",
     .step = modes_step_memory, .read = modes_memory_reading},
    {SECTION_STRATEGY, "Freeze culling", "Then fly out, to see what is drawn",
     KEY('X'), .scope = SCOPE_VIEWING, .run = cameras_toggle_freeze, SHOWS(frozen)},

    {SECTION_DISPLAY, "Menu", "Every command and setting; Enter opens it too",
     KEY(MENU_KEY), KEY(KEY_ENTER), .run = open_menu},
    {SECTION_DISPLAY, "Key list", "The keys that work now", KEY('H'), FLIPS(hud.help_shown)},
    {SECTION_DISPLAY, "Minimap", "The buildings, parks and water around the camera", KEY('M'), SWITCH(hud.minimap_shown), .of_city = true},
    {SECTION_DISPLAY, "Panels", "The frame counter, the graph and the minimap, every figure, or nothing",
     KEY('I'), .step = step_panels, .read = read_panels},

    {SECTION_TOOLS, "Select", "Click a building to edit it, or free ground to start a new one",
     KEY('1'), TOOL(TOOL_SELECT)},
    {SECTION_TOOLS, "Room", "Drag out a room. With Ctrl, clear the area",
     KEY('2'), TOOL(TOOL_ROOM)},
    {SECTION_TOOLS, "Wall",
     "Drag along the grid, or click a segment to make it plain. With Ctrl, remove",
     KEY('3'), TOOL(TOOL_WALL)},
    {SECTION_TOOLS, "Door", "Click a wall segment. With Ctrl, make it plain",
     KEY('4'), TOOL(TOOL_DOOR)},
    {SECTION_TOOLS, "Window",
     "Click a wall segment, or drag along the wall. With Ctrl, make it plain",
     KEY('5'), TOOL(TOOL_WINDOW)},
    {SECTION_TOOLS, "Move", "Drag a wall sideways; the room follows", KEY('6'), TOOL(TOOL_MOVE)},
    {SECTION_TOOLS, "Floor", "Drag to lay floor. With Ctrl, remove it", KEY('7'), TOOL(TOOL_FLOOR)},
    {SECTION_TOOLS, "Stairs",
     "Click a floor for stairs to the storey above, or stairs to remove them",
     KEY('8'), TOOL(TOOL_STAIRS)},
    {SECTION_TOOLS, "Erase", "Click or drag along walls, or drag across an area",
     KEY('9'), TOOL(TOOL_ERASE)},
    {SECTION_TOOLS, "Turn", "Drag the building round its marked corner. With Ctrl, finely",
     KEY('0'), TOOL(TOOL_TURN)},
    {SECTION_TOOLS, "Slide", "Drag the whole building along its grid. With Ctrl, freely",
     KEY('B'), TOOL(TOOL_SLIDE)},

    {SECTION_BUILDING, "Storey", "The one that you work on; with Shift, the top or the ground",
     KEY(KEY_PAGE_UP), .back_key = KEY(KEY_PAGE_DOWN), .repeats = true,
     PANEL_SETTING(ACTION_NEXT_STOREY)},
    {SECTION_BUILDING, "Top storey", "LongWork on the highest storey",
     SHIFT(KEY_PAGE_UP), ACTION(ACTION_TOP_STOREY)},
    {SECTION_BUILDING, "Ground floor", "LongWork on the lowest storey",
     SHIFT(KEY_PAGE_DOWN), ACTION(ACTION_GROUND_FLOOR)},
    {SECTION_BUILDING, "Add storey", "Insert an open storey above this one",
     KEY('='), KEY(KEY_PAD_PLUS), PANEL_ACTION(ACTION_ADD_STOREY)},
    {SECTION_BUILDING, "Copy storey", "Insert a copy above this one",
     KEY('C'), PANEL_ACTION(ACTION_COPY_STOREY)},
    {SECTION_BUILDING, "Remove storey", "The storeys above move down",
     KEY('-'), KEY(KEY_PAD_MINUS), PANEL_ACTION(ACTION_REMOVE_STOREY)},
    {SECTION_BUILDING, "Cut neighbours", "Cut away the buildings around too, to see past them",
     KEY('V'), PANEL_SETTING(ACTION_CUT_NEIGHBOURS)},
    {SECTION_BUILDING, "Style", "The next facade style; with Shift, the last",
     KEY('Y'), PANEL_SETTING(ACTION_STYLE)},
    {SECTION_BUILDING, "Colour", "The next colour; with Shift, the last",
     KEY('U'), PANEL_SETTING(ACTION_COLOUR)},
    {SECTION_BUILDING, "Roof", "Flat, gabled or hipped; with Shift, the last",
     KEY('O'), PANEL_SETTING(ACTION_ROOF)},
    {SECTION_BUILDING, "Ridge", "A pitched roof's ridge runs along the longer sides, or across them",
     ACTION(ACTION_RIDGE), .read = editing_reading},
    {SECTION_BUILDING, "Ornament", "Sills, cornices and balconies, as suit the style",
     ACTION(ACTION_ORNAMENT), .read = editing_reading},
    {SECTION_BUILDING, "Furnished", "Rooms get purposes, finishes, doors and furniture",
     ACTION(ACTION_FURNITURE), .read = editing_reading},
    {SECTION_BUILDING, "Angle", "Turn the building, or the grid for new ones; with Shift, clockwise",
     KEY('T'), PANEL_SETTING(ACTION_TURN)},
    {SECTION_BUILDING, "Height", "Raise an addition, or correct the height of a map's building",
     KEY('.'), .back_key = KEY(','), .repeats = true, PANEL_SETTING(ACTION_RAISE)},
    {SECTION_BUILDING, "Size", "Scale an addition",
     KEY('K'), .back_key = KEY('J'), .repeats = true, PANEL_SETTING(ACTION_SCALE)},
    {SECTION_BUILDING, "New building", "Drag out its first room",
     KEY('N'), PANEL_ACTION(ACTION_NEW)},
    {SECTION_BUILDING, "Duplicate", "Click where the copy should stand",
     CTRL('D'), PANEL_ACTION(ACTION_DUPLICATE)},
    {SECTION_BUILDING, "Delete", "Delete the whole building",
     KEY(KEY_DELETE), KEY(KEY_BACKSPACE), PANEL_ACTION(ACTION_DELETE)},
    {SECTION_BUILDING, "Undo", "Take back the last edit",
     CTRL('Z'), .repeats = true, PANEL_ACTION(ACTION_UNDO)},
    {SECTION_BUILDING, "Redo", "Make the edit again",
     CTRL('Y'), CTRL_SHIFT('Z'), .repeats = true, PANEL_ACTION(ACTION_REDO)},
};
// clang-format on

const int CONTROL_COUNT = (int)COUNT_OF(CONTROLS);
