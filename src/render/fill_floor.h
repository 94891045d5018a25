// The fill floor: clear, then draw one depth-tested layer with one trilinear look-up a pixel.
// It is the yardstick that makes frame times comparable between machines, and between the good
// and bad minutes of one machine.
#pragma once

#include "base/error.h"

typedef struct FillFloor FillFloor;

// Needs the GL functions that renderer_create loads. It has a framebuffer of its own.
FillFloor *fill_floor_create(int width, int height, Error *error);
void fill_floor_destroy(FillFloor *layer);

// Draws the layer once on an idle device and returns the milliseconds, through glFinish.
double fill_floor_time(FillFloor *layer);

// The milliseconds of one layer among many that are drawn in a row. On a GPU, one alone takes less
// time than glFinish does.
double fill_layer_time(FillFloor *layer);
