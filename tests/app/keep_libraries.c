// Preloaded into a sanitized program. Once a GL driver is unloaded, all that its globals pointed
// to looks leaked, from a module that no suppression can name.
#include <dlfcn.h>

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
