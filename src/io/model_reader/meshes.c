#include "io/model_reader/import.h"

#include "kit/colour.h"

#include <meshoptimizer.h>

// One of assimp's meshes, before its equal vertices are joined.
typedef struct RawMesh {
    const struct aiMesh *source;
    const UvMapping *mapping;
    bool linear; // its colours are
    ModelVertex *vertices;
    ModelColour *colours; // NULL if it has none
    uint32_t *indices, *remap;
    size_t vertex_count, index_count;
} RawMesh;

static float finite_or_0(float value) {
    return isfinite(value) ? value : 0;
}

static Vec3 normal_at(const struct aiMesh *source, unsigned index) {
    const struct aiVector3D *normal = &source->mNormals[index];
    return (Vec3){normal->x, normal->y, normal->z};
}

static bool has_sound_normals(const struct aiMesh *source) {
    for (unsigned i = 0; source->mNormals && i < source->mNumVertices; i++) {
        Vec3 normal = normal_at(source, i);
        if (!isnormal(vec3_dot(normal, normal))) {
            return false;
        }
    }
    return source->mNormals != NULL;
}

static uint8_t colour_byte(float value, bool linear) {
    double share = clamp_real(finite_or_0(value), 0, 1);
    return (uint8_t)lround(255 * (linear ? linear_to_srgb(share) : share));
}

static void add_vertex(RawMesh *raw, unsigned index, bool with_normal) {
    const struct aiMesh *source = raw->source;
    const struct aiVector3D *at = &source->mVertices[index];
    ModelVertex vertex = {.position = {at->x, at->y, at->z}};
    if (with_normal) {
        set_floats(vertex.normal, vec3_unit(normal_at(source, index)));
    }
    const struct aiVector3D *uvs = source->mTextureCoords[raw->mapping->channel];
    for (int i = 0; uvs && i < 2; i++) {
        const float *row = raw->mapping->rows[i];
        vertex.uv[i] = finite_or_0(row[0] * uvs[index].x + row[1] * (1 - uvs[index].y) + row[2]);
    }
    if (raw->colours) {
        const struct aiColor4D *c = &source->mColors[0][index];
        raw->colours[raw->vertex_count] =
            (ModelColour){colour_byte(c->r, raw->linear), colour_byte(c->g, raw->linear),
                          colour_byte(c->b, raw->linear), colour_byte(c->a, false)};
    }
    raw->vertices[raw->vertex_count++] = vertex;
}

static void shade_flat(ModelVertex corners[3]) {
    Vec3 area = area_vector(&corners[0], &corners[1], &corners[2]);
    for (int i = 0; i < 3; i++) {
        set_normal(&corners[i], area);
    }
}

// Without normals every triangle gets its own, as glTF asks. Points and lines are left out.
static bool gather(RawMesh *raw, Error *error) {
    const struct aiMesh *source = raw->source;
    bool smooth = has_sound_normals(source);
    for (unsigned i = 0; smooth && i < source->mNumVertices; i++) {
        add_vertex(raw, i, true);
    }
    for (const struct aiFace *face = source->mFaces; face < source->mFaces + source->mNumFaces;
         face++) {
        for (int corner = 0; face->mNumIndices == 3 && corner < 3; corner++) {
            unsigned index = face->mIndices[corner];
            if (index >= source->mNumVertices) {
                return fail(error, STATUS_BAD_INPUT,
                            "the mesh '%.60s' names a vertex that it lacks", source->mName.data);
            }
            const struct aiVector3D *at = &source->mVertices[index];
            if (!isfinite((double)at->x + at->y + at->z)) {
                return fail(error, STATUS_BAD_INPUT,
                            "the mesh '%.60s' has coordinates that are not finite",
                            source->mName.data);
            }
            raw->indices[raw->index_count++] = smooth ? index : (uint32_t)raw->vertex_count;
            if (!smooth) {
                add_vertex(raw, index, false);
            }
        }
        if (!smooth && face->mNumIndices == 3) {
            shade_flat(raw->vertices + raw->vertex_count - 3);
        }
    }
    return true;
}

// Once one vertex of the set has a colour, all do.
static bool whiten_up_to(ModelSet *set, size_t count) {
    if (!array_reserve(&set->colours, count - set->colours.count)) {
        return false;
    }
    while (set->colours.count < count) {
        set->colours.items[set->colours.count++] = WHITE;
    }
    return true;
}

