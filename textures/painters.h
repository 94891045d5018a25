// One painter for each material. An image covers 3 m divided by the material's repeats.
#pragma once

#include "patterns.h"

// walls.c. Those that the building's colour tints are pale, since tinting only darkens.
Painter paint_brick, paint_concrete, paint_plaster, paint_stone, paint_metal, paint_tile,
    paint_granite, paint_roofing, paint_glass, paint_door;

// indoors.c
Painter paint_paint, paint_floor, paint_ceiling, paint_stairs, paint_emulsion, paint_carpet,
    paint_ceramic, paint_ashlar;

// outdoors.c
Painter paint_asphalt, paint_paving, paint_kerb, paint_plaza, paint_grass, paint_leaves, paint_bark,
    paint_lamp;

// roofs.c
Painter paint_pantile, paint_slate, paint_zinc;

// claddings.c
Painter paint_buff, paint_stucco, paint_siding, paint_boards, paint_timber, paint_corrugated,
    paint_spandrel, paint_shopfront;

// landscape.c
Painter paint_water, paint_hedge, paint_field, paint_ballast, paint_gravel, paint_marking,
    paint_canvas;
