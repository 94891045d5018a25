// The tag by which players know an equirectangular film: Spherical Video, version 1. ffmpeg cannot
// write its box, but it writes a track's title into one that can be renamed where it lies.
#pragma once

#include <stdbool.h>

// ffmpeg's value for -metadata:s:v.
extern const char SPHERICAL_TITLE[];

// False if the file has no such title, or cannot be changed.
bool mp4_make_spherical(const char *path);
