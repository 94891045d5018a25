#include "base/date.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SPACES[] = " \t\r";

static const char *read_part(const char *text, long *value) {
    text += strspn(text, SPACES);
    size_t digits = strspn(text, "0123456789");
    *value = strtol(text, NULL, 10);
    return digits > 0 && *value < 60 ? text + digits + strspn(text + digits, SPACES) : NULL;
}

const char *read_day_time(const char *text, double *hour) {
    long hours, minutes = 0;
    text = read_part(text, &hours);
    text = text && *text == ':' ? read_part(text + 1, &minutes) : NULL;
    if (!text || hours * 60 + minutes > 24L * 60) {
        return NULL;
    }
    *hour = (double)(hours % 24) + (double)minutes / 60;
    return text;
}

DayTimeText day_time_text(double hour) {
    unsigned minute = (unsigned)lround(hour * 60) % (24 * 60);
    DayTimeText time;
    snprintf(time.text, sizeof time.text, "%02u:%02u", minute / 60, minute % 60);
    return time;
}
