// Times of day as people write them.
#pragma once

// Reads HH:MM, from 00:00 to 24:00, with any spaces round it. Returns its end, or NULL.
const char *read_day_time(const char *text, double *hour);

typedef struct DayTimeText {
    char text[8];
} DayTimeText;

// To the nearest minute, from 00:00 to 23:59.
DayTimeText day_time_text(double hour);
