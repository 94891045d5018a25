// The table of controls, and the keys and the menu that are made from it.
#include "app/viewer/controls.h"
#include "app/viewer/modes.h"
#include "app/viewer_fixture.h"
#include "base/utf8.h"

TestSuite(controls, .init = scratch_enter, .fini = finish);

// What each layout prints at these places.
static const char PLACES[] = "`1234567890-=QWERTYUIOP[]ASDFGHJKL;'\\ZXCVBNM,./";
static const char AZERTY[] = "²&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù*wxcvbn,;:!";
static const char BEPO[] = "$\"«»()@+-/*=%bépoè^vdljzwauie,ctsrnmçàyx.k'qghf";
static const char DVORAK[] = "`1234567890[]',.pyfgcrl/=aoeuidhtns-\\;qjkxbmwvz";
static const char QWERTZ[] = "^1234567890ß´qwertzuiopü+asdfghjklöä#yxcvbnm,.-";
static const char COLEMAK[] = "`1234567890-=qwfpgjluy;[]arstdhneio'\\zxcvbkm,./";
static const char RUSSIAN[] = "ё1234567890-=йцукенгшщзхъфывапролджэ\\ячсмитьбю.";

static void use_layout(const char *printed) {
    KeyCaps caps = {0};
    for (const char *place = PLACES; *place; place++) {
        const char *cap = printed;
        utf8_next(&printed);
        memcpy(caps.printed[(int)*place], cap, (size_t)(printed - cap));
    }
    cr_assert_str_empty(printed);
    viewer_set_key_caps(viewer, &caps);
}

static int index_of(const char *name) {
    int i = 0;
    while (strcmp(CONTROLS[i].name, name) != 0) {
        cr_assert_lt(++i, CONTROL_COUNT, "there is no %s", name);
    }
    return i;
}

static void expect_keys(const char *name, const char *wanted) {
    KeyName keys = control_keys(&CONTROLS[index_of(name)], &viewer->keymap);
    cr_assert_str_eq(keys.text, wanted, "%s is on %s, not %s", name, keys.text, wanted);
}

// Exactly one key of the keyboard must give it, and no key that moves the camera.
static void expect_reachable(const Control *control, Shortcut shortcut) {
    int count = 0;
    for (int key = 1; key < BUTTON_LEFT; key++) {
        Input input = {INPUT_PRESS, key, shortcut.shift, .control = shortcut.control};
        bool backwards, exists = key >= KEY_ESCAPE || strchr(PLACES, key);
        Shortcut meant = keymap_shortcut(&viewer->keymap, &input);
        if (exists && meant.key == shortcut.key) {
            cr_assert_eq(control_for(viewer, meant, &backwards), control, "%s", control->name);
            cr_assert(shortcut.control || key >= KEY_ESCAPE || !strchr("WASDQE", key));
            count++;
        }
    }
    cr_assert_eq(count, shortcut.key != 0, "%s has %d keys", control->name, count);
}

Test(controls, every_shortcut_has_a_key_of_its_own_on_every_layout) {
    OPEN(SMALL);
    const char *const layouts[] = {PLACES, AZERTY, BEPO, DVORAK, QWERTZ, COLEMAK, RUSSIAN};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        use_layout(layouts[i]);
        for (const Control *control = CONTROLS; control < CONTROLS + CONTROL_COUNT; control++) {
            cr_assert(control == CONTROLS || control->section >= control[-1].section);
            viewer->editing = control->scope == SCOPE_EDITING;
            const Shortcut shortcuts[] = {control->key, control->back_key, control->other_key};
            for (size_t n = 0; n < COUNT_OF(shortcuts); n++) {
                if (shortcuts[n].key) {
                    expect_reachable(control, shortcuts[n]);
                }
            }
        }
    }
}

Test(controls, keys_are_named_by_the_users_caps) {
    OPEN(SMALL);
    use_layout(AZERTY);
    expect_keys("Move", "Z Q S D");
    expect_keys("Minimap", "M");
    expect_keys("Room", "2");
    use_layout(BEPO);
    expect_keys("Move", "É A U I");
    expect_keys("Time of day", "Z W");
    expect_keys("Undo", "Ctrl+Z");
    use_layout(DVORAK);
    expect_keys("Move", ", A O E");
    expect_keys("Orbit", "D");
    expect_keys("Time of day", "[ ]");
    use_layout(RUSSIAN);
    expect_keys("Move", "W A S D");
}

Test(controls, movement_wins_a_clash_and_nothing_else_moves) {
    OPEN(SMALL);
    use_layout(BEPO);
    tap('['); // Z
    tap(']'); // W
    tap(']');
    cr_assert(viewer->rig.mode == RIG_MOTION && minute_of_day(&viewer->settings) == 15 * 60 + 45);
    use_layout(DVORAK);
    Lens before = viewer_lens(viewer);
    tap('S'); // O
    cr_assert_eq(viewer->rig.mode, RIG_FLY);
    cr_assert_lt(vec3_dot(vec3_sub(viewer->rig.camera.eye, before.eye), before.forward), 0);
    headless_viewer_tap(&app, 'Q', true); // an apostrophe
    cr_assert_not(viewer->quit);
    headless_viewer_tap(&app, 'X', true); // Q
    cr_assert(viewer->quit);
}

