// The camera and the sun of a .glb, and their animation.
#pragma once

#include "base/bounds.h"
#include "io/export.h"
#include "io/json_print.h"

enum { GL_FLOAT = 5126 };

// A flight as it lies in the buffer: all times, then all the values of each track that changes.
typedef struct PackedFlight {
    float *values;
    size_t count;    // of moments; 0 for no flight
    unsigned tracks; // a bit for each that it has
} PackedFlight;

static inline bool glb_has_sun(const ExportDesc *desc) {
    return desc->sun.towards.y > 0;
}

// Ends the list of nodes with the camera's and any sun's, and adds what the root says of them.
void glb_print_camera(JsonPrinter *out, const ExportDesc *desc, const Bounds *scene,
                      const PackedFlight *flight);

// False when memory runs out. The caller frees the values.
bool flight_pack(PackedFlight *packed, const ExportFlight *flight);
size_t flight_bytes(const PackedFlight *flight);

// These print nothing for no flight. The first gives items of a list, the second members of the
// root.
void flight_print_accessors(JsonPrinter *out, const PackedFlight *flight, uint64_t view);
void flight_print_animation(JsonPrinter *out, const PackedFlight *flight, uint64_t node,
                            uint64_t first_accessor);
