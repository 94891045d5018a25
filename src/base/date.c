#include "base/date.h"

#include "base/system/zone_rules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

static const char SPACES[] = " \t\r";

static const char *skip_spaces(const char *text) {
    return text + strspn(text, SPACES);
}

// Moves past up to `most` digits, and gives -1 if there are none.
static int take_digits(const char **text, int most) {
    int value = -1;
    for (; most > 0 && **text >= '0' && **text <= '9'; most--) {
        value = (value < 0 ? 0 : value * 10) + *(*text)++ - '0';
    }
    return value;
}

static bool take(const char **text, char wanted) {
    bool found = **text == wanted;
    *text += found;
    return found;
}

bool read_date(const char *text, Date *date) {
    text = skip_spaces(text);
    date->year = take_digits(&text, 4);
    date->month = take(&text, '-') ? take_digits(&text, 2) : -1;
    date->day = take(&text, '-') ? take_digits(&text, 2) : -1;
    return !*skip_spaces(text) && date->year >= FIRST_YEAR && date->year <= LAST_YEAR &&
           date->month >= 1 && date->month <= 12 && date->day >= 1 &&
           date->day <= days_in_month(date->year, date->month);
}

DateText date_text(Date date) {
    DateText text;
    snprintf(text.text, sizeof text.text, "%04u-%02u-%02u", (unsigned)date.year % 10000,
             (unsigned)date.month % 100, (unsigned)date.day % 100);
    return text;
}

int days_in_month(int year, int month) {
    return date_number((Date){year, month + 1, 1}) - date_number((Date){year, month, 1});
}

Date date_beside(Date date, bool before) {
    Date next = {date.year, date.month, date.day + (before ? -1 : 1)};
    if (next.day < 1 || next.day > days_in_month(date.year, date.month)) {
        int months = date.year * 12 + date.month - 1 + (before ? -1 : 1);
        next = (Date){months / 12, months % 12 + 1, 1};
        next.day = before ? days_in_month(next.year, next.month) : 1;
    }
    return next.year < FIRST_YEAR || next.year > LAST_YEAR ? date : next;
}

// Years are counted from March, so that the leap day comes last.
int date_number(Date date) {
    int year = date.year + 4800 - (date.month < 3), month = date.month + (date.month < 3 ? 9 : -3);
    return date.day + (153 * month + 2) / 5 + 365 * year + year / 4 - year / 100 + year / 400 -
           32045;
}

static bool read_offset(const char *text, int *minutes) {
    size_t prefix = strncasecmp(text, "UTC", 3) == 0 || strncasecmp(text, "GMT", 3) == 0 ? 3
                    : *text == 'Z'                                                       ? 1
                                                                                         : 0;
    text = skip_spaces(text + prefix);
    if (prefix > 0 && !*text) {
        return true;
    }
    int sign = take(&text, '+') ? 1 : take(&text, '-') ? -1 : 0;
    int hours = take_digits(&text, strspn(text, "0123456789") == 3 ? 1 : 2);
    bool colon = take(&text, ':');
    size_t digits = strspn(text, "0123456789");
    int rest = digits > 0 ? take_digits(&text, 2) : 0;
    *minutes = sign * (hours * 60 + rest);
    return sign != 0 && hours >= 0 && (digits == 2 || (digits == 0 && !colon)) && rest < 60 &&
           abs(*minutes) <= MOST_HOURS_AHEAD * 60 && !*skip_spaces(text);
}

bool read_time_zone(const char *text, TimeZone *zone) {
    *zone = (TimeZone){.name = skip_spaces(text)};
    if (read_offset(zone->name, &zone->minutes)) {
        return true;
    }
    char name[64];
    size_t length = strcspn(zone->name, SPACES);
    snprintf(name, sizeof name, "%.*s", (int)length, zone->name);
    zone->has_rules = true;
    return length < sizeof name && !*skip_spaces(zone->name + length) && zone_rules_load(name);
}

double zone_hours_ahead(const TimeZone *zone, Date date, double hour) {
    if (!zone->has_rules) {
        return zone->minutes / 60.0;
    }
    int seconds = (int)(hour * 3600);
    struct tm shown = {.tm_year = date.year - 1900,
                       .tm_mon = date.month - 1,
                       .tm_mday = date.day,
                       .tm_hour = seconds / 3600,
                       .tm_min = seconds / 60 % 60,
                       .tm_sec = seconds % 60,
                       .tm_isdst = -1};
    double days = date_number(date) - date_number((Date){1970, 1, 1});
    return (days * 86400 + seconds - (double)mktime(&shown)) / 3600;
}
