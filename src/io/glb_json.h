// A .glb starts with JSON that describes every buffer, so the buildings are meshed twice: once for
// an outline of each, and once for their bytes.
#pragma once

#include "base/bounds.h"
#include "io/exporter.h"

typedef struct PartOutline {
    int coat;
    uint32_t vertex_count, index_count;
    float low[3], high[3];
} PartOutline;

typedef struct BuildingOutline {
    int x, z;
    bool mapped;
    int part_count;
    PartOutline parts[MAX_MODEL_PARTS];
} BuildingOutline;

typedef struct Glb {
    Exporter *exporter;
    FILE *outlines;          // a temporary file, as there may be millions
    uint64_t geometry_bytes; // each building's vertices, then its indices; the images follow
    Bounds bounds;           // around all the buildings
} Glb;

static inline size_t outline_size(int part_count) {
    return offsetof(BuildingOutline, parts) + (size_t)part_count * sizeof(PartOutline);
}

static inline uint64_t padded(uint64_t size) {
    return (size + 3) / 4 * 4;
}

uint64_t glb_buffer_bytes(const Glb *glb);

// Writes the JSON to `file`, or with NULL only measures it. 0 if the outlines cannot be read back.
uint64_t glb_write_json(const Glb *glb, FILE *file);
