// What the C and the GLSL of the batch modes must agree on. Both include this file.

// A mesh in the shared buffer starts on a page of this many vertices. A table gives each page's
// origin, so a vertex finds it from its own number, and a draw needs no state.
#define PAGE_VERTICES 16

// The records that one work group culls; a multiple of 32.
#define CULL_GROUP 256

// A texel of the depth pyramid's first level covers a square of this many pixels a side.
#define PYRAMID_BLOCK 4

// Its work groups are squares of this many texels a side.
#define PYRAMID_GROUP 8

// An object's test starts at the finest level where it is less than this many texels across.
#define PYRAMID_SPAN 3

// The texture unit from which compute shaders read depth. No other pass uses it.
#define UNIT_DEPTH 31

// Bindings of storage buffers.
#define BINDING_RECORDS 0
#define BINDING_RUNS 1
#define BINDING_VERDICTS 2
#define BINDING_COMMANDS 3
