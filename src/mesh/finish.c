#include "mesh/finish.h"

#include "kit/units.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Style *style_of(int finish) {
    return &STYLES[(finish - MATERIAL_COUNT) / PANEL_COUNT];
}

static Panel panel_of(int finish) {
    return (Panel)((finish - MATERIAL_COUNT) % PANEL_COUNT);
}

static Material wall_of(int finish) {
    return panel_of(finish) == PANEL_WINDOW ? style_of(finish)->wall
                                            : style_of(finish)->ground_wall;
}

FinishInfo finish_info(int finish) {
    static const char *const PANEL_NAMES[PANEL_COUNT] = {"window", "ground-window", "entrance"};
    FinishInfo info = {.repeats = 1};
    if (finish < MATERIAL_COUNT) {
        snprintf(info.name, sizeof info.name, "%s", MATERIALS[finish].name);
        info.repeats = MATERIALS[finish].repeats;
        info.tinted = MATERIALS[finish].tinted;
    } else {
        snprintf(info.name, sizeof info.name, "%s-%s", style_of(finish)->name,
                 PANEL_NAMES[panel_of(finish)]);
        info.tinted = MATERIALS[wall_of(finish)].tinted;
    }
    return info;
}

static Material panel_material(int finish, int column, int row) {
    int from_middle = abs(column * CELL_CM / TEXTURE_SIZE - CELL_CM / 2);
    int height = CELL_CM - row * CELL_CM / TEXTURE_SIZE;
    if (panel_of(finish) == PANEL_DOOR) {
        bool on_leaf = from_middle < DOOR_WIDTH_CM / 2 && height < DOOR_HEIGHT_CM;
        return on_leaf ? MATERIAL_DOOR : wall_of(finish);
    }
    const Style *style = style_of(finish);
    Opening opening = panel_of(finish) == PANEL_WINDOW ? style->window : style->ground_window;
    bool on_pane = from_middle < opening.width / 2 - style->splay &&
                   abs(height - CELL_CM / 2) < opening.height / 2 - style->splay;
    return on_pane ? MATERIAL_GLASS : wall_of(finish);
}

void finish_paint(int finish, const TextureSet *textures, uint8_t *rgb) {
    bool is_panel = finish >= MATERIAL_COUNT;
    for (int row = 0; row < TEXTURE_SIZE; row++) {
        for (int column = 0; column < TEXTURE_SIZE; column++, rgb += 3) {
            Material material = is_panel ? panel_material(finish, column, row) : (Material)finish;
            int scale = is_panel ? MATERIALS[material].repeats : 1;
            int texel = row * scale % TEXTURE_SIZE * TEXTURE_SIZE + column * scale % TEXTURE_SIZE;
            memcpy(rgb, &textures->rgba[material][4 * texel], 3);
        }
    }
}
