#include "app/viewer/disk.h"

#include "base/output.h"
#include "base/text.h"

#include <stdlib.h>

FileName unused_file_name(const char *stem, const char *extension) {
    FileName name;
    int number = 0;
    do {
        snprintf(name.text, sizeof name.text, "%.*s-%03d.%.8s", PATH_MAX - 32, stem, ++number,
                 extension);
    } while (name_is_taken(name.text));
    return name;
}

static FileName unused_name_after(const char *path) {
    size_t length = strlen(path) - (ends_with(path, ".json") ? strlen(".json") : 0);
    size_t numbered = strlen("-001");
    if (length > numbered && path[length - numbered] == '-' &&
        strspn(path + length - numbered + 1, "0123456789") == numbered - 1) {
        length -= numbered;
    }
    FileName stem;
    snprintf(stem.text, sizeof stem.text, "%.*s", (int)length, path);
    return unused_file_name(stem.text, "json");
}

FileName writable_name_beside(const char *path) {
    FileName name = unused_name_after(path);
    return output_check(name.text, NULL) ? name : unused_name_after(base_name(path));
}

bool holds_unknown_work(const char *path, FileStamp known) {
    FileStamp now = file_stamp(path);
    bool unchanged =
        same_file(now, known) && now.size == known.size && now.changed_ns == known.changed_ns;
    return now.kind == FILE_REGULAR && now.size > 0 && !unchanged;
}

FileName real_folder(const char *path) {
    FileName real = {{0}};
    if (!path_resolve(path, real.text) || strlen(real.text) + 2 > sizeof real.text) {
        return (FileName){{0}};
    }
    real.text[strlen(real.text)] = *base_name(real.text) ? '/' : '\0';
    return real;
}

FileName home_folder(void) {
    const char *home = getenv("USERPROFILE") ? getenv("USERPROFILE") : getenv("HOME");
    return real_folder(home ? home : ".");
}

FileName typed_path(const char *text) {
    const char *start = text, *end = strchr(start, '\0');
    const char *quote = strchr(start, '"');
    if (quote && quote < end - 1 && end[-1] == '"') {
        start = quote + 1;
        end--;
    }
    for (const char *at = start + 2; at < end; at++) { // a network's name starts with two slashes
        bool whole = path_is_absolute(at) || strncmp(at, "~/", 2) == 0;
        start = at[-1] == '/' && whole ? at : start;
    }
    bool from_home = strncmp(start, "~/", 2) == 0;
    FileName home = from_home ? home_folder() : (FileName){{0}}, path;
    start += from_home ? 2 : 0;
    int length = snprintf(path.text, PATH_MAX, "%s%.*s", home.text, (int)(end - start), start);
    return length < PATH_MAX ? path : (FileName){{0}};
}
