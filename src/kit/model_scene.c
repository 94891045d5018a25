#include "kit/model_scene.h"

ModelScene model_scene(const ModelSet *set, uint64_t digest, int columns, int rows) {
    Vec3 size = vec3_sub(set->bounds.max, set->bounds.min);
    double gap = max_real(max_real(size.x, size.z), size.y) / 10;
    ModelScene scene = {set, digest, columns, rows, {size.x + gap, 0, size.z + gap}, set->bounds};
    scene.bounds.max.x += (columns - 1) * scene.pitch.x;
    scene.bounds.max.z += (rows - 1) * scene.pitch.z;
    return scene;
}

ModelNode scene_object(const ModelScene *scene, uint32_t object) {
    uint32_t nodes = (uint32_t)scene->set->nodes.count, copy = object / nodes;
    uint32_t column = copy % (uint32_t)scene->columns, row = copy / (uint32_t)scene->columns;
    ModelNode node = scene->set->nodes.items[object % nodes];
    node.transform.origin.x += column * scene->pitch.x;
    node.transform.origin.z += row * scene->pitch.z;
    return node;
}

SceneCensus scene_census(const ModelSet *set) {
    SceneCensus census = {set->nodes.count, set->meshes.count, set->materials.count,
                          .images = set->images.count};
    for (size_t i = 0; i < set->nodes.count; i++) {
        const ModelLevel *finest = &set->meshes.items[set->nodes.items[i].mesh].levels[0];
        size_t triangles = level_triangles(set, finest);
        census.parts += finest->primitive_count;
        census.triangles += triangles;
        census.most_triangles = max_size(census.most_triangles, triangles);
    }
    return census;
}
