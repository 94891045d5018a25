// The specification's segment formulas, through the public header.
#include "base/vec3.h"

#include <citymark.h>
#include <criterion/criterion.h>
#include <string.h>

static const citymark_segment WINDOW = {.centre = {10, 2, -7},
                                        .length = 5,
                                        .height = 4,
                                        .thickness = 0.5,
                                        .facing = CITYMARK_POS_Z,
                                        .kind = CITYMARK_WINDOW,
                                        .opening = {2, 1}};

static Vec3 vector(const float *v) {
    return (Vec3){v[0], v[1], v[2]};
}

static bool has_vertex(const citymark_mesh *mesh, Vec3 world) {
    Vec3 local = vec3_sub(world, (Vec3){mesh->origin[0], mesh->origin[1], mesh->origin[2]});
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        if (vec3_length(vec3_sub(vector(mesh->vertices[i].position), local)) < 1e-6) {
            return true;
        }
    }
    return false;
}

static bool has_rectangle(const citymark_mesh *mesh, double x0, double x1, double y0, double y1,
                          double z) {
    return has_vertex(mesh, (Vec3){x0, y0, z}) && has_vertex(mesh, (Vec3){x1, y0, z}) &&
           has_vertex(mesh, (Vec3){x0, y1, z}) && has_vertex(mesh, (Vec3){x1, y1, z});
}

// Checks that normals follow the winding and that the surface is closed, then frees the mesh.
static void expect_volume(citymark_mesh *mesh, double expected) {
    cr_assert(mesh);
    double volume = 0;
    Vec3 total_area = {0, 0, 0};
    for (const uint32_t *index = mesh->indices; index < mesh->indices + mesh->index_count;
         index += 3) {
        Vec3 a = vector(mesh->vertices[index[0]].position);
        Vec3 area = vec3_cross(vec3_sub(vector(mesh->vertices[index[1]].position), a),
                               vec3_sub(vector(mesh->vertices[index[2]].position), a));
        for (int k = 0; k < 3; k++) {
            cr_assert_gt(vec3_dot(vec3_unit(area), vector(mesh->vertices[index[k]].normal)),
                         0.9999);
        }
        total_area = vec3_add(total_area, area);
        volume += vec3_dot(vec3_add(a, (Vec3){1, 2, 3}), area) / 6;
    }
    cr_assert_lt(vec3_length(total_area), 1e-4);
    citymark_mesh_destroy(mesh);
    cr_assert_float_eq(volume, expected, 1e-4);
}

Test(segment, one_face_has_the_specified_vertices_and_triangles) {
    const struct {
        citymark_edge kind;
        size_t vertices, triangles;
        double sill;
    } cases[] = {{CITYMARK_PLAIN, 4, 2, 0}, {CITYMARK_WINDOW, 8, 8, 1.5}, {CITYMARK_DOOR, 8, 6, 0}};
    for (size_t i = 0; i < 6; i++) {
        citymark_segment segment = WINDOW;
        segment.kind = cases[i / 2].kind;
        segment.surfaces = i % 2 ? CITYMARK_BACK : CITYMARK_FRONT;
        double z = i % 2 ? -7.25 : -6.75;
        citymark_mesh *mesh = citymark_mesh_segment(&segment, NULL);
        cr_assert_eq(mesh->vertex_count, cases[i / 2].vertices);
        cr_assert_eq(mesh->index_count, 3 * cases[i / 2].triangles);
        cr_assert(has_rectangle(mesh, 7.5, 12.5, 0, 4, z));
        cr_assert(segment.kind == CITYMARK_PLAIN ||
                  has_rectangle(mesh, 9, 11, cases[i / 2].sill, cases[i / 2].sill + 1, z));
        cr_assert_eq(mesh->vertices[0].normal[2], i % 2 ? -1 : 1);
        citymark_mesh_destroy(mesh);
    }
}

Test(segment, a_whole_one_is_a_closed_solid_at_every_facing) {
    for (int i = 0; i < 12; i++) {
        citymark_segment segment = WINDOW;
        segment.facing = i % 4;
        segment.kind = CITYMARK_PLAIN + i / 4;
        expect_volume(citymark_mesh_segment(&segment, NULL), i < 4 ? 10 : 9);
    }
}

Test(segment, a_splayed_window_has_an_opening_on_each_face) {
    citymark_segment segment = WINDOW;
    segment.back_opening[0] = 4;
    segment.back_opening[1] = 2;
    citymark_mesh *mesh = citymark_mesh_segment(&segment, NULL);
    cr_assert(has_rectangle(mesh, 9, 11, 1.5, 2.5, -6.75) &&
              has_rectangle(mesh, 8, 12, 1, 3, -7.25));
    expect_volume(mesh, 10 - 0.5 * (2 + 4 + 8) / 3); // less a frustum
}

Test(segment, an_opening_as_large_as_its_segment_leaves_a_frame) {
    for (citymark_edge kind = CITYMARK_WINDOW; kind <= CITYMARK_DOOR; kind++) {
        citymark_segment segment = WINDOW;
        segment.kind = kind;
        segment.opening[0] = 5;
        segment.opening[1] = 400;
        expect_volume(citymark_mesh_segment(&segment, NULL), 10 * (1 - 0.81));
    }
}

Test(segment, a_wall_merges_runs_and_closes_its_gaps) {
    const citymark_edge kinds[] = {CITYMARK_PLAIN,  CITYMARK_PLAIN,   CITYMARK_PLAIN,
                                   CITYMARK_WINDOW, CITYMARK_NO_WALL, CITYMARK_DOOR};
    citymark_segment wall = WINDOW;
    wall.length = 30;
    citymark_mesh *none = citymark_mesh_wall(&wall, kinds, 6, CITYMARK_MERGE_NONE, NULL);
    citymark_mesh *runs = citymark_mesh_wall(&wall, kinds, 6, CITYMARK_MERGE_RUNS, NULL);
    cr_assert_eq(none->index_count - runs->index_count, 2 * 8 * 3);
    expect_volume(none, 48);
    expect_volume(runs, 48);
}

Test(segment, neighbours_share_uvs_300_km_out) {
    citymark_segment segment = WINDOW;
    segment.kind = CITYMARK_PLAIN;
    segment.surfaces = CITYMARK_FRONT;
    segment.centre[0] = 300000.25;
    citymark_mesh *left = citymark_mesh_segment(&segment, NULL);
    segment.centre[0] += segment.length;
    citymark_mesh *right = citymark_mesh_segment(&segment, NULL);
    cr_assert_float_eq(left->vertices[1].uv[0], right->vertices[0].uv[0],
                       0.25 / CITYMARK_TEXTURE_SIZE);
    cr_assert_float_eq(fmod(left->vertices[1].uv[0], 1), fmod(300002.75 / 1.5, 1),
                       0.25 / CITYMARK_TEXTURE_SIZE);
    citymark_mesh_destroy(left);
    citymark_mesh_destroy(right);
}

Test(segment, impossible_sizes_are_refused_by_name) {
    const double values[] = {0, -1, NAN, INFINITY, 1e300};
    const char *names[] = {"length", "height", "thickness", "opening"};
    for (int i = 0; i < 20; i++) {
        citymark_segment segment = WINDOW;
        double *fields[] = {&segment.length, &segment.height, &segment.thickness,
                            &segment.opening[1]};
        *fields[i / 5] = values[i % 5];
        citymark_error error;
        cr_assert_null(citymark_mesh_segment(&segment, &error));
        cr_assert(error.status == CITYMARK_BAD_INPUT && strstr(error.message, names[i / 5]));
    }
}
