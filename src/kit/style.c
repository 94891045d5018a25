#include "kit/style.h"

_Static_assert(MATERIAL_FACADE + STYLE_COUNT <= MAX_SURFACES, "each style is a surface");

const Style STYLES[STYLE_COUNT] = {
    [STYLE_BRICK] = {"brick", MATERIAL_BRICK, MATERIAL_STONE, {140, 170}, {200, 200}, 0, 60},
    [STYLE_CONCRETE] =
        {"concrete", MATERIAL_CONCRETE, MATERIAL_GRANITE, {240, 140}, {250, 220}, 0, 70},
    [STYLE_PLASTER] = {"plaster", MATERIAL_PLASTER, MATERIAL_STONE, {130, 180}, {180, 190}, 0, 60},
    [STYLE_STONE] = {"stone", MATERIAL_STONE, MATERIAL_GRANITE, {160, 200}, {200, 220}, 12, 50},
    [STYLE_GLASS] = {"glass", MATERIAL_METAL, MATERIAL_GRANITE, {256, 230}, {256, 250}, 0, 30},
    [STYLE_TILE] = {"tile", MATERIAL_TILE, MATERIAL_CONCRETE, {200, 150}, {256, 210}, 0, 70},
    [STYLE_WAREHOUSE] =
        {"warehouse", MATERIAL_BRICK, MATERIAL_BRICK, {220, 200}, {220, 140}, 0, 50},
    [STYLE_BRUTALIST] =
        {"brutalist", MATERIAL_CONCRETE, MATERIAL_CONCRETE, {200, 200}, {240, 160}, 24, 50},
};

const Colour COLOURS[COLOUR_COUNT] = {
    [COLOUR_WHITE] = {"white", {255, 255, 255}},
    [COLOUR_IVORY] = {"ivory", {255, 247, 228}},
    [COLOUR_CREAM] = {"cream", {252, 234, 198}},
    [COLOUR_SAND] = {"sand", {232, 212, 180}},
    [COLOUR_OCHRE] = {"ochre", {236, 196, 134}},
    [COLOUR_PEACH] = {"peach", {250, 208, 178}},
    [COLOUR_ROSE] = {"rose", {234, 190, 182}},
    [COLOUR_TERRACOTTA] = {"terracotta", {214, 160, 130}},
    [COLOUR_UMBER] = {"umber", {176, 154, 136}},
    [COLOUR_SAGE] = {"sage", {198, 212, 186}},
    [COLOUR_TEAL] = {"teal", {164, 198, 198}},
    [COLOUR_SKY] = {"sky", {196, 214, 234}},
    [COLOUR_STEEL] = {"steel", {160, 178, 200}},
    [COLOUR_SILVER] = {"silver", {220, 222, 226}},
    [COLOUR_GREY] = {"grey", {184, 184, 186}},
    [COLOUR_SLATE] = {"slate", {138, 144, 154}},
};

void style_names(const char *names[STYLE_COUNT]) {
    for (int i = 0; i < STYLE_COUNT; i++) {
        names[i] = STYLES[i].name;
    }
}

void colour_names(const char *names[COLOUR_COUNT]) {
    for (int i = 0; i < COLOUR_COUNT; i++) {
        names[i] = COLOURS[i].name;
    }
}
