#pragma once

#include "map/places.h"

// Any text will do: what is not UTF-8 is left out.
NameKey fold_name(const char *name);
