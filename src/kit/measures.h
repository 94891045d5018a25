// The numbers that C and the shaders both need. GLSL includes this file, so it holds only macros.
#pragma once

#define CELL_CM 300       // a cell's side and a storey's height
#define GLASS_DEPTH_CM 14 // glass and entrance leaves stand this far behind the outer face
#define KERB_CM 12        // roads lie this far below pavements, which are at y = 0
#define DOOR_WIDTH_CM 110
#define DOOR_HEIGHT_CM 220

// Culling and far detail work on square tiles. A building belongs to the tile of its corner.
#define TILE_CELLS 128

#define MAP_MARGIN_METRES 480 // between a real map's buildings and its rim

// The paint on avenues, for shaders/land.frag and ground/backdrop.c. Lengths along an avenue count
// from the edge of a junction.
#define LINE_CM 12
#define CENTRE_LINE_CM 14 // from the avenue's middle to that of each of its two lines
#define EDGE_LINE_CM 20   // from its edge
#define DASH_CM 300
#define FOUR_LANES_CM 1000 // the least width that has dashes
#define STRIPE_CM 50
#define CROSSING_FROM_CM 100
#define CROSSING_TO_CM 400
#define STOP_LINE_FROM_CM 530
#define STOP_LINE_TO_CM 570
#define ROCK_NORMAL_Y 0.77 // ground that is steeper, about 40 degrees, is bare

#define POSITION_BIAS_CM CELL_CM // see Vertex
#define SINK_STEP_CM 100         // see Placement
#define HEIGHT_BIAS_CM 51200     // packed heights count from this far below zero
#define NO_ENTRANCE 255
#define NORMAL_STEPS 63 // see normal_pack

#define TEXTURE_SIZE 512
#define TEXTURE_LEVELS 10

// An image's levels side by side, each inside a border of one texel: see render/materials.c.
#define MIP_ATLAS_WIDTH (TEXTURE_SIZE * 3 / 2 + 4)
#define MIP_ATLAS_HEIGHT (TEXTURE_SIZE + 2 * TEXTURE_LEVELS)

// A surface is a material or, from MATERIAL_FACADE on, a style: a flat wall on which the shader
// draws that style's windows. GL promises an array of this many images.
#define MATERIAL_FACADE 256
#define MAX_SURFACES 512

// How a placement's pieces go away with distance, so that a mesh without them can take over.
#define FADE_NEVER 0
#define FADE_SINK 1 // they flatten, and sink behind the plane z = 0
#define FADE_FOLD 2 // each corner also moves to the nearest grid line in x and y

// How a material is lit.
#define ROLE_OUTDOORS 0
#define ROLE_INDOORS 1 // where the sun does not reach
#define ROLE_GLAZING 2
#define ROLE_ON_GROUND 3 // the ground and what stands on it; so are the roles that follow
#define ROLE_LANTERN 4   // glows at night
#define ROLE_WATER 5     // mirrors the sky
#define ROLE_FOLIAGE 6
#define ROLE_LIGHT 7 // indoors, and always on
#define ROLE_COUNT 8

// Shadow maps: see frame/cascades.h.
#define CASCADE_COUNT 3
#define CASCADE_TEXELS 2048

// The far city's records: see frame/far_mesh.h.
#define FAR_STEP_CM 2
#define FAR_BASE_STEP_CM 16
#define FAR_WATER 255
#define SLENDER_STEPS 48
#define LAMP_LEVEL_STEPS 100

// How a model's material shines: see kit/model_set.h.
#define FINISH_MATT 0
#define FINISH_GLOSS 1
#define FINISH_GLASS 2
#define FINISH_CABIN 3 // glass with the lights on behind it at night
#define FINISH_HEADLAMP 4
#define FINISH_TAIL_LAMP 5
#define FINISH_GLOWING 6 // always

#define HIGHLIGHT_RGB 255, 112, 24 // of the user's changes
