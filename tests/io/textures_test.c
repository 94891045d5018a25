#include "base/folder.h"
#include "io/textures.h"

#include "../base/scratch.h"
#include "base/numbers.h"

#include <criterion/criterion.h>
#include <stb_image_write.h>
#include <string.h>

TestSuite(textures, .init = scratch_enter, .fini = scratch_leave);

enum { TEXELS = TEXTURE_SIZE * TEXTURE_SIZE };

static char warning[512];
static int warnings;

static void note(void *context, const char *message) {
    (void)context;
    snprintf(warning, sizeof warning, "%s", message);
    warnings++;
}

static TextureSet *load(const char *folder, Error *error) {
    return textures_load(&(TextureSource){.folder = folder, .warn = note}, error);
}

static void expect_refusal(const char *folder, const char *words) {
    Error error;
    cr_assert_null(load(folder, &error));
    cr_expect_eq(error.status, STATUS_BAD_INPUT);
    cr_expect_not_null(strstr(error.message, words), "%s", error.message);
}

static void expect_plain(const uint8_t *rgba, const uint8_t wanted[4], int tolerance) {
    int worst = 0;
    for (int i = 0; i < 4 * TEXELS; i++) {
        worst = max_int(worst, abs(rgba[i] - wanted[i % 4]));
    }
    cr_expect_leq(worst, tolerance);
}

// From the air only the broad tones of an image are left, and their repeat would show.
Test(textures, built_in_images_have_no_broad_blotches) {
    TextureSet *set = load(NULL, NULL);
    cr_assert_not_null(set);
    for (int material = 0; material < MATERIAL_COUNT; material++) {
        int quarters[4] = {0};
        for (int i = 0; i < TEXELS; i++) {
            int quarter = i / (TEXELS / 2) * 2 + i % TEXTURE_SIZE / (TEXTURE_SIZE / 2);
            quarters[quarter] += set->rgba[material][4 * i + 1];
        }
        // These are pictures of one bay, whose repeat is meant to show.
        bool bay = material == MATERIAL_DOOR || material == MATERIAL_TIMBER ||
                   material == MATERIAL_SHOPFRONT;
        for (int i = 1; i < 4 && !bay; i++) {
            cr_expect_lt(abs(quarters[i] - quarters[0]) / (TEXELS / 4), 7, "%s",
                         MATERIALS[material].name);
        }
    }
    free(set);
}

Test(textures, any_size_kind_and_letter_case_replaces_a_material) {
    const uint8_t green[3][3] = {{20, 200, 60}, {20, 200, 60}, {20, 200, 60}};
    cr_assert(stbi_write_png("BRICK.Png", 3, 1, 3, green, 0));
    cr_assert(stbi_write_jpg("Grass.JPEG", 1, 3, 3, green, 100));
    cr_assert(stbi_write_png("tile.png", 1, 1, 2, (uint8_t[]){0, 51}, 0));
    TextureSet *set = load(".", NULL);
    cr_assert_not_null(set);
    expect_plain(set->rgba[MATERIAL_BRICK], (uint8_t[]){20, 200, 60, 255}, 0);
    expect_plain(set->rgba[MATERIAL_GRASS], (uint8_t[]){20, 200, 60, 255}, 2);
    expect_plain(set->rgba[MATERIAL_TILE], (uint8_t[]){204, 204, 204, 255}, 0);
    cr_expect_eq(warnings, 0);
    free(set);
}

Test(textures, a_stray_file_is_named_and_a_hidden_one_ignored) {
    write_file("bricks.png", "");
    write_file("._brick.png", "");
    TextureSet *set = load(".", NULL);
    cr_expect_not_null(set);
    cr_expect_eq(warnings, 1);
    cr_expect_not_null(strstr(warning, "bricks.png matches no material"));
    cr_expect_not_null(strstr(warning, "brick, concrete"));
    free(set);
}

