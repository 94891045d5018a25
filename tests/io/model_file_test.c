#include "base/memory.h"
#include "base/scratch.h"
#include "io/small_models.h"
#include "kit/model_scene.h"

#include <criterion/criterion.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

static ModelFile model;

static void finish(void) {
    model_file_free(&model);
    scratch_leave();
}

TestSuite(model_file, .init = scratch_enter, .fini = finish);

#define ONE_CUBE "\"meshes\":[{\"primitives\":[{" CUBE "}]}],"
#define WEDGE "v 0 0 0\nv 4 0 0\nv 0 3 0\nv 0 0 2\nvt 0 0\nf 1/1 2/1 3/1\nf 1/1 2/1 4/1\n"

static const ModelSet *open_as(const char *path, ModelHints hints) {
    model_file_free(&model);
    model = read_model(path, hints);
    return &model.set;
}

static const ModelSet *open_model(const char *path) {
    return open_as(path, (ModelHints){0});
}

static void expect_bounds(const ModelSet *set, Vec3 min, Vec3 max) {
    const Bounds *own = &set->bounds;
    cr_expect_lt(vec3_length(vec3_sub(own->min, min)) + vec3_length(vec3_sub(own->max, max)), 1e-3,
                 "from %g,%g,%g to %g,%g,%g", own->min.x, own->min.y, own->min.z, own->max.x,
                 own->max.y, own->max.z);
}

static void expect_line(const Error *line, const char *path, const char *part) {
    cr_expect(strstr(line->message, path) == line->message && strstr(line->message, part) &&
                  !strchr(line->message, '\n'),
              "%s", line->message);
}

static void expect_refused(const char *path, const char *part) {
    ModelFile file;
    Error error = {0};
    cr_assert_not(model_read(path, (ModelHints){0}, &file, &error), "%s", path);
    cr_expect_eq(error.status, STATUS_BAD_INPUT, "%s", error.message);
    expect_line(&error, path, part);
}

static const ModelMaterial *material_named(const ModelSet *set, const char *name) {
    size_t i = 0;
    while (i < set->materials.count && strcmp(set->materials.items[i].name, name) != 0) {
        i++;
    }
    cr_assert_lt(i, set->materials.count, "no %s", name);
    return &set->materials.items[i];
}

Test(model_file, a_tree_is_flattened_and_its_meshes_stay_shared) {
    write_yard("yard.gltf");
    const ModelSet *set = open_model("yard.gltf");
    SceneCensus census = scene_census(set);
    cr_expect_eq(model.warning_count, 0);
    cr_expect(census.objects == 8 && census.meshes == 5 && census.materials == 4 &&
              census.images == 2);
    cr_expect_eq(census.triangles, 6 * CUBE_TRIANGLES + 2 * BALL_TRIANGLES);
    expect_bounds(set, (Vec3){-8, 0, -9}, (Vec3){10, 2, 2});
}

Test(model_file, materials_keep_their_colours_images_cut_outs_and_glass) {
    write_yard("yard.gltf");
    const ModelSet *set = open_model("yard.gltf");
    const ModelMaterial *red = material_named(set, "red"), *lawn = material_named(set, "lawn"),
                        *leaf = material_named(set, "leaf"), *glass = material_named(set, "glass");
    cr_expect(red->colour.r == 188 && red->colour.g == 0 && red->alpha == ALPHA_OPAQUE &&
              !red->image);
    cr_expect(!lawn->two_sided && set->images.items[lawn->image - 1].pixels->g == 200);
    cr_expect(leaf->alpha == ALPHA_CUT_OUT && leaf->two_sided);
    const Wrap *repeated = set->images.items[lawn->image - 1].wrap,
               *own = set->images.items[leaf->image - 1].wrap;
    cr_expect(repeated[0] == WRAP_REPEAT && own[0] == WRAP_CLAMP && own[1] == WRAP_MIRROR);
    cr_expect(glass->alpha == ALPHA_BLENDED && glass->colour.a == 102);
    // The cube's image stands upright on it.
    const ModelPrimitive *cube = set->primitives.items;
    for (uint32_t i = 0; i < cube->index_count; i++) {
        const ModelVertex *vertex = &set->vertices.items[set->indices.items[cube->first_index + i]];
        cr_expect(vertex->uv[0] == vertex->position[0] && vertex->uv[1] == 1 - vertex->position[1]);
    }
}

