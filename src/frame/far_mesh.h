// The distant city as the device keeps it: boxes with their colours worked out, and patches that
// hold the mean of buildings too small to draw. The shaders named far_* read these records.
#pragma once

#include "base/array.h"
#include "kit/measures.h"

#include <stdint.h>

// The square root of linear light, in 255ths. Such colours multiply exactly, and their mean is
// close to the mean of the pixels that they make.
typedef struct FarColour {
    uint8_t rgb[3];
} FarColour;

// A box, a roof, or a green with no height. Lengths are in steps of FAR_STEP_CM, and axes as in
// ProxyBox.
typedef struct FarBox {
    int32_t x, z; // its corner, in centimetres in the city
    uint16_t width, depth, bottom, top;
    uint16_t turn; // in 65536ths of a circle
    uint16_t base; // see far_base; `bottom` and `top` count from it
    FarColour wall;
    uint8_t order; // as in Placement
    FarColour roof;
    uint8_t floors; // of its building. Land cover has none, or FAR_WATER
    union {
        struct {
            uint8_t rhythm[2], style, storey_height; // the last in double steps
        } windows;
        uint8_t ridge[4]; // a roof's top: x0, z0, x1 and z1, in 255ths of its width and depth
    };
} FarBox;

typedef ARRAY(FarBox) FarBoxes;

// The mean of a square of the city. Shares are in 255ths.
typedef struct FarTexel {
    FarColour roof;
    uint8_t built; // the share of the ground that roofs cover
    FarColour wall;
    uint8_t slenderness; // the root of the buildings' height over their width, in SLENDER_STEPS
    FarColour ground;
    uint8_t glass;   // the share of the walls
    uint16_t height; // of the roofs, in steps of FAR_STEP_CM
    uint8_t water;   // the share of the ground
    uint8_t unused;
} FarTexel;

// Lamplight at 4 by 4 posts, in LAMP_LEVEL_STEPS, which are odd where it is floodlit. Blocks repeat
// the posts that they share, so that a shader filters with one look-up.
typedef struct LightBlock {
    uint8_t levels[4][4];
} LightBlock;

_Static_assert(sizeof(FarBox) == 32 && sizeof(FarTexel) == 16 && sizeof(LightBlock) == 16,
               "the shaders read whole 16-byte words");

// What a FarBox stands for, which decides its triangles.
typedef enum FarPart {
    FAR_BOXES,
    FAR_ROOF_BOXES, // plant rooms and the like, which are left out sooner
    FAR_CHIMNEYS,   // and these sooner still
    FAR_ROOFS,
    FAR_COVER,
    FAR_PART_COUNT
} FarPart;

// The last kind of box that is worth drawing where a pixel is this many metres wide.
static inline FarPart finest_part(double pixel) {
    return pixel < 2 ? FAR_CHIMNEYS : pixel < 7.5 ? FAR_ROOF_BOXES : FAR_BOXES;
}

static inline uint16_t far_steps(float metres) {
    float count = metres * (100.0F / FAR_STEP_CM) + 0.5F;
    return count < UINT16_MAX ? (uint16_t)count : UINT16_MAX;
}

static inline uint16_t far_base(int cm) {
    return (uint16_t)((cm + HEIGHT_BIAS_CM + FAR_BASE_STEP_CM / 2) / FAR_BASE_STEP_CM);
}

// Zero is a valid empty mesh.
typedef struct FarMesh {
    FarBoxes parts[FAR_PART_COUNT];
    ARRAY(FarTexel) texels;  // a square, row after row, then each of its mipmap levels
    ARRAY(LightBlock) light; // in place of texels
    uint32_t buildings;      // that have boxes
} FarMesh;

static inline void far_mesh_clear(FarMesh *mesh) {
    for (int part = 0; part < FAR_PART_COUNT; part++) {
        mesh->parts[part].count = 0;
    }
    mesh->texels.count = mesh->light.count = mesh->buildings = 0;
}

static inline void far_mesh_free(FarMesh *mesh) {
    for (int part = 0; part < FAR_PART_COUNT; part++) {
        array_free(&mesh->parts[part]);
    }
    array_free(&mesh->texels);
    array_free(&mesh->light);
}

static inline size_t far_mesh_bytes(const FarMesh *mesh) {
    size_t bytes = mesh->texels.count * sizeof(FarTexel) + mesh->light.count * sizeof(LightBlock);
    for (int part = 0; part < FAR_PART_COUNT; part++) {
        bytes += mesh->parts[part].count * sizeof(FarBox);
    }
    return bytes;
}
