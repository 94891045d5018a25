// The tz database, where the system has one.
#pragma once

#include <stdbool.h>

// Makes a zone such as Europe/Helsinki the process's own, which mktime then follows. False if the
// system does not know it. It changes the environment, so no other thread may be running.
bool zone_rules_load(const char *name);
