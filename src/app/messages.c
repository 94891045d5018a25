#include "app/messages.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static _Thread_local Error *kept_news;

void keep_news(Error *news) {
    kept_news = news;
}

void tell_user(const char *format, ...) {
    va_list arguments;
    if (kept_news && kept_news->status == STATUS_OK) {
        va_start(arguments, format);
        vsnprintf(kept_news->message, sizeof kept_news->message, format, arguments);
        va_end(arguments);
        kept_news->status = strstr(format, "warning: ") == format ? STATUS_FAILED : STATUS_OK;
    }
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
