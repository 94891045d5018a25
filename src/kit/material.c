#include "kit/material.h"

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
    [MATERIAL_LEAVES] = {"leaves", ROLE_ON_GROUND, 1, true},
    [MATERIAL_BARK] = {"bark", ROLE_ON_GROUND, 2, false},
    [MATERIAL_LAMP] = {"lamp", ROLE_LANTERN, 2, false},
};
