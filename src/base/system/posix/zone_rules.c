#include "base/system/zone_rules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// tzset takes a name that it does not know for UTC, and says nothing.
static bool is_zone_file(const char *path) {
    char magic[4] = "";
    FILE *file = fopen(path, "rb");
    bool read = file && fread(magic, sizeof magic, 1, file) == 1;
    if (file) {
        fclose(file);
    }
    return read && memcmp(magic, "TZif", sizeof magic) == 0;
}

bool zone_rules_load(const char *name) {
    const char *folder = getenv("TZDIR");
    char setting[4096];
    snprintf(setting, sizeof setting, ":%s/%s", folder && *folder ? folder : "/usr/share/zoneinfo",
             name);
    if (strchr(name, '.') || !is_zone_file(setting + 1) || setenv("TZ", setting, 1) != 0) {
        return false;
    }
    tzset();
    return true;
}
