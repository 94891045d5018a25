#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(Error *error, Status status, const char *format, ...) {
    if (!error) {
        return;
    }
    // Built aside, because a caller may quote the message that it is replacing.
    Error next = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next.message, sizeof next.message, format, arguments);
    va_end(arguments);
    for (char *c = next.message; *c; c++) {
        if ((unsigned char)*c < ' ') {
            *c = '?';
        }
    }
    *error = next;
}
