// The memory budget, and the refusal of work that cannot fit it.
#pragma once

#include "frame/settings.h"
#include "layout/profile.h"

typedef struct Budget {
    size_t total;
    size_t fixed;            // the driver, the textures and the picture
    size_t districts;        // those that are laid out at once
    size_t tiles;            // the tiles that are kept between frames
    size_t meshes;           // what is left
    size_t claimed;          // of that, by stored buildings and the like: see memory_claim
    size_t typical_building; // the bytes of one building's own mesh
} Budget;

size_t fixed_bytes(const DrawSettings *settings);
Budget budget_for(const CityProfile *city, const DrawSettings *settings);

// What the far city's tiles and meshes may take before it is drawn coarser.
static inline size_t far_share(const Budget *budget) {
    return (budget->tiles + budget->meshes) / 2;
}

// Is false, and says what the frame would take and how to take less.
bool budget_refuse(const Budget *budget, const DrawSettings *settings, size_t needed,
                   const char *qualifier, Error *error);
