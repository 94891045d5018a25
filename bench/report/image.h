// Pictures inside a page.
#pragma once

#include "io/png.h"

// An <img> that holds the picture as a JPEG. The description is written as it is.
void write_image(RgbImage image, const char *description, FILE *file);
