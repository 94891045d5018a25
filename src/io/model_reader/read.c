#include "io/model_reader/import.h"

#include "base/hash.h"
#include "base/system/shared_object.h"
#include "base/text.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <errno.h>

static bool explain_refusal(Import *import) {
    const char *reason = aiGetErrorString();
    if (strstr(reason, "bad_alloc") || strstr(reason, "bad_array_new_length")) {
        return fail_memory(import->error);
    }
    // assimp takes a short OBJ, or a scene with no geometry, for a fault of the format.
    if (strstr(reason, "too small") || strstr(reason, "no geometry")) {
        return fail_empty(import);
    }
    return fail(import->error, STATUS_BAD_INPUT, "it is damaged, cut short or incomplete (%.*s)",
                (int)min_size(strcspn(reason, "\r\n"), 200), reason);
}

static bool open_scene(Import *import) {
    const ModelJob *job = import->job;
    if (!nearby_init(&import->nearby, job->path, MODEL_ENDINGS[job->format])) {
        return fail(import->error, STATUS_BAD_INPUT, "%s", strerror(errno));
    }
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    struct aiFileIO files = nearby_file_system(&import->nearby);
    import->scene = aiImportFileExWithProperties(import->nearby.alias, aiProcess_Triangulate,
                                                 &files, properties);
    aiReleasePropertyStore(properties);
    if (!import->scene) {
        return explain_refusal(import);
    }
    import->materials = calloc(import->scene->mNumMaterials + 1, sizeof *import->materials);
    return import->materials || fail_memory(import->error);
}

static void warn_of_lost_files(Import *import) {
    const Nearby *nearby = &import->nearby;
    if (*nearby->lost_library && !nearby->found_library) {
        error_set(next_warning(import), STATUS_OK,
                  "its materials, %s, are not near it, so it is drawn plain", nearby->lost_library);
    }
    if (import->lost_images > 0) {
        char others[64] = "";
        if (import->lost_images > 1) {
            snprintf(others, sizeof others, ", as it does for %zu more", import->lost_images - 1);
        }
        error_set(next_warning(import), STATUS_OK, "%.400s, so a plain colour stands in%s",
                  import->first_lost.message, others);
    }
}

// Eight bytes at a time, as there may be a gigabyte.
static uint64_t fold_words(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i + sizeof digest <= size; i += sizeof digest) {
        uint64_t word;
        memcpy(&word, (const char *)bytes + i, sizeof word);
        digest = ((digest << 5 | digest >> 59) ^ word) * 0x9E3779B97F4A7C15U;
    }
    return mix(digest, size);
}

static uint64_t digest_of(const ModelSet *set) {
    uint64_t digest = fold_words(0, set->vertices.items, set->vertices.count * sizeof(ModelVertex));
    digest = fold_words(digest, set->indices.items, set->indices.count * sizeof(uint32_t));
    for (const ModelNode *node = set->nodes.items; node < set->nodes.items + set->nodes.count;
         node++) {
        digest = fold_words(mix(digest, node->mesh), &node->transform, sizeof node->transform);
    }
    return mix(mix(digest, set->materials.count), set->images.count);
}

static bool read_model(const ModelJob *job, ModelFile *file, Error *error) {
    Import import = {job, file, .error = error};
    bool read = inspect_file(&import) && open_scene(&import) && import_nodes(&import) &&
                stand_upright(&import);
    aiReleaseImport(import.scene);
    free(import.materials);
    array_free(&import.images);
    if (!read) {
        return false;
    }
    warn_of_lost_files(&import);
    file->digest = digest_of(&file->set);
    return simplify_meshes(&file->set) || fail_memory(error);
}

MODULE_EXPORT const ModelModule citymark_model_module = {
    .version = CITYMARK_VERSION,
    .read = read_model,
};
