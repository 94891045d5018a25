// Surfaces as other programs know them: one image each, with no shader to draw windows on it.
// The first finishes are the materials. Then come, for each style, single cells of a box's wall.
#pragma once

#include "kit/style.h"
#include "kit/texture_set.h"

typedef enum Panel { PANEL_WINDOW, PANEL_GROUND_WINDOW, PANEL_DOOR, PANEL_COUNT } Panel;

enum { FINISH_COUNT = MATERIAL_COUNT + STYLE_COUNT * PANEL_COUNT, FINISH_NAME_SIZE = 32 };

static inline int panel_finish(int style, Panel panel) {
    return MATERIAL_COUNT + style * PANEL_COUNT + (int)panel;
}

typedef struct FinishInfo {
    char name[FINISH_NAME_SIZE];
    int repeats; // as in MaterialInfo
    bool tinted;
} FinishInfo;

FinishInfo finish_info(int finish);

// Writes TEXTURE_SIZE rows of TEXTURE_SIZE pixels, three bytes each, top row first.
void finish_paint(int finish, const TextureSet *textures, uint8_t *rgb);
