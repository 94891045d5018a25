// The memory budget, and the refusal of work that cannot fit it.
#pragma once

#include "frame/frame.h"
#include "view/selection.h"

typedef struct Budget {
    size_t total;
    size_t fixed;            // the driver, the textures and the picture
    size_t districts;        // those that are laid out at once
    size_t tiles;            // the tiles that are kept between frames
    size_t meshes;           // what is left
    size_t typical_building; // the bytes of one building's own mesh
} Budget;

Budget budget_for(const CityOptions *options, const DrawSettings *settings);

// About the bytes of the tiles that the far layer is sure to lay out.
size_t far_tile_bytes(const CityOptions *options, const Selection *selection, const Frame *frame);

// Is false, and says what the frame would take and how to take less.
bool budget_refuse(const Budget *budget, const DrawSettings *settings, size_t needed,
                   const char *qualifier, Error *error);
