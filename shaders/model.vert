#version 330 core
#extension GL_GOOGLE_include_directive : require
// Places a corner of an instance of a model, and works out all of its material that it can.
// variants: APPEARING BAKED CASTER MASK NIGHT ROAD_MARKS TEXTURED

#include "scene.glsl"
#include "shadow_space.glsl"

#ifdef BAKED
#include "object_vertex.glsl"
#else
// See kit/model_set.h, render/model_store.c and frame/models.h.
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 own_normal;
layout(location = 2) in vec2 own_uv;
layout(location = 3) in vec4 own_colour;
layout(location = 4) in vec2 finish_and_tinted;
layout(location = 5) in mat3x4 rows;
layout(location = 8) in float lift;
layout(location = 9) in vec4 tint_and_signal;
layout(location = 10) in float highlighted;
#endif

#ifdef SHADED
#include "face.glsl"
flat out uvec2 face_words; // for plain.frag
#endif

#if defined TEXTURED || defined ROAD_MARKS
out vec2 uv;
#endif
#ifdef ROAD_MARKS
flat out vec3 sheet; // half the vehicle's length and width, and the marks' strength
#else
centroid out vec4 albedo_and_opacity;
#endif
#if !defined ROAD_MARKS && !defined CASTER && !defined MASK
#define LIT
centroid out vec4 from_the_eye; // and the height above the ground
centroid out vec3 smooth_normal;
centroid out vec3 emission;
flat out vec2 gloss_and_highlight;
#endif

vec3 emitted_by(int finish, vec3 albedo, float height) {
    return finish == FINISH_TAIL_LAMP ? vec3(1.0, 0.015, 0.01) * (0.7 * scene.night + 1.3 * tint_and_signal.a)
         : finish == FINISH_HEADLAMP ? vec3(5.0, 4.6, 3.6) * scene.night
         : finish == FINISH_CABIN ? vec3(0.3, 0.28, 0.2) * (scene.night * clamp(height - 1.5, 0.0, 1.0))
         : finish == FINISH_GLOWING ? 3.0 * albedo : vec3(0.0);
}

void main() {
#ifdef BAKED
    read_object_vertex();
#endif
    vec3 position = vec4(corner, 1.0) * rows;
#ifdef CASTER
    gl_Position = caster_position(position);
#else
    gl_Position = scene.view_projection * vec4(position, 1.0);
#endif
#ifdef APPEARING
    gl_ClipDistance[0] = position.y + scene.eye_in_tile.y + KERB;
#endif
#if defined TEXTURED || defined ROAD_MARKS
    uv = own_uv;
#endif
#ifdef ROAD_MARKS
    sheet = vec3(own_normal.xz, tint_and_signal.a);
#else
    vec3 tint = mix(vec3(1.0), tint_and_signal.rgb, finish_and_tinted.y);
    albedo_and_opacity = vec4(decode_srgb(own_colour.rgb * tint), own_colour.a);
#endif
#ifdef LIT
    int finish = int(finish_and_tinted.x);
    float height = position.y - rows[1].w + lift;
    from_the_eye = vec4(position, height);
    // The cofactors turn normals rightly under any stretch, but flip them in a mirror.
    mat3 cofactors = mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    smooth_normal = normalize(own_normal * cofactors) * sign(dot(rows[0].xyz, cofactors[0]));
#ifdef SHADED
    face_words = pack_normal(smooth_normal);
#endif
    emission = emitted_by(finish, albedo_and_opacity.rgb, height);
    float gloss = finish == FINISH_GLASS || finish == FINISH_CABIN ? 0.1 : finish == FINISH_MATT ? 0.0 : 0.035;
    gloss_and_highlight = vec2(gloss, highlighted);
#endif
}
