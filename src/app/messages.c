#include "app/messages.h"

#include <stdarg.h>
#include <stdio.h>

void tell_user(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("citymark: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}
