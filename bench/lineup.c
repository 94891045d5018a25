#include "bench/lineup.h"

#include "base/system/files.h"

#include <string.h>

static bool ran_in(const SavedReport *report, const char *name) {
    const SavedCase *saved = saved_case(report, name);
    return saved && saved->ran;
}

static bool ran_in_league(const Lineup *lineup, int league, const char *name) {
    for (size_t i = 0; i < lineup->count; i++) {
        if (lineup->items[i].league == league && !ran_in(&lineup->items[i].report, name)) {
            return false;
        }
    }
    return true;
}

static bool may_join(const Lineup *lineup, const Entrant *founder, const SavedReport *report) {
    if (strcmp(founder->report.digest.text, report->digest.text) != 0 ||
        strcmp(founder->report.workload.text, report->workload.text) != 0) {
        return false;
    }
    for (size_t i = 0; i < report->cases.count; i++) {
        const SavedCase *saved = &report->cases.items[i];
        if (saved->ran && ran_in_league(lineup, founder->league, saved->name.text)) {
            return true;
        }
    }
    return false;
}

// Among those before it. The others have no league yet.
static void choose_league(const Lineup *lineup, Entrant *entrant) {
    for (const Entrant *earlier = lineup->items; earlier < entrant; earlier++) {
        if (earlier->league == earlier->number && may_join(lineup, earlier, &entrant->report)) {
            entrant->league = earlier->league;
            return;
        }
    }
    entrant->league = entrant->number;
}

static double speed_of(const Lineup *lineup, const Entrant *entrant) {
    const SavedReport *report = &entrant->report;
    if (report->score_version) {
        return report->score.overall;
    }
    MeanTally rates = {0};
    for (size_t i = 0; i < report->cases.count; i++) {
        const SavedCase *saved = &report->cases.items[i];
        if (saved->ran && ran_in_league(lineup, entrant->league, saved->name.text)) {
            tally_add_log(&rates, 1000 / saved->median_ms);
        }
    }
    return rates.count ? exp(rates.mean) : NAN;
}

static int by_place(const void *a, const void *b) {
    const Entrant *left = a, *right = b;
    double lead = fmax(right->speed, 0) - fmax(left->speed, 0); // which takes NaN for 0
    return left->league != right->league ? left->league - right->league
           : lead != 0                   ? (lead > 0 ? 1 : -1)
                                         : left->number - right->number;
}

bool lineup_load(Lineup *lineup, const char *const *paths, size_t count, Error *error) {
    *lineup = (Lineup){0};
    if (!array_reserve(lineup, count)) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < count; i++) {
        Entrant *entrant = &lineup->items[lineup->count++];
        *entrant = (Entrant){.name = base_name(paths[i]), .number = (int)i + 1};
        bool loaded = saved_report_load(paths[i], &entrant->report, error);
        for (size_t earlier = 0; loaded && earlier < i; earlier++) {
            loaded = scores_compare(&lineup->items[earlier].report, &entrant->report, error);
        }
        if (!loaded) {
            return false;
        }
        choose_league(lineup, entrant);
    }
    for (size_t i = 0; i < count; i++) {
        lineup->items[i].speed = speed_of(lineup, &lineup->items[i]);
    }
    qsort(lineup->items, count, sizeof *lineup->items, by_place);
    return true;
}

void lineup_free(Lineup *lineup) {
    for (size_t i = 0; i < lineup->count; i++) {
        array_free(&lineup->items[i].report.cases);
    }
    array_free(lineup);
}

const Entrant *league_end(const Lineup *lineup, const Entrant *first) {
    const Entrant *end = first;
    while (end < lineup->items + lineup->count && end->league == first->league) {
        end++;
    }
    return end;
}
