// The fragment shader's end of relayed.glsl.

#ifdef RELAY
#define RELAYED(type, name) flat in type name;
#else
#define RELAYED(type, name) type name = scene.name;
#endif
#include "relayed.glsl"
