#include "kit/material.h"

#include <string.h>

_Static_assert(MATERIAL_COUNT < MATERIAL_FACADE, "materials and styles share one table");

const MaterialInfo MATERIALS[MATERIAL_COUNT] = {
    [MATERIAL_BRICK] = {"brick", ROLE_OUTDOORS, 2, true},
    [MATERIAL_CONCRETE] = {"concrete", ROLE_OUTDOORS, 1, true},
    [MATERIAL_PLASTER] = {"plaster", ROLE_OUTDOORS, 1, true},
    [MATERIAL_STONE] = {"stone", ROLE_OUTDOORS, 1, true},
    [MATERIAL_METAL] = {"metal", ROLE_OUTDOORS, 1, true},
    [MATERIAL_TILE] = {"tile", ROLE_OUTDOORS, 2, true},
    [MATERIAL_GRANITE] = {"granite", ROLE_OUTDOORS, 1, false},
    [MATERIAL_ROOFING] = {"roofing", ROLE_OUTDOORS, 1, true},
    [MATERIAL_GLASS] = {"glass", ROLE_GLAZING, 1, false},
    [MATERIAL_DOOR] = {"door", ROLE_OUTDOORS, 1, false},
    [MATERIAL_PAINT] = {"paint", ROLE_INDOORS, 2, false},
    [MATERIAL_FLOOR] = {"floor", ROLE_INDOORS, 2, false},
    [MATERIAL_CEILING] = {"ceiling", ROLE_INDOORS, 1, false},
    [MATERIAL_STAIRS] = {"stairs", ROLE_INDOORS, 2, false},
    [MATERIAL_ASPHALT] = {"asphalt", ROLE_ON_GROUND, 1, false},
    [MATERIAL_PAVING] = {"paving", ROLE_ON_GROUND, 1, false},
    [MATERIAL_KERB] = {"kerb", ROLE_ON_GROUND, 1, false},
    [MATERIAL_PLAZA] = {"plaza", ROLE_ON_GROUND, 1, false},
    [MATERIAL_GRASS] = {"grass", ROLE_ON_GROUND, 1, false},
    [MATERIAL_LEAVES] = {"leaves", ROLE_FOLIAGE, 1, true},
    [MATERIAL_BARK] = {"bark", ROLE_ON_GROUND, 2, false},
    [MATERIAL_LAMP] = {"lamp", ROLE_LANTERN, 2, false},
    [MATERIAL_PANTILE] = {"pantile", ROLE_OUTDOORS, 1, true},
    [MATERIAL_SLATE] = {"slate", ROLE_OUTDOORS, 1, true},
    [MATERIAL_ZINC] = {"zinc", ROLE_OUTDOORS, 1, true},
    [MATERIAL_BUFF] = {"buff", ROLE_OUTDOORS, 2, true},
    [MATERIAL_STUCCO] = {"stucco", ROLE_OUTDOORS, 1, true},
    [MATERIAL_SIDING] = {"siding", ROLE_OUTDOORS, 2, true},
    [MATERIAL_BOARDS] = {"boards", ROLE_OUTDOORS, 2, true},
    [MATERIAL_TIMBER] = {"timber", ROLE_OUTDOORS, 1, true},
    [MATERIAL_CORRUGATED] = {"corrugated", ROLE_OUTDOORS, 1, true},
    [MATERIAL_SPANDREL] = {"spandrel", ROLE_OUTDOORS, 1, true},
    [MATERIAL_SHOPFRONT] = {"shopfront", ROLE_OUTDOORS, 1, true},
    [MATERIAL_CANVAS] = {"canvas", ROLE_OUTDOORS, 1, true},
    [MATERIAL_WATER] = {"water", ROLE_WATER, 1, false},
    [MATERIAL_HEDGE] = {"hedge", ROLE_ON_GROUND, 1, true},
    [MATERIAL_FIELD] = {"field", ROLE_ON_GROUND, 1, true},
    [MATERIAL_BALLAST] = {"ballast", ROLE_ON_GROUND, 1, false},
    [MATERIAL_GRAVEL] = {"gravel", ROLE_ON_GROUND, 1, false},
    [MATERIAL_MARKING] = {"marking", ROLE_ON_GROUND, 1, true},
    [MATERIAL_LIGHT] = {"light", ROLE_LIGHT, 4, false},
    [MATERIAL_EMULSION] = {"emulsion", ROLE_INDOORS, 2, true},
    [MATERIAL_CARPET] = {"carpet", ROLE_INDOORS, 2, true},
    [MATERIAL_CERAMIC] = {"ceramic", ROLE_INDOORS, 3, true},
    [MATERIAL_ASHLAR] = {"ashlar", ROLE_INDOORS, 1, true},
};

int tinted_compare(const TintedMaterial *a, const TintedMaterial *b) {
    return a->material != b->material ? a->material - b->material
           : a->clear != b->clear     ? a->clear - b->clear
                                      : memcmp(a->tint, b->tint, sizeof a->tint);
}
