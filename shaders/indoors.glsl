// The light in rooms. That of the furnished storey which the eye is in comes from its own light map
// and shadow map (INDOORS): see frame/indoors.h.

// Each direction has a brightness of its own, so that corners can be read, and walls darken
// towards the floor and the ceiling.
vec3 room_light(vec3 normal, float from_middle) {
    float share = 0.5 + dot(normal, vec3(0.07, 0.12, -0.05)) + 0.2 * abs(normal.x) + 0.1 * abs(normal.y);
    return vec3(1.0, 0.96, 0.9) * (share * (1.0 - 0.13 * from_middle * from_middle));
}

#ifdef INDOORS
uniform sampler2DRect room_map;

// What the outdoor shadow maps must allow for, so that the building's own box casts none.
float clearance_indoors(vec3 position) {
    return scene.storey.x + scene.storey.y + 0.6 - position.y;
}

#ifdef SHADOWS
uniform sampler2DArrayShadow sun_map;

float through_windows(vec3 position, vec3 normal) {
    position += 0.04 * normal;
    float height = position.y + eye_in_tile.y;
    vec2 place = (shadow_foot(position, height) - scene.sun_map.xy) * scene.sun_map.zw;
    vec4 tap = vec4(place * 0.5 + 0.5, 0.0, (height + 0.02) * scene.shadow_axes.w);
    const vec4 APART = vec4(0.5, 0.5, 0.0, 0.0) / float(CASCADE_TEXELS);
    float within = clamp(20.0 - 20.0 * max(abs(place.x), abs(place.y)), 0.0, 1.0);
    return 0.5 * within * (texture(sun_map, tap + APART) + texture(sun_map, tap - APART));
}
#endif

// `sun` is the share of it that other buildings let by.
vec3 indoor_light(vec3 position, vec3 normal, float from_middle, float sun) {
    vec2 ahead = position.xz + 0.12 * normal.xz, axis = scene.room_axes.xy;
    vec4 here = texture(room_map, vec2(dot(ahead, axis), axis.x * ahead.y - axis.y * ahead.x) + scene.room_axes.zw);
    float height = position.y - scene.storey.x;
    float open = mix(here.b, 1.0, clamp(1.5 * height, 0.0, 1.0));

    // Daylight has bounced off the floor, and so is warmer and stronger on a ceiling.
    vec3 sky = (1.1 * (ambient_colour + ambient_colour.g) + 0.22 * light_colour) * (1.0 + vec3(0.4, 0.32, 0.2) * max(-normal.y, 0.0));
    // By day, lamps make up for what the windows do not give.
    float lamps_on = max(night, clamp(0.75 - 3.0 * here.g, 0.12, 1.0));
    vec3 lamps = mix(vec3(0.98, 1.02, 1.1), vec3(1.2, 0.86, 0.52), here.a) * (0.1 + 1.5 * here.r);
    vec3 light = (sky * (0.28 + 1.3 * here.g) + lamps * (lamps_on * (1.0 + 0.2 * normal.y))) * open *
                 room_light(normal, (1.0 - normal.y * normal.y) * (3.0 * clamp(height / scene.storey.y, 0.0, 1.0) - 1.5));
#ifdef SHADOWS
    sun *= step(-0.05, height) * step(height, scene.storey.y) * through_windows(position, normal);
    light += light_colour * (1.9 * sun * max(dot(normal, to_light), 0.0));
#endif
    return light;
}
#else
vec3 indoor_light(vec3 position, vec3 normal, float from_middle, float sun) {
    return room_light(normal, from_middle);
}
#endif
