// An .exr and its camera, against the exported model.
#include "app/picture_files.h"
#include "app/program.h"
#include "base/array.h"
#include "base/numbers.h"
#include "base/vec3.h"
#include "frame/daylight.h"

#include <criterion/criterion.h>
#include <jansson.h>

TestSuite(exr, .init = scratch_enter, .fini = scratch_leave);

#define TOWN "--layout", "metro", "--size", "60", "--hills", "10"

typedef struct ModelTriangle {
    Vec3 corners[3];
    int lot[2]; // its building's corner, or -1
} ModelTriangle;

typedef ARRAY(ModelTriangle) ModelTriangles;

static ModelTriangles read_obj(const char *path) {
    ARRAY(Vec3) points = {0};
    ModelTriangles triangles = {0};
    ModelTriangle next;
    FILE *file = fopen(path, "rb");
    for (char line[256], *at; (at = fgets(line, sizeof line, file));) {
        at += 2;
        if (strncmp(line, "o ", 2) == 0) {
            next.lot[0] = (int)strtol(at, &at, 10);
            next.lot[1] = *at == ',' ? (int)strtol(at + 1, NULL, 10) : -1;
        } else if (strncmp(line, "v ", 2) == 0) {
            double x = strtod(at, &at), y = strtod(at, &at);
            cr_assert(array_push(&points, (Vec3){x, y, strtod(at, NULL)}));
        } else if (strncmp(line, "f ", 2) == 0 && points.items) {
            for (int i = 0; i < 3; i++, at += strcspn(at, " ")) {
                next.corners[i] = points.items[strtol(at, &at, 10) - 1];
            }
            cr_assert(array_push(&triangles, next));
        }
    }
    fclose(file);
    array_free(&points);
    return triangles;
}

// Whether the point is in the slab about the triangle, and if so the triangle's normal.
static bool lies_on(const ModelTriangle *triangle, Vec3 point, double slack, Vec3 *normal) {
    const Vec3 *at = triangle->corners;
    if (point.x < min_real(at[0].x, min_real(at[1].x, at[2].x)) - slack ||
        point.x > max_real(at[0].x, max_real(at[1].x, at[2].x)) + slack) {
        return false;
    }
    *normal = vec3_unit(vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[0])));
    bool near = fabs(vec3_dot(*normal, vec3_sub(point, at[0]))) < slack;
    for (int i = 0; near && i < 3; i++) {
        Vec3 inwards = vec3_unit(vec3_cross(*normal, vec3_sub(at[(i + 1) % 3], at[i])));
        near = vec3_dot(inwards, vec3_sub(point, at[i])) > -slack / 10;
    }
    return near;
}

// All that a reader of transforms.json knows.
typedef struct LoggedCamera {
    const char *model, *picture;
    double focal, centre[2];
    Vec3 columns[4];
} LoggedCamera;

static LoggedCamera logged_camera(json_t *log, size_t index) {
    LoggedCamera camera;
    json_t *rows, *frame = json_array_get(json_object_get(log, "frames"), index);
    cr_assert_eq(json_unpack(log, "{ss sF sF sF}", "camera_model", &camera.model, "fl_x",
                             &camera.focal, "cx", &camera.centre[0], "cy", &camera.centre[1]),
                 0);
    cr_assert_eq(
        json_unpack(frame, "{ss so}", "file_path", &camera.picture, "transform_matrix", &rows), 0);
    for (size_t i = 0; i < 4; i++) {
        double column[3];
        for (size_t row = 0; row < 3; row++) {
            column[row] = json_number_value(json_array_get(json_array_get(rows, row), i));
        }
        camera.columns[i] = (Vec3){column[0], column[1], column[2]};
    }
    return camera;
}

static Vec3 unproject(const LoggedCamera *camera, int column, int row, double depth) {
    double x = (column + 0.5 - camera->centre[0]) / camera->focal;
    double y = (camera->centre[1] - row - 0.5) / camera->focal;
    Vec3 own = {x * depth, y * depth, -depth};
    if (strcmp(camera->model, "ORTHOPHOTO") == 0) {
        own = (Vec3){x, y, -depth};
    } else if (strcmp(camera->model, "EQUIRECTANGULAR") == 0) {
        own = vec3_scale((Vec3){sin(PI * x) * cos(PI * y), sin(PI * y), -cos(PI * x) * cos(PI * y)},
                         depth);
    }
    const Vec3 *axes = camera->columns;
    return vec3_add(vec3_add(vec3_scale(axes[0], own.x), vec3_scale(axes[1], own.y)),
                    vec3_add(vec3_scale(axes[2], own.z), axes[3]));
}

typedef struct Agreement {
    int points, placed, turned, named, built;
} Agreement;

static void compare_point(const ModelTriangles *model, Vec3 point, const LinearPixel *pixel,
                          json_t *ids, Agreement *sum) {
    char key[16];
    int lot[2] = {0, -1};
    snprintf(key, sizeof key, "%u", pixel->id);
    cr_assert(pixel->id == 0 || json_unpack(ids, "{s{s[ii]}}", key, "corner", lot, lot + 1) == 0);
    Vec3 normal, seen = {pixel->normal[0], pixel->normal[1], pixel->normal[2]};
    bool placed = false, turned = false, named = false;
    for (const ModelTriangle *next = model->items; next < model->items + model->count; next++) {
        if (lies_on(next, point, 0.05, &normal)) {
            placed = true;
            turned |= vec3_dot(normal, seen) > 0.95;
            named |= next->lot[0] == lot[0] && next->lot[1] == lot[1];
        }
    }
    *sum = (Agreement){sum->points + 1, sum->placed + placed, sum->turned + turned,
                       sum->named + named, sum->built + (pixel->id != 0)};
}

