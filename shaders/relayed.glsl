// The members of the scene that fragment shaders read by their bare names.
//
// llvmpipe spends some 22 instructions on each uniform float in a fragment shader, for every eight
// pixels, and one on a flat input. So on software renderers (RELAY) the passes that cover the screen
// get these as flat inputs instead; the linker drops those that a program does not use.

RELAYED(vec3, corner_ray)
RELAYED(float, pixel_size)
RELAYED(vec3, ray_per_x)
RELAYED(float, haze_distance)
RELAYED(vec3, ray_per_y)
RELAYED(float, night)
RELAYED(vec3, eye_in_tile)
RELAYED(float, near_plane)
RELAYED(vec3, to_sun)
RELAYED(vec3, to_light)
RELAYED(vec3, light_colour)
RELAYED(vec3, ambient_colour)
RELAYED(vec3, zenith_colour)
RELAYED(vec3, horizon_colour)
RELAYED(vec3, glow_colour)
RELAYED(float, district_size)
RELAYED(float, avenue_width)
RELAYED(float, lamp_spacing)
RELAYED(vec4, map_edges)
RELAYED(vec2, eye_in_grid)
RELAYED(vec3, mean_glass)
RELAYED(vec3, mean_ground)
RELAYED(vec3, mean_city)
RELAYED(float, asphalt_layer)
RELAYED(float, grass_layer)
RELAYED(float, greens_end)
RELAYED(float, slabs_start)
