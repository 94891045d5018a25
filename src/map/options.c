#include "map/options.h"

#include <string.h>
#include <strings.h>

void text_list_free(TextList *names) {
    for (size_t i = 0; i < names->count; i++) {
        free(names->items[i]);
    }
    array_free(names);
}

bool is_epsg_code(const char *text) {
    static const char DIGITS[] = "0123456789";
    if (strncasecmp(text, "EPSG:", 5) != 0) {
        return false;
    }
    size_t first = strspn(text + 5, DIGITS);
    const char *rest = text + 5 + first;
    size_t second = *rest == '+' ? strspn(rest + 1, DIGITS) : 0;
    return first > 0 && first < 8 && second < 8 && !rest[second > 0 ? second + 1 : 0];
}
