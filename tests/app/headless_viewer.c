#include "app/headless_viewer.h"

#include "app/command_line.h"
#include "app/option_groups.h"
#include "engine/rig.h"

#include <criterion/criterion.h>

void headless_viewer_open(HeadlessViewer *app, const char *const *argv) {
    int argc = 0;
    while (argv[argc]) {
        argc++;
    }
    setenv("CITYMARK_GL_DEBUG", "1", 1);
    Error error;
    cr_assert(arguments_parse(&app->arguments, argc, argv, &error) &&
                  map_options_open(&app->arguments, &error) &&
                  model_options_open(&app->arguments, &error) &&
                  session_open(&app->session, &app->arguments, &error) &&
                  graphics_open(&app->graphics, &app->arguments, app->session.pool, NULL, &error),
              "%s", error.message);
    EngineDesc desc = {app->session.city, app->graphics.renderer, app->session.pool};
    app->painter = overlay_painter_create(&error);
    cr_assert(app->painter && viewer_open(&app->viewer, &app->arguments, &desc, &error), "%s",
              error.message);
    app->viewer.patience = (Patience){60000, 60000}; // so that a slow machine changes nothing
    headless_viewer_frame(app, 0);
}

void headless_viewer_close(HeadlessViewer *app) {
    const char *first = NULL;
    int complaints = renderer_debug_messages(app->graphics.renderer, &first);
    cr_assert_eq(complaints, 0, "GL debug output: %s", first);
    viewer_close(&app->viewer);
    overlay_painter_destroy(app->painter);
    graphics_close(&app->graphics);
    expect_no_gl_objects();
    session_close(&app->session);
    arguments_free(&app->arguments);
}

// With no window to present to, the overlay goes into the renderer's own picture, and spoils it.
void headless_viewer_frame(HeadlessViewer *app, double seconds) {
    const DrawSettings *settings = &app->arguments.draw.settings;
    ViewerFrame frame = {settings->width, settings->height, 1, seconds};
    Error error;
    cr_assert(viewer_frame(&app->viewer, &frame, &error), "%s", error.message);
    overlay_paint(app->painter, &app->viewer.hud.overlay);
    app->viewer.shown.lasts = false;
}

void headless_viewer_tap(HeadlessViewer *app, int key, bool control) {
    Input input = {.kind = INPUT_PRESS, .key = key, .control = control, .x = -1, .y = -1};
    viewer_input(&app->viewer, &input);
    input.kind = INPUT_RELEASE;
    viewer_input(&app->viewer, &input);
}