Test(textures, what_cannot_be_used_is_named) {
    expect_refusal("nowhere", "nowhere: No such file");
    cr_assert(folder_make("stone.png", true));
    expect_refusal(".", "stone.png is not a file");
    write_file("plaster.jpg", "not a picture");
    expect_refusal(".", "plaster.jpg is not a whole PNG or JPEG");
    static const uint8_t ROW[MAX_IMAGE_SIDE + 1];
    cr_assert(stbi_write_png("brick.png", sizeof ROW, 1, 1, ROW, 0));
    expect_refusal(".", "brick.png is 8193x1 pixels");
    write_file("brick.jpg", "");
    expect_refusal(".", "both replace brick");
}

typedef struct TaggedImage {
    FILE *file;
    const uint8_t *tag; // goes in after `at` bytes
    size_t tag_size, at, written;
} TaggedImage;

static void append_tagged(void *context, void *bytes, int size) {
    TaggedImage *image = context;
    for (int i = 0; i < size; i++) {
        if (image->written++ == image->at) {
            fwrite(image->tag, 1, image->tag_size, image->file);
        }
        fputc(((uint8_t *)bytes)[i], image->file);
    }
}

// The quarters are greys, row by row. A JPEG has big-endian Exif after XMP, a PNG little-endian.
static void write_oriented(const char *name, const char *quarters, uint8_t orientation) {
    enum { WIDTH = 64, HEIGHT = 32 };
    uint8_t grey[HEIGHT][WIDTH];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int quarter = i / WIDTH / (HEIGHT / 2) * 2 + i % WIDTH / (WIDTH / 2);
        grey[i / WIDTH][i % WIDTH] = (uint8_t)(60 * (quarters[quarter] - '0'));
    }
    // clang-format off
    const uint8_t segments[] = {
        0xFF, 0xE1, 0, 10, 'h', 't', 't', 'p', ':', '/', '/', 0,
        0xFF, 0xE1, 0, 34, 'E', 'x', 'i', 'f', 0, 0, 'M', 'M', 0, 42, 0, 0, 0, 8,
        0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0, 0, 0, 0, 0};
    const uint8_t chunk[] = {
        0, 0, 0, 26, 'e', 'X', 'I', 'f', 'I', 'I', 42, 0, 8, 0, 0, 0,
        1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    // clang-format on
    FILE *file = fopen(name, "wb");
    cr_assert_not_null(file);
    if (strstr(name, ".jpg")) {
        stbi_write_jpg_to_func(append_tagged, &(TaggedImage){file, segments, sizeof segments, 2, 0},
                               WIDTH, HEIGHT, 1, grey, 100);
    } else {
        stbi_write_png_to_func(append_tagged, &(TaggedImage){file, chunk, sizeof chunk, 33, 0},
                               WIDTH, HEIGHT, 1, grey, 0);
    }
    fclose(file);
}

Test(textures, every_exif_orientation_gives_the_upright_picture) {
    // As each is stored, for an upright "0123". Tags 0 and 9 mean nothing.
    static const char *const STORED[] = {"0123", "0123", "1032", "3210", "2301",
                                         "0213", "1302", "3120", "2031", "0123"};
    for (uint8_t orientation = 0; orientation < 10; orientation++) {
        write_oriented("brick.jpg", STORED[orientation], orientation);
        write_oriented("tile.png", STORED[orientation], orientation);
        TextureSet *set = load(".", NULL);
        cr_assert_not_null(set);
        for (int quarter = 0; quarter < 4; quarter++) {
            int texel =
                (1 + quarter / 2 * 2) * TEXELS / 4 + (1 + quarter % 2 * 2) * TEXTURE_SIZE / 4;
            cr_expect_leq(abs(set->rgba[MATERIAL_BRICK][4 * texel] - 60 * quarter), 2, "%d",
                          orientation);
            cr_expect_leq(abs(set->rgba[MATERIAL_TILE][4 * texel] - 60 * quarter), 2, "%d",
                          orientation);
        }
        free(set);
    }
}
