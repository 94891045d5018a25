#include "base/system/c_locale.h"

#include <locale.h>
#include <stddef.h>

void *c_locale_begin(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : NULL;
}

void c_locale_end(void *earlier) {
    freelocale(uselocale(earlier));
}
