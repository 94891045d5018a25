#include "map/elevation_files.h"

#include <criterion/criterion.h>
#include <stdio.h>

typedef struct TiffWriter {
    FILE *file;
    bool big_endian;
} TiffWriter;

static void put(TiffWriter writer, uint64_t value, int bytes) {
    for (int i = 0; i < bytes; i++) {
        fputc((int)(value >> 8 * (writer.big_endian ? bytes - 1 - i : i) & 0xFF), writer.file);
    }
}

enum { ASCII = 2, SHORT = 3, LONG = 4, DOUBLE = 12, MOST_BLOCKS = 1024, MOST_TAGS = 24 };

typedef struct TiffTag {
    uint32_t tag, type, count, value;
} TiffTag;

// Values that do not fit a tag are written at once, and it gets their place.
static TiffTag tag_of(TiffWriter writer, uint32_t tag, uint32_t type, const double *values,
                      int count) {
    int bytes = type == DOUBLE ? 8 : type == LONG ? 4 : type == SHORT ? 2 : 1;
    TiffTag made = {tag, type, (uint32_t)count,
                    count > 1 ? (uint32_t)ftell(writer.file) : (uint32_t)values[0]};
    for (int i = 0; count > 1 && i < count; i++) {
        uint64_t bits = type == DOUBLE ? 0 : (uint64_t)values[i];
        if (type == DOUBLE) {
            memcpy(&bits, &values[i], sizeof bits);
        }
        put(writer, bits, bytes);
    }
    return made;
}

static void put_pixel(TiffWriter writer, const TiffRecipe *recipe, int column, int row) {
    double half = recipe->points ? 0 : 0.5;
    float height = (float)recipe->height(recipe->west + (column + half) * recipe->step,
                                         recipe->north - (row + half) * recipe->step);
    uint32_t bits = recipe->bits == 32 ? 0 : (uint32_t)lroundf(height);
    if (recipe->bits == 32) {
        memcpy(&bits, &height, sizeof bits);
    }
    for (int band = 0; band < (recipe->rgb ? 3 : 1); band++) {
        put(writer, bits, recipe->bits / 8);
    }
}

static int put_blocks(TiffWriter writer, const TiffRecipe *recipe, double *starts, double *sizes) {
    int width = recipe->tile ? recipe->tile : recipe->columns,
        depth = recipe->tile ? recipe->tile : 1;
    int count = 0;
    for (int row = 0; row < recipe->rows; row += depth) {
        for (int column = 0; column < recipe->columns; column += width, count++) {
            cr_assert_lt(count, MOST_BLOCKS);
            starts[count] = (double)ftell(writer.file);
            for (int i = 0; i < width * depth; i++) {
                put_pixel(writer, recipe, column + i % width, row + i / width);
            }
            sizes[count] = (double)ftell(writer.file) - starts[count];
        }
    }
    return count;
}

static int compare_tags(const void *a, const void *b) {
    return (int)((const TiffTag *)a)->tag - (int)((const TiffTag *)b)->tag;
}

static void put_directory(TiffWriter writer, TiffTag *tags, size_t count) {
    qsort(tags, count, sizeof *tags, compare_tags);
    uint64_t start = (uint64_t)ftell(writer.file);
    put(writer, count, 2);
    for (const TiffTag *tag = tags; tag < tags + count; tag++) {
        int bytes = tag->type == SHORT && tag->count == 1 ? 2 : 4;
        put(writer, tag->tag, 2);
        put(writer, tag->type, 2);
        put(writer, tag->count, 4);
        put(writer, tag->value, bytes);
        put(writer, 0, 4 - bytes);
    }
    put(writer, 0, 4);
    fseek(writer.file, 4, SEEK_SET);
    put(writer, start, 4);
}

