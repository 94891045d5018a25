// A copy of the city that is kept on disk while it has unsaved edits, so that they outlive a crash.
//
// It is a new unsaved-city-001.json in the first folder that takes it: the city file's, the current
// one, or the user's folder for state. A claim tells a running viewer's from one that was left.
#pragma once

#include "app/viewer/disk.h"
#include "city/city.h"

// Zero has no file.
typedef struct Recovery {
    FileName file;
    FileClaim *claim;
    uint64_t version; // of the edits in it
    uint32_t seed;
    double rest; // seconds until it may be written again
    bool failing;
} Recovery;

// `city_file` may be empty.
bool recovery_write(Recovery *recovery, const City *city, const char *city_file, Error *error);

// Deletes the file.
void recovery_discard(Recovery *recovery);

// Leaves the file for the next start to find.
void recovery_abandon(Recovery *recovery);

// Counts the files that earlier viewers left, but for `opened`, and names the newest.
int recovery_find(const char *city_file, FileStamp opened, FileName *newest);
