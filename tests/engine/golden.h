// Pictures that someone has looked at, so that a broken sky or a lost lamp fails a test. To take
// them anew, run with CITYMARK_UPDATE_GOLDEN=1, and look at tests/engine/golden/ before committing.
#pragma once

#include "engine/rig.h"

void expect_golden(const char *name, Shot *shot);
