// Days of the Gregorian calendar, and the zones that clocks keep.
#pragma once

#include <stdbool.h>

enum { FIRST_YEAR = 1600, LAST_YEAR = 2999, MOST_HOURS_AHEAD = 14 };

// Zero is no date.
typedef struct Date {
    int year, month, day; // the last two count from 1
} Date;

// Reads YYYY-MM-DD, with any spaces round it. False for a day that the calendar lacks.
bool read_date(const char *text, Date *date);

typedef struct DateText {
    char text[16];
} DateText;

DateText date_text(Date date);

int days_in_month(int year, int month);

// The day after, or the one before. It stops at the ends of the years that can be read.
Date date_beside(Date date, bool before);

// The Julian day number, which counts on by one each day.
int date_number(Date date);

// Zero is no zone.
typedef struct TimeZone {
    const char *name; // as typed
    bool has_rules;   // it is one of the system's tz database,
    int minutes;      // or else this far ahead of UTC all year
} TimeZone;

// Reads an offset such as +02:00, -0330, UTC+2 or Z, or a name such as Europe/Helsinki. The zone
// borrows the text. Call it before other threads start: see zone_rules_load.
bool read_time_zone(const char *text, TimeZone *zone);

// How many hours the zone's clocks are ahead of UTC when they show this time.
double zone_hours_ahead(const TimeZone *zone, Date date, double hour);

// Times of day as people write them.
// Reads HH:MM, from 00:00 to 24:00, with any spaces round it. Returns its end, or NULL.
const char *read_day_time(const char *text, double *hour);

typedef struct DayTimeText {
    char text[8];
} DayTimeText;

// To the nearest minute, from 00:00 to 23:59.
DayTimeText day_time_text(double hour);