void write_tiff(const char *path, TiffRecipe recipe) {
    TiffWriter writer = {fopen(path, "wb"), recipe.big_endian};
    cr_assert(writer.file);
    recipe.bits = recipe.bits ? recipe.bits : 32;
    fputs(recipe.big_endian ? "MM" : "II", writer.file);
    put(writer, 42, 2);
    put(writer, 0, 4);
    double starts[MOST_BLOCKS], sizes[MOST_BLOCKS], missing[16] = {0};
    int blocks = put_blocks(writer, &recipe, starts, sizes);
    const double singles[][2] = {{256, recipe.columns},
                                 {257, recipe.rows},
                                 {258, recipe.bits},
                                 {262, recipe.rgb ? 2 : 1},
                                 {277, recipe.rgb ? 3 : 1},
                                 {339, recipe.bits == 32   ? 3
                                       : recipe.bits == 16 ? 2
                                                           : 1},
                                 {recipe.tile ? 323 : 278, recipe.tile ? recipe.tile : 1},
                                 {322, recipe.tile}};
    TiffTag tags[MOST_TAGS];
    size_t count = 0;
    for (; count < COUNT_OF(singles) - !recipe.tile; count++) {
        tags[count] = tag_of(writer, (uint32_t)singles[count][0], SHORT, &singles[count][1], 1);
    }
    tags[count++] = tag_of(writer, recipe.tile ? 324 : 273, LONG, starts, blocks);
    tags[count++] = tag_of(writer, recipe.tile ? 325 : 279, LONG, sizes, blocks);
    tags[count++] = tag_of(writer, 33550, DOUBLE, (double[]){recipe.step, recipe.step, 0}, 3);
    tags[count++] =
        tag_of(writer, 33922, DOUBLE, (double[]){0, 0, 0, recipe.west, recipe.north, 0}, 6);
    bool degrees = recipe.epsg == 4326;
    const double keys[][4] = {{1, 1, 0, 4},
                              {1024, 0, 1, 1 + degrees},
                              {1025, 0, 1, 1 + recipe.points},
                              {degrees ? 2048 : 3072, 0, 1, recipe.epsg},
                              {4099, 0, 1, 9001 + recipe.feet}};
    double flat[sizeof keys / sizeof(double)];
    memcpy(flat, keys, sizeof keys);
    if (recipe.epsg) {
        tags[count++] = tag_of(writer, 34735, SHORT, flat, COUNT_OF(flat));
    }
    for (size_t i = 0; recipe.missing && recipe.missing[i]; i++) {
        missing[i] = recipe.missing[i];
    }
    if (recipe.missing) {
        tags[count++] = tag_of(writer, 42113, ASCII, missing, COUNT_OF(missing));
    }
    put_directory(writer, tags, count);
    cr_assert_eq(fclose(writer.file), 0);
}

void write_hgt(const char *path, LonLat south_west, HeightAt height) {
    TiffWriter writer = {fopen(path, "wb"), true};
    cr_assert(writer.file);
    for (int row = 1200; row >= 0; row--) {
        for (int column = 0; column <= 1200; column++) {
            put(writer,
                (uint64_t)lround(
                    height(south_west.lon + column / 1200.0, south_west.lat + row / 1200.0)),
                2);
        }
    }
    cr_assert_eq(fclose(writer.file), 0);
}

void write_asc(const char *path, int side, double west, double south, double step,
               HeightAt height) {
    FILE *file = fopen(path, "wb");
    cr_assert(file);
    fprintf(file,
            "NCOLS %d\r\nnrows\t%d\r\nxllcorner %.9f\r\nyllcorner %.9f\r\ncellsize "
            "%.9f\r\nNODATA_value -99\r\n",
            side, side, west, south, step);
    for (int row = side - 1; row >= 0; row--) {
        for (int column = 0; column < side; column++) {
            fprintf(file, " %.3f",
                    height(west + (column + 0.5) * step, south + (row + 0.5) * step));
        }
        fputs("\r\n", file);
    }
    cr_assert_eq(fclose(file), 0);
}
