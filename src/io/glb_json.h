// A .glb starts with JSON that describes every buffer, so everything is meshed twice: once for an
// record of each node, and once for the bytes.
#pragma once

#include "io/exporter.h"
#include "io/glb_camera.h"

typedef struct PartRecord {
    int material;
    uint32_t vertex_count, index_count;
    float low[3], high[3];
} PartRecord;

#define NO_MESH UINT64_MAX

// In the temporary file, its name and its title follow the parts that it has.
typedef struct NodeRecord {
    Affine transform; // from its parent
    uint64_t mesh, first_child, child_count;
    size_t name_size, title_size;
    bool top;
    int part_count; // 0 unless its mesh comes with it
    PartRecord parts[MAX_MODEL_PARTS];
} NodeRecord;

typedef struct Glb {
    Exporter *exporter;
    FILE *records;                               // a temporary file, as there may be millions
    uint64_t node_count, mesh_count, part_count; // without the camera
    uint64_t geometry_bytes; // each mesh's vertices, then its indices; images and flight follow
    ARRAY(uint64_t) shape_meshes; // NO_MESH for those that have not come yet
    uint64_t meshes_put;
    PackedFlight flight;
} Glb;

static inline size_t record_size(int part_count) {
    return offsetof(NodeRecord, parts) + (size_t)part_count * sizeof(PartRecord);
}

static inline uint64_t padded(uint64_t size) {
    return (size + 3) / 4 * 4;
}

uint64_t glb_buffer_bytes(const Glb *glb);

// Writes the JSON to `file`, or with NULL only measures it. 0 if the records cannot be read back.
uint64_t glb_write_json(const Glb *glb, FILE *file);
