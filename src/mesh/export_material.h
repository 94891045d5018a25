// Surfaces as other programs know them: one image each, with no shader to draw windows on it.
// The first export materials are the materials. Then come, for each style, single cells of a box's
// wall.
#pragma once

#include "kit/style.h"
#include "kit/texture_set.h"

typedef enum FacadePanel { PANEL_WINDOW, PANEL_GROUND_WINDOW, PANEL_DOOR, PANEL_COUNT } FacadePanel;

enum { EXPORT_MATERIAL_COUNT = MATERIAL_COUNT + STYLE_COUNT * PANEL_COUNT, EXPORT_NAME_SIZE = 32 };

static inline int panel_material_index(int style, FacadePanel panel) {
    return MATERIAL_COUNT + style * PANEL_COUNT + (int)panel;
}

typedef struct ExportMaterial {
    char name[EXPORT_NAME_SIZE];
    int repeats; // as in MaterialInfo
} ExportMaterial;

ExportMaterial export_material(int export_index);
bool export_material_is_tinted(int export_index);

// Writes TEXTURE_SIZE rows of TEXTURE_SIZE pixels, top row first. A pixel is three bytes, or four
// `with_alpha`, which only glass has a use for. Glass has its bars.
void export_material_paint(int export_index, const TextureSet *textures, bool with_alpha,
                           uint8_t *pixels);

// Sets the materials whose images that reads.
void export_material_mark_images(int export_index, bool used[MATERIAL_COUNT]);
