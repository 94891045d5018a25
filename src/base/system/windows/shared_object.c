#include "base/system/shared_object.h"

#include "base/system/files.h"
#include "base/system/windows/win32.h"

bool own_object_path(char path[PATH_MAX]) {
    static const char ANCHOR = 0;
    HMODULE self;
    char name[PATH_MAX];
    return GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                  GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                              &ANCHOR, &self) &&
           GetModuleFileNameA(self, name, sizeof name) && path_resolve(name, path);
}

// The loader takes only backslashes, which a full name has.
void *shared_object_open(const char *path, Error *error) {
    char name[PATH_MAX];
    HMODULE object = GetFullPathNameA(path, sizeof name, name, NULL) ? LoadLibraryA(name) : NULL;
    if (!object) {
        error_set(error, STATUS_FAILED, "%.400s: error %lu of Windows", path, GetLastError());
    }
    return object;
}

const void *shared_object_symbol(void *object, const char *name) {
    return (const void *)(uintptr_t)GetProcAddress(object, name);
}
