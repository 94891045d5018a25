#include "city/metro/landscape.h"

#include "base/numbers.h"

enum { TILE_CM = TILE_CELLS * CELL_CM };

int river_in_tile_cm(const Landscape *land, int x) {
    int river = river_near(&land->metro, land->tile.z);
    return river_middle_cm(&land->metro, river, x + land->tile.x * CELL_CM) -
           land->tile.z * CELL_CM;
}

TintedMaterial coloured(Material material, int colour) {
    const uint8_t *rgb = COLOURS[colour].rgb;
    return (TintedMaterial){(uint16_t)material, .tint = {rgb[0], rgb[1], rgb[2]}};
}

void lay_face(Landscape *land, GroundFace face) {
    land->out_of_memory |= !array_push(&land->ground->faces, face);
}

void lay_strip(Landscape *land, Strip strip, int y, TintedMaterial tinted) {
    if (strip.x[0] < strip.x[1] && (strip.z0[0] < strip.z1[0] || strip.z0[1] < strip.z1[1])) {
        lay_face(land, (GroundFace){{{strip.x[0], y, strip.z0[0]},
                                     {strip.x[0], y, strip.z1[0]},
                                     {strip.x[1], y, strip.z1[1]},
                                     {strip.x[1], y, strip.z0[1]}},
                                    tinted});
    }
}

void lay_sheet(Landscape *land, GroundRect area, int y, TintedMaterial tinted) {
    lay_strip(land, (Strip){{area.x0, area.x1}, {area.z0, area.z0}, {area.z1, area.z1}}, y, tinted);
}

void lay_round(Landscape *land, GroundRect area, TintedMaterial tinted, const GroundRect *holes,
               size_t count) {
    land->out_of_memory |= !pave_area(land->ground, area, tinted, holes, count);
}

void lay_ellipse(Landscape *land, GroundRect bounds, int y, TintedMaterial tinted) {
    // Half a circle, in thousandths of its diameter from one end and of its radius from its axis.
    static const int POINTS[][2] = {{0, 150},   {38, 383},  {146, 707}, {309, 924}, {500, 1000},
                                    {691, 924}, {854, 707}, {962, 383}, {1000, 150}};
    int middle = (bounds.z0 + bounds.z1) / 2, radius = (bounds.z1 - bounds.z0) / 2;
    for (size_t i = 0; i + 1 < COUNT_OF(POINTS); i++) {
        Strip strip;
        for (size_t end = 0; end < 2; end++) {
            strip.x[end] = bounds.x0 + (bounds.x1 - bounds.x0) * POINTS[i + end][0] / 1000;
            strip.z0[end] = middle - radius * POINTS[i + end][1] / 1000;
            strip.z1[end] = middle + radius * POINTS[i + end][1] / 1000;
        }
        lay_strip(land, strip, y, tinted);
    }
}

void stand_box(Landscape *land, GroundRect area, int height, TintedMaterial tinted) {
    if (area.x0 >= area.x1 || area.z0 >= area.z1) {
        return;
    }
    const int x[] = {area.x0, area.x0, area.x1, area.x1},
              z[] = {area.z0, area.z1, area.z1, area.z0};
    for (int from = 0; from < 4; from++) {
        int to = (from + 1) % 4;
        lay_face(land, (GroundFace){{{x[from], 0, z[from]},
                                     {x[to], 0, z[to]},
                                     {x[to], height, z[to]},
                                     {x[from], height, z[from]}},
                                    tinted});
    }
    lay_sheet(land, area, height, tinted);
}

static void stand_prop(Landscape *land, Prop prop) {
    if (!land->far && prop.x >= 0 && prop.x < TILE_CM && prop.z >= 0 && prop.z < TILE_CM) {
        land->out_of_memory |= !array_push(&land->ground->props, prop);
    }
}

// A crown stays within a cell of its tile, as positions must.
void plant_tree(Landscape *land, int x, int z, int radius, uint64_t random) {
    int height = min_int(radius * pick(random, 23, 30) / 10, MAX_TREE_CM);
    radius = min_int(radius, min_int(x, z) + CELL_CM);
    stand_prop(land,
               (Prop){land->fine ? PROP_TREE : PROP_FAR_TREE, x, z, radius, height, random >> 21});
}

void stand_lamp(Landscape *land, int x, int z) {
    if (land->fine) {
        stand_prop(land, (Prop){PROP_LAMP, x, z, LAMP_RADIUS_CM, LAMP_HEIGHT_CM, 0});
    }
}
