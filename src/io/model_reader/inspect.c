#include "io/model_reader/import.h"

#include "base/memory.h"
#include "base/system/files.h"

#include <errno.h>
#include <jansson.h>
#include <string.h>
#include <sys/mman.h>

enum { EDGE_BYTES = 256 }; // that are looked at, at either end

typedef struct FileBytes {
    const char *bytes;
    size_t size;
} FileBytes;

static const char *find(FileBytes text, const char *word) {
    return memmem(text.bytes, text.size, word, strlen(word));
}

// Each `word` stands for at least one of the things, so counting them spares assimp's parsing.
static bool check_words(Import *import, FileBytes text, const char *word, int limit,
                        const char *things) {
    size_t length = strlen(word);
    const char *end = text.bytes + text.size, *at = text.bytes;
    uint64_t count = 0;
    while (count + (size_t)(end - at) / length > (uint64_t)limit && count <= (uint64_t)limit &&
           (at = memmem(at, (size_t)(end - at), word, length))) {
        at += length;
        count++;
    }
    return check_limit(import, count, limit, things);
}

static size_t little_endian(const char *bytes) {
    const uint8_t *b = (const uint8_t *)bytes;
    return b[0] | (size_t)b[1] << 8 | (size_t)b[2] << 16 | (size_t)b[3] << 24;
}

// assimp passes a scene's extras by. Ours are the first in the file: see io/glb_json.c.
static void find_place(Import *import, FileBytes json) {
    static const char EXTRAS[] = "\"scenes\":[{\"name\":\"city\",\"extras\":";
    FileBytes start = {json.bytes, min_size(json.size, 4096)};
    import->file->exported = find(start, "\"generator\":\"citymark ") != NULL;
    const char *found = import->file->exported ? find(start, EXTRAS) : NULL;
    if (found) {
        size_t skipped = (size_t)(found - start.bytes) + strlen(EXTRAS);
        json_t *extras =
            json_loadb(start.bytes + skipped, start.size - skipped, JSON_DISABLE_EOF_CHECK, NULL);
        LonLat *place = &import->file->location;
        import->file->located =
            json_unpack(extras, "{sF sF}", "latitude", &place->lat, "longitude", &place->lon) == 0;
        json_decref(extras);
    }
}

// A glTF says how many triangles it has. A long one is left to assimp, and not parsed twice.
static bool check_gltf_triangles(Import *import, FileBytes json) {
    enum { LONGEST = 2 << 20, TRIANGLES_MODE = 4 };
    json_t *root = json.size <= LONGEST ? json_loadb(json.bytes, json.size, 0, NULL) : NULL;
    json_t *accessors = json_object_get(root, "accessors"), *mesh, *primitive;
    uint64_t corners = 0;
    size_t m, p;
    json_array_foreach(json_object_get(root, "meshes"), m, mesh) {
        json_array_foreach(json_object_get(mesh, "primitives"), p, primitive) {
            int indices = -1, mode = TRIANGLES_MODE, count = 0;
            json_unpack(primitive, "{s?i s?i}", "indices", &indices, "mode", &mode);
            json_unpack(json_array_get(accessors, (size_t)indices), "{si}", "count", &count);
            corners += mode >= TRIANGLES_MODE && count > 0 ? (uint64_t)count : 0;
        }
    }
    json_decref(root);
    return check_limit(import, corners / 3, MAX_STORED_TRIANGLES, DISTINCT_TRIANGLES);
}

static bool inspect_json(Import *import, FileBytes json) {
    // assimp would drop their objects, or take their numbers for others, and say nothing.
    static const char *const UNREAD[] = {
        "\"EXT_mesh_gpu_instancing\"", "\"EXT_meshopt_compression\"", "\"KHR_mesh_quantization\""};
    for (size_t i = 0; i < COUNT_OF(UNREAD); i++) {
        if (find(json, UNREAD[i])) {
            return fail(import->error, STATUS_BAD_INPUT,
                        "it uses the extension %s, which is not read; export it without",
                        UNREAD[i]);
        }
    }
    find_place(import, json);
    return check_gltf_triangles(import, json) &&
           check_words(import, json, "\"mesh\":", MAX_MODEL_OBJECTS, "objects");
}

