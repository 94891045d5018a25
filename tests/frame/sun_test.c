#include "frame/daylight.h"

#include "base/array.h"
#include "base/numbers.h"

#include <criterion/criterion.h>

static const LonLat HELSINKI = {24.94, 60.17}, SYDNEY = {151.21, -33.87}, TROMSO = {18.96, 69.65};

static Daylight light_at(const LonLat *location, const char *date, double hour, const char *zone) {
    DrawSettings settings = {.hour = hour};
    cr_assert(!date || read_date(date, &settings.date));
    cr_assert(!zone || read_time_zone(zone, &settings.zone));
    return daylight_under(sun_at(&settings, location));
}

static double elevation(Vec3 direction) {
    return asin(direction.y) * 180 / PI;
}

// Degrees between a direction and one that is given as almanacs do, clockwise from north.
static double degrees_from(Vec3 direction, double azimuth, double altitude) {
    azimuth *= PI / 180;
    altitude *= PI / 180;
    Vec3 wanted = {cos(altitude) * sin(azimuth), sin(altitude), -cos(altitude) * cos(azimuth)};
    return acos(min_real(vec3_dot(direction, wanted), 1)) * 180 / PI;
}

// The expected places were computed with PyEphem, without refraction.
Test(sun, stands_where_an_ephemeris_puts_it) {
    static const struct {
        LonLat location;
        const char *date, *zone;
        double hour, azimuth, altitude;
    } SIGHTINGS[] = {
        {{24.94, 60.17}, "2025-06-21", "+03:00", 21.5, 308.50, 5.94},
        {{-74.01, 40.71}, "2024-11-03", "-05:00", 9.25, 141.23, 24.70},
        {{151.21, -33.87}, "2025-02-11", "+11:00", 17, 276.23, 34.42},
        {{103.82, 1.35}, "1950-09-23", "+07:30", 12.5, 209.03, 88.64},
        {{-157.4, 1.87}, "2100-12-31", "+14:00", 8, 115.33, 19.34},
        {{15.63, 78.22}, "2025-06-01", "+02:00", 0.5, 354.05, 10.34},
        {{2.35, 48.86}, "1700-08-01", "Z", 7, 89.51, 23.90},
    };
    for (size_t i = 0; i < COUNT_OF(SIGHTINGS); i++) {
        Vec3 sun = light_at(&SIGHTINGS[i].location, SIGHTINGS[i].date, SIGHTINGS[i].hour,
                            SIGHTINGS[i].zone)
                       .to_sun;
        cr_expect_lt(degrees_from(sun, SIGHTINGS[i].azimuth, SIGHTINGS[i].altitude), 0.1, "%zu", i);
    }
}

Test(sun, is_highest_at_solar_noon_on_a_spring_day_unless_told_otherwise) {
    cr_expect_lt(degrees_from(light_at(&HELSINKI, "2025-03-21", 12, NULL).to_sun, 180, 30.2), 0.1);
    cr_expect_lt(degrees_from(light_at(&HELSINKI, NULL, 12, NULL).to_sun, 180, 45.0), 0.1);
    cr_expect_lt(degrees_from(light_at(&SYDNEY, NULL, 12, NULL).to_sun, 0, 70.6), 0.1);
}

Test(sun, casts_true_shadows_down_to_two_degrees) {
    int low = 0;
    for (int minute = 0; minute < 24 * 60; minute++) {
        Daylight light = light_at(&HELSINKI, "2025-12-21", minute / 60.0, NULL);
        if (elevation(light.to_sun) >= 2) {
            cr_assert_lt(vec3_length(vec3_sub(light.to_light, light.to_sun)), 1e-9);
            cr_assert_gt(light.light.x, 0.5);
            low += elevation(light.to_sun) < 3;
        }
        cr_assert_gt(elevation(light.to_light), 1.99);
    }
    cr_expect_gt(low, 0);
}

Test(sun, neither_sets_in_a_polar_summer_nor_rises_in_its_winter) {
    for (int hour = 0; hour < 24; hour++) {
        cr_expect_gt(light_at(&TROMSO, "2025-06-21", hour, NULL).to_sun.y, 0);
        cr_expect_lt(light_at(&TROMSO, "2025-12-21", hour, NULL).to_sun.y, 0);
        Daylight at_pole = light_at(&(LonLat){0, -90}, "2025-12-21", hour, NULL);
        cr_expect_lt(fabs(elevation(at_pole.to_sun) - 23.44), 0.1);
    }
}

Test(sun, of_a_generated_city_is_invented_until_it_has_a_date) {
    cr_expect_gt(light_at(NULL, NULL, 7, NULL).to_sun.x, 0.5);
    cr_expect_lt(light_at(NULL, NULL, 19, NULL).to_sun.x, -0.5);
    cr_expect_lt(light_at(NULL, NULL, 13, NULL).to_sun.z, -0.4);
    cr_expect_lt(degrees_from(light_at(NULL, "2025-06-21", 12, NULL).to_sun, 180, 68.4), 0.1);
}

Test(sun, dates_are_the_calendars) {
    Date date;
    cr_assert(read_date(" 2024-2-29\r", &date));
    cr_expect_str_eq(date_text(date).text, "2024-02-29");
    cr_expect_eq(date_number((Date){2000, 1, 1}), 2451545);
    for (int i = 0; i < 800; i++) {
        Date next = date_beside(date, false), read;
        cr_assert(read_date(date_text(next).text, &read));
        cr_assert_eq(date_number(next), date_number(date) + 1);
        cr_assert_str_eq(date_text(date_beside(next, true)).text, date_text(date).text);
        date = next;
    }
    static const char *const WRONG[] = {"2025-02-29", "2100-02-29",  "2025-13-01", "2025-04-31",
                                        "21-03-2025", "2025-03-21x", "2025-03",    ""};
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) {
        cr_expect_not(read_date(WRONG[i], &date), "%s", WRONG[i]);
    }
}

Test(sun, offsets_are_read_as_people_write_them) {
    static const struct {
        const char *text;
        double hours;
    } OFFSETS[] = {{"+02:00", 2},  {"-0330", -3.5},  {"+530", 5.5}, {"UTC+2", 2}, {"gmt-5", -5},
                   {" +14\r", 14}, {"-00:30", -0.5}, {"UTC", 0},    {"Z", 0}};
    TimeZone zone;
    for (size_t i = 0; i < COUNT_OF(OFFSETS); i++) {
        cr_assert(read_time_zone(OFFSETS[i].text, &zone), "%s", OFFSETS[i].text);
        cr_expect_eq(zone_hours_ahead(&zone, (Date){2025, 7, 1}, 12), OFFSETS[i].hours);
    }
    static const char *const WRONG[] = {"2",
                                        "+",
                                        "+2:",
                                        "+2:5",
                                        "+02:60",
                                        "+15",
                                        "+5.5",
                                        "",
                                        "Europe",
                                        "Europe/Atlantis",
                                        "../zoneinfo/UTC"};
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) {
        cr_expect_not(read_time_zone(WRONG[i], &zone), "%s", WRONG[i]);
    }
}
