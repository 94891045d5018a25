// The records of frame/far_mesh.h, which all lie in one buffer.

#ifndef FAR_WORDS
#define FAR_WORDS

uniform usamplerBuffer far_words;

const float FAR_STEP = float(FAR_STEP_CM) / 100.0;

vec4 bytes_of(uint word) {
    return vec4(ivec4(word, word >> 8, word >> 16, word >> 24) & 0xFF);
}

vec2 halves_of(uint word) {
    return vec2(ivec2(word & 0xFFFFu, word >> 16));
}

// A place on the ground, from the eye. Subtracting in integers keeps it exact.
vec3 from_eye(ivec2 centimetres) {
    return vec3(ivec3(centimetres.x, 0, centimetres.y) - scene.eye_cm) * 0.01 - scene.eye_remainder;
}

#endif
