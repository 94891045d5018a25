#include "app/viewer/search.h"

#include "app/aiming.h"
#include "base/numbers.h"
#include "map/map_city.h"

enum { MOST_ROWS = 8, WIDTH = 560, BORDER = 10, ROW = 24, FIELD_HEIGHT = 30, FLIGHT_SECONDS = 4 };

bool search_is_ready(const Viewer *viewer, int unused) {
    (void)unused;
    return city_map(viewer->city) != NULL;
}

void search_open(Viewer *viewer) {
    if (!search_is_ready(viewer, 0)) {
        viewer_say(viewer, "Only a real map has places to find");
        return;
    }
    SearchBox *box = &viewer->search;
    box->stale = true;
    box->typed = (TextField){0};
    viewer_show_dialog(viewer, DIALOG_SEARCH);
}

// Once a frame at most, however much was typed or pasted. With no memory, the list is short.
static void refresh(Viewer *viewer) {
    SearchBox *box = &viewer->search;
    const Map *map = city_map(viewer->city);
    if (box->stale && map_find_places(map, box->typed.text, MOST_ROWS, &box->found) &&
        box->found.count == 0) {
        map_guess_places(map, box->typed.text, MOST_ROWS, &box->found);
    }
    box->chosen = box->stale ? 0 : box->chosen;
    box->stale = false;
}

// Its distance tells it from others of its name.
static void draw_match(Viewer *viewer, int index, Area area) {
    Hud *hud = &viewer->hud;
    const Place *place = &viewer->search.found.items[index];
    Vec3 eye = viewer->rig.camera.eye;
    bool chosen = index == viewer->search.chosen;
    hud_button(hud, (Button){area, WIDGET_ROW, .index = index}, chosen);
    double y = area.y + floor(area.height / 2);
    double taken =
        hud_print(hud, (Spot){area.x + area.width - 8, y}, ALIGN_RIGHT, chosen ? HUD_TEXT : HUD_DIM,
                  "%s, %.1f km", hud_fit(hud, place->text.kind, area.width / 4).text,
                  hypot(place->at.x - eye.x, place->at.z - eye.z) / 1000);
    overlay_text(&hud->overlay, (Spot){area.x + 8, y}, ALIGN_LEFT, HUD_TEXT,
                 hud_fit(hud, place_title(place), area.width - taken - 28).text);
}

void search_draw(Viewer *viewer) {
    refresh(viewer);
    Hud *hud = &viewer->hud;
    const SearchBox *box = &viewer->search;
    Area area = hud_dialog(hud, min_real(WIDTH, floor(hud->overlay.width)),
                           3 * BORDER + FIELD_HEIGHT + (MOST_ROWS + 1) * ROW);
    Area row = {area.x + BORDER, area.y + BORDER, area.width - 2 * BORDER, FIELD_HEIGHT};
    text_field_draw(hud, &box->typed, row, true, "A name, an address, an id or LAT,LON");
    for (int i = 0; i < (int)box->found.count; i++) {
        draw_match(viewer, i,
                   (Area){row.x, row.y + FIELD_HEIGHT + BORDER + i * ROW, row.width, ROW});
    }
    overlay_text(&hud->overlay, (Spot){row.x + 8, area.y + area.height - BORDER - 10}, ALIGN_LEFT,
                 HUD_DIM,
                 box->typed.text[0] && box->found.count == 0
                     ? "Nothing on the map is called so  |  Esc closes"
                     : "Arrows choose  |  Enter flies there  |  Esc closes");
}

static void fly_to_chosen(Viewer *viewer) {
    SearchBox *box = &viewer->search;
    CameraRig *rig = &viewer->rig;
    if (box->chosen >= (int)box->found.count) {
        return;
    }
    const Place *place = &box->found.items[box->chosen];
    FlightPlan plan = {
        viewer->city,
        picture_shape(rig->camera.fov, viewer->settings.width, viewer->settings.height),
        FLIGHT_SECONDS};
    Motif motif = place_motif(viewer->city, place);
    viewer->dialog = DIALOG_NONE;
    rig_fly(rig); // it may be playing the last flight
    Error error;
    if (!plan_visit(&plan, &rig->camera, &motif, &box->flight) && !fail_memory(&error)) {
        viewer_complain(viewer, &error);
        return;
    }
    rig_play(rig, (Motion){MOTION_PATH, rig->camera.fov, .path = &box->flight}, 0);
    viewer_say(viewer, "%s (%s)", place_title(place), place->id.text);
}

static void press_key(Viewer *viewer, const Input *input) {
    SearchBox *box = &viewer->search;
    if (input->key == KEY_ESCAPE) {
        viewer->dialog = DIALOG_NONE;
    } else if (input->key == KEY_UP || input->key == KEY_DOWN) {
        refresh(viewer);
        box->chosen = clamp_int(box->chosen + (input->key == KEY_UP ? -1 : 1), 0,
                                max_int((int)box->found.count - 1, 0));
    } else if (input->key == KEY_ENTER) {
        refresh(viewer);
        fly_to_chosen(viewer);
    }
}

void search_input(Viewer *viewer, const Input *input) {
    SearchBox *box = &viewer->search;
    const Button *button = hud_button_under_pointer(&viewer->hud);
    if (text_field_input(&box->typed, input)) {
        box->stale = true;
    } else if (input->key != BUTTON_LEFT) {
        press_key(viewer, input);
    } else if (!button) {
        viewer->dialog = DIALOG_NONE;
    } else if (button->widget == WIDGET_ROW) {
        box->chosen = button->index;
        fly_to_chosen(viewer);
    }
}
