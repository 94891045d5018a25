// Where a draw finds its mesh's MeshOrigin (render/buffers.h), which depends on the batch mode.

#include "submit_measures.h"

#if defined OWN_TRANSFORM || defined BLOCK
// A MeshOrigin, and the corner of a Submesh.
#ifdef BLOCK
layout(std140) uniform Transform {
    uvec4 transform;
};
#else
uniform uvec4 transform;
#endif
#define mesh_origin transform.xy
#define BAKED_CORNER ivec3(half_of(transform.z, 0), half_of(transform.z, 1), transform.w)
#elif defined POOLED
uniform usamplerBuffer page_origins;
#define mesh_origin texelFetch(page_origins, gl_VertexID / PAGE_VERTICES).xy
#define BAKED_CORNER 0
#else
layout(location = 0) in uvec2 mesh_origin; // a MeshOrigin
#define BAKED_CORNER 0
#endif
