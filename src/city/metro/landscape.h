// What the parts of a metro's ground share. They lay whole blocks and whole stretches of river, in
// centimetres from a tile's corner, and what lies outside the tile is cut off afterwards.
#pragma once

#include "city/metro/blocks.h"
#include "ground/paving.h"

typedef struct Landscape {
    Metro metro;
    CellRect tile;
    bool fine;
    bool far; // only level faces that are not street are wanted
    Ground *ground;
    bool out_of_memory;
} Landscape;

static inline GroundRect area_in_tile(const Landscape *land, CellRect cells) {
    int x = cells.x - land->tile.x, z = cells.z - land->tile.z;
    return area_of_cells(x, z, x + cells.width, z + cells.depth);
}

// The middle of the tile's river, at an x in the tile.
int river_in_tile_cm(const Landscape *land, int x);

TintedMaterial coloured(Material material, int colour);

// A level face between two x, from z0 to z1 at each.
typedef struct Strip {
    int x[2], z0[2], z1[2];
} Strip;

void lay_face(Landscape *land, GroundFace face);
void lay_strip(Landscape *land, Strip strip, int y, TintedMaterial tinted);
void lay_sheet(Landscape *land, GroundRect area, int y, TintedMaterial tinted);
void lay_round(Landscape *land, GroundRect area, TintedMaterial tinted, const GroundRect *holes,
               size_t count);
void lay_ellipse(Landscape *land, GroundRect bounds, int y, TintedMaterial tinted);

// An upright box on the ground.
void stand_box(Landscape *land, GroundRect area, int height, TintedMaterial tinted);

// These are left out if their feet are in another tile.
void plant_tree(Landscape *land, int x, int z, int radius, uint64_t random);
void stand_lamp(Landscape *land, int x, int z);
