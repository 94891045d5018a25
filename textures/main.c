// Paints every material's image: paint-textures FOLDER
// The PNGs have palettes, which makes them a third of the size and as much faster to decode.
#include "painters.h"

#include <png.h>
#include <stdio.h>
#include <string.h>

enum { PALETTE_SIZE = 256, SHADE_STEP = 15 };

static Painter *const PAINTERS[MATERIAL_COUNT] = {
    [MATERIAL_BRICK] = paint_brick,
    [MATERIAL_CONCRETE] = paint_concrete,
    [MATERIAL_PLASTER] = paint_plaster,
    [MATERIAL_STONE] = paint_stone,
    [MATERIAL_METAL] = paint_metal,
    [MATERIAL_TILE] = paint_tile,
    [MATERIAL_GRANITE] = paint_granite,
    [MATERIAL_ROOFING] = paint_roofing,
    [MATERIAL_GLASS] = paint_glass,
    [MATERIAL_DOOR] = paint_door,
    [MATERIAL_PAINT] = paint_paint,
    [MATERIAL_FLOOR] = paint_floor,
    [MATERIAL_CEILING] = paint_ceiling,
    [MATERIAL_STAIRS] = paint_stairs,
    [MATERIAL_ASPHALT] = paint_asphalt,
    [MATERIAL_PAVING] = paint_paving,
    [MATERIAL_KERB] = paint_kerb,
    [MATERIAL_PLAZA] = paint_plaza,
    [MATERIAL_GRASS] = paint_grass,
    [MATERIAL_LEAVES] = paint_leaves,
    [MATERIAL_BARK] = paint_bark,
    [MATERIAL_LAMP] = paint_lamp,
    [MATERIAL_PANTILE] = paint_pantile,
    [MATERIAL_SLATE] = paint_slate,
    [MATERIAL_ZINC] = paint_zinc,
    [MATERIAL_BUFF] = paint_buff,
    [MATERIAL_STUCCO] = paint_stucco,
    [MATERIAL_SIDING] = paint_siding,
    [MATERIAL_BOARDS] = paint_boards,
    [MATERIAL_TIMBER] = paint_timber,
    [MATERIAL_CORRUGATED] = paint_corrugated,
    [MATERIAL_SPANDREL] = paint_spandrel,
    [MATERIAL_SHOPFRONT] = paint_shopfront,
    [MATERIAL_CANVAS] = paint_canvas,
    [MATERIAL_WATER] = paint_water,
    [MATERIAL_HEDGE] = paint_hedge,
    [MATERIAL_FIELD] = paint_field,
    [MATERIAL_BALLAST] = paint_ballast,
    [MATERIAL_GRAVEL] = paint_gravel,
    [MATERIAL_MARKING] = paint_marking,
    [MATERIAL_LIGHT] = paint_lamp,
    [MATERIAL_EMULSION] = paint_emulsion,
    [MATERIAL_CARPET] = paint_carpet,
    [MATERIAL_CERAMIC] = paint_ceramic,
    [MATERIAL_ASHLAR] = paint_ashlar,
};

typedef struct Image {
    uint8_t palette[PALETTE_SIZE][3];
    int colours;
    uint8_t pixels[TEXTURE_SIZE][TEXTURE_SIZE];
} Image;

// Finds or adds the texel's colour. -1 when the palette is full.
static int palette_index(Image *image, Texel texel) {
    int brightness = (1000 + texel.shade + SHADE_STEP / 2) / SHADE_STEP * SHADE_STEP;
    uint8_t rgb[3];
    for (int i = 0; i < 3; i++) {
        int channel = (int)(texel.swatch >> (16 - 8 * i) & 255);
        rgb[i] = (uint8_t)clamp_int(channel * brightness / 1000, 0, 255);
    }
    for (int i = 0; i < image->colours; i++) {
        if (memcmp(image->palette[i], rgb, sizeof rgb) == 0) {
            return i;
        }
    }
    if (image->colours == PALETTE_SIZE) {
        return -1;
    }
    memcpy(image->palette[image->colours], rgb, sizeof rgb);
    return image->colours++;
}

// Returns what went wrong, or NULL.
static const char *write_image(Painter *paint, const char *path) {
    static Image image;
    image.colours = 0;
    for (int y = 0; y < TEXTURE_SIZE; y++) {
        for (int x = 0; x < TEXTURE_SIZE; x++) {
            int index = palette_index(&image, paint(x, y));
            if (index < 0) {
                return "too many colours for a palette; use fewer swatches or shades";
            }
            image.pixels[y][x] = (uint8_t)index;
        }
    }
    png_image png = {
        .version = PNG_IMAGE_VERSION,
        .width = TEXTURE_SIZE,
        .height = TEXTURE_SIZE,
        .format = PNG_FORMAT_RGB_COLORMAP,
        .colormap_entries = (png_uint_32)image.colours,
    };
    bool written = png_image_write_to_file(&png, path, 0, image.pixels, 0, image.palette);
    return written ? NULL : "cannot be written";
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: paint-textures FOLDER\n", stderr);
        return 2;
    }
    for (int material = 0; material < MATERIAL_COUNT; material++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s.png", argv[1], MATERIALS[material].name);
        const char *fault = write_image(PAINTERS[material], path);
        if (fault) {
            fprintf(stderr, "%s: %s\n", path, fault);
            return 1;
        }
    }
    return 0;
}