Test(model_file, an_open_model_counts_against_the_budget) {
    write_yard("yard.gltf");
    size_t before = memory_claimed();
    const ModelSet *set = open_model("yard.gltf");
    cr_expect_gt(memory_claimed() - before, set->vertices.count * sizeof(ModelVertex));
    model_file_free(&model);
    cr_expect_eq(memory_claimed(), before);
}

Test(model_file, equal_materials_become_one_primitive) {
    write_gltf("two.gltf",
               "\"materials\":[{\"name\":\"a\"},{\"name\":\"b\"},{\"name\":\"a\"}],\"meshes\":[{"
               "\"primitives\":["
               "{" CUBE ",\"material\":0},{" CUBE ",\"material\":1},{" CUBE ",\"material\":2}]}],"
               "\"nodes\":[{\"mesh\":0}]",
               "0");
    SceneCensus census = scene_census(open_model("two.gltf"));
    cr_expect(census.materials == 2 && census.parts == 2 && census.triangles == 3 * CUBE_TRIANGLES);
}

Test(model_file, levels_of_detail_shrink_and_stay_near_the_surface) {
    write_gltf("ball.gltf", "\"meshes\":[{\"primitives\":[{" BALL "}]}],\"nodes\":[{\"mesh\":0}]",
               "0");
    const ModelSet *set = open_model("ball.gltf");
    const ModelMesh *ball = set->meshes.items;
    cr_assert_geq(ball->level_count, 3);
    for (const ModelLevel *level = ball->levels + 1; level < ball->levels + ball->level_count;
         level++) {
        cr_expect_leq(level_triangles(set, level), level_triangles(set, level - 1) * 2 / 3);
        cr_expect_gt(level->error, level[-1].error);
        const ModelPrimitive *primitive = &set->primitives.items[level->first_primitive];
        for (uint32_t i = 0; i < primitive->index_count; i += 3) {
            Vec3 sum = {0};
            for (uint32_t corner = i; corner < i + 3; corner++) {
                uint32_t index = set->indices.items[primitive->first_index + corner];
                const float *normal = set->vertices.items[index].normal;
                Vec3 position = model_position(&set->vertices.items[index]);
                cr_expect_gt(vec3_dot(position, (Vec3){normal[0], normal[1], normal[2]}), 0);
                sum = vec3_add(sum, position);
            }
            // The error is a mean, and the finest level is no true ball either.
            cr_expect_lt(1 - vec3_length(sum) / 3, 0.01 + 3 * level->error);
        }
    }
}

Test(model_file, collada_fbx_and_ifc_come_in_metres_with_y_up) {
    expect_bounds(open_model(SOURCE_FOLDER "/tests/io/fixtures/wedge.dae"), (Vec3){0, 0, -3},
                  (Vec3){4, 2, 0});
    expect_bounds(open_model(SOURCE_FOLDER "/tests/io/fixtures/wedge.fbx"), (Vec3){0, 0, -3},
                  (Vec3){4, 2, 0});
    expect_bounds(open_model(SOURCE_FOLDER "/tests/io/fixtures/wedge.ifc"), (Vec3){0, 0, -3},
                  (Vec3){4, 2, 0});
    cr_expect_eq(model.warning_count, 0);
}

