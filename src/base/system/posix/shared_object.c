#include "base/system/shared_object.h"

#include "base/system/files.h"
#include "base/system/process.h"

#include <dlfcn.h>
#include <string.h>

bool own_object_path(char path[PATH_MAX]) {
    static const char ANCHOR = 0;
    Dl_info info;
    bool library = dladdr(&ANCHOR, &info) && strstr(info.dli_fname, "libcitymark.");
    return library ? path_resolve(info.dli_fname, path) : own_program_path(path);
}

void *shared_object_open(const char *path, Error *error) {
    void *object = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!object) {
        error_set(error, STATUS_FAILED, "%s", dlerror());
    }
    return object;
}

const void *shared_object_symbol(void *object, const char *name) {
    return dlsym(object, name);
}
