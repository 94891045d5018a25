// Without clip control, interpolated depth has 24 bits, which cannot order buildings that are
// kilometres away. The buffer is a float, so depth that the shader writes can.
void write_far_depth(float inverse_depth) {
#ifdef ORTHOGRAPHIC
    gl_FragDepth = gl_FragCoord.z;
#else
    gl_FragDepth = max(near_plane * inverse_depth, 1e-12);
#endif
}
