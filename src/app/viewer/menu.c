#include "app/viewer/dialogs.h"

#include "app/viewer/controls.h"
#include "base/numbers.h"

enum {
    WIDTH = 580,
    BORDER = 10,
    TABS_WIDTH = 104,
    ROW = 23,
    FOOT_HEIGHT = 50,
    KEYS_WIDTH = 112,
    VALUE_WIDTH = 140,
    ARROW_WIDTH = 20,
};

// The controls of one section.
typedef struct Page {
    int first, count;
} Page;

static Page page_of(Section section) {
    Page page = {0};
    for (int i = 0; i < CONTROL_COUNT; i++) {
        page.first += CONTROLS[i].section < section;
        page.count += CONTROLS[i].section == section;
    }
    return page;
}

static int longest_page(void) {
    int rows = SECTION_COUNT;
    for (int section = 0; section < SECTION_COUNT; section++) {
        rows = max_int(rows, page_of((Section)section).count);
    }
    return rows;
}

static void draw_arrow(Hud *hud, Spot centre, double direction, Rgba colour) {
    Spot tip = {centre.x + 2 * direction, centre.y};
    for (int side = -1; side <= 1; side += 2) {
        Spot tail = {centre.x - 2 * direction, centre.y + 4 * side};
        overlay_line(&hud->overlay, tail, tip, 1.4, colour);
    }
}

// A value between two arrows. All of the row but the left arrow steps it forwards.
static void draw_setting(Viewer *viewer, const Control *control, Area area, Rgba colour) {
    Hud *hud = &viewer->hud;
    double y = area.y + floor(area.height / 2);
    Button back = control_button(control, (Area){area.x, area.y, ARROW_WIDTH, area.height});
    back.backwards = true;
    hud_button(hud, back, false);
    draw_arrow(hud, (Spot){area.x + ARROW_WIDTH / 2.0, y}, -1, colour);
    draw_arrow(hud, (Spot){area.x + area.width - ARROW_WIDTH / 2.0, y}, 1, colour);
    overlay_text(&hud->overlay, (Spot){area.x + area.width / 2, y}, ALIGN_CENTRE, colour,
                 control->read(viewer, control->which).text);
}

static void draw_row(Viewer *viewer, const Control *control, Area area) {
    Hud *hud = &viewer->hud;
    bool chosen = control == &CONTROLS[hud->menu.chosen];
    bool ready = control_is_ready(control, viewer);
    Rgba colour = !control_acts(control) || (chosen && !ready) ? HUD_DIM
                  : ready                                      ? HUD_TEXT
                                                               : HUD_DISABLED;
    hud_button(hud, control_button(control, area), chosen);
    Spot at = {area.x + 8, area.y + floor(area.height / 2)};
    overlay_text(&hud->overlay, at, ALIGN_LEFT, colour, control->name);
    double right = area.x + area.width;
    if (control->read && ready) {
        Area value = {right - KEYS_WIDTH - VALUE_WIDTH, area.y, VALUE_WIDTH, area.height};
        draw_setting(viewer, control, value, chosen ? HUD_TEXT : HUD_ACCENT);
    }
    KeyName keys = control_keys(control, &viewer->keymap);
    if (keys.text[0]) {
        hud_key(hud, (Spot){right - 6, at.y}, ALIGN_RIGHT, keys.text);
    }
}

static void draw_tabs(Hud *hud, Area list) {
    double each = floor(min_real(ROW + 5, list.height / SECTION_COUNT));
    for (int i = 0; i < SECTION_COUNT; i++) {
        Area area = {list.x - TABS_WIDTH, list.y + i * each, TABS_WIDTH - BORDER - 1, each};
        bool open = (int)CONTROLS[hud->menu.chosen].section == i;
        if (open) {
            overlay_rounded(&hud->overlay, area, 5, HUD_FAINT);
        }
        hud_button(hud, (Button){area, WIDGET_SECTION, .index = i}, false);
        overlay_text(&hud->overlay, (Spot){area.x + 8, area.y + floor(each / 2)}, ALIGN_LEFT,
                     open ? HUD_ACCENT : HUD_DIM, SECTION_NAMES[i]);
    }
    overlay_rect(&hud->overlay, (Area){list.x - 6, list.y, 1, list.height}, HUD_FAINT);
}

static void draw_page(Viewer *viewer, Area list, int rows) {
    Menu *menu = &viewer->hud.menu;
    Page page = page_of(CONTROLS[menu->chosen].section);
    int row = menu->chosen - page.first;
    menu->first_row = clamp_int(menu->first_row, row - rows + 1, row);
    menu->first_row = clamp_int(menu->first_row, 0, max_int(page.count - rows, 0));
    for (int i = 0; i < min_int(rows, page.count); i++) {
        draw_row(viewer, &CONTROLS[page.first + menu->first_row + i],
                 (Area){list.x, list.y + i * ROW, list.width, ROW});
    }
    hud_scroll_bar(&viewer->hud, list, menu->first_row, rows, page.count);
}

