#include "io/model_reader/nearby.h"

#include "base/folder.h"
#include "base/system/files.h"
#include "base/text.h"

#include <ctype.h>

bool nearby_init(Nearby *nearby, const char *model, const char *ending) {
    *nearby = (Nearby){.model = model};
    const char *name = base_name(model);
    snprintf(nearby->alias, sizeof nearby->alias, "%s%s", name,
             ends_with(name, ending) ? "" : ending);
    char folder[PATH_MAX], resolved[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - model), model);
    return path_resolve(folder, resolved) &&
           snprintf(nearby->folder, PATH_MAX, "%s%s", resolved, resolved[1] ? "/" : "") < PATH_MAX;
}

const char *last_part(const char *name) {
    const char *part = name;
    for (; *name; name++) {
        part = *name == '/' || *name == '\\' ? name + 1 : part;
    }
    return part;
}

static bool is_near(const Nearby *nearby, const char *path) {
    size_t length = strlen(nearby->folder), parent = length - 1;
    while (parent > 0 && nearby->folder[parent - 1] != '/') {
        parent--;
    }
    return strncmp(path, nearby->folder, length) == 0 ||
           (strncmp(path, nearby->folder, parent) == 0 &&
            strncasecmp(path + parent, "textures/", strlen("textures/")) == 0);
}

// Appends a part to a path, in whatever letter case the folder has it, as Windows would.
static bool descend(char path[PATH_MAX], const char *part) {
    size_t length = strlen(path);
    if (length + 1 + strlen(part) >= PATH_MAX) {
        return false;
    }
    snprintf(path + length, PATH_MAX - length, "/%s", part);
    if (name_is_taken(path)) {
        return true;
    }
    path[length] = '\0';
    FolderListing names;
    folder_list(path, &names);
    bool found = false;
    for (size_t i = 0; !found && i < names.count; i++) {
        found = strcasecmp(names.items[i], part) == 0;
        snprintf(path + length, PATH_MAX - length, "/%s", names.items[i]);
    }
    folder_listing_free(&names);
    return found;
}

static bool try_name(const Nearby *nearby, const char *folder, const char *name,
                     char path[PATH_MAX]) {
    char parts[2 * PATH_MAX], unresolved[PATH_MAX], *rest = NULL;
    snprintf(parts, sizeof parts, "%s/%s", folder, name);
    memcpy(unresolved, nearby->folder, PATH_MAX);
    for (char *part = strtok_r(parts, "/\\", &rest); part; part = strtok_r(NULL, "/\\", &rest)) {
        if (!descend(unresolved, part)) {
            return false;
        }
    }
    return path_resolve(unresolved, path) && is_near(nearby, path) &&
           file_stamp(path).kind == FILE_REGULAR;
}

// A model is often moved away from where it was made, so the name's folders go one by one.
static bool search(const Nearby *nearby, const char *name, char path[PATH_MAX]) {
    for (const char *tail = name; tail; tail = strpbrk(tail + 1, "/\\")) {
        if (try_name(nearby, "", tail, path)) {
            return true;
        }
    }
    return try_name(nearby, "textures", last_part(name), path) ||
           try_name(nearby, "../textures", last_part(name), path);
}

static void decode_percents(const char *uri, char name[PATH_MAX]) {
    size_t length = 0;
    for (; *uri && length + 1 < PATH_MAX; uri++) {
        if (uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            name[length++] = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 2;
        } else {
            name[length++] = *uri;
        }
    }
    name[length] = '\0';
}

bool nearby_find(const Nearby *nearby, const char *name, char path[PATH_MAX]) {
    char decoded[PATH_MAX];
    decode_percents(name, decoded);
    return (*name && search(nearby, name, path)) || (*decoded && search(nearby, decoded, path));
}

typedef struct NearbyFile {
    struct aiFile face;
    FILE *stream;
    size_t start, size; // of what assimp sees
} NearbyFile;

static size_t read_file(struct aiFile *face, char *bytes, size_t size, size_t count) {
    return fread(bytes, size, count, ((NearbyFile *)face)->stream);
}

static size_t tell_place(struct aiFile *face) {
    const NearbyFile *file = (const NearbyFile *)face;
    return (size_t)ftell(file->stream) - file->start;
}

static size_t tell_size(struct aiFile *face) {
    return ((const NearbyFile *)face)->size;
}

static enum aiReturn seek(struct aiFile *face, size_t offset, enum aiOrigin origin) {
    const NearbyFile *file = (const NearbyFile *)face;
    size_t from = origin == aiOrigin_SET   ? 0
                  : origin == aiOrigin_CUR ? tell_place(face)
                                           : file->size;
    return fseek(file->stream, (long)(file->start + from + offset), SEEK_SET) == 0
               ? aiReturn_SUCCESS
               : aiReturn_FAILURE;
}

// Most of assimp's parsers take a byte-order mark for part of the first word.
static size_t mark_length(FILE *stream, const char *path) {
    char start[3] = "";
    bool marked = !ends_with(path, ".bin") &&
                  fread(start, 1, sizeof start, stream) == sizeof start &&
                  memcmp(start, "\xEF\xBB\xBF", sizeof start) == 0;
    return marked ? sizeof start : 0;
}

static struct aiFile *open_file(struct aiFileIO *system, const char *name, const char *mode) {
    (void)mode;
    Nearby *nearby = (Nearby *)system->UserData;
    char found[PATH_MAX];
    const char *path = strcmp(last_part(name), nearby->alias) == 0 ? nearby->model
                       : nearby_find(nearby, name, found)          ? found
                                                                   : NULL;
    if (ends_with(name, ".mtl")) {
        nearby->found_library |= path != NULL;
        if (!*nearby->lost_library) {
            snprintf(nearby->lost_library, sizeof nearby->lost_library, "%s", last_part(name));
        }
    }
    FILE *stream = path ? fopen(path, "rb") : NULL;
    NearbyFile *file = stream ? malloc(sizeof *file) : NULL;
    if (!file) {
        (void)(stream && fclose(stream));
        return NULL;
    }
    size_t start = mark_length(stream, path);
    *file = (NearbyFile){{.ReadProc = read_file,
                          .TellProc = tell_place,
                          .FileSizeProc = tell_size,
                          .SeekProc = seek},
                         stream,
                         start,
                         (size_t)stream_stamp(stream).size - start};
    seek(&file->face, 0, aiOrigin_SET);
    return &file->face;
}

static void close_file(struct aiFileIO *system, struct aiFile *face) {
    (void)system;
    fclose(((NearbyFile *)face)->stream);
    free(face);
}

struct aiFileIO nearby_file_system(Nearby *nearby) {
    return (struct aiFileIO){open_file, close_file, (aiUserData)nearby};
}
