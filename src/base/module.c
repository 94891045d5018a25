#include "base/module.h"

#include "base/array.h"
#include "base/system/files.h"
#include "base/system/shared_object.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;

// The folder of the program or the shared library that holds this code.
static bool find_own_folder(char folder[PATH_MAX]) {
    if (!own_object_path(folder)) {
        return false;
    }
    *strrchr(folder, '/') = '\0';
    return true;
}

static void *open_file(const Module *module, Error *error) {
    char own[PATH_MAX], paths[5][2 * PATH_MAX];
    int count = 0;
    if (find_own_folder(own)) {
        // Only what lies in the build folder looks there.
        size_t length = strlen(BUILD_ROOT);
        if (strncmp(own, BUILD_ROOT, length) == 0 && (!own[length] || own[length] == '/')) {
            snprintf(paths[count++], sizeof paths[0], "%s/%s/%s", PROJECT_BUILD_FOLDER,
                     module->folder, module->file);
        }
        // From a build folder that was moved, the installed library, and the installed program.
        const char *beside[] = {module->folder, "citymark", MODULES_FROM_PROGRAM};
        for (size_t i = 0; i < COUNT_OF(beside); i++) {
            snprintf(paths[count++], sizeof paths[0], "%s/%s/%s", own, beside[i], module->file);
        }
    }
#ifdef INSTALLED_MODULES
    snprintf(paths[count++], sizeof paths[0], "%s/%s", INSTALLED_MODULES, module->file);
#endif
    for (int i = 0; i < count; i++) {
        if (file_stamp(paths[i]).kind != FILE_ABSENT) {
            Error cause;
            void *handle = shared_object_open(paths[i], &cause);
            if (!handle) {
                error_set(error, STATUS_FAILED, "cannot load %s: %s", module->title, cause.message);
            }
            return handle;
        }
    }
    error_set(error, STATUS_FAILED, "%s %s is missing; install citymark again", module->title,
              count > 0 ? paths[count - 1] : module->file);
    return NULL;
}

static const void *find_offer(const Module *module, Error *error) {
    void *handle = open_file(module, error);
    const char *const *version =
        handle ? (const char *const *)shared_object_symbol(handle, module->symbol) : NULL;
    if (handle && (!version || strcmp(*version, CITYMARK_VERSION) != 0)) {
        error_set(error, STATUS_FAILED, "%s is of another version; install citymark again",
                  module->title);
        return NULL;
    }
    return (const void *)version;
}

const void *module_load(Module *module, Error *error) {
    pthread_mutex_lock(&loading);
    const void *offer = module->offer = module->offer ? module->offer : find_offer(module, error);
    pthread_mutex_unlock(&loading);
    return offer;
}