void menu_draw(Viewer *viewer) {
    Hud *hud = &viewer->hud;
    Overlay *overlay = &hud->overlay;
    int rows =
        clamp_int((int)(overlay->height - 2 * BORDER - FOOT_HEIGHT) / ROW, 1, longest_page());
    Area area = hud_dialog(hud, min_real(WIDTH, floor(overlay->width)),
                           rows * ROW + 2 * BORDER + FOOT_HEIGHT);
    Area list = {area.x + BORDER + TABS_WIDTH, area.y + BORDER,
                 area.width - 2 * BORDER - TABS_WIDTH, rows * ROW};
    draw_tabs(hud, list);
    draw_page(viewer, list, rows);
    Spot at = {area.x + BORDER + 8, list.y + list.height + 22};
    overlay_rect(overlay, (Area){area.x + BORDER, at.y - 16, area.width - 2 * BORDER, 1},
                 HUD_FAINT);
    overlay_text(overlay, at, ALIGN_LEFT, HUD_TEXT, CONTROLS[hud->menu.chosen].hint);
    overlay_text(
        overlay, (Spot){at.x, at.y + HUD_ROW + 2}, ALIGN_LEFT, HUD_DIM,
        "Arrows choose and change  |  Enter does it  |  Tab turns the page  |  Esc closes");
}

// A command closes the menu, and so does a setting that opens or closes the editor.
static void use_chosen(Viewer *viewer, bool backwards) {
    Hud *hud = &viewer->hud;
    const Control *control = &CONTROLS[hud->menu.chosen];
    if (!control_acts(control)) {
        return;
    }
    bool was_editing = viewer->editing;
    hud->menu.shown = control->read != NULL;
    control_use(control, viewer, backwards && control->read);
    if (viewer->editing != was_editing) {
        hud->menu.shown = false;
    }
}

static void turn_page(Menu *menu, int pages) {
    int section = ((int)CONTROLS[menu->chosen].section + pages + SECTION_COUNT) % SECTION_COUNT;
    menu->chosen = page_of((Section)section).first;
}

static void move_cursor(Menu *menu, int rows) {
    menu->chosen = (menu->chosen + rows + CONTROL_COUNT) % CONTROL_COUNT;
}

// The cursor goes to a shortcut's row, which shows where things are. The menu's own closes it.
static void press_shortcut(Viewer *viewer, const Input *input) {
    Menu *menu = &viewer->hud.menu;
    bool backwards = false;
    const Control *control =
        control_for(viewer, keymap_shortcut(&viewer->keymap, input), &backwards);
    if (control && control->key.key == MENU_KEY) {
        menu->shown = false;
    } else if (control) {
        menu->chosen = (int)(control - CONTROLS);
        use_chosen(viewer, backwards);
    }
}

static void press_key(Viewer *viewer, const Input *input) {
    Menu *menu = &viewer->hud.menu;
    int key = input->key;
    if (key == KEY_UP || key == KEY_DOWN) {
        move_cursor(menu, key == KEY_UP ? -1 : 1);
    } else if (key == KEY_TAB || key == KEY_PAGE_UP || key == KEY_PAGE_DOWN) {
        turn_page(menu, key == KEY_PAGE_UP || (key == KEY_TAB && input->shift) ? -1 : 1);
    } else if (key == KEY_LEFT || key == KEY_RIGHT) {
        if (CONTROLS[menu->chosen].read) {
            use_chosen(viewer, key == KEY_LEFT);
        }
    } else if (input->kind == INPUT_REPEAT) {
        return;
    } else if (key == KEY_ENTER || key == ' ') {
        use_chosen(viewer, input->shift);
    } else if (key == KEY_ESCAPE) {
        menu->shown = false;
    } else {
        press_shortcut(viewer, input);
    }
}

static void point(Viewer *viewer, const Input *input) {
    Menu *menu = &viewer->hud.menu;
    const Button *button = hud_button_under_pointer(&viewer->hud);
    bool clicked = input->kind == INPUT_PRESS;
    if (!button) {
        menu->shown = !clicked;
    } else if (button->widget == WIDGET_SECTION && clicked) {
        menu->chosen = page_of((Section)button->index).first;
    } else if (button->widget == WIDGET_CONTROL &&
               CONTROLS[button->index].section == CONTROLS[menu->chosen].section) {
        menu->chosen = button->index;
        if (clicked) {
            use_chosen(viewer, button->backwards || input->shift || input->key == BUTTON_RIGHT);
        }
    }
}

void menu_input(Viewer *viewer, const Input *input) {
    if (input->kind == INPUT_SCROLL) {
        move_cursor(&viewer->hud.menu, (input->dy < 0) - (input->dy > 0));
    } else if (input->kind == INPUT_MOVE || input->key >= BUTTON_LEFT) {
        point(viewer, input);
    } else {
        press_key(viewer, input);
    }
}
