// Other programs' models: glTF and GLB, OBJ, FBX, COLLADA and IFC.
#pragma once

#include "base/error.h"
#include "base/lon_lat.h"
#include "kit/model_set.h"

// Stored triangles are those of the distinct meshes, and placed ones those of all objects.
enum {
    MAX_MODEL_MIB = 1024,
    MAX_MODEL_OBJECTS = 1000000,
    MAX_STORED_TRIANGLES = 20000000,
    MAX_PLACED_TRIANGLES = 200000000,
    MAX_MODEL_MATERIALS = 10000,
    MAX_MODEL_KILOMETRES = 300, // across
};

typedef enum ModelUnit {
    MODEL_UNIT_AUTO,
    MODEL_UNIT_METRE,
    MODEL_UNIT_CENTIMETRE,
    MODEL_UNIT_MILLIMETRE,
    MODEL_UNIT_FOOT,
    MODEL_UNIT_INCH,
    MODEL_UNIT_COUNT
} ModelUnit;

typedef enum UpAxis { UP_AUTO, UP_Y, UP_Z, UP_AXIS_COUNT } UpAxis;

extern const char *const MODEL_UNIT_NAMES[MODEL_UNIT_COUNT];
extern const char *const UP_AXIS_NAMES[UP_AXIS_COUNT];

// What the user knows better than the file. Zero believes the file.
typedef struct ModelHints {
    ModelUnit unit;
    UpAxis up;
} ModelHints;

enum { MAX_MODEL_WARNINGS = 4 };

typedef struct ModelFile {
    ModelSet set;                       // sealed, with at least one node
    uint64_t digest;                    // of its geometry and its nodes
    bool exported;                      // by us, from a city
    bool located;                       // that is a map,
    LonLat location;                    // whose origin lies here
    Error warnings[MAX_MODEL_WARNINGS]; // one of each kind at most, naming the file
    int warning_count;
    size_t claimed; // bytes, from the budget
} ModelFile;

// By its name or its first bytes.
bool model_file_recognised(const char *path);

// Reads nothing but the file and what lies near it: see model_reader/nearby.h. An error names the
// file, and leaves nothing to free.
bool model_read(const char *path, ModelHints hints, ModelFile *file, Error *error);
void model_file_free(ModelFile *file);
