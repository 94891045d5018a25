// Files built into the binary. The build generates one table for shaders and one for textures.
#pragma once

#include <stddef.h>
#include <string.h>

typedef struct EmbeddedFile {
    const char *name;           // without its folder; NULL ends a table
    const unsigned char *bytes; // followed by a zero, so that text is a C string
    size_t size;
} EmbeddedFile;

static inline const EmbeddedFile *embedded_find(const EmbeddedFile *table, const char *name) {
    for (; table->name; table++) {
        if (strcmp(table->name, name) == 0) {
            return table;
        }
    }
    return NULL;
}
