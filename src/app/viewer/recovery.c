#include "app/viewer/recovery.h"
#include "base/folder.h"
#include "base/text.h"
#include <ctype.h>

#include "io/city_file.h"

#include <string.h>

#define STEM "unsaved-city"

enum { MAX_FOLDERS = 3 };

// Each ends in a slash, but for the current folder, which is empty.
typedef struct Folders {
    FileName items[MAX_FOLDERS];
    int count;
} Folders;

static FileName joined(const char *folder, const char *name) {
    FileName path;
    bool fits = snprintf(path.text, sizeof path.text, "%s%s", folder, name) < PATH_MAX;
    return fits ? path : (FileName){{0}};
}

static void add_folder(Folders *folders, FileName folder) {
    FileStamp stamp = file_stamp(joined(folder.text, ".").text);
    for (int i = 0; i < folders->count; i++) {
        if (same_file(stamp, file_stamp(joined(folders->items[i].text, ".").text))) {
            return;
        }
    }
    folders->items[folders->count++] = folder;
}

static Folders folders_for(const char *city_file) {
    Folders folders = {0};
    FileName beside = joined(city_file, "");
    beside.text[base_name(beside.text) - beside.text] = '\0';
    add_folder(&folders, beside);
    add_folder(&folders, (FileName){{0}});
    FileName state;
    if (user_state_folder(state.text)) {
        add_folder(&folders, joined(state.text, "citymark/"));
    }
    return folders;
}

void recovery_abandon(Recovery *recovery) {
    file_release(recovery->claim);
    *recovery = (Recovery){0};
}

void recovery_discard(Recovery *recovery) {
    if (recovery->file.text[0]) {
        remove(recovery->file.text);
    }
    recovery_abandon(recovery);
}

// Every write makes a new file under the name, which needs a new claim.
static bool write_at(Recovery *recovery, const City *city, FileName file, Error *error) {
    if (!city_file_save(file.text, city, error)) {
        return false;
    }
    file_release(recovery->claim);
    recovery->file = file;
    recovery->claim = file_claim(file.text);
    return true;
}

bool recovery_write(Recovery *recovery, const City *city, const char *city_file, Error *error) {
    if (recovery->file.text[0] && write_at(recovery, city, recovery->file, error)) {
        return true;
    }
    Folders folders = folders_for(city_file);
    for (int i = 0; i < folders.count; i++) {
        if (i == folders.count - 1) {
            folder_make(folders.items[i].text, true); // a failure shows when the file is written
        }
        FileName file = unused_file_name(joined(folders.items[i].text, STEM).text, "json");
        if (write_at(recovery, city, file, i == 0 ? error : NULL)) {
            return true;
        }
    }
    return false;
}

static bool is_recovery_name(const char *name) {
    size_t length = strlen(STEM "-");
    return strncmp(name, STEM "-", length) == 0 && isdigit((unsigned char)name[length]) &&
           ends_with(name, ".json");
}

int recovery_find(const char *city_file, FileStamp opened, FileName *newest) {
    Folders folders = folders_for(city_file);
    int count = 0;
    int64_t latest = 0;
    for (const FileName *folder = folders.items; folder < folders.items + folders.count; folder++) {
        FolderListing names;
        folder_list(joined(folder->text, ".").text, &names);
        for (size_t i = 0; i < names.count; i++) {
            if (!is_recovery_name(names.items[i])) {
                continue;
            }
            FileName file = joined(folder->text, names.items[i]);
            FileStamp stamp = file_stamp(file.text);
            if (stamp.kind == FILE_REGULAR && !same_file(stamp, opened) &&
                !file_is_claimed(file.text) && (count++ == 0 || stamp.changed_ns > latest)) {
                latest = stamp.changed_ns;
                *newest = file;
            }
        }
        folder_listing_free(&names);
    }
    return count;
}
