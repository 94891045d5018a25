#include "kit/material.h"

const MaterialInfo MATERIALS[MATERIAL_COUNT] = {
    [MATERIAL_BRICK] = {"brick", 2, true},      [MATERIAL_CONCRETE] = {"concrete", 1, true},
    [MATERIAL_PLASTER] = {"plaster", 1, true},  [MATERIAL_STONE] = {"stone", 1, true},
    [MATERIAL_METAL] = {"metal", 1, true},      [MATERIAL_TILE] = {"tile", 2, true},
    [MATERIAL_GRANITE] = {"granite", 1, false}, [MATERIAL_ROOFING] = {"roofing", 1, true},
    [MATERIAL_GLASS] = {"glass", 1, false},     [MATERIAL_DOOR] = {"door", 1, false},
    [MATERIAL_PAINT] = {"paint", 2, false},     [MATERIAL_FLOOR] = {"floor", 2, false},
    [MATERIAL_CEILING] = {"ceiling", 1, false}, [MATERIAL_STAIRS] = {"stairs", 2, false},
    [MATERIAL_ASPHALT] = {"asphalt", 1, false}, [MATERIAL_PAVING] = {"paving", 1, false},
    [MATERIAL_KERB] = {"kerb", 1, false},       [MATERIAL_PLAZA] = {"plaza", 1, false},
    [MATERIAL_GRASS] = {"grass", 1, false},     [MATERIAL_LEAVES] = {"leaves", 1, true},
    [MATERIAL_BARK] = {"bark", 2, false},       [MATERIAL_LAMP] = {"lamp", 2, false},
};
