// Between the public types and ours. A citymark_city is a City, and a citymark_plan an Entry.
#pragma once

#include "city/city.h"
#include "citymark.h"

struct citymark_plan {
    Entry entry;
};

// Not const, because reading a city lays out its tiles. That is safe on any thread.
static inline City *city_of(const citymark_city *city) {
    return (City *)city;
}

// Returns `succeeded`, and unless it is true hands the error to the caller, who may want none.
bool report(bool succeeded, const Error *cause, citymark_error *error);

// False, with a message that names the argument, unless low <= value <= high.
bool check_argument(const char *name, long long value, long long low, long long high, Error *error);

bool check_levels(citymark_merge merge, citymark_detail detail, Error *error);

// The index of a name, in any letter case. False, with advice, if there is none.
bool find_name(const char *what, const char *typed, const char *const *names, int count, int *index,
               Error *error);

bool find_building(const citymark_city *city, int x, int z, Building *building, Error *error);
