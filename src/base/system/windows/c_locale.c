#include "base/system/c_locale.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

// msvcrt.dll has one locale for all threads.
void *c_locale_begin(void) {
    char *earlier = strdup(setlocale(LC_NUMERIC, NULL));
    if (earlier) {
        setlocale(LC_NUMERIC, "C");
    }
    return earlier;
}

void c_locale_end(void *earlier) {
    setlocale(LC_NUMERIC, earlier);
    free(earlier);
}