static bool weld(const RawMesh *raw, ModelSet *set) {
    const struct meshopt_Stream streams[] = {
        {raw->vertices, sizeof(ModelVertex), sizeof(ModelVertex)},
        {raw->colours, sizeof(ModelColour), sizeof(ModelColour)}};
    size_t count =
        meshopt_generateVertexRemapMulti(raw->remap, raw->indices, raw->index_count,
                                         raw->vertex_count, streams, raw->colours ? 2 : 1);
    size_t first = set->vertices.count;
    if (!array_reserve(&set->vertices, count) || !array_reserve(&set->indices, raw->index_count) ||
        ((raw->colours || set->colours.count > 0) && !whiten_up_to(set, first + count))) {
        return false;
    }
    meshopt_remapVertexBuffer(set->vertices.items + first, raw->vertices, raw->vertex_count,
                              sizeof(ModelVertex), raw->remap);
    if (raw->colours) {
        meshopt_remapVertexBuffer(set->colours.items + first, raw->colours, raw->vertex_count,
                                  sizeof(ModelColour), raw->remap);
    }
    set->vertices.count += count;
    for (size_t i = 0; i < raw->index_count; i++) {
        set->indices.items[set->indices.count++] = (uint32_t)first + raw->remap[raw->indices[i]];
    }
    return true;
}

static bool add_triangles(Import *import, const struct aiMesh *source, const UvMapping *mapping) {
    size_t corners = 3 * (size_t)source->mNumFaces, most = max_size(corners, source->mNumVertices);
    // FBX's and COLLADA's colours are as often masks or baked data, and importers leave them out.
    ModelFormat format = import->job->format;
    bool coloured = source->mColors[0] && (is_gltf(format) || format == MODEL_OBJ);
    RawMesh raw = {source,
                   mapping,
                   is_gltf(format),
                   malloc(most * sizeof *raw.vertices),
                   coloured ? malloc(most * sizeof *raw.colours) : NULL,
                   malloc(corners * sizeof *raw.indices),
                   .remap = malloc(most * sizeof *raw.remap)};
    bool added = (raw.vertices && (raw.colours || !coloured) && raw.indices && raw.remap) ||
                 fail_memory(import->error);
    added = added && gather(&raw, import->error) &&
            (raw.index_count == 0 || weld(&raw, &import->file->set) || fail_memory(import->error));
    free(raw.vertices);
    free(raw.colours);
    free(raw.indices);
    free(raw.remap);
    return added;
}

// It joins the last primitive if that is the same mesh's, and of the same material.
static bool add_primitive(Import *import, const struct aiMesh *source, ModelLevel *level) {
    ModelSet *set = &import->file->set;
    const ImportedMaterial *material = &import->materials[source->mMaterialIndex];
    uint32_t first = (uint32_t)set->indices.count;
    if (!add_triangles(import, source, &material->mapping)) {
        return false;
    }
    ModelPrimitive primitive = {material->number - 1, first, (uint32_t)set->indices.count - first};
    ModelPrimitive *all = set->primitives.items;
    if (level->primitive_count > 0 &&
        all[set->primitives.count - 1].material == primitive.material) {
        all[set->primitives.count - 1].index_count += primitive.index_count;
        return true;
    }
    level->primitive_count += primitive.index_count > 0;
    return primitive.index_count == 0 || array_push(&set->primitives, primitive) ||
           fail_memory(import->error);
}

static int by_value(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static bool has_triangles(const struct aiMesh *source) {
    return source->mNumFaces > 0 && source->mVertices &&
           (source->mPrimitiveTypes & aiPrimitiveType_TRIANGLE);
}

bool import_mesh(Import *import, const struct aiNode *node) {
    ModelSet *set = &import->file->set;
    struct aiMesh *const *sources = import->scene->mMeshes;
    uint64_t *order = malloc(node->mNumMeshes * sizeof *order); // the material, over the mesh
    if (!order) {
        return fail_memory(import->error);
    }
    size_t count = 0;
    bool added = true;
    for (unsigned i = 0; added && i < node->mNumMeshes; i++) {
        if (has_triangles(sources[node->mMeshes[i]])) {
            const ImportedMaterial *material = import_material(import, sources[node->mMeshes[i]]);
            added = material != NULL;
            order[count++] = (uint64_t)(material ? material->number : 0) << 32 | node->mMeshes[i];
        }
    }
    qsort(order, count, sizeof *order, by_value);
    ModelMesh mesh = {.levels = {{.first_primitive = (uint32_t)set->primitives.count}},
                      .level_count = 1};
    copy_name(mesh.name, node->mName.data);
    for (size_t i = 0; added && i < count; i++) {
        added = add_primitive(import, sources[(uint32_t)order[i]], &mesh.levels[0]);
    }
    free(order);
    return added && (mesh.levels[0].primitive_count == 0 || array_push(&set->meshes, mesh) ||
                     fail_memory(import->error));
}
