#include "base/system/zone_rules.h"

// The C library of Windows has no tz database.
bool zone_rules_load(const char *name) {
    (void)name;
    return false;
}
