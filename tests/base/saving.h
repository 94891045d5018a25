#pragma once

#include "base/output.h"

static inline bool save(const char *path, const char *text, Error *error) {
    Output output;
    if (!output_open(&output, path, error)) {
        return false;
    }
    fputs(text, output.file);
    return output_commit(&output, error);
}
