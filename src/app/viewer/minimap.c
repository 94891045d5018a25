// The city around the camera from above, with -z at the top as in the maps that `generate` writes.
#include "app/viewer/panels.h"

#include "app/viewer/map_panels.h"
#include "base/numbers.h"
#include "building/proxy.h"
#include "city/background.h"
#include "layout/entries.h"

enum { MINIMAP_SIDE = 168, MINIMAP_BORDER = 6, CAPTION_HEIGHT = 22, LOCATOR_SIDE = 28 };

static const Rgba STREET_COLOUR = 0x242932FF;

typedef struct Minimap {
    Overlay *overlay;
    Area area;
    double x, z; // the cell at its top left
    double points_per_cell;
    CellRect cells; // that it touches
} Minimap;

static Spot map_spot(const Minimap *map, double x, double z) {
    return (Spot){map->area.x + (x - map->x) * map->points_per_cell,
                  map->area.y + (z - map->z) * map->points_per_cell};
}

static void fill_rect(const Minimap *map, TurnedRect rect, Rgba colour) {
    Spot corners[4];
    for (int i = 0; i < 4; i++) {
        Vec3 own = {i == 1 || i == 2 ? rect.size.x : 0, 0, i >= 2 ? rect.size.z : 0};
        Vec3 point = point_to_world(&rect.space, own);
        corners[i] = map_spot(map, point.x / CELL_METRES, point.z / CELL_METRES);
    }
    overlay_clipped_quad(map->overlay, corners, map->area, colour);
}

static void fill_cells(const Minimap *map, CellRect cells, Rgba colour) {
    if (rects_overlap(cells, map->cells)) {
        BuildingSpace space = space_at(cells.x, cells.z, (Shift){0}, 0);
        fill_rect(map, turned_cells(space, cells.width, cells.depth), colour);
    }
}

static Rgba ground_colour(Material material) {
    switch (material) {
    case MATERIAL_WATER:
        return 0x2F6FB5FF;
    case MATERIAL_GRASS:
    case MATERIAL_HEDGE:
        return 0x2F5F3CFF;
    case MATERIAL_LEAVES:
        return 0x234A30FF;
    case MATERIAL_FIELD:
        return 0x4A5535FF;
    case MATERIAL_ASPHALT:
        return STREET_COLOUR;
    default:
        return 0x363D48FF;
    }
}

// Finding a tile's land cover is too slow to repeat in every frame.
static void draw_ground(const Minimap *map, Viewer *viewer, int x, int z) {
    MinimapTile *kept = &viewer->minimap_tiles[z % MINIMAP_TILES][x % MINIMAP_TILES];
    uint64_t key = mix(mix(city_epoch(viewer->city), corner_id(x, z)),
                       city_square_revision(viewer->city, (TileSquare){x, z, 1}));
    if (kept->key != key) {
        kept->key = tile_land_cover(viewer->city, x, z, &kept->cover) ? key : 0;
    }
    for (size_t i = 0; i < kept->cover.rects.count; i++) {
        CoverRect rect = kept->cover.rects.items[i];
        CellRect cells = {x * TILE_CELLS + rect.x0, z * TILE_CELLS + rect.z0, rect.x1 - rect.x0,
                          rect.z1 - rect.z0};
        fill_cells(map, cells, ground_colour((Material)rect.tinted.material));
    }
    for (size_t i = 0; i < kept->cover.strips.count; i++) {
        CoverStrip strip = kept->cover.strips.items[i];
        PointXZ from = {(x * TILE_CM + strip.from.x) / 100.0, (z * TILE_CM + strip.from.z) / 100.0};
        PointXZ to = {(x * TILE_CM + strip.to.x) / 100.0, (z * TILE_CM + strip.to.z) / 100.0};
        fill_rect(map, rect_along(from, to, strip.half_width / 100.0),
                  ground_colour((Material)strip.tinted.material));
    }
}

