// Cameras store a picture as the sensor saw it, with a tag that says which way up it is.
#pragma once

#include <stdint.h>
#include <stdio.h>

// The Exif orientation of a JPEG or PNG file, 1 to 8. It is 1, upright, where there is none.
int exif_orientation(FILE *file);

// Copies a square picture of four bytes a pixel, turned and mirrored as its orientation asks.
void turn_upright(const uint8_t *stored, int side, int orientation, uint8_t *upright);
