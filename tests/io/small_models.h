// Models that tests write into their working folder. A failure fails the test.
#pragma once

#include "io/model_file.h"

// The primitives that write_gltf offers. The cube runs from 0 to 1, and has UVs.
#define CUBE "\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},\"indices\":2"
#define BALL "\"attributes\":{\"POSITION\":3,\"NORMAL\":4},\"indices\":5" // of radius 1
#define NOT_FINITE "\"attributes\":{\"POSITION\":6}"

enum { CUBE_TRIANGLES = 12, BALL_TRIANGLES = 1024 };

// `members` are the file's meshes, materials, nodes and the like, and `roots` numbers its scene's
// nodes. It writes shapes.bin too.
void write_gltf(const char *path, const char *members, const char *roots);

// Of 8 by 8 pixels in one colour, but that those of the right half have this opacity.
void write_texture(const char *path, ModelColour colour, uint8_t right_opacity);

// Every kind of material, on cubes and balls that stand on y = 0 within 12 m of the origin.
void write_yard(const char *path);

// Fails the test if it cannot be read.
ModelFile read_model(const char *path, ModelHints hints);
