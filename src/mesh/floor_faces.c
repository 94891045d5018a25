#include "mesh/floor_faces.h"

static Vec3 turned_to_placement(const FloorMesher *mesher, Vec3 step) {
    PointXZ level = {step.x, step.z};
    return (Vec3){xz_dot(level, mesher->axis), step.y, -xz_dot(level, xz_left(mesher->axis))};
}

// The normal is taken before the corners are rounded, which would tilt a thin face.
void add_face(const FloorMesher *mesher, const Vec3 *corners, int count, Material material) {
    Vec3 origin = at_height(mesher->origin, mesher->y - mesher->floor->level);
    LocalPoint local[4];
    for (int i = 0; i < count; i++) {
        Vec3 cm = vec3_scale(turned_to_placement(mesher, vec3_sub(corners[i], origin)), 100);
        local[i] = (LocalPoint){(int)floor(cm.x + 0.501), (int)floor(cm.y + 0.501),
                                (int)floor(cm.z + 0.501)};
    }
    Vec3 normal =
        vec3_cross(vec3_sub(corners[2], corners[0]), vec3_sub(corners[count - 1], corners[1]));
    if (vec3_dot(normal, normal) > 0) {
        add_polygon_facing(mesher->builder, local, count, turned_to_placement(mesher, normal),
                           material);
    }
}

void add_upright_face(const FloorMesher *mesher, PointXZ from, PointXZ to, double bottom,
                      double top, Material material) {
    const Vec3 corners[] = {at_height(from, bottom), at_height(from, top), at_height(to, top),
                            at_height(to, bottom)};
    if (top > bottom) {
        add_face(mesher, corners, 4, material);
    }
}

void add_level_face(const FloorMesher *mesher, PointXZ from, PointXZ to, double width, double y,
                    bool up, Material material) {
    PointXZ left = xz_left(xz_unit(xz_sub(to, from)));
    PointXZ beside = xz_step(from, left, width);
    const Vec3 corners[] = {at_height(from, y), at_height(up ? to : beside, y),
                            at_height(xz_step(to, left, width), y), at_height(up ? beside : to, y)};
    add_face(mesher, corners, 4, material);
}

void add_wall_panel(const FloorMesher *mesher, const FloorWall *wall, WallPanel panel, double out,
                    Material material) {
    if (panel.to > panel.from) {
        add_upright_face(mesher, wall_point(wall, panel.from, out), wall_point(wall, panel.to, out),
                         panel.bottom, min_real(panel.top, mesher->top), material);
    }
}

void add_beam(const FloorMesher *mesher, Vec3 from, Vec3 to, Beam beam) {
    PointXZ left = xz_left(xz_unit((PointXZ){to.x - from.x, to.z - from.z}));
    Vec3 near[4], far[4];
    for (int i = 0; i < 4; i++) {
        double aside = (i < 2 ? 0.5 : -0.5) * beam.width;
        Vec3 offset = {left.x * aside, i == 1 || i == 2 ? beam.high : beam.low, left.z * aside};
        near[i] = vec3_add(from, offset);
        far[i] = vec3_add(to, offset);
    }
    for (int i = 0; i < 4; i++) {
        add_face(mesher, (Vec3[]){near[i], near[(i + 1) % 4], far[(i + 1) % 4], far[i]}, 4,
                 beam.material);
    }
    add_face(mesher, (Vec3[]){near[3], near[2], near[1], near[0]}, 4, beam.material);
    add_face(mesher, far, 4, beam.material);
}
