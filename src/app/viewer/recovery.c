#include "app/viewer/recovery.h"

#include "io/city_file.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/file.h>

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
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && *state == '/') {
        add_folder(&folders, joined(state, "/citymark/"));
    } else if (home && *home == '/') {
        add_folder(&folders, joined(home, "/.local/state/citymark/"));
    }
    return folders;
}

// A failure shows when the file is written.
static void make_folders(FileName folder) {
    for (char *slash = folder.text; *slash && (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        mkdir(folder.text, 0700);
        *slash = '/';
    }
}

void recovery_abandon(Recovery *recovery) {
    if (recovery->lock) {
        fclose(recovery->lock);
    }
    *recovery = (Recovery){0};
}

void recovery_discard(Recovery *recovery) {
    if (recovery->file.text[0]) {
        remove(recovery->file.text);
    }
    recovery_abandon(recovery);
}

// Every write makes a new file under the name, which needs a new lock.
static bool write_at(Recovery *recovery, const City *city, FileName file, Error *error) {
    if (!city_file_save(file.text, city, error)) {
        return false;
    }
    if (recovery->lock) {
        fclose(recovery->lock);
    }
    recovery->file = file;
    recovery->lock = fopen(file.text, "re");
    if (recovery->lock) {
        flock(fileno(recovery->lock), LOCK_SH | LOCK_NB);
    }
    return true;
}

bool recovery_write(Recovery *recovery, const City *city, const char *city_file, Error *error) {
    if (recovery->file.text[0] && write_at(recovery, city, recovery->file, error)) {
        return true;
    }
    Folders folders = folders_for(city_file);
    for (int i = 0; i < folders.count; i++) {
        if (i == folders.count - 1) {
            make_folders(folders.items[i]);
        }
        FileName file = unused_file_name(joined(folders.items[i].text, STEM).text, "json");
        if (write_at(recovery, city, file, i == 0 ? error : NULL)) {
            return true;
        }
    }
    return false;
}

static bool is_in_use(const char *path) {
    FILE *file = fopen(path, "re");
    bool locked = file && flock(fileno(file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (file) {
        fclose(file);
    }
    return locked;
}

int recovery_find(const char *city_file, FileStamp opened, FileName *newest) {
    Folders folders = folders_for(city_file);
    int count = 0;
    time_t latest = 0;
    for (const FileName *folder = folders.items; folder < folders.items + folders.count; folder++) {
        DIR *listing = opendir(joined(folder->text, ".").text);
        for (struct dirent *entry; listing && (entry = readdir(listing)) != NULL;) {
            if (fnmatch(STEM "-[0-9]*.json", entry->d_name, 0) != 0) {
                continue;
            }
            FileName file = joined(folder->text, entry->d_name);
            FileStamp stamp = file_stamp(file.text);
            if (S_ISREG(stamp.status.st_mode) && !same_file(stamp, opened) &&
                !is_in_use(file.text) && (count++ == 0 || stamp.status.st_mtime > latest)) {
                latest = stamp.status.st_mtime;
                *newest = file;
            }
        }
        if (listing) {
            closedir(listing);
        }
    }
    return count;
}
