#include "frame/sun.h"

#include "base/numbers.h"

#include <math.h>

static const double DEGREE = PI / 180;

// Where a generated city lies when it is given a date.
static const LonLat NOWHERE = {.lon = 0, .lat = 45};

// It rises at 06:00 and sets at 19:30. It passes over -z at about 14:00, so by default it lights
// what the street camera faces, and the aerial view from the side.
static Sun invented_sun(double hour) {
    double day_angle = (hour - 12.75) * (PI / 12);
    return (Sun){.bearing = -(PI / 2 + (day_angle - 0.3) * 0.9),
                 .height = 0.14 + 0.72 * cos(day_angle),
                 .lowest_light = 0.12};
}

typedef struct SolarPlace {
    double declination;
    double ahead; // of the mean sun's hour angle: the equation of time
} SolarPlace;

// The Astronomical Almanac's low-precision formulas. `days` count from noon UTC on 1 January 2000.
static SolarPlace solar_place(double days) {
    double mean_longitude = (280.460 + 0.9856474 * days) * DEGREE;
    double anomaly = (357.528 + 0.9856003 * days) * DEGREE;
    double longitude = mean_longitude + (1.915 * sin(anomaly) + 0.020 * sin(2 * anomaly)) * DEGREE;
    double obliquity = (23.439 - 0.0000004 * days) * DEGREE;
    double right_ascension = atan2(cos(obliquity) * sin(longitude), cos(longitude));
    return (SolarPlace){asin(sin(obliquity) * sin(longitude)),
                        remainder(mean_longitude - right_ascension, 2 * PI)};
}

static Sun real_sun(LonLat location, Date date, double hour, const TimeZone *zone) {
    double hours_east = location.lon / 15;
    double utc = hour - (zone->name ? zone_hours_ahead(zone, date, hour) : hours_east);
    SolarPlace place =
        solar_place(date_number(date) - date_number((Date){2000, 1, 1}) + (utc - 12) / 24);
    double hour_angle = (utc + hours_east - 12) * (PI / 12) + (zone->name ? place.ahead : 0);

    double latitude = location.lat * DEGREE;
    double polewards = sin(place.declination), level = cos(place.declination);
    double outwards = level * cos(hour_angle);
    double east = -level * sin(hour_angle);
    double south = outwards * sin(latitude) - polewards * cos(latitude);
    double up = outwards * cos(latitude) + polewards * sin(latitude);
    return (Sun){atan2(south, east), clamp_real(up, -1, 1), sin(2 * DEGREE)};
}

Date usual_date(const LonLat *location) {
    return (Date){2025, location && location->lat < 0 ? 11 : 5, 1};
}

Sun sun_at(const DrawSettings *settings, const LonLat *location) {
    bool dated = settings->date.year != 0;
    if (!location && !dated) {
        return invented_sun(settings->hour);
    }
    return real_sun(location ? *location : NOWHERE, dated ? settings->date : usual_date(location),
                    settings->hour, &settings->zone);
}