static void expect_the_model(const ModelTriangles *model, double reach) {
    json_t *log = json_load_file("transforms.json", 0, NULL);
    json_t *ids = json_load_file("frames/000007.ids.json", 0, NULL);
    LoggedCamera camera = logged_camera(log, 1);
    cr_assert_str_eq(camera.picture, "frames/000007.exr");
    Exr exr = read_exr(camera.picture);
    Agreement sum = {0};
    for (int i = 0; i < exr.width * exr.height; i += 101) {
        const LinearPixel *pixel = &exr.pixels[i];
        cr_assert_eq(pixel->rgba[3], isinf(pixel->depth) ? 0 : 1);
        if (pixel->depth < reach) {
            compare_point(model, unproject(&camera, i % exr.width, i / exr.width, pixel->depth),
                          pixel, ids, &sum);
        }
    }
    // The rest are trees, whose leaves only an export has.
    int least = sum.points * 95 / 100;
    cr_expect(sum.built > 50 && sum.placed > least && sum.turned > least && sum.named > least,
              "%s: of %d points, %d on buildings, %d placed, %d turned, %d named", camera.model,
              sum.points, sum.built, sum.placed, sum.turned, sum.named);
    json_decref(log);
    json_decref(ids);
}

Test(exr, depth_normals_and_ids_are_those_of_the_exported_model) {
    expect_success(citymark("export", TOWN, "--ground", "--detail", "shell", "-o", "town.obj"));
    ModelTriangles model = read_obj("town.obj");
#define SURVEY                                                                                     \
    "render", TOWN, "--traffic", "0", "--resolution", "400x200", "--frames", "6:8", "--format",    \
        "exr", "--cameras", "transforms.json", "-o", "frames/"
    expect_success(citymark(SURVEY, "--camera", "street"));
    expect_the_model(&model, 40);
    expect_success(citymark(SURVEY, "--camera", "street", "--projection", "panorama"));
    expect_the_model(&model, 25);
    expect_success(citymark(SURVEY, "--camera", "overview", "--span", "50"));
    expect_the_model(&model, 1000);
    array_free(&model);
}

Test(exr, its_light_is_the_png_s_before_the_tone_curve) {
#define SKYLINE                                                                                    \
    "render", "--size", "40", "--eye", "-40,20,-20", "--target", "60,20,60", "--resolution",       \
        "64x36", "-o"
    expect_success(citymark(SKYLINE, "a.png"));
    expect_success(citymark(SKYLINE, "a.exr"));
    Png png = read_png("a.png");
    Exr exr = read_exr("a.exr");
    int sky = 0;
    for (int i = 0; i < 3 * exr.width * exr.height; i++) {
        float light = exr.pixels[i / 3].rgba[i % 3], shown = png.rgb[i];
        cr_assert(light >= light_shown_as(fmaxf(shown - 1, 0) / 255) &&
                  light <= 1.001 * light_shown_as(fminf(shown + 1, 255) / 255));
        sky += exr.pixels[i / 3].rgba[3] == 0;
    }
    cr_expect(sky > 0 && exr.pixels[exr.width * exr.height - 1].rgba[3] == 1);
}

Test(exr, an_elevation_has_the_sky_behind_it_and_not_the_horizon_s_hills) {
    expect_success(citymark("render", "--layout", "metro", "--size", "60", "--eye", "90,50,300",
                            "--target", "90,50,0", "--span", "400", "--resolution", "64x36", "-o",
                            "a.exr"));
    Exr exr = read_exr("a.exr");
    const LinearPixel *left = exr.pixels + (size_t)18 * 64, *under = exr.pixels + (size_t)35 * 64;
    cr_expect(left->rgba[3] == 0 && under->rgba[3] == 1 && under[0].rgba[1] == under[40].rgba[1]);
}

Test(exr, a_supersampled_edge_is_partly_covered) {
    expect_success(citymark(SKYLINE, "a.exr", "--supersample", "2"));
    Exr exr = read_exr("a.exr");
    int partly = 0;
    for (int i = 0; i < exr.width * exr.height; i++) {
        partly += exr.pixels[i].rgba[3] > 0 && exr.pixels[i].rgba[3] < 1;
    }
    cr_expect(partly > 10 && partly < exr.width * exr.height / 10, "%d", partly);
}

Test(exr, the_cameras_of_a_zoom_have_each_their_own_lens) {
    write_file("zoom.json",
               "{\"keys\": [{\"time\": 0, \"eye\": [0,9,0], \"target\": [9,0,9], \"fov\": 90},"
               "{\"time\": 1, \"eye\": [0,9,0], \"target\": [9,0,9], \"fov\": 30}]}");
    expect_success(citymark("render", "--size", "20", "--resolution", "64x36", "--path",
                            "zoom.json", "--fps", "2", "--cameras", "t.json", "-o", "a \"b\"/"));
    json_t *log = json_load_file("t.json", 0, NULL);
    double first, second;
    const char *picture;
    cr_assert_eq(json_unpack(log, "{s[{sF}{sF ss}]}", "frames", "fl_y", &first, "fl_y", &second,
                             "file_path", &picture),
                 0);
    cr_expect(fabs(first - 18) < 1e-6 && second > 25 && !json_object_get(log, "fl_y"));
    cr_expect_str_eq(picture, "a \"b\"/000001.png");
    json_decref(log);
}
