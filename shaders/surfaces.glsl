// The table of surfaces, which render/materials.c fills and explains.

layout(std140) uniform Surfaces {
    uvec4 surfaces[MAX_SURFACES];
};
