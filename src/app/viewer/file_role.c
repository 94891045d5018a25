#include "app/viewer/file_role.h"

#include "base/array.h"
#include "base/system/files.h"
#include "base/text.h"
#include "map/formats.h"

typedef struct FileEnding {
    const char *endings[9];
    const char *title;
    FileRole role;
} FileEnding;

static const FileEnding ENDINGS[] = {
    {{".tif", ".tiff", ".hgt", ".asc"}, "elevation", ROLE_OF_ELEVATION},
    {{".gpx"}, "track", ROLE_OF_TRACK},
    {{".glb", ".gltf", ".obj", ".fbx", ".dae", ".ifc"}, "model", ROLE_OF_CITY},
    {{".pbf", ".osm", ".xml", ".geojson", ".geojsonl", ".geojsons", ".geojsonseq"},
     "map",
     ROLE_OF_CITY},
    {{".json"}, "city or path", ROLE_OF_CITY},
};
static const FileEnding PACKED = {{".gz", ".bz2", ".zip"}, "packed", ROLE_OF_CITY};

static bool has_ending(const char *name, const FileEnding *kind) {
    const char *const *ending = kind->endings;
    while (*ending && !ends_with(name, *ending)) {
        ending++;
    }
    return *ending != NULL;
}

// What is packed goes by the ending before the last.
static const FileEnding *kind_of(const char *name) {
    char inner[PATH_MAX];
    bool packed = has_ending(name, &PACKED);
    snprintf(inner, sizeof inner, "%.*s", packed ? (int)(strrchr(name, '.') - name) : PATH_MAX - 1,
             name);
    for (const FileEnding *kind = ENDINGS; kind < ENDINGS + COUNT_OF(ENDINGS); kind++) {
        if (has_ending(inner, kind)) {
            return kind;
        }
    }
    return packed ? &PACKED : NULL;
}

const char *file_role_title(const char *name) {
    const FileEnding *kind = kind_of(name);
    return kind ? kind->title : NULL;
}

// A path has no member but "format" that could come before its "keys".
static bool holds_keys(const char *path) {
    char start[256] = "";
    FILE *file = file_stamp(path).kind == FILE_REGULAR ? fopen(path, "rb") : NULL;
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    return strstr(start, "\"keys\"") && !map_file_recognised(path);
}

FileRole file_role(const char *path) {
    const FileEnding *kind = kind_of(path);
    return holds_keys(path) ? ROLE_OF_PATH : kind ? kind->role : ROLE_OF_CITY;
}
