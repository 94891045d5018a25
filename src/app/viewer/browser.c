// The file browser. Its one field holds a folder and then a part of a name, and the list follows
// it.
#include "app/viewer/dialogs.h"

#include "app/viewer/file_role.h"
#include "app/viewer/recent.h"
#include "app/viewer/work.h"
#include "base/numbers.h"

#include <errno.h>
#include <string.h>

enum { WIDTH = 640, BORDER = 12, FIELD_HEIGHT = 30, ROW = 23, MOST_ROWS = 15, FOOT_HEIGHT = 42 };
enum { PLACE_RECENT, PLACE_CURRENT, PLACE_HOME, PLACE_COUNT };

static bool is_folder(const BrowserRow *row) {
    return !*base_name(row->path);
}

void browser_free(Browser *browser) {
    for (size_t i = 0; i < browser->all.count; i++) {
        free(browser->all.items[i].path);
    }
    array_free(&browser->all);
    array_free(&browser->matching);
}

// With no memory, the list is short.
static void add_row(Browser *browser, const char *folder, const char *name, BrowserRow row) {
    if (array_reserve(&browser->all, 1) && asprintf(&row.path, "%s%s", folder, name) >= 0) {
        row.name = row.name ? row.name : row.path + strlen(folder);
        browser->all.items[browser->all.count++] = row;
    }
}

static void add_entries(Browser *browser, const char *folder, const FolderListing *names,
                        FileKind wanted) {
    for (size_t i = 0; i < names->count; i++) {
        char path[2 * PATH_MAX];
        const char *name = names->items[i];
        snprintf(path, sizeof path, "%s%s%s", folder, name, wanted == FILE_FOLDER ? "/" : "");
        bool listed = *name != '.' && (wanted == FILE_FOLDER || file_role_title(name));
        FileStamp stamp = file_stamp(listed ? path : NULL);
        if (stamp.kind == wanted) {
            add_row(browser, folder, path + strlen(folder), (BrowserRow){.bytes = stamp.size});
        }
    }
}

// Above a root there are only the drives, where the system has any.
static void add_parent(Browser *browser, FileName folder) {
    folder.text[strlen(folder.text) - 1] = '\0';
    char *slash = strrchr(folder.text, '/');
    if (slash) {
        slash[1] = '\0';
        add_row(browser, folder.text, "", (BrowserRow){.name = ".."});
    }
    for (char drive[] = "C:/"; !slash && drive[0] <= 'Z'; drive[0]++) {
        if (path_is_absolute(drive) && file_stamp(drive).kind == FILE_FOLDER) {
            add_row(browser, "", drive, (BrowserRow){0});
        }
    }
}

static void add_recent(Browser *browser) {
    FolderListing files = recent_files();
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        FileName folder;
        snprintf(folder.text, sizeof folder.text, "%.*s", (int)(base_name(path) - path), path);
        add_row(browser, folder.text, base_name(path), (BrowserRow){.recent = true});
    }
    folder_listing_free(&files);
}

// No folder stands for the recent files and then the current folder.
static void list_folder(Browser *browser, FileName typed) {
    browser_free(browser);
    browser->listed = typed;
    if (!typed.text[0]) {
        add_recent(browser);
    }
    FileName folder = real_folder(typed.text[0] ? typed.text : ".");
    FolderListing names = {0};
    browser->failure = folder.text[0] && folder_list(folder.text, &names) ? 0 : errno;
    if (folder.text[0]) {
        add_parent(browser, folder);
    }
    add_entries(browser, folder.text, &names, FILE_FOLDER);
    add_entries(browser, folder.text, &names, FILE_REGULAR);
    folder_listing_free(&names);
}

static void refresh(Browser *browser, bool anew) {
    FileName path = typed_path(browser->typed.text), folder = path;
    const char *part = base_name(path.text);
    folder.text[part - path.text] = '\0';
    if (anew || strcmp(folder.text, browser->listed.text) != 0) {
        list_folder(browser, folder);
    }
    browser->matching.count = 0;
    browser->chosen = browser->first_row = 0;
    for (size_t i = 0; i < browser->all.count; i++) {
        const char *name = browser->all.items[i].name;
        if (strcasestr(name, part) && array_push(&browser->matching, i) &&
            strcmp(name, part) == 0) {
            browser->chosen = (int)browser->matching.count - 1;
        }
    }
}

static void show_folder(Browser *browser, const char *folder) {
    text_field_set(&browser->typed, "%s", folder);
    refresh(browser, true);
}

void browser_open(Viewer *viewer) {
    viewer_show_dialog(viewer, DIALOG_BROWSER);
    show_folder(&viewer->browser, "");
}

void browser_open_at(Viewer *viewer, const char *folder) {
    viewer_show_dialog(viewer, DIALOG_BROWSER);
    show_folder(&viewer->browser, real_folder(folder).text);
}

static const BrowserRow *row_at(const Browser *browser, int index) {
    bool exists = index >= 0 && index < (int)browser->matching.count;
    return exists ? &browser->all.items[browser->matching.items[index]] : NULL;
}

static Fitted remark_on(const Hud *hud, const BrowserRow *row, double width) {
    char text[PATH_MAX] = "";
    if (row->recent) {
        snprintf(text, sizeof text, "recent, in %.*s", (int)(row->name - row->path), row->path);
    } else if (!is_folder(row)) {
        bool large = row->bytes >= 1000000;
        snprintf(text, sizeof text, large ? "%s, %.1f MB" : "%s, %.0f kB",
                 file_role_title(row->name),
                 large ? (double)row->bytes / 1e6 : ceil((double)row->bytes / 1e3));
    }
    return hud_fit(hud, text, width);
}

