// The uniform block that tells every shader of the frame, stated once for C and GLSL. Whoever
// includes it defines SCENE_FIELD(type, name), SCENE_PIXEL_FIELD(type, name) and
// SCENE_ARRAY(type, name, count). Fragment shaders know a pixel field by its bare name: see
// shaders/uniforms_in.glsl. Positions are metres from the eye unless a comment says otherwise, and
// colours are linear.

SCENE_FIELD(mat4, view_projection)
SCENE_FIELD(ivec3, eye_cm) // the eye in whole centimetres,
SCENE_PIXEL_FIELD(float, near_plane)
SCENE_FIELD(vec3, eye_remainder)     // and the rest
SCENE_PIXEL_FIELD(float, pixel_size) // one metre ahead
SCENE_PIXEL_FIELD(
    vec3, eye_in_tile) // wrapped by whole tiles so that floats stay exact; y is from the plain
SCENE_PIXEL_FIELD(float, haze_distance)
SCENE_FIELD(vec3, gaze)
SCENE_FIELD(float, depth_range) // see Lens
SCENE_PIXEL_FIELD(vec3, corner_ray)
SCENE_FIELD(float, trim_range)
SCENE_PIXEL_FIELD(vec3, ray_per_x)
SCENE_PIXEL_FIELD(vec3, ray_per_y)
SCENE_PIXEL_FIELD(vec3, picture_part) // the pixel where it starts, and how many parts lie across

SCENE_PIXEL_FIELD(float, night)
SCENE_PIXEL_FIELD(vec3, to_light)
SCENE_PIXEL_FIELD(vec3, to_sun)
SCENE_PIXEL_FIELD(vec3, light_colour)
SCENE_PIXEL_FIELD(vec3, ambient_colour)
SCENE_PIXEL_FIELD(vec3, zenith_colour)
SCENE_PIXEL_FIELD(vec3, horizon_colour)
SCENE_PIXEL_FIELD(vec3, glow_colour)

// See frame/appearing.h.
SCENE_FIELD(float, appear_age) // in units of the delay between buildings
SCENE_FIELD(float, appear_delay)
SCENE_FIELD(float, rise_speed) // 0 when buildings drop
SCENE_FIELD(float, drop_height)
SCENE_FIELD(float, drop_seconds)
SCENE_FIELD(int, ease)

SCENE_PIXEL_FIELD(float, district_size)
SCENE_PIXEL_FIELD(float, avenue_width)
SCENE_PIXEL_FIELD(vec4, city_edges)  // least x and z, then greatest
SCENE_PIXEL_FIELD(vec2, eye_in_grid) // the eye, wrapped by whole districts

// See kit/surroundings.h.
SCENE_PIXEL_FIELD(vec4, surroundings_box) // the city's middle, then half its sides
SCENE_PIXEL_FIELD(vec4, sea_starts)
SCENE_PIXEL_FIELD(vec4, sea_lengths)
SCENE_PIXEL_FIELD(vec3, river) // its two ends, and half its width

// See shaders/terrain.glsl.
SCENE_FIELD(vec3, land_origin)
SCENE_FIELD(float, land_error)
SCENE_FIELD(float, land_push)
SCENE_FIELD(float, plain_level)       // the terrain's lowest height
SCENE_PIXEL_FIELD(float, relief_span) // from there to its highest
SCENE_PIXEL_FIELD(vec4, inner_grid)   // in the texture: the eye's place, and the size of a metre
SCENE_PIXEL_FIELD(vec4, outer_grid)
SCENE_PIXEL_FIELD(vec4, inner_posts) // the first and the last
SCENE_PIXEL_FIELD(vec4, outer_posts)

// See frame/cascades.h.
SCENE_FIELD(vec4, shadow_axes) // along x and z, the slide, and 1 / the ceiling
SCENE_FIELD(float, shadow_reach)
SCENE_FIELD(float, shadow_rows)            // as a share of all
SCENE_ARRAY(vec4, cascades, CASCADE_COUNT) // the centre, then 1 / half the sides; spares repeat

// See frame/indoors.h.
SCENE_FIELD(vec4, room_axes) // the light map's x axis in texels a metre, then the eye's texel
SCENE_FIELD(vec4, sun_map)   // as a cascade
SCENE_FIELD(vec2, storey)    // its floor, and its height

SCENE_PIXEL_FIELD(vec3, mean_water)
SCENE_PIXEL_FIELD(vec3, mean_glass)
SCENE_PIXEL_FIELD(float, asphalt_layer)
SCENE_PIXEL_FIELD(vec3, mean_street) // roads and pavements together
SCENE_PIXEL_FIELD(float, grass_layer)
SCENE_PIXEL_FIELD(float, water_layer)
SCENE_PIXEL_FIELD(float, ground_range) // see Frame
