// The vertex shader's end of relayed.glsl.

#ifdef RELAY
#define RELAYED(type, name) flat out type name;
#include "relayed.glsl"
#undef RELAYED
#endif

void relay_scene() {
#ifdef RELAY
#define RELAYED(type, name) name = scene.name;
#include "relayed.glsl"
#endif
}
