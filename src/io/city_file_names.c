#include "io/city_file_names.h"

#include "base/output.h"
#include "base/system/files.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// Up to and with the last slash.
static int folder_length(const char *path) {
    return (int)(base_name(path) - path);
}

bool json_read_name(const JsonNode *node, char **text, Error *error) {
    if (json_string_length(node->json) == 0) {
        return json_expected(node, "a name in quotes", error);
    }
    *text = strdup(json_string_value(node->json));
    return *text || fail_memory(error);
}

// NULL when memory runs out.
static char *path_beside(const char *city_path, const char *name) {
    char *path;
    int folder = path_is_absolute(name) ? 0 : folder_length(city_path);
    return asprintf(&path, "%.*s%s", folder, city_path, name) < 0 ? NULL : path;
}

// A name counts from where the city file really is, or failing that from the link that led to it.
bool json_read_path(const JsonNode *node, const char *city_path, char **path, Error *error) {
    char *name = NULL, real[PATH_MAX];
    if (!json_read_name(node, &name, error)) {
        return false;
    }
    *path = path_beside(city_path, name);
    char *truer = output_follow_links(city_path, real) ? path_beside(real, name) : NULL;
    if (truer && (name_is_taken(truer) || !*path || !name_is_taken(*path))) {
        free(*path);
        *path = truer;
    } else {
        free(truer);
    }
    free(name);
    return *path || fail_memory(error);
}

// With a final slash. False if the folder does not exist.
static bool real_folder(const char *path, char folder[PATH_MAX + 1]) {
    char given[PATH_MAX];
    snprintf(given, sizeof given, "%.*s.", folder_length(path), path);
    if (!path_resolve(given, folder)) {
        return false;
    }
    size_t length = strlen(folder);
    snprintf(folder + length, 2, "%s", *base_name(folder) ? "/" : "");
    return true;
}

json_t *json_relative_path(const char *path, const char *city_path) {
    char from[PATH_MAX + 1], to[PATH_MAX + 1], ups[3 * PATH_MAX / 2 + 4], real[PATH_MAX];
    if (!real_folder(city_path, from) || strncmp(from, "/dev/", 5) == 0 ||
        !output_follow_links(city_path, real) || !real_folder(real, from) ||
        !real_folder(path, to)) {
        return json_string(path);
    }
    size_t shared = 0, length = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    for (const char *at = shared ? from + shared : ""; // two drives share nothing
         *at; at++) {
        length += *at == '/' ? (size_t)sprintf(ups + length, "../") : 0;
    }
    const char *name = base_name(path);
    return json_sprintf("%.*s%s%s", (int)length, ups, to + shared, *name ? name : ".");
}

bool fail_unsaveable_name(const char *name, Error *error) {
    return fail(error, STATUS_BAD_INPUT, "a city file can only hold names in UTF-8; rename %.200s",
                name);
}
