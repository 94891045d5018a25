// All that the renderer is told about a frame. It never sees a city.
#pragma once

#include "frame/appearing.h"
#include "frame/cascades.h"
#include "frame/daylight.h"
#include "frame/far_layer.h"
#include "frame/far_mesh.h"
#include "frame/indoors.h"
#include "frame/land.h"
#include "frame/mesh_data.h"
#include "frame/models.h"
#include "frame/scene_draws.h"
#include "kit/street_grid.h"
#include "kit/surroundings.h"

typedef struct Draw {
    MeshId mesh;
    Bounds bounds;
    // For a tile's mesh: the stretch of Frame.box_parts to draw, or none for all of it.
    uint32_t first_part, part_count;
    uint16_t hidden_pixels; // where it is fading: see frame/dither.h
} Draw;

typedef ARRAY(Draw) DrawList;

// A far mesh. Its boxes, roofs, ground and patch are drawn in passes of their own.
typedef struct FarDraw {
    MeshId mesh;
    Bounds bounds;
    int cell_x, cell_z, cells; // its square
    int width, depth;          // the cells of it that the city reaches
    int texels;                // along a side of its patch; 0 if it has none
    FarPart finest;            // the last of its kinds of box that is drawn
} FarDraw;

typedef ARRAY(FarDraw) FarDrawList;

// A glow is one triangle that faces the eye, so it is listed three times.
typedef struct GlowCorner {
    float middle[3]; // from the eye
    float radius;    // pixels
    uint8_t colour[4];
} GlowCorner;

typedef struct Frame {
    DrawSettings settings;             // with the quality decided, and the size scaled
    int picture_width, picture_height; // what it is then enlarged to
    Lens lens;
    PicturePart part;     // that the lens draws
    Frustum cull_frustum; // for culling on the device
    double ceiling;       // nothing that is near is higher
    const Terrain *terrain;
    LandMesh land;
    StreetGrid grid;
    Surroundings surroundings;
    Appearing appearing;
    Daylight daylight;
    Cascades cascades;
    Indoors indoors;
    uint64_t city_version; // while it lasts, shadow maps can be kept

    // Lists run from front to back.
    DrawList buildings; // meshes of their own, drawn as the strategy says
    bool box_buildings; // some of which are boxes
    DrawList boxes;     // whole tiles of boxes, behind them
    ARRAY(uint32_t) box_parts;
    DrawList ground;
    DrawList building_casters, ground_casters;
    double ground_range; // those meshes end here, and the backdrop stands in for their pavements
    FarDrawList far_draws, far_casters;
    FarDrawList light_pages; // their `texels` are blocks
    FarLayer far;
    ModelList models;
    ARRAY(GlowCorner) glows; // of vehicles' lamps

    // Of a model that stands in for the city.
    const ModelSet *scene_set;
    DrawList scene_draws;
    ARRAY(SceneRun) scene_runs;
} Frame;

static inline void frame_free(Frame *frame) {
    array_free(&frame->buildings);
    array_free(&frame->boxes);
    array_free(&frame->box_parts);
    array_free(&frame->ground);
    array_free(&frame->building_casters);
    array_free(&frame->ground_casters);
    array_free(&frame->far_draws);
    array_free(&frame->far_casters);
    array_free(&frame->light_pages);
    array_free(&frame->far.inverse_depth);
    array_free(&frame->far.surface);
    array_free(&frame->scene_draws);
    array_free(&frame->scene_runs);
    land_mesh_free(&frame->land);
    model_list_free(&frame->models);
    array_free(&frame->glows);
}
