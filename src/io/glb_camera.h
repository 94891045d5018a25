// The camera of a .glb, and its animation.
#pragma once

#include "base/bounds.h"
#include "io/export.h"
#include "io/json_print.h"

enum { GL_FLOAT = 5126 };

// Ends the list of nodes with the camera's, and adds the root's list of cameras.
void glb_print_camera(JsonPrinter *out, const ExportDesc *desc, const Bounds *scene);

// A flight as it lies in the buffer: all times, translations, rotations and, if they differ,
// lenses.
typedef struct PackedFlight {
    float *values;
    size_t count; // of poses; 0 for no flight
    bool zooms;
} PackedFlight;

// False when memory runs out. The caller frees the values.
bool flight_pack(PackedFlight *packed, const ExportFlight *flight);
size_t flight_bytes(const PackedFlight *flight);

// These print nothing for no flight. The first gives items of a list, the second members of the
// root.
void flight_print_accessors(JsonPrinter *out, const PackedFlight *flight, uint64_t view);
void flight_print_animation(JsonPrinter *out, const PackedFlight *flight, uint64_t node,
                            uint64_t first_accessor);
