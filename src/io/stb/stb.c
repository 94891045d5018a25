// stb's code, where the system has no library of it.
#ifndef __clang_analyzer__ // which would judge it as ours
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#endif

#include "resize.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stb_truetype.h>
