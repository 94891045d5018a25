#include "app/viewer/map_panels.h"

#include "base/numbers.h"
#include "base/system/files.h"
#include "editor/pointer.h"
#include "map/map_city.h"

enum { MAX_CARD_WIDTH = 320, CARD_OFFSET = 16, CARD_BORDER = 8 };

// A pointer that was left lying would name whatever the tour passes.
static const double POINTER_ATTENTION_SECONDS = 3;

Reading camera_coordinates(const Viewer *viewer) {
    const Map *map = city_map(viewer->city);
    if (!map) {
        return (Reading){{0}};
    }
    Vec3 eye = viewer->rig.camera.eye;
    LonLat place = unproject(&map->projection, (PointXZ){eye.x, eye.z});
    return reading("%.5f, %.5f", place.lat, place.lon);
}

void draw_credit(Viewer *viewer, double top) {
    Overlay *overlay = &viewer->hud.overlay;
    const char *credit = city_credit(viewer->city);
    if (credit) {
        double width = overlay_text_width(overlay, credit) + 10;
        Area area = {overlay->width - HUD_MARGIN - width, top, width, HUD_ROW};
        overlay_rounded(overlay, area, 5, 0x10141CB0);
        overlay_text(overlay, (Spot){area.x + 6, top + 9}, ALIGN_LEFT, HUD_TEXT, credit);
    }
}

bool building_card_at(Viewer *viewer, Spot spot, BuildingCard *card) {
    const Hud *hud = &viewer->hud;
    Lens lens = viewer_lens(viewer);
    double scale = hud->overlay.font.scale;
    Ray ray = {lens.eye, vec3_unit(lens_ray(&lens, spot.x * scale, lens.height - spot.y * scale))};
    double reach =
        POINTER_REACH_METRES + 2 * max_real(lens.eye.y - city_terrain(viewer->city)->range.low, 0);
    RayHit hit = city_raycast(viewer->city, &(RayQuery){.ray = ray, .reach = reach});
    // From indoors, its outline would only be in the way.
    if (hit.distance < 1 && !viewer->editing) {
        return false;
    }
    card->addition = hit.addition;
    if (hit.addition) {
        const Addition *addition = city_addition(viewer->city, hit.addition - 1);
        Bounds box = hit.kind == HIT_MODEL ? addition->bounds : building_bounds(&hit.building);
        card->lines[0] = hud_fit(hud, base_name(addition->scheme->path), MAX_CARD_WIDTH);
        card->lines[1] =
            hud_fit(hud, reading("%.0f m high, added", box.max.y - box.min.y).text, MAX_CARD_WIDTH);
        card->lines[2] = hud_fit(hud, "", MAX_CARD_WIDTH);
        return true;
    }
    MappedBuilding about;
    if (hit.kind != HIT_BUILDING || !hit.building.footprint ||
        !city_mapped_building(viewer->city, hit.building.lot.x, hit.building.lot.z, &about)) {
        return false;
    }
    Reading height = reading("%.4g m high%s", round(about.height * 10) / 10,
                             about.corrected ? ", corrected"
                             : about.guessed ? ", guessed"
                                             : ", as mapped");
    const char *lines[CARD_LINES] = {about.name, height.text, about.id.text};
    card->building = hit.building;
    for (int i = 0; i < CARD_LINES; i++) {
        card->lines[i] = hud_fit(hud, lines[i], MAX_CARD_WIDTH);
    }
    return true;
}

// With mouse look, the middle of the picture points.
static bool find_pointer(const Viewer *viewer, Spot *spot) {
    const Hud *hud = &viewer->hud;
    const CameraRig *rig = &viewer->rig;
    *spot =
        rig->mouse_look ? (Spot){hud->overlay.width / 2, hud->overlay.height / 2} : hud->pointer;
    bool attentive = rig->mode != RIG_MOTION || hud->pointer_idle < POINTER_ATTENTION_SECONDS;
    bool busy = viewer_is_asking(viewer) || hud->help_shown ||
                (viewer->editing && !viewer->editor.hovering);
    return !busy &&
           (rig->mouse_look || (hud->pointer_seen && attentive && !rig_holds_pointer(rig) &&
                                !hud_button_under_pointer(hud)));
}

void draw_pointed_building(Viewer *viewer) {
    static const Rgba COLOURS_OF_LINES[CARD_LINES] = {HUD_ACCENT, HUD_TEXT, HUD_DIM};
    Overlay *overlay = &viewer->hud.overlay;
    BuildingCard card;
    Spot at;
    bool named = city_map(viewer->city) || city_addition_count(viewer->city) > 0;
    bool is_shown = viewer->editing || !viewer->settings.before;
    if (!named || !is_shown || !find_pointer(viewer, &at) || !building_card_at(viewer, at, &card)) {
        return;
    }
    if (!viewer->editing && card.addition) {
        mark_addition(viewer->city, city_addition(viewer->city, card.addition - 1), overlay,
                      HUD_TEXT);
    } else if (!viewer->editing) {
        mark_building(&card.building, overlay);
    }
    Area area = {.height = CARD_BORDER};
    for (int i = 0; i < CARD_LINES; i++) {
        area.width =
            max_real(area.width, overlay_text_width(overlay, card.lines[i].text) + 2 * CARD_BORDER);
        area.height += card.lines[i].text[0] ? HUD_ROW : 0;
    }
    area.x = round(min_real(at.x + CARD_OFFSET, overlay->width - area.width));
    area.y = round(min_real(at.y + CARD_OFFSET, overlay->height - area.height));
    overlay_rounded(overlay, area, 5, 0x10141CE8);
    at = (Spot){area.x + CARD_BORDER + 1, area.y + 13};
    for (int i = 0; i < CARD_LINES; i++) {
        overlay_text(overlay, at, ALIGN_LEFT, COLOURS_OF_LINES[i], card.lines[i].text);
        at.y += card.lines[i].text[0] ? HUD_ROW : 0;
    }
}