static bool inspect_glb(Import *import, FileBytes file) {
    enum { LENGTH_AT = 8, JSON_LENGTH_AT = 12, JSON_AT = 20 };
    if (memcmp(file.bytes, "glTF", min_size(file.size, 4)) != 0) {
        return fail(import->error, STATUS_BAD_INPUT, "it does not start as a .glb does");
    }
    if (file.size < JSON_AT) {
        return fail(import->error, STATUS_BAD_INPUT, "it is cut short, within its header");
    }
    size_t promised = little_endian(file.bytes + LENGTH_AT);
    if (file.size < promised) {
        return fail(import->error, STATUS_BAD_INPUT, "it is cut short, at %zu of its %zu bytes",
                    file.size, promised);
    }
    size_t length = min_size(little_endian(file.bytes + JSON_LENGTH_AT), file.size - JSON_AT);
    return inspect_json(import, (FileBytes){file.bytes + JSON_AT, length});
}

// OBJ has no mark of its end, but every program ends its last line.
static bool inspect_obj(Import *import, FileBytes start, FileBytes end, size_t size) {
    enum { LONGEST_TYPED = 4096 }; // bytes
    import->file->exported = find(start, "citymark ") != NULL;
    const char *line = memrchr(end.bytes, '\n', end.size);
    char last[EDGE_BYTES] = "", word[3] = "", third = 0;
    if (line) {
        memcpy(last, line + 1, (size_t)(end.bytes + end.size - line - 1));
    }
    int words = sscanf(last, "%2s %*s %*s %c", word, &third);
    if (words == 1 &&
        (strcmp(word, "v") == 0 || strcmp(word, "vn") == 0 || strcmp(word, "f") == 0)) {
        return fail(import->error, STATUS_BAD_INPUT, "it is cut short, within its last line");
    }
    if (words > 0 && size > LONGEST_TYPED) {
        error_set(next_warning(import), STATUS_OK,
                  "its last line has no end, so it may be cut short");
    }
    return true;
}

static bool inspect_bytes(Import *import, FileBytes file) {
    ModelFormat format = import->job->format;
    FileBytes start = {file.bytes, min_size(file.size, EDGE_BYTES)};
    FileBytes end = {file.bytes + file.size - start.size, start.size};
    FileBytes mark = {file.bytes, min_size(file.size, 2)};
    if (find(start, "version https://git-lfs") == file.bytes) {
        return fail(import->error, STATUS_BAD_INPUT,
                    "it is only Git LFS's pointer to a model; run 'git lfs pull'");
    }
    if (find(mark, "\xFF\xFE") || find(mark, "\xFE\xFF")) {
        return fail(import->error, STATUS_BAD_INPUT, "it is in UTF-16; save it as UTF-8");
    }
    if (format == MODEL_IFC && !find(end, "END-ISO-10303-21")) {
        return fail(import->error, STATUS_BAD_INPUT, "it is cut short, before END-ISO-10303-21");
    }
    if (format == MODEL_OBJ) {
        return inspect_obj(import, start, end, file.size) &&
               check_words(import, file, "\nf ", MAX_STORED_TRIANGLES, DISTINCT_TRIANGLES) &&
               check_words(import, file, "\no ", MAX_MODEL_OBJECTS, "objects");
    }
    if (format == MODEL_COLLADA) {
        return check_words(import, file, "<instance_geometry", MAX_MODEL_OBJECTS, "objects");
    }
    return format == MODEL_GLB ? inspect_glb(import, file)
                               : format != MODEL_GLTF || inspect_json(import, file);
}

bool inspect_file(Import *import) {
    const char *path = import->job->path;
    FileStamp stamp = file_stamp(path);
    if (stamp.kind != FILE_ABSENT && stamp.kind != FILE_REGULAR) {
        return fail(import->error, STATUS_BAD_INPUT, "it is not a file");
    }
    if (stamp.size > MAX_MODEL_MIB * MIB) {
        return fail(import->error, STATUS_BAD_INPUT,
                    "it has %s, and the limit for a model is %d MiB",
                    memory_text((size_t)stamp.size).text, MAX_MODEL_MIB);
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        return fail(import->error, STATUS_BAD_INPUT, "%s", strerror(errno));
    }
    size_t size = (size_t)stamp.size;
    void *bytes = size > 0 ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(file), 0) : MAP_FAILED;
    fclose(file);
    if (bytes == MAP_FAILED) {
        return size > 0 ? fail_memory(import->error)
                        : fail(import->error, STATUS_BAD_INPUT, "it is empty");
    }
    bool sound = inspect_bytes(import, (FileBytes){bytes, size});
    munmap(bytes, size);
    return sound;
}
