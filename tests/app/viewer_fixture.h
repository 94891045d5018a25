// One headless viewer for each test of a file, and a user's hands on it.
//
//     TestSuite(name, .init = scratch_enter, .fini = finish);
#pragma once

#include "app/headless_viewer.h"
#include "app/program.h"
#include "editor/hands.h"

#include <criterion/criterion.h>

static HeadlessViewer app;
static Viewer *const viewer = &app.viewer;

static inline void finish(void) {
    headless_viewer_close(&app);
    scratch_leave();
}

#define OPEN(...)                                                                                  \
    do {                                                                                           \
        static const char *const argv[] = {"citymark", "view", __VA_ARGS__, NULL};                 \
        headless_viewer_open(&app, argv);                                                          \
    } while (false)
#define SMALL "--size", "40", "--resolution", "64x48"
#define BARE_GROUND "--size", "40", "--empty", "--eye", "60,50,90", "--target", "60,0,60"

static inline void tap(int key) {
    headless_viewer_tap(&app, key, false);
    headless_viewer_frame(&app, 0.1);
}

static inline uint32_t seed(void) {
    return city_options(viewer->city)->seed;
}

static inline void draw_room(void) {
    Lens lens = viewer_lens(viewer);
    Input down = pointing(&lens, INPUT_PRESS, (Vec3){19.5, 0, 18.5});
    Input up = pointing(&lens, INPUT_RELEASE, (Vec3){22.5, 0, 20.5});
    viewer_input(viewer, &down);
    viewer_input(viewer, &up);
}

static inline void click_at(Area area) {
    Input click = {INPUT_PRESS, BUTTON_LEFT, .x = area.x + 9, .y = area.y + 9};
    viewer_input(viewer, &click);
    click.kind = INPUT_RELEASE;
    viewer_input(viewer, &click);
}

static inline void click_button(Widget widget, int index, bool backwards) {
    for (int i = 0; i < viewer->hud.button_count; i++) {
        Button button = viewer->hud.buttons[i];
        if (button.widget == widget && button.index == index && button.backwards == backwards) {
            click_at(button.area);
            headless_viewer_frame(&app, 0.1);
            return;
        }
    }
    cr_assert_fail("button %d of kind %d is not shown", index, widget);
}