Test(model_file, the_user_may_state_the_unit_and_the_up_axis) {
    write_file("wedge.obj", WEDGE);
    expect_bounds(open_model("wedge.obj"), (Vec3){0}, (Vec3){4, 3, 2});
    expect_bounds(open_as("wedge.obj", (ModelHints){MODEL_UNIT_FOOT, UP_Z}), (Vec3){0, 0, -0.9144},
                  (Vec3){1.2192, 0.6096, 0});
}

Test(model_file, millimetres_are_noticed) {
    write_gltf("house.gltf", ONE_CUBE "\"nodes\":[{\"mesh\":0,\"scale\":[12000,7000,9000]}]", "0");
    expect_bounds(open_model("house.gltf"), (Vec3){0}, (Vec3){12, 7, 9});
    cr_assert_eq(model.warning_count, 1);
    expect_line(model.warnings, "house.gltf", "millimetres");
    expect_bounds(open_as("house.gltf", (ModelHints){.unit = MODEL_UNIT_METRE}), (Vec3){0},
                  (Vec3){12000, 7000, 9000});
    cr_expect_eq(model.warning_count, 0);

    write_gltf("town.gltf", ONE_CUBE "\"nodes\":[{\"mesh\":0,\"scale\":[12000,300,9000]}]", "0");
    expect_bounds(open_model("town.gltf"), (Vec3){0}, (Vec3){12000, 300, 9000});
}

Test(model_file, a_file_as_windows_saves_it_gives_the_same) {
    write_file("wedge.obj", WEDGE);
    open_model("wedge.obj");
    uint64_t digest = model.digest;
    write_file("My Wedge.OBJ", "\xEF\xBB\xBFv 0 0 0\r\nv 4 0 0\r\nv 0 3 0\r\nv 0 0 2\r\nvt 0 0\r\n"
                               "f 1/1 2/1 3/1\r\nf 1/1 2/1 4/1");
    open_model("My Wedge.OBJ");
    cr_expect_eq(model.digest, digest);
}

static size_t images_with_texture(const char *name) {
    char library[2 * PATH_MAX];
    snprintf(library, sizeof library, "newmtl wall\nmap_Kd %s\n", name);
    write_file("model/wedge.mtl", library);
    size_t images = open_model("model/wedge.obj")->images.count;
    cr_expect_eq(model.warning_count, images ? 0 : 1, "%s", name);
    return images;
}

Test(model_file, textures_are_looked_for_near_the_model_and_nowhere_else) {
    static const char *const FOLDERS[] = {"model", "model/maps", "textures", "private"};
    static const char *const IMAGES[] = {"model/own.png", "model/maps/below.png",
                                         "textures/beside.png", "private/far.png"};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        cr_assert_eq(mkdir(FOLDERS[i], 0700), 0);
        write_texture(IMAGES[i], (ModelColour){9, 9, 9, 255}, 255);
    }
    write_file("model/wedge.obj", "mtllib wedge.mtl\nusemtl wall\n" WEDGE);
    static const char *const FOUND[] = {"own.png",
                                        "OWN.PNG",
                                        "maps\\below.png",
                                        "beside.png",
                                        "../textures/beside.png",
                                        "C:\\Users\\me\\maps\\below.png",
                                        "/home/me/own.png"};
    for (size_t i = 0; i < COUNT_OF(FOUND); i++) {
        cr_expect_eq(images_with_texture(FOUND[i]), 1, "%s", FOUND[i]);
    }
    char absolute[PATH_MAX], address[PATH_MAX + 8];
    cr_assert(realpath("private/far.png", absolute) && symlink(absolute, "model/link.png") == 0);
    snprintf(address, sizeof address, "file://%s", absolute);
    const char *const lost[] = {absolute, address, "../private/far.png", "link.png", "gone.png"};
    for (size_t i = 0; i < COUNT_OF(lost); i++) {
        cr_expect_eq(images_with_texture(lost[i]), 0, "%s", lost[i]);
    }
    expect_line(model.warnings, "model/wedge.obj", "gone.png is not near it");

    write_file("model/cut.png", "\x89PNG\r\n");
    cr_expect_eq(images_with_texture("cut.png"), 0);
    expect_line(model.warnings, "model/wedge.obj", "is not a whole");
    remove("model/wedge.mtl");
    open_model("model/wedge.obj");
    expect_line(model.warnings, "model/wedge.obj", "wedge.mtl");
}

