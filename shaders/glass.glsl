// Windows seen from outside. Meshes, boxes and the far layer share this, so that they agree.

// From 0 to 1, the same for the same room: the one behind this cell of a wall on this grid line.
// It repeats as often as a G-buffer's cells do.
float room_noise(vec2 cells, int line) {
    return cell_noise(ivec3(floor(cells), line) & ivec3(127, 15, 31));
}

// `blur` is a pixel's width in cells: rooms that are smaller fade to their mean, and do not shimmer.
// `inside` is from room_view.
vec3 glass_and_room(vec3 pane, vec3 inside, vec3 direction, vec3 normal, float room, float height, float blur) {
    float sharp = clamp(1.4 - 0.4 * blur, 0.0, 1.0);

    // The sky above the skyline, and dim facades below it.
    float glancing = 1.0 - abs(dot(direction, normal));
    glancing *= glancing;
    vec3 sky = mix(horizon_colour, zenith_colour, clamp(0.35 + direction.y, 0.0, 1.0));
    float open_sky = clamp(0.42 + direction.y * 0.9 + height * 0.007, 0.3, 1.0);
    float tilt = 1.0 + (room - 0.5) * 0.55 * sharp; // no two panes hang quite alike
    vec3 colour = pane + sky * (open_sky * tilt * (0.2 + 0.55 * glancing * glancing));
#ifdef HIGH_QUALITY
    colour = max(colour + (inside - 1.0) * (ambient_colour.g * 0.3 * (1.0 - glancing)), 0.5 * colour);
#endif
#ifdef NIGHT
    float lit_share = 0.36 * night;
    float warmth = fract(room * 53.0);
    vec3 lamp = mix(vec3(1.0, 0.52, 0.18), vec3(0.85, 0.82, 0.68), warmth * warmth * warmth);
    float brightness = room < lit_share ? 0.25 + 0.9 * fract(room * 211.0) : 0.0;
    colour += mix(vec3(0.96, 0.6, 0.3) * (0.5 * lit_share), lamp * inside * brightness, max(sharp, 3.0 / max(blur, 6.0)));
#endif
    return colour;
}

// A pixel that holds both. Samples are averaged after the tone curve, so where there are several, drawn
// windows are weighted against their brightness (a Karis average), and a facade keeps its own as they
// shrink. Not at night, when that would dim the lit ones from afar.
vec3 wall_and_glass(vec3 wall, vec3 glass, float share) {
#ifdef HIGH_QUALITY
    float knee = 0.45 + 30.0 * night * night;
    vec3 weight = share * (wall + knee);
    return mix(wall, glass, weight / (weight + (1.0 - share) * (glass + knee)));
#else
    return mix(wall, glass, share);
#endif
}

vec3 glass_colour(vec3 pane, vec3 direction, vec3 normal, float room, float height, float blur) {
    return glass_and_room(pane, vec3(1.0), direction, normal, room, height, blur);
}
