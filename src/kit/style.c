#include "kit/style.h"

const Style STYLES[STYLE_COUNT] = {
    {"brick", MATERIAL_BRICK, MATERIAL_STONE, {140, 170}, {200, 200}, 0, 60},
    {"concrete", MATERIAL_CONCRETE, MATERIAL_GRANITE, {240, 140}, {250, 220}, 0, 70},
    {"plaster", MATERIAL_PLASTER, MATERIAL_STONE, {130, 180}, {180, 190}, 0, 60},
    {"stone", MATERIAL_STONE, MATERIAL_GRANITE, {160, 200}, {200, 220}, 12, 50},
    {"glass", MATERIAL_METAL, MATERIAL_GRANITE, {256, 230}, {256, 250}, 0, 30},
    {"tile", MATERIAL_TILE, MATERIAL_CONCRETE, {200, 150}, {256, 210}, 0, 70},
    {"warehouse", MATERIAL_BRICK, MATERIAL_BRICK, {220, 200}, {220, 140}, 0, 50},
    {"brutalist", MATERIAL_CONCRETE, MATERIAL_CONCRETE, {200, 200}, {240, 160}, 24, 50},
};

const Colour COLOURS[COLOUR_COUNT] = {
    {"white", {255, 255, 255}}, {"ivory", {255, 247, 228}},      {"cream", {252, 234, 198}},
    {"sand", {232, 212, 180}},  {"ochre", {236, 196, 134}},      {"peach", {250, 208, 178}},
    {"rose", {234, 190, 182}},  {"terracotta", {214, 160, 130}}, {"umber", {176, 154, 136}},
    {"sage", {198, 212, 186}},  {"teal", {164, 198, 198}},       {"sky", {196, 214, 234}},
    {"steel", {160, 178, 200}}, {"silver", {220, 222, 226}},     {"grey", {184, 184, 186}},
    {"slate", {138, 144, 154}},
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