Test(model_file, a_file_that_is_cut_short_is_refused) {
    write_yard("yard.gltf");
    cr_assert_eq(truncate("shapes.bin", 100), 0);
    expect_refused("yard.gltf", "cut short");
    remove("shapes.bin");
    expect_refused("yard.gltf", "shapes.bin");
    cr_assert_eq(truncate("yard.gltf", 300), 0);
    expect_refused("yard.gltf", "cut short");
    static const char *const NAMES[] = {"wedge.dae", "wedge.fbx", "wedge.ifc"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/tests/io/fixtures/%s", SOURCE_FOLDER, NAMES[i]);
        Contents whole = read_file(path);
        write_file(NAMES[i], whole.text);
        cr_assert_eq(truncate(NAMES[i], (off_t)(whole.size * 2 / 3)), 0);
        expect_refused(NAMES[i], "cut short");
    }
    write_file("cut.glb", "glTF\2\1\1\1\1\1\1\1 and no more of it");
    expect_refused("cut.glb", "cut short");
    write_file("cut.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nv 1 1");
    expect_refused("cut.obj", "cut short");
}

Test(model_file, what_has_nothing_to_draw_is_refused) {
    write_gltf("bare.gltf", "\"nodes\":[{\"name\":\"nothing\"}]", "0");
    expect_refused("bare.gltf", "empty");
    write_file("points.obj", "# a cloud of points\nv 0 0 0\nv 1 0 0\nv 0 1 0\n");
    expect_refused("points.obj", "empty");
    write_file("comment.obj", "# nothing was selected for the export\n");
    expect_refused("comment.obj", "empty");
    write_file("none.glb", "");
    expect_refused("none.glb", "empty");
    expect_refused("absent.fbx", "No such file");
    write_file("pointer.glb", "version https://git-lfs.github.com/spec/v1\nsize 12\n");
    expect_refused("pointer.glb", "git lfs pull");
}

Test(model_file, coordinates_that_are_not_finite_are_refused) {
    write_gltf("nan.gltf",
               "\"meshes\":[{\"primitives\":[{" NOT_FINITE "}]}],\"nodes\":[{\"mesh\":0}]", "0");
    expect_refused("nan.gltf", "not finite");
    write_gltf("far.gltf", ONE_CUBE "\"nodes\":[{\"mesh\":0,\"translation\":[1e60,0,0]}]", "0");
    expect_refused("far.gltf", "not finite");
    write_file("inf.obj", "v 0 0 0\nv 1 0 0\nv 0 inf 0\nf 1 2 3\n");
    expect_refused("inf.obj", "not finite");
}

Test(model_file, a_model_past_the_limits_is_refused) {
    write_file("huge.obj", WEDGE);
    cr_assert_eq(truncate("huge.obj", ((off_t)MAX_MODEL_MIB << 20) + 1), 0);
    expect_refused("huge.obj", "limit");
    FILE *many = fopen("many.obj", "wb");
    for (int i = 0; i <= MAX_MODEL_OBJECTS; i++) {
        fputs("\no a", many);
    }
    fputs("\n" WEDGE, many);
    fclose(many);
    expect_refused("many.obj", "limit of 1 million objects");
    write_file("dense.gltf", "{\"meshes\":[{\"primitives\":[{\"indices\":0},{\"indices\":0}]}],"
                             "\"accessors\":[{\"count\":33000000}]}");
    expect_refused("dense.gltf", "limit of 20 million triangles");
    write_gltf("wide.gltf", ONE_CUBE "\"nodes\":[{\"mesh\":0,\"scale\":[400000,1,1]}]", "0");
    expect_refused("wide.gltf", "400 km across");
}
