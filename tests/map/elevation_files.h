// Writes elevation files byte by byte, without the libraries that read them.
#pragma once

#include "map/small_maps.h"

// Metres at a place, or what the file is to hold there.
typedef double (*HeightAt)(double x, double y);

typedef struct TiffRecipe {
    HeightAt height;
    int columns, rows;
    double west, north, step; // of the first pixel's corner, or with `points`, its centre
    int epsg;                 // 0 for none
    int tile;                 // the side of one; 0 for strips
    int bits;                 // 32 is a float, 16 a signed number and 8 an unsigned one
    bool points, feet, big_endian, rgb;
    const char *missing;
} TiffRecipe;

void write_tiff(const char *path, TiffRecipe recipe);

// A tile of 3 seconds.
void write_hgt(const char *path, LonLat south_west, HeightAt height);

// The corner is the south-west one.
void write_asc(const char *path, int side, double west, double south, double step, HeightAt height);
