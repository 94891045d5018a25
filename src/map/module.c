#include "map/module.h"

#ifdef MAP_MODULE_FILE

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const MapModule *module;
static Error failure;

// The folder of the program or the shared library that holds this code.
static bool find_own_folder(char folder[PATH_MAX]) {
    Dl_info info;
    bool library = dladdr(&failure, &info) && strstr(info.dli_fname, "libcitymark.");
    if (!realpath(library ? info.dli_fname : "/proc/self/exe", folder)) {
        return false;
    }
    *strrchr(folder, '/') = '\0';
    return true;
}

static void *open_module(void) {
    char own[PATH_MAX], paths[5][2 * PATH_MAX];
    int count = 0;
    if (find_own_folder(own)) {
        // Only what lies in the build folder looks there.
        size_t length = strlen(MAP_BUILD_ROOT);
        if (strncmp(own, MAP_BUILD_ROOT, length) == 0 && (!own[length] || own[length] == '/')) {
            snprintf(paths[count++], sizeof paths[0], "%s/%s", MAP_BUILD_FOLDER, MAP_MODULE_FILE);
        }
        // From a build folder that was moved, the installed library, and the installed program.
        const char *beside[] = {"src/map/reader", "citymark", MAP_FOLDER_FROM_PROGRAM};
        for (size_t i = 0; i < COUNT_OF(beside); i++) {
            snprintf(paths[count++], sizeof paths[0], "%s/%s/%s", own, beside[i], MAP_MODULE_FILE);
        }
    }
    snprintf(paths[count++], sizeof paths[0], "%s/%s", MAP_INSTALL_FOLDER, MAP_MODULE_FILE);
    for (int i = 0; i < count; i++) {
        if (access(paths[i], F_OK) == 0) {
            void *handle = dlopen(paths[i], RTLD_LAZY | RTLD_LOCAL);
            if (!handle) {
                error_set(&failure, STATUS_FAILED, "cannot load the map reader: %s", dlerror());
            }
            return handle;
        }
    }
    error_set(&failure, STATUS_FAILED, "the map reader %s is missing; install citymark again",
              paths[count - 1]);
    return NULL;
}

static void load_module(void) {
    void *handle = open_module();
    module = handle ? dlsym(handle, MAP_MODULE_SYMBOL) : NULL;
    if (handle && (!module || strcmp(module->version, CITYMARK_VERSION) != 0)) {
        module = NULL;
        error_set(&failure, STATUS_FAILED,
                  "the map reader is of another version; install citymark again");
    }
}

const MapModule *map_module(Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_module);
    if (!module && error) {
        *error = failure;
    }
    return module;
}

#else

const MapModule *map_module(Error *error) {
    error_set(
        error, STATUS_FAILED,
        "this citymark was built without maps: on Linux, install a C++ compiler, libosmium, yajl, "
        "GEOS, PROJ, expat, LZ4, bzip2, libzip, utf8proc and libgeotiff (scripts/run does), and "
        "build with -Dmaps=enabled");
    return NULL;
}

#endif
