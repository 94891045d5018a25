// What a shadow map holds from earlier frames. A texel keeps its highest caster, whatever the order
// of drawing, so a map that stays in place lacks only the casters that have since come into play.
// Those that have left it shade nothing that is seen. So a frame still depends on its pose alone.
#pragma once

#include "frame/frame.h"
#include "render/scene.h"

typedef struct KeptCaster {
    uint64_t serial; // of its mesh
    Bounds bounds;
} KeptCaster;

typedef ARRAY(KeptCaster) KeptCasterList;

// Zero holds nothing.
typedef struct ShadowCache {
    uint64_t key; // of the map's place, the light and the city
    KeptCasterList buildings, ground;
} ShadowCache;

// Zero is a valid start, and the memory is reused.
typedef struct MapUpdate {
    bool clear; // first
    DrawList buildings, ground;
    FarDrawList far;
} MapUpdate;

// False if the map will be cleared for this frame.
bool shadow_cache_holds(const ShadowCache *map, const Frame *frame, int cascade);

// Lists what must be drawn into one of the frame's maps, and counts that as held. False when memory
// runs out.
bool shadow_cache_update(ShadowCache *map, const Frame *frame, int cascade, const MeshStore *store,
                         MapUpdate *update);

void shadow_cache_free(ShadowCache *map);
void map_update_free(MapUpdate *update);
