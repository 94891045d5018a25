#include "app/viewer/disk.h"

#include "base/output.h"
#include "base/text.h"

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
