#include "mesh/export_material.h"

#include "kit/units.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Style *style_of(int export_index) {
    return &STYLES[(export_index - MATERIAL_COUNT) / PANEL_COUNT];
}

static FacadePanel panel_of(int export_index) {
    return (FacadePanel)((export_index - MATERIAL_COUNT) % PANEL_COUNT);
}

static Material wall_of(int export_index) {
    return panel_of(export_index) == PANEL_WINDOW ? style_of(export_index)->wall
                                                  : style_of(export_index)->ground_wall;
}

ExportMaterial export_material(int export_index) {
    static const char *const PANEL_NAMES[PANEL_COUNT] = {"window", "ground-window", "entrance"};
    ExportMaterial info = {.repeats = 1};
    if (export_index < MATERIAL_COUNT) {
        snprintf(info.name, sizeof info.name, "%s", MATERIALS[export_index].name);
        info.repeats = MATERIALS[export_index].repeats;
    } else {
        snprintf(info.name, sizeof info.name, "%s-%s", style_of(export_index)->name,
                 PANEL_NAMES[panel_of(export_index)]);
    }
    return info;
}

bool export_material_is_tinted(int export_index) {
    return MATERIALS[export_index < MATERIAL_COUNT ? (Material)export_index : wall_of(export_index)]
        .tinted;
}

void export_material_mark_images(int export_index, bool used[MATERIAL_COUNT]) {
    if (export_index < MATERIAL_COUNT) {
        used[export_index] = true;
    } else {
        used[wall_of(export_index)] = used[MATERIAL_DOOR] = used[MATERIAL_GLASS] = true;
    }
}

static Material panel_material(int export_index, int column, int row) {
    int from_middle = abs(column * CELL_CM / TEXTURE_SIZE - CELL_CM / 2);
    int height = CELL_CM - row * CELL_CM / TEXTURE_SIZE;
    if (panel_of(export_index) == PANEL_DOOR) {
        bool on_leaf = from_middle < DOOR_WIDTH_CM / 2 && height < DOOR_HEIGHT_CM;
        return on_leaf ? MATERIAL_DOOR : wall_of(export_index);
    }
    Opening pane = style_pane(style_of(export_index), panel_of(export_index) != PANEL_WINDOW);
    bool on_pane = from_middle < pane.width / 2 && abs(height - CELL_CM / 2) < pane.height / 2;
    return on_pane ? MATERIAL_GLASS : wall_of(export_index);
}

// The twin of glazing_bars in shaders/shade_face.glsl.
static bool on_glazing_bar(int column, int row) {
    enum { TRANSOM_MM = 420, HALF_BAR_MM = 28 };
    int across = (2 * column + 1 - TEXTURE_SIZE) * CELL_CM * 5 / TEXTURE_SIZE;
    int down = (2 * row + 1 - TEXTURE_SIZE) * CELL_CM * 5 / TEXTURE_SIZE;
    return abs(across) < HALF_BAR_MM || abs(down + TRANSOM_MM) < HALF_BAR_MM;
}

void export_material_paint(int export_index, const TextureSet *textures, bool with_alpha,
                           uint8_t *pixels) {
    enum { PANE_ALPHA = 64 };
    static const uint8_t BAR[] = {124, 124, 124};
    bool is_panel = export_index >= MATERIAL_COUNT;
    for (int row = 0; row < TEXTURE_SIZE; row++) {
        for (int column = 0; column < TEXTURE_SIZE; column++, pixels += 3 + with_alpha) {
            Material material =
                is_panel ? panel_material(export_index, column, row) : (Material)export_index;
            int scale = is_panel ? MATERIALS[material].repeats : 1;
            int texel = row * scale % TEXTURE_SIZE * TEXTURE_SIZE + column * scale % TEXTURE_SIZE;
            bool glass = material == MATERIAL_GLASS, bar = glass && on_glazing_bar(column, row);
            memcpy(pixels, bar ? BAR : &textures->rgba[material][4 * texel], 3);
            if (with_alpha) {
                pixels[3] = glass && !bar ? PANE_ALPHA : UINT8_MAX;
            }
        }
    }
}
