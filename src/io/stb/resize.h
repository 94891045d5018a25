// One call for either version of stb's resizer.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef CITYMARK_STB_RESIZE2
#include <stb_image_resize2.h>
#else
#include <stb_image_resize.h>
#endif

// Both are sRGB with alpha, and wrap at their edges. False when memory runs out.
static inline bool resize_tiling(const uint8_t *from, int width, int height, uint8_t *to,
                                 int to_width, int to_height) {
#ifdef CITYMARK_STB_RESIZE2
    return stbir_resize(from, width, height, 0, to, to_width, to_height, 0, STBIR_RGBA,
                        STBIR_TYPE_UINT8_SRGB, STBIR_EDGE_WRAP, STBIR_FILTER_DEFAULT) != NULL;
#else
    return stbir_resize_uint8_srgb_edgemode(from, width, height, 0, to, to_width, to_height, 0, 4,
                                            3, 0, STBIR_EDGE_WRAP);
#endif
}
