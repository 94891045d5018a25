#include "fuzz.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

const char *file_holding(const uint8_t *data, size_t size) {
    static int file;
    static char name[32];
    if (!file) {
        file = memfd_create("input", 0);
        snprintf(name, sizeof name, "/proc/self/fd/%d", file);
    }
    require(ftruncate(file, 0) == 0 && pwrite(file, data, size, 0) == (ssize_t)size);
    return name;
}

static void remove_spare_file(void) {
    remove(spare_file());
}

const char *spare_file(void) {
    static char name[64];
    if (!*name) {
        snprintf(name, sizeof name, "spare-%ld.json", (long)getpid());
        atexit(remove_spare_file);
    }
    return name;
}

char *text_of(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    require(text);
    return text;
}

void require_refusal(const Error *error) {
    require(error->status == STATUS_BAD_INPUT);
    require(error->message[0] && !strchr(error->message, '\n'));
}