// Heights count in contours.
static void draw_contours_across(const Minimap *map, const Vec3 corners[3]) {
    double low = min_real(corners[0].y, min_real(corners[1].y, corners[2].y));
    double high = max_real(corners[0].y, max_real(corners[1].y, corners[2].y));
    for (int level = (int)floor(low) + 1; level <= high; level++) {
        Spot ends[3] = {0};
        int count = 0;
        for (int i = 0; i < 3; i++) {
            Vec3 from = corners[i], to = corners[(i + 1) % 3];
            if ((from.y < level) != (to.y < level)) {
                Vec3 at = vec3_lerp(from, to, (level - from.y) / (to.y - from.y));
                ends[count++] = map_spot(map, at.x, at.z);
            }
        }
        double length = count == 2 ? hypot(ends[1].x - ends[0].x, ends[1].y - ends[0].y) : 0;
        if (length > 0) {
            Spot aside = {(ends[1].y - ends[0].y) / length, (ends[0].x - ends[1].x) / length};
            const Spot line[] = {ends[0],
                                 ends[1],
                                 {ends[1].x + aside.x, ends[1].y + aside.y},
                                 {ends[0].x + aside.x, ends[0].y + aside.y}};
            overlay_clipped_quad(map->overlay, line, map->area, 0xD9A86670);
        }
    }
}

// Marching triangles, over a fixed grid of the map so that the lines hold still.
static void draw_contours(const Minimap *map, const Terrain *terrain) {
    enum { SQUARE_CELLS = 8, FINEST_METRES = 5, MOST_LINES = 24 };
    CellRect cells = rect_grown(map->cells, SQUARE_CELLS);
    HeightRange range = terrain_range(
        terrain, (PointXZ){cells.x * CELL_METRES, cells.z * CELL_METRES},
        (PointXZ){(cells.x + cells.width) * CELL_METRES, (cells.z + cells.depth) * CELL_METRES});
    double interval =
        FINEST_METRES *
        exp2(ceil(log2(max_real((range.high - range.low) / (FINEST_METRES * MOST_LINES), 1))));
    int columns = cells.width / SQUARE_CELLS + 1;
    for (int i = 0; range.low < range.high && i < 2 * columns * columns; i++) {
        int x = (cells.x & -SQUARE_CELLS) + i / 2 % columns * SQUARE_CELLS;
        int z = (cells.z & -SQUARE_CELLS) + i / 2 / columns * SQUARE_CELLS;
        Vec3 corners[] = {{x, 0, z},
                          {x + i % 2 * SQUARE_CELLS, 0, z + (1 - i % 2) * SQUARE_CELLS},
                          {x + SQUARE_CELLS, 0, z + SQUARE_CELLS}};
        for (Vec3 *at = corners; at < corners + 3; at++) {
            at->y = terrain_height(terrain, (PointXZ){at->x * CELL_METRES, at->z * CELL_METRES}) /
                    interval;
        }
        draw_contours_across(map, corners);
    }
}

// Taller is brighter, and the user's own buildings stand out.
static void draw_building(const Minimap *map, const Building *building, int most_floors) {
    Lot lot = building->lot;
    Rgba grey = (Rgba)(88 + 116 * sqrt((double)lot.floors / most_floors));
    Rgba colour = building->edited ? HUD_WARNING : grey * 0x01010100 + 0x000A18FF;
    CellRect cells = {lot.x, lot.z, lot.width, lot.depth};
    if (building->proxy && (!building->footprint || rects_overlap(cells, map->cells))) {
        for (int i = 0; i < building->proxy->count; i++) {
            const ProxyBox *box = &building->proxy->boxes[i];
            fill_rect(map, (TurnedRect){box_space(building, box), {box->width, box->depth}},
                      colour);
        }
    } else if (building->angle != 0) {
        fill_rect(map, lot_rect(building), colour);
    } else {
        fill_cells(map, cells, colour);
    }
}

static void draw_city(const Minimap *map, Viewer *viewer) {
    City *city = viewer->city;
    const CityOptions *options = city_options(city);
    fill_cells(map, (CellRect){0, 0, options->width, options->depth}, STREET_COLOUR);
    TileRange range = tiles_under(options, map->cells);
    for (int z = range.z0; z <= range.z1; z++) {
        for (int x = range.x0; x <= range.x1; x++) {
            if (city_tile_or_later(city, x, z)) {
                draw_ground(map, viewer, x, z);
            }
        }
    }
    draw_contours(map, city_terrain(city));
    int most_floors = max_int(city_max_floors(city), 1);
    range = tiles_under(options, rect_grown(map->cells, city_max_lot(city)));
    for (int z = range.z0; z <= range.z1; z++) {
        for (int x = range.x0; x <= range.x1; x++) {
            const Tile *tile = city_tile_or_later(city, x, z);
            for (int i = 0; tile && i < tile->count; i++) {
                draw_building(map, &tile->buildings[i], most_floors);
            }
        }
    }
}

