// Saved reports side by side. Each is false when memory runs out.
#pragma once

#include "bench/lineup.h"

#include <stdio.h>

bool lineup_write_html(const Lineup *lineup, FILE *file);

// Only the verdict.
bool lineup_write_text(const Lineup *lineup, FILE *file);
