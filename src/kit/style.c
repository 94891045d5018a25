#include "kit/style.h"

_Static_assert(MATERIAL_FACADE + STYLE_COUNT <= MAX_SURFACES, "each style is a surface");

static const Covering TILED[STYLE_COVERINGS] = {{MATERIAL_PANTILE, COLOUR_CLAY},
                                                {MATERIAL_PANTILE, COLOUR_RUSSET},
                                                {MATERIAL_PANTILE, COLOUR_CLAY}};
static const Covering TOWN[STYLE_COVERINGS] = {{MATERIAL_SLATE, COLOUR_GRAPHITE},
                                               {MATERIAL_PANTILE, COLOUR_RUSSET},
                                               {MATERIAL_SLATE, COLOUR_CHARCOAL}};
static const Covering SUBURBAN[STYLE_COVERINGS] = {{MATERIAL_SLATE, COLOUR_CHARCOAL},
                                                   {MATERIAL_PANTILE, COLOUR_RUSSET},
                                                   {MATERIAL_PANTILE, COLOUR_BROWN}};
static const Covering GRAND[STYLE_COVERINGS] = {{MATERIAL_SLATE, COLOUR_GRAPHITE},
                                                {MATERIAL_ZINC, COLOUR_COPPER},
                                                {MATERIAL_SLATE, COLOUR_CHARCOAL}};
static const Covering METAL[STYLE_COVERINGS] = {
    {MATERIAL_ZINC, COLOUR_GREY}, {MATERIAL_ZINC, COLOUR_SLATE}, {MATERIAL_ZINC, COLOUR_GRAPHITE}};

const Style STYLES[STYLE_COUNT] = {
    [STYLE_BRICK] = {"brick", MATERIAL_BRICK, MATERIAL_STONE, {140, 170}, {200, 200}, 0, 60, TOWN},
    [STYLE_CONCRETE] =
        {"concrete", MATERIAL_CONCRETE, MATERIAL_GRANITE, {240, 140}, {250, 220}, 0, 70, METAL},
    [STYLE_PLASTER] =
        {"plaster", MATERIAL_PLASTER, MATERIAL_STONE, {130, 180}, {180, 190}, 0, 60, TILED},
    [STYLE_STONE] =
        {"stone", MATERIAL_STONE, MATERIAL_GRANITE, {160, 200}, {200, 220}, 12, 50, GRAND},
    [STYLE_GLASS] =
        {"glass", MATERIAL_METAL, MATERIAL_GRANITE, {256, 230}, {256, 250}, 0, 30, METAL},
    [STYLE_TILE] = {"tile", MATERIAL_TILE, MATERIAL_CONCRETE, {200, 150}, {256, 210}, 0, 70, TOWN},
    [STYLE_WAREHOUSE] =
        {"warehouse", MATERIAL_BRICK, MATERIAL_BRICK, {220, 200}, {220, 140}, 0, 50, TOWN},
    [STYLE_BRUTALIST] =
        {"brutalist", MATERIAL_CONCRETE, MATERIAL_CONCRETE, {200, 200}, {240, 160}, 24, 50, METAL},
    [STYLE_SHOPS] =
        {"shops", MATERIAL_STUCCO, MATERIAL_SHOPFRONT, {120, 180}, {250, 196}, 0, 60, TILED},
    [STYLE_MARKET] =
        {"market", MATERIAL_BRICK, MATERIAL_SHOPFRONT, {130, 170}, {250, 196}, 0, 60, TOWN},
    [STYLE_TOWNHOUSE] =
        {"townhouse", MATERIAL_BUFF, MATERIAL_STUCCO, {116, 180}, {130, 180}, 0, 60, TOWN},
    [STYLE_STUCCO] =
        {"stucco", MATERIAL_STUCCO, MATERIAL_STONE, {124, 186}, {140, 190}, 0, 55, TOWN},
    [STYLE_SIDING] =
        {"siding", MATERIAL_SIDING, MATERIAL_SIDING, {130, 130}, {170, 140}, 0, 40, SUBURBAN},
    [STYLE_COTTAGE] =
        {"cottage", MATERIAL_PLASTER, MATERIAL_PLASTER, {120, 120}, {150, 130}, 0, 40, TILED},
    [STYLE_VILLA] =
        {"villa", MATERIAL_BUFF, MATERIAL_BUFF, {140, 130}, {190, 140}, 0, 40, SUBURBAN},
    [STYLE_BOARDS] =
        {"boards", MATERIAL_BOARDS, MATERIAL_BOARDS, {120, 130}, {130, 130}, 0, 40, SUBURBAN},
    [STYLE_TIMBER] =
        {"timber", MATERIAL_TIMBER, MATERIAL_STONE, {110, 128}, {140, 140}, 0, 40, TILED},
    [STYLE_SHED] =
        {"shed", MATERIAL_CORRUGATED, MATERIAL_CORRUGATED, {240, 80}, {200, 80}, 0, 30, METAL},
    [STYLE_WORKS] =
        {"works", MATERIAL_CORRUGATED, MATERIAL_BRICK, {256, 120}, {220, 170}, 0, 40, METAL},
    [STYLE_CURTAIN] =
        {"curtain", MATERIAL_SPANDREL, MATERIAL_GRANITE, {256, 250}, {256, 250}, 0, 25, METAL},
    [STYLE_RIBBON] =
        {"ribbon", MATERIAL_TILE, MATERIAL_GRANITE, {256, 150}, {256, 240}, 0, 70, METAL},
    [STYLE_DECO] = {"deco", MATERIAL_STONE, MATERIAL_GRANITE, {130, 250}, {190, 240}, 0, 25, GRAND},
    [STYLE_CHURCH] =
        {"church", MATERIAL_STONE, MATERIAL_STONE, {110, 250}, {110, 200}, 16, 25, GRAND},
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
    {"lemon", {250, 236, 168}},
    {"salmon", {238, 168, 140}},
    {"mint", {196, 228, 208}},
    {"mustard", {216, 174, 92}},
    {"olive", {150, 154, 112}},
    {"forest", {92, 126, 104}},
    {"navy", {84, 108, 150}},
    {"red", {168, 74, 62}},
    {"clay", {196, 116, 82}},
    {"russet", {158, 94, 74}},
    {"brown", {122, 98, 84}},
    {"bronze", {170, 140, 106}},
    {"copper", {126, 178, 160}},
    {"graphite", {120, 126, 136}},
    {"charcoal", {92, 94, 100}},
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
