#include "io/small_models.h"

#include "base/numbers.h"
#include "io/png.h"

#include <criterion/criterion.h>

enum { AROUND = 32, RINGS = 16, BALL_CORNERS = (AROUND + 1) * (RINGS + 1) };

typedef struct TestShapes {
    float cube[8][3], cube_uvs[8][2];
    uint32_t cube_indices[3 * CUBE_TRIANGLES];
    float ball[BALL_CORNERS][3];
    uint32_t ball_indices[3 * BALL_TRIANGLES];
    float not_finite[3][3];
} TestShapes;

static void write_shapes(void) {
    static TestShapes shapes = {.cube_indices = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6,
                                                 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7,
                                                 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5},
                                .not_finite = {{0}, {1, 0, 0}, {0, NAN, 0}}};
    for (int i = 0; i < 8; i++) {
        shapes.cube_uvs[i][0] = shapes.cube[i][0] = (float)(i & 1);
        shapes.cube[i][1] = (float)(i >> 1 & 1);
        shapes.cube[i][2] = (float)(i >> 2);
        shapes.cube_uvs[i][1] = 1 - shapes.cube[i][1];
    }
    uint32_t *next = shapes.ball_indices;
    for (uint32_t i = 0; i < BALL_CORNERS; i++) {
        uint32_t ring = i / (AROUND + 1), step = i % (AROUND + 1), below = i + AROUND + 1;
        double down = PI * ring / RINGS, round = 2 * PI * (step % AROUND) / AROUND;
        shapes.ball[i][0] = (float)(sin(down) * cos(round));
        shapes.ball[i][1] = (float)cos(down);
        shapes.ball[i][2] = (float)(sin(down) * sin(round));
        if (ring < RINGS && step < AROUND) {
            memcpy(next, (uint32_t[]){i, i + 1, below, i + 1, below + 1, below},
                   sizeof(uint32_t[6]));
            next += 6;
        }
    }
    FILE *file = fopen("shapes.bin", "wb");
    cr_assert(file && fwrite(&shapes, sizeof shapes, 1, file) == 1 && fclose(file) == 0);
}

void write_gltf(const char *path, const char *members, const char *roots) {
    enum { UNSIGNED_INT = 5125, FLOAT = 5126 };
    static const struct {
        size_t offset;
        int count, component;
        const char *type;
    } ACCESSORS[] = {
        {offsetof(TestShapes, cube), 8, FLOAT, "VEC3"},
        {offsetof(TestShapes, cube_uvs), 8, FLOAT, "VEC2"},
        {offsetof(TestShapes, cube_indices), 3 * CUBE_TRIANGLES, UNSIGNED_INT, "SCALAR"},
        {offsetof(TestShapes, ball), BALL_CORNERS, FLOAT, "VEC3"},
        {offsetof(TestShapes, ball), BALL_CORNERS, FLOAT, "VEC3"},
        {offsetof(TestShapes, ball_indices), 3 * BALL_TRIANGLES, UNSIGNED_INT, "SCALAR"},
        {offsetof(TestShapes, not_finite), 3, FLOAT, "VEC3"},
    };
    write_shapes();
    FILE *file = fopen(path, "wb");
    cr_assert(file);
    fprintf(file,
            "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[%s]}],%s,\n"
            "\"buffers\":[{\"uri\":\"shapes.bin\",\"byteLength\":%zu}],\n"
            "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}],\"accessors\":[",
            roots, members, sizeof(TestShapes), sizeof(TestShapes));
    for (size_t i = 0; i < COUNT_OF(ACCESSORS); i++) {
        fprintf(file,
                "%s{\"bufferView\":0,\"byteOffset\":%zu,\"count\":%d,\"componentType\":%d,\"type\":"
                "\"%s\"}",
                i ? "," : "", ACCESSORS[i].offset, ACCESSORS[i].count, ACCESSORS[i].component,
                ACCESSORS[i].type);
    }
    fputs("]}\n", file);
    cr_assert_eq(fclose(file), 0);
}

void write_texture(const char *path, ModelColour colour, uint8_t right_opacity) {
    enum { SIDE = 8 };
    ModelColour pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = colour;
        pixels[i].a = i % SIDE < SIDE / 2 ? colour.a : right_opacity;
    }
    FILE *file = fopen(path, "wb");
    cr_assert(file && png_write_rgba(file, &pixels->r, SIDE, SIDE, NULL) && fclose(file) == 0);
}

void write_yard(const char *path) {
    write_texture("green.png", (ModelColour){0, 200, 0, 255}, 255);
    write_texture("leaf.png", (ModelColour){200, 200, 0, 255}, 0);
    write_gltf(path,
               "\"images\":[{\"uri\":\"green.png\"},{\"uri\":\"leaf.png\"}],"
               "\"samplers\":[{\"wrapS\":33071,\"wrapT\":33648}],"
               "\"textures\":[{\"source\":0},{\"source\":1,\"sampler\":0}],"
               "\"materials\":["
               "{\"name\":\"red\",\"pbrMetallicRoughness\":{\"baseColorFactor\":[0.5,0,0,1]}},"
               "{\"name\":\"lawn\",\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}}},"
               "{\"name\":\"leaf\",\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":1}},"
               "\"alphaMode\":\"MASK\",\"doubleSided\":true},"
               "{\"name\":\"glass\",\"pbrMetallicRoughness\":{\"baseColorFactor\":[0,0,1,0.4]},"
               "\"alphaMode\":\"BLEND\"}],"
               "\"meshes\":["
               "{\"primitives\":[{" CUBE ",\"material\":0}]},"
               "{\"primitives\":[{" CUBE ",\"material\":1}]},"
               "{\"primitives\":[{" CUBE ",\"material\":2}]},"
               "{\"primitives\":[{" CUBE ",\"material\":3}]},"
               "{\"primitives\":[{" BALL ",\"material\":0}]}],"
               "\"nodes\":["
               "{\"children\":[1,2,3,4],\"scale\":[2,2,2]},"
               "{\"mesh\":0,\"translation\":[-4,0,0]},"
               "{\"mesh\":1,\"translation\":[-2,0,0]},"
               "{\"mesh\":2},"
               "{\"mesh\":3,\"translation\":[2,0,0]},"
               "{\"mesh\":0,\"translation\":[10,0,0],\"scale\":[-2,2,2]},"
               "{\"mesh\":0,\"translation\":[-6,0,-8]},"
               "{\"mesh\":4,\"translation\":[-3,1,-8]},"
               "{\"mesh\":4,\"translation\":[8,1,-8]}]",
               "0,5,6,7,8");
}

ModelFile read_model(const char *path, ModelHints hints) {
    ModelFile file;
    Error error = {0};
    cr_assert(model_read(path, hints, &file, &error), "%s", error.message);
    return file;
}