static void draw_row(Viewer *viewer, int index, Area area) {
    Hud *hud = &viewer->hud;
    const BrowserRow *row = row_at(&viewer->browser, index);
    bool chosen = index == viewer->browser.chosen;
    hud_button(hud, (Button){area, WIDGET_ROW, .index = index}, chosen);
    double y = area.y + floor(area.height / 2);
    double taken =
        overlay_text(&hud->overlay, (Spot){area.x + area.width - 8, y}, ALIGN_RIGHT,
                     chosen ? HUD_TEXT : HUD_DIM, remark_on(hud, row, area.width / 2).text);
    overlay_text(&hud->overlay, (Spot){area.x + 8, y}, ALIGN_LEFT,
                 is_folder(row) && !chosen ? HUD_ACCENT : HUD_TEXT,
                 hud_fit(hud, row->name, area.width - taken - 28).text);
}

static void draw_list(Viewer *viewer, Area list) {
    Browser *browser = &viewer->browser;
    int count = (int)browser->matching.count, rows = browser->rows_shown;
    browser->first_row = clamp_int(browser->first_row, browser->chosen - rows + 1, browser->chosen);
    browser->first_row = clamp_int(browser->first_row, 0, max_int(count - rows, 0));
    for (int i = 0; i < min_int(rows, count); i++) {
        draw_row(viewer, browser->first_row + i, (Area){list.x, list.y + i * ROW, list.width, ROW});
    }
    hud_scroll_bar(&viewer->hud, list, browser->first_row, rows, count);
    if (count == 0 || (count == 1 && browser->failure)) {
        hud_print(&viewer->hud, (Spot){list.x + 8, list.y + count * ROW + 12}, ALIGN_LEFT, HUD_DIM,
                  "%s",
                  browser->failure ? strerror(browser->failure) : "Nothing here has that name");
    }
}

void browser_draw(Viewer *viewer) {
    static const char *const PLACES[PLACE_COUNT] = {"Recent", "Current folder", "Home"};
    Hud *hud = &viewer->hud;
    Browser *browser = &viewer->browser;
    double fixed = 3 * BORDER + FIELD_HEIGHT + FOOT_HEIGHT;
    browser->rows_shown = clamp_int((int)(hud->overlay.height - fixed) / ROW, 1, MOST_ROWS);
    Area area = hud_dialog(hud, min_real(WIDTH, floor(hud->overlay.width)),
                           fixed + browser->rows_shown * ROW);
    Area field = {area.x + BORDER, area.y + BORDER, area.width - 2 * BORDER, FIELD_HEIGHT};
    text_field_draw(hud, &browser->typed, field, true,
                    "Open a city, a map, elevation, a model or a path: type, or choose");
    draw_list(viewer, (Area){field.x, field.y + FIELD_HEIGHT + BORDER, field.width,
                             browser->rows_shown * ROW});
    Area place = {field.x, area.y + area.height - BORDER - HUD_ANSWER_HEIGHT, 0, HUD_ANSWER_HEIGHT};
    for (int i = 0; i < PLACE_COUNT; i++, place.x += place.width + 4) {
        place.width = round(overlay_text_width(&hud->overlay, PLACES[i])) + 20;
        hud_button(hud, (Button){place, WIDGET_SECTION, .index = i}, false);
        overlay_text(&hud->overlay, (Spot){place.x + 10, place.y + 16}, ALIGN_LEFT, HUD_ACCENT,
                     PLACES[i]);
    }
    hud_answers(hud, (Spot){field.x + field.width, place.y}, "Open", "Cancel");
}

// A file of any name opens if it is typed in full, and a name that is not there is told of.
static void open_chosen(Viewer *viewer, bool clicked) {
    Browser *browser = &viewer->browser;
    const BrowserRow *row = row_at(browser, browser->chosen);
    FileName path = typed_path(browser->typed.text), real;
    bool typed_in_full =
        !clicked && browser->chosen == 0 && *base_name(path.text) && name_is_taken(path.text);
    if (row && !typed_in_full) {
        snprintf(path.text, sizeof path.text, "%s", row->path);
    }
    Error error;
    if (file_stamp(path.text).kind == FILE_FOLDER) {
        show_folder(browser, real_folder(path.text).text);
    } else if (!path_resolve(path.text, real.text)) {
        error_set(&error, STATUS_BAD_INPUT, "cannot open %.300s: %s", path.text, strerror(errno));
        viewer_complain(viewer, &error);
    } else if (!work_open_files(viewer, &(const char *){real.text}, 1, &error)) {
        viewer_complain(viewer, &error);
    }
}

static void click(Viewer *viewer, const Button *button) {
    Browser *browser = &viewer->browser;
    if (button->widget == WIDGET_ROW && row_at(browser, button->index)) {
        browser->chosen = button->index;
        open_chosen(viewer, true);
    } else if (button->widget == WIDGET_SECTION) {
        FileName folder = button->index == PLACE_HOME ? home_folder() : real_folder(".");
        show_folder(browser, button->index == PLACE_RECENT ? "" : folder.text);
    }
}

void browser_input(Viewer *viewer, const Input *input) {
    Browser *browser = &viewer->browser;
    const Button *button = hud_button_under_pointer(&viewer->hud);
    int key = hud_answer_key(&viewer->hud, input);
    if (key == KEY_ESCAPE) {
        viewer->dialog = DIALOG_NONE;
    } else if (key == KEY_ENTER) {
        open_chosen(viewer, false);
    } else if (key == BUTTON_LEFT && button) {
        click(viewer, button);
    } else if (text_field_input(&browser->typed, input)) {
        refresh(browser, false);
    } else {
        browser->chosen = clamp_int(browser->chosen + hud_rows_moved(input, browser->rows_shown), 0,
                                    max_int((int)browser->matching.count - 1, 0));
    }
}
