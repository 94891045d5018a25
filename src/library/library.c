#include "library/library.h"

#include "base/suggest.h"
#include "city/raycast.h"
#include "kit/levels.h"

#include <assert.h>
#include <stdio.h>
#include <strings.h>

#define SAME(public, ours) static_assert((int)(public) == (int)(ours), "enums convert by a cast")
SAME(CITYMARK_FAILED, STATUS_FAILED);
SAME(CITYMARK_BAD_INPUT, STATUS_BAD_INPUT);
SAME(CITYMARK_FLOOR, CELL_FLOOR);
SAME(CITYMARK_STAIRS, CELL_STAIRS);
SAME(CITYMARK_WINDOW, EDGE_WINDOW);
SAME(CITYMARK_DOOR, EDGE_DOOR);
SAME(CITYMARK_NEG_X, FACING_NEG_X);
SAME(CITYMARK_POS_Z, FACING_POS_Z);
SAME(CITYMARK_NEG_Z, FACING_NEG_Z);
SAME(CITYMARK_MERGE_RUNS, MERGE_RUNS);
SAME(CITYMARK_MERGE_FULL, MERGE_FULL);
SAME(CITYMARK_DETAIL_SHELL, DETAIL_SHELL);
SAME(CITYMARK_DETAIL_FULL, DETAIL_FULL);

const char *citymark_version(void) {
    return CITYMARK_VERSION;
}

bool report(bool succeeded, const Error *cause, citymark_error *error) {
    if (!succeeded && error) {
        error->status =
            cause->out_of_memory ? CITYMARK_OUT_OF_MEMORY : (citymark_status)cause->status;
        snprintf(error->message, sizeof error->message, "%s", cause->message);
    }
    return succeeded;
}

bool check_argument(const char *name, long long value, long long low, long long high,
                    Error *error) {
    return (value >= low && value <= high) ||
           fail(error, STATUS_BAD_INPUT, "%s: %lld is not from %lld to %lld", name, value, low,
                high);
}

bool check_levels(citymark_merge merge, citymark_detail detail, Error *error) {
    return check_argument("merge", merge, MERGE_NONE, MERGE_FULL, error) &&
           check_argument("detail", detail, DETAIL_BOX, DETAIL_FULL, error);
}

bool find_name(const char *what, const char *typed, const char *const *names, int count, int *index,
               Error *error) {
    for (int i = 0; i < count; i++) {
        if (strcasecmp(typed, names[i]) == 0) {
            *index = i;
            return true;
        }
    }
    Advice advice = suggest_advice(typed, names, (size_t)count);
    return fail(error, STATUS_BAD_INPUT, "unknown %s '%.40s'; %s", what, typed, advice.text);
}

bool find_building(const citymark_city *city, int x, int z, Building *building, Error *error) {
    return city_building_named(city_of(city), x, z, building) ||
           fail(error, STATUS_BAD_INPUT, "no building covers cell %d,%d", x, z);
}
