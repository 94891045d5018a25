#include "app/command.h"

#include "app/graphics.h"
#include "app/progress.h"
#include "app/viewer/document.h"
#include "app/viewer/workspace.h"
#include "base/clock.h"
#include "base/interrupt.h"
#include "base/system/process.h"
#include "platform/window.h"
#include "render/overlay.h"

#include <stdio.h>
#include <string.h>

// The window and what was last asked of it; asking again every frame would cost a round trip.
typedef struct Screen {
    Window *window;
    OverlayPainter *painter;
    char title[300];
    bool vsync;
} Screen;

static void update_window(Screen *screen, Viewer *viewer) {
    const char *file = base_name(viewer->document.file.text);
    char title[sizeof screen->title];
    snprintf(title, sizeof title, "%s%.255s%scitymark%s", document_unsaved(viewer) ? "*" : "", file,
             *file ? " - " : "", viewer->editing ? " (editing)" : "");
    if (strcmp(title, screen->title) != 0) {
        memcpy(screen->title, title, sizeof title);
        window_set_title(screen->window, title);
    }
    if (screen->vsync != viewer->vsync) {
        screen->vsync = viewer->vsync;
        window_set_vsync(screen->window, viewer->vsync);
    }
    if (viewer->copied) {
        window_set_clipboard(screen->window, viewer->copied);
        free(viewer->copied);
        viewer->copied = NULL;
    }
    window_capture_pointer(screen->window, rig_holds_pointer(&viewer->rig));
}

static bool run_frames(Screen *screen, Workspace *workspace, Error *error) {
    Viewer *viewer = workspace_viewer(workspace);
    double last_ms = clock_ms();
    while (!viewer->quit) {
        WindowSize size = window_size(screen->window);
        double now_ms = clock_ms();
        ViewerFrame frame = {size.width, size.height, size.scale, (now_ms - last_ms) / 1000};
        last_ms = now_ms;
        bool visible = size.width > 0 && size.height > 0;
        if (!keep_going(error) || !workspace_frame(workspace, &frame, error)) {
            return false;
        }
        viewer = workspace_viewer(workspace);
        bool damaged = window_take_damage(screen->window);
        if (visible && (viewer->changed || damaged)) {
            renderer_present(viewer->renderer, size.width, size.height);
            overlay_paint(screen->painter, &viewer->hud.overlay);
            window_swap(screen->window);
        }
        update_window(screen, viewer);
        window_poll(screen->window, viewer_idle_seconds(viewer));
        KeyCaps caps;
        window_key_caps(screen->window, &caps);
        viewer_set_key_caps(viewer, &caps);
        for (Input input; !viewer->quit && window_next_input(screen->window, &input);) {
            viewer_input(viewer, &input);
        }
    }
    return true;
}

static bool view(Screen *screen, WorkspaceDesc desc, Error *error) {
    screen->painter = overlay_painter_create(error);
    if (!screen->painter) {
        return false;
    }
    char program[PATH_MAX];
    desc.program = own_program_path(program) ? program : desc.arguments->argv[0];
    Workspace *workspace = workspace_create(&desc, error);
    bool done = workspace && run_frames(screen, workspace, error);
    workspace_destroy(workspace);
    overlay_painter_destroy(screen->painter);
    return done;
}

static bool run(Arguments *arguments, Error *error) {
    const DrawSettings *settings = &arguments->draw.settings;
    WindowDesc desc = {"citymark: starting", settings->width, settings->height, .vsync = true};
    Screen screen = {.vsync = desc.vsync};
    Session session = {0};
    Graphics graphics = {0};
    progress_ask_for_lines();
    if (session_open(&session, arguments, error)) {
        screen.window = window_create(&desc, error);
    }
    bool done =
        screen.window && graphics_open(&graphics, arguments, session.pool, window_load, error) &&
        view(&screen, (WorkspaceDesc){arguments, &session, .renderer = graphics.renderer}, error);
    graphics_close(&graphics);
    window_destroy(screen.window);
    session_close(&session);
    return done;
}

static bool list_outputs(Arguments *arguments, RunFiles *files, Error *error) {
    (void)error;
    run_files_add(files, FILE_SAVED_CITY, "-o", arguments_given(arguments, "output"));
    return true;
}

static void set_defaults(Arguments *arguments) {
    arguments->draw.settings.animate = ANIMATE_RISE;
    arguments->draw.auto_scale = true;
}

static bool parse_saved_file(const Option *option, const char *text, void *field, Error *error) {
    return strcmp(text, "-") != 0 ? parse_file(option, text, field, error)
                                  : fail(error, STATUS_BAD_INPUT, "use a file's name");
}

static const Option OPTIONS[] = {
    {"output", "F.json", "where Ctrl+S saves (CITY.json, or a new city-001.json)", parse_saved_file,
     .letter = 'o'},
    {0},
};

static const Example EXAMPLES[] = {
    {"view --size 15000", "Tour a million buildings; W, A, S or D takes over."},
    {"view --size 300 --camera aerial --regen frame", "A new city in every frame."},
    {"view --size 60 --empty -o house.json", "Bare ground to build on: press Tab."},
    {"view level.glb", "Circle a model of your own."},
    {"view house.json", "Open a saved city."},
    {0},
};

const Command VIEW_COMMAND = {
    .name = "view",
    .summary = "fly through the city in a window; edit it",
    .usage = "[CITY.json|MAP|MODEL] [OPTIONS]",
    .description = "Opens a window. F10 opens the menu, Ctrl+O a file, H lists the keys, F walks, "
                   "Tab opens the "
                   "editor and Esc quits. F12 saves a screenshot and prints the command that "
                   "renders it again.",
    .examples = EXAMPLES,
    .makes_city = true,
    .has_camera = true,
    .draws = true,
    .live = true,
    .options = OPTIONS,
    .own_size = sizeof(const char *),
    .set_defaults = set_defaults,
    .list_outputs = list_outputs,
    .run = run,
};
