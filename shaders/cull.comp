#version 430 core
#extension GL_GOOGLE_include_directive : require
// Decides which records are drawn: those in the frustum; or, in two phases, those of them that look
// large, and then the rest that the depth pyramid does not hide. commands.comp acts on the verdicts.
// variants: OCCLUDERS REST

#include "scene.glsl"
#include "records.glsl"

layout(location = 3) uniform vec3 cull_eye; // the frustum's, which may have been left behind
layout(location = 4) uniform float lift;    // how far above its bounds an object may be
layout(location = 6) uniform vec3 inward[4];

shared uint bits[CULL_GROUP / 32];

bool in_frustum(vec3 least, vec3 greatest) {
    bool inside = true;
    for (int side = 0; side < 4; side++) {
        vec3 deepest = mix(least, greatest, greaterThan(inward[side], vec3(0.0)));
        inside = inside && dot(inward[side], deepest - cull_eye) >= 0.0;
    }
    return inside;
}

// In integers, so that both phases are sure to agree.
bool looks_large(ivec3 least, ivec3 greatest) {
    const int REACH = 9; // times its size
    ivec3 size = greatest - least, gap = max(least, -greatest);
    return max(max(gap.x, gap.y), gap.z) / REACH < min(max(size.x, size.z), size.y * 3 / 2);
}

#ifdef REST
layout(binding = UNIT_DEPTH) uniform sampler2D pyramid;
layout(location = 5) uniform ivec2 pixels;

// Whether all under one texel that lies from `first` to `last` is nearer than `depth`. A coarse texel
// reaches past the object, often to the sky. So where one fails, the walk descends
// into its quarters (Greene, Kass and Miller's hierarchical z-buffer).
bool texel_hides(ivec2 texel, int top, ivec2 first, ivec2 last, float depth) {
    int level = top;
    do {
        bool wanted = all(greaterThanEqual(texel, first >> level)) && all(lessThanEqual(texel, last >> level));
        if (wanted && texelFetch(pyramid, texel, level).x <= depth) {
            if (level == 0) {
                return false;
            }
            texel *= 2;
            level--;
        } else {
            // On to the next quarter, of this texel's parent or of the first ancestor that has one left.
            int climb = findLSB(~(texel.x & texel.y));
            texel >>= climb;
            level += climb;
            texel = ivec2(texel.x ^ 1, texel.y | (texel.x & 1));
        }
    } while (level < top);
    return true;
}

// Depth is reversed, so less is farther. Every rounding is towards "visible".
bool is_hidden(vec3 least, vec3 greatest) {
    vec2 low = vec2(1.0), high = vec2(-1.0);
    float nearest = 1e30;
    for (int i = 0; i < 8; i++) {
        vec4 corner = scene.view_projection * vec4(mix(least, greatest, bvec3(i & 1, i & 2, i & 4)), 1.0);
        vec2 place = corner.xy / max(corner.w, scene.near_plane);
        low = min(low, place);
        high = max(high, place);
        nearest = min(nearest, corner.w);
    }
    if (nearest <= scene.near_plane) {
        return false;
    }
    vec2 size = vec2(pixels);
    ivec2 first = ivec2(clamp((0.5 * low + 0.5) * size - 0.5, vec2(0.0), size - 1.0)) / PYRAMID_BLOCK;
    ivec2 last = ivec2(clamp((0.5 * high + 0.5) * size + 0.5, vec2(0.0), size - 1.0)) / PYRAMID_BLOCK;
    int top = findMSB(max(last.x - first.x, last.y - first.y) / PYRAMID_SPAN) + 1;
    float depth = scene.near_plane / nearest * 1.001 + 2e-7;
    for (int y = first.y >> top; y <= last.y >> top; y++) {
        for (int x = first.x >> top; x <= last.x >> top; x++) {
            if (!texel_hides(ivec2(x, y), top, first, last, depth)) {
                return false;
            }
        }
    }
    return true;
}
#endif

bool is_drawn(uint record) {
    ivec3 least_cm = records[record].least - scene.eye_cm;
    ivec3 greatest_cm = records[record].greatest - scene.eye_cm;
    vec3 least = vec3(least_cm) * 0.01 - scene.eye_remainder;
    vec3 greatest = vec3(greatest_cm) * 0.01 - scene.eye_remainder + vec3(0.0, lift, 0.0);
#if defined REST
    return in_frustum(least, greatest) && !looks_large(least_cm, greatest_cm) && !is_hidden(least, greatest);
#elif defined OCCLUDERS
    return in_frustum(least, greatest) && looks_large(least_cm, greatest_cm);
#else
    return in_frustum(least, greatest);
#endif
}

void main() {
    uint own = gl_LocalInvocationID.x, slot = gl_GlobalInvocationID.x;
    if (own < uint(bits.length())) {
        bits[own] = 0u;
    }
    synchronise();
    if (slot < slot_count && is_drawn(record_of(slot))) {
        atomicOr(bits[own / 32u], 1u << (own % 32u));
    }
    synchronise();
    if (own == 0u) {
        uint count = 0u;
        for (int i = 0; i < bits.length(); i++) {
            groups[gl_WorkGroupID.x].bits[i] = bits[i];
            count += uint(bitCount(bits[i]));
        }
        groups[gl_WorkGroupID.x].count = count;
    }
}
