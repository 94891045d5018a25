// assimp's mesh has one material, so a node's list of them is what we call a mesh. Nodes with
// equal lists share it.
#include "io/model_reader/import.h"

#include <assert.h>
#include <string.h>

static const uint32_t NO_TRIANGLES = UINT32_MAX;

typedef struct MeshList {
    const struct aiNode *node; // the first that has it
    uint32_t mesh;             // in the set, or NO_TRIANGLES
    size_t next;               // the list before that starts alike, counted from 1
} MeshList;

typedef struct TreeWalk {
    Import *import;
    ARRAY(MeshList) lists;
    size_t *latest; // for each of the scene's meshes, the last list that starts with it, from 1
    uint64_t objects, placed, stored;
} TreeWalk;

static MeshList *find_list(const TreeWalk *walk, const struct aiNode *node) {
    for (size_t i = walk->latest[node->mMeshes[0]]; i > 0; i = walk->lists.items[i - 1].next) {
        assert(walk->lists.items);
        const struct aiNode *other = walk->lists.items[i - 1].node;
        if (other->mNumMeshes == node->mNumMeshes &&
            memcmp(other->mMeshes, node->mMeshes, node->mNumMeshes * sizeof *node->mMeshes) == 0) {
            return &walk->lists.items[i - 1];
        }
    }
    return NULL;
}

static bool count_object(TreeWalk *walk, const struct aiNode *node) {
    Import *import = walk->import;
    uint64_t faces = 0;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] >= import->scene->mNumMeshes) {
            return fail(import->error, STATUS_BAD_INPUT, "it is damaged: an object has no mesh");
        }
        faces += import->scene->mMeshes[node->mMeshes[i]]->mNumFaces;
    }
    if (!find_list(walk, node)) {
        size_t *latest = &walk->latest[node->mMeshes[0]];
        if (!array_push(&walk->lists, (MeshList){node, NO_TRIANGLES, *latest})) {
            return fail_memory(import->error);
        }
        *latest = walk->lists.count;
        walk->stored += faces;
    }
    return check_limit(import, ++walk->objects, MAX_MODEL_OBJECTS, "objects") &&
           check_limit(import, walk->stored, MAX_STORED_TRIANGLES, DISTINCT_TRIANGLES) &&
           check_limit(import, walk->placed += faces, MAX_PLACED_TRIANGLES,
                       "triangles in all objects");
}

// The limits are checked before anything is converted.
static bool count_tree(TreeWalk *walk, const struct aiNode *node) {
    bool within = node->mNumMeshes == 0 || count_object(walk, node);
    for (unsigned i = 0; within && i < node->mNumChildren; i++) {
        within = count_tree(walk, node->mChildren[i]);
    }
    return within;
}

static bool place_tree(TreeWalk *walk, const struct aiNode *node, const Affine *transform) {
    Import *import = walk->import;
    uint32_t mesh = node->mNumMeshes > 0 ? find_list(walk, node)->mesh : NO_TRIANGLES;
    Vec3 sum =
        vec3_add(vec3_add(transform->x, transform->y), vec3_add(transform->z, transform->origin));
    if (mesh != NO_TRIANGLES && !isfinite(sum.x + sum.y + sum.z)) {
        return fail(import->error, STATUS_BAD_INPUT,
                    "the object '%.60s' has a transform that is not finite", node->mName.data);
    }
    // Scaling by nothing is a way to hide an object.
    bool placed = mesh == NO_TRIANGLES || affine_scale(transform) == 0 ||
                  array_push(&import->file->set.nodes, (ModelNode){mesh, *transform}) ||
                  fail_memory(import->error);
    for (unsigned i = 0; placed && i < node->mNumChildren; i++) {
        Affine own = affine_of(&node->mChildren[i]->mTransformation);
        Affine whole = affine_product(transform, &own);
        placed = place_tree(walk, node->mChildren[i], &whole);
    }
    return placed;
}

static bool convert_lists(TreeWalk *walk) {
    const ModelSet *set = &walk->import->file->set;
    for (size_t i = 0; i < walk->lists.count; i++) {
        MeshList *list = &walk->lists.items[i];
        size_t before = set->meshes.count;
        if (!import_mesh(walk->import, list->node)) {
            return false;
        }
        list->mesh = set->meshes.count > before ? (uint32_t)before : NO_TRIANGLES;
    }
    return true;
}

bool import_nodes(Import *import) {
    const struct aiNode *root = import->scene->mRootNode;
    TreeWalk walk = {import, .latest = calloc(import->scene->mNumMeshes + 1, sizeof *walk.latest)};
    bool done = walk.latest || fail_memory(import->error);
    if (done && root) {
        Affine transform =
            root_is_real(import) ? affine_of(&root->mTransformation) : AFFINE_IDENTITY;
        done =
            count_tree(&walk, root) && convert_lists(&walk) && place_tree(&walk, root, &transform);
    }
    array_free(&walk.lists);
    free(walk.latest);
    return done && (import->file->set.nodes.count > 0 || fail_empty(import));
}