static void go_to(int control) {
    if (!viewer->hud.menu.shown) {
        tap(MENU_KEY);
    }
    for (int presses = 0; viewer->hud.menu.chosen != control; presses++) {
        cr_assert_lt(presses, CONTROL_COUNT);
        bool on_page = CONTROLS[viewer->hud.menu.chosen].section == CONTROLS[control].section;
        headless_viewer_tap(&app, on_page ? KEY_DOWN : KEY_TAB, false);
    }
}

Test(controls, the_menus_arrows_change_every_setting_and_change_it_back) {
    OPEN(BARE_GROUND, "--resolution", "64x48", "--merge", "runs");
    viewer->hud.panels = PANELS_NONE;
    tap('K');
    tap('E');
    tap('K');
    tap(KEY_TAB);
    draw_room();
    tap('C');
    tap(KEY_PAGE_DOWN);
    headless_viewer_tap(&app, 'S', true);
    for (int i = CONTROL_COUNT - 1; i >= 0; i--) {
        const Control *control = &CONTROLS[i];
        if (!control->read || !control_is_ready(control, viewer)) {
            continue;
        }
        if (!control_in_scope(control, viewer)) {
            viewer->hud.menu.shown = false;
            tap(KEY_TAB);
        }
        Strategy *strategy = &viewer->settings.strategy; // these three mean nothing by default
        strategy->batch = i == index_of("Chunk size") ? BATCH_CHUNK
                          : i == index_of("Culling")  ? BATCH_INDIRECT
                                                      : BATCH_BUILDING;
        strategy->state = i == index_of("Sorting") ? STATE_TEXTURE : STATE_SHARED;
        if (i == index_of("Go to a key")) { // the first step only goes to the chosen one
            control_use(control, viewer, false);
        }
        Reading before = control->read(viewer, control->which);
        bool falls = control->step == modes_step_cutaway || control->step == modes_step_memory;
        go_to(i);
        headless_viewer_tap(&app, falls ? KEY_LEFT : KEY_RIGHT, false);
        cr_assert_str_neq(control->read(viewer, control->which).text, before.text, "%s: %s",
                          control->name, viewer->hud.notice);
        go_to(i);
        headless_viewer_tap(&app, falls ? KEY_RIGHT : KEY_LEFT, false);
        viewer->document.saved_version = history_version(&viewer->editor.history);
        if (i != index_of("Built-in camera")) { // which only flying switches off
            cr_assert_str_eq(control->read(viewer, control->which).text, before.text, "%s",
                             control->name);
        }
    }
}

Test(controls, the_mouse_alone_works_the_menu_and_the_city_gets_none_of_it) {
    OPEN(BARE_GROUND, "--resolution", "640x480");
    click_button(WIDGET_CONTROL, index_of("Menu"), false);
    click_button(WIDGET_SECTION, SECTION_PICTURE, false);
    click_button(WIDGET_CONTROL, index_of("Time of day"), true);
    cr_assert_eq(minute_of_day(&viewer->settings), 15 * 60 + 15);
    tap('W');
    cr_assert(viewer->hud.menu.shown && viewer->rig.mode == RIG_MOTION);
    click_button(WIDGET_SECTION, SECTION_TOOLS, false);
    click_button(WIDGET_CONTROL, index_of("Room"), false);
    cr_assert(!viewer->hud.menu.shown && viewer->editing && viewer->editor.tool == TOOL_ROOM);
    click_button(WIDGET_CONTROL, index_of("Menu"), false);
    click_at((Area){620, 300, 0, 0});
    cr_assert(!viewer->hud.menu.shown && city_entry_count(viewer->city) == 0);
}

static int count_buttons(Widget widget) {
    int count = 0;
    for (int i = 0; i < viewer->hud.button_count; i++) {
        count += viewer->hud.buttons[i].widget == widget;
    }
    return count;
}

Test(controls, it_opens_with_a_counter_and_i_steps_through_the_panels) {
    OPEN(BARE_GROUND, "--resolution", "640x480");
    // The counter or the figures, the Menu button and the minimap; and the buttons on those.
    static const int SHOWN[][2] = {{2, 2}, {3, 1}, {3, 7}, {0, 0}, {2, 2}};
    for (size_t i = 0; i < COUNT_OF(SHOWN); i++, tap('I')) {
        cr_assert_eq(count_buttons(WIDGET_PANEL), SHOWN[i][0], "step %zu", i);
        cr_assert_eq(count_buttons(WIDGET_CONTROL), SHOWN[i][1], "step %zu", i);
    }
}

Test(controls, a_swatch_is_one_edit) {
    OPEN(BARE_GROUND, "--resolution", "640x480");
    tap(KEY_TAB);
    cr_assert_eq(count_buttons(WIDGET_STYLE), 0);
    draw_room();
    headless_viewer_frame(&app, 0.1);
    Look first = city_entry(viewer->city, 0)->look;
    click_button(WIDGET_STYLE, STYLE_CHURCH, false);
    click_button(WIDGET_COLOUR, COLOUR_NAVY, false);
    click_button(WIDGET_COLOUR, COLOUR_NAVY, false);
    cr_assert_eq(city_entry(viewer->city, 0)->look.colour, COLOUR_NAVY);
    headless_viewer_tap(&app, 'Z', true);
    Look look = city_entry(viewer->city, 0)->look;
    cr_assert(look.style == STYLE_CHURCH && look.colour == first.colour);
}