static Spot polar(Spot centre, double yaw, double radius) {
    return (Spot){centre.x + radius * sin(yaw), centre.y + radius * cos(yaw)};
}

static void draw_camera(const Minimap *map, const Lens *lens, double yaw) {
    Spot centre = {map->area.x + MINIMAP_SIDE / 2.0, map->area.y + MINIMAP_SIDE / 2.0};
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
static void draw_locator(const Minimap *map, const CityOptions *options, double x, double z) {
    double scale = (double)LOCATOR_SIDE / max_int(options->width, options->depth);
    Area whole = {map->area.x + MINIMAP_SIDE - LOCATOR_SIDE - 4,
                  map->area.y + MINIMAP_SIDE - LOCATOR_SIDE - 4,
                  max_real(options->width * scale, 1), max_real(options->depth * scale, 1)};
    overlay_rect(map->overlay, (Area){whole.x - 4, whole.y - 4, LOCATOR_SIDE + 8, LOCATOR_SIDE + 8},
                 0x10141CFF);
    overlay_rect(map->overlay, whole, 0xFFFFFF40);
    overlay_rect(map->overlay,
                 (Area){whole.x + clamp_real(x * scale, 0, whole.width) - 2,
                        whole.y + clamp_real(z * scale, 0, whole.height) - 2, 4, 4},
                 HUD_ACCENT);
}

double draw_minimap(Viewer *viewer) {
    Hud *hud = &viewer->hud;
    Lens lens = viewer_lens(viewer);
    double x = lens.eye.x / CELL_METRES, z = lens.eye.z / CELL_METRES;
    double span =
        clamp_real(84 + rig_clearance(&viewer->rig), 84, 2 * MINIMAP_SIDE); // wider from higher up
    Reading coordinates = camera_coordinates(viewer);
    Area panel = {hud->overlay.width - HUD_MARGIN - MINIMAP_SIDE - 2 * MINIMAP_BORDER, HUD_MARGIN,
                  MINIMAP_SIDE + 2 * MINIMAP_BORDER,
                  MINIMAP_SIDE + 2 * MINIMAP_BORDER + CAPTION_HEIGHT +
                      (coordinates.text[0] ? HUD_ROW : 0)};
    Minimap map = {
        &hud->overlay,
        {panel.x + MINIMAP_BORDER, panel.y + MINIMAP_BORDER, MINIMAP_SIDE, MINIMAP_SIDE},
        x - span / 2,
        z - span / 2,
        MINIMAP_SIDE / span,
        {(int)floor(x - span / 2), (int)floor(z - span / 2), (int)span + 2, (int)span + 2}};
    hud_panel(hud, panel);
    draw_city(&map, viewer);
    if (viewer->editing && editor_has_selection(&viewer->editor)) {
        fill_rect(&map, entry_lot_rect(&viewer->editor.building), HUD_ACCENT);
    }
    draw_camera(&map, &lens, pose_from_camera(&viewer->rig.camera).heading.yaw);
    draw_locator(&map, city_options(viewer->city), x, z);
    Spot caption = {map.area.x + 2, map.area.y + MINIMAP_SIDE + 14};
    hud_print(hud, caption, ALIGN_LEFT, HUD_DIM, "%.0f, %.0f", floor(x), floor(z));
    caption.x += MINIMAP_SIDE - 4;
    hud_print(hud, caption, ALIGN_RIGHT, HUD_DIM, "%.0f m up", rig_clearance(&viewer->rig));
    if (city_terrain(viewer->city)->hilly) {
        hud_print(hud, (Spot){map.area.x + 4, map.area.y + 12}, ALIGN_LEFT, HUD_TEXT,
                  "ground %.0f m", lens.eye.y - rig_clearance(&viewer->rig));
    }
    overlay_text(&hud->overlay, (Spot){map.area.x + MINIMAP_SIDE / 2.0, caption.y + HUD_ROW},
                 ALIGN_CENTRE, HUD_TEXT, coordinates.text);
    return panel.y + panel.height;
}

void minimap_free(Viewer *viewer) {
    for (int i = 0; i < MINIMAP_TILES * MINIMAP_TILES; i++) {
        land_cover_free(&viewer->minimap_tiles[i / MINIMAP_TILES][i % MINIMAP_TILES].cover);
    }
}
