// The lots around the camera from above, with -z at the top as in the maps that `generate` writes.
#include "app/viewer/panels.h"

#include "base/numbers.h"
#include "city/background.h"

enum { MAP_SIDE = 168, MAP_BORDER = 6, CAPTION_HEIGHT = 22, LOCATOR_SIDE = 28 };

typedef struct Map {
    Overlay *overlay;
    Area area;
    double x, z; // the cell at its top left
    double points_per_cell;
} Map;

static Spot map_spot(const Map *map, double x, double z) {
    return (Spot){map->area.x + (x - map->x) * map->points_per_cell,
                  map->area.y + (z - map->z) * map->points_per_cell};
}

static void fill_cells(const Map *map, CellRect rect, Rgba colour) {
    Spot low = map_spot(map, rect.x, rect.z);
    Spot high = map_spot(map, rect.x + rect.width, rect.z + rect.depth);
    double left = max_real(low.x, map->area.x), right = min_real(high.x, map->area.x + MAP_SIDE);
    double top = max_real(low.y, map->area.y), bottom = min_real(high.y, map->area.y + MAP_SIDE);
    if (left < right && top < bottom) {
        overlay_rect(map->overlay, (Area){left, top, right - left, bottom - top}, colour);
    }
}

// Taller is brighter, and the user's own buildings stand out.
static void draw_tile(const Map *map, const Tile *tile, int most_floors) {
    for (int i = 0; tile && i < tile->count; i++) {
        const Building *building = &tile->buildings[i];
        Lot lot = building->lot;
        Rgba colour = with_alpha(0xC9D4E6FF, (uint8_t)(70 + 150 * lot.floors / most_floors));
        fill_cells(map, (CellRect){lot.x, lot.z, lot.width, lot.depth},
                   building->edited ? HUD_WARNING : colour);
    }
}

static int tile_of(double cell, int map_cells) {
    return (int)clamp_real(cell, 0, map_cells - 1) / TILE_CELLS;
}

static void draw_lots(const Map *map, City *city) {
    const CityOptions *options = city_options(city);
    double span = MAP_SIDE / map->points_per_cell, reach = city_max_lot(city);
    fill_cells(map, (CellRect){0, 0, options->width, options->depth}, 0xFFFFFF14);
    for (int z = tile_of(map->z - reach, options->depth);
         z <= tile_of(map->z + span, options->depth); z++) {
        for (int x = tile_of(map->x - reach, options->width);
             x <= tile_of(map->x + span, options->width); x++) {
            draw_tile(map, city_tile_or_later(city, x, z), max_int(city_max_floors(city), 1));
        }
    }
}

static Spot polar(Spot centre, double yaw, double radius) {
    return (Spot){centre.x + radius * sin(yaw), centre.y + radius * cos(yaw)};
}

static void draw_camera(const Map *map, const Lens *lens, double yaw) {
    Spot centre = {map->area.x + MAP_SIDE / 2.0, map->area.y + MAP_SIDE / 2.0};
    double half = atan(lens->width / (2 * lens->focal));
    Spot fan[8] = {centre};
    for (int i = 1; i < 8; i++) {
        fan[i] = polar(centre, yaw + half * (i - 4) / 3, 52);
    }
    overlay_polygon(map->overlay, fan, 8, with_alpha(HUD_ACCENT, 0x60));
    const Spot arrow[] = {polar(centre, yaw, 8), polar(centre, yaw + 2.5, 7),
                          polar(centre, yaw + PI, 2), polar(centre, yaw - 2.5, 7)};
    overlay_polygon(map->overlay, arrow, 4, HUD_TEXT);
    for (int i = 0; i < 4; i++) {
        overlay_line(map->overlay, arrow[i], arrow[(i + 1) % 4], 1, 0x10141CFF);
    }
}

// Where the camera is on the whole map.
static void draw_locator(const Map *map, const CityOptions *options, double x, double z) {
    double scale = (double)LOCATOR_SIDE / max_int(options->width, options->depth);
    Area whole = {map->area.x + MAP_SIDE - LOCATOR_SIDE - 4,
                  map->area.y + MAP_SIDE - LOCATOR_SIDE - 4, max_real(options->width * scale, 1),
                  max_real(options->depth * scale, 1)};
    overlay_rect(map->overlay, (Area){whole.x - 4, whole.y - 4, LOCATOR_SIDE + 8, LOCATOR_SIDE + 8},
                 0x10141CFF);
    overlay_rect(map->overlay, whole, 0xFFFFFF40);
    overlay_rect(map->overlay,
                 (Area){whole.x + clamp_real(x * scale, 0, whole.width) - 2,
                        whole.y + clamp_real(z * scale, 0, whole.height) - 2, 4, 4},
                 HUD_ACCENT);
}

void draw_minimap(Viewer *viewer) {
    Hud *hud = &viewer->hud;
    Lens lens = viewer_lens(viewer);
    double x = lens.eye.x / CELL_METRES, z = lens.eye.z / CELL_METRES;
    double span = clamp_real(84 + lens.eye.y, 84, 2 * MAP_SIDE); // wider from higher up
    Area panel = {hud->overlay.width - HUD_MARGIN - MAP_SIDE - 2 * MAP_BORDER, HUD_MARGIN,
                  MAP_SIDE + 2 * MAP_BORDER, MAP_SIDE + 2 * MAP_BORDER + CAPTION_HEIGHT};
    Map map = {&hud->overlay,
               {panel.x + MAP_BORDER, panel.y + MAP_BORDER, MAP_SIDE, MAP_SIDE},
               x - span / 2,
               z - span / 2,
               MAP_SIDE / span};
    hud_panel(hud, panel);
    draw_lots(&map, viewer->city);
    if (viewer->editing) {
        fill_cells(&map, entry_rect(&viewer->editor.building), HUD_ACCENT);
    }
    draw_camera(&map, &lens, pose_from_camera(&viewer->rig.camera).heading.yaw);
    draw_locator(&map, city_options(viewer->city), x, z);
    Spot caption = {map.area.x + 2, map.area.y + MAP_SIDE + 14};
    hud_print(hud, caption, ALIGN_LEFT, HUD_DIM, "%.0f, %.0f", floor(x), floor(z));
    caption.x += MAP_SIDE - 4;
    hud_print(hud, caption, ALIGN_RIGHT, HUD_DIM, "%.0f m up", lens.eye.y);
}
