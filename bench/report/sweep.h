// The reports of a stress sweep. Each is false when memory runs out; write errors are left on the
// stream.
#pragma once

#include "bench/stress.h"

#include <stdio.h>

bool sweep_write_text(const Sweep *sweep, FILE *file);
bool sweep_write_json(const Sweep *sweep, FILE *file);
bool sweep_write_csv(const Sweep *sweep, FILE *file);
bool sweep_write_html(const Sweep *sweep, FILE *file);
