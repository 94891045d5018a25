#include "app/messages.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

void tell_user(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("citymark: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

bool tell_of_coarsening(size_t budget) {
    static bool told;
    if (budget == 0 || told) {
        return false;
    }
    told = true;
    bool whole = budget % MIB == 0;
    tell_user("memory is short, so the distance is drawn coarser; --max-memory %zu%s repeats this",
              whole ? budget / MIB : budget, whole ? "M" : "");
    return true;
}
