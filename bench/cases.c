#include "bench/cases.h"

#include <stdio.h>
#include <string.h>

bool choice_has_lists(const CaseChoice *choice) {
    for (Switch which = 0; which < SWITCH_COUNT; which++) {
        if (choice->lists[which].count) {
            return true;
        }
    }
    return false;
}

static bool lists_value(Values values, int value) {
    for (int i = 0; i < values.count; i++) {
        if (values.items[i] == value) {
            return true;
        }
    }
    return false;
}

static bool add_case(CaseList *cases, Case subject, Error *error) {
    for (size_t i = 0; i < cases->count; i++) {
        const Case *earlier = &cases->items[i];
        if (earlier->suite == subject.suite && earlier->camera == subject.camera &&
            earlier->trial == subject.trial &&
            !switches_differing(&earlier->strategy, &subject.strategy)) {
            return true;
        }
    }
    if (cases->count == MAX_CASES) {
        return fail(error, STATUS_BAD_INPUT, "the lists make more than %d cases: shorten some",
                    MAX_CASES);
    }
    return array_push(cases, subject) || fail_memory(error);
}

// Beside chunks of several sizes, every other batch mode still runs once.
static void spare_from_chunks(const CaseChoice *choice, Strategy *strategy) {
    Values sizes = choice->lists[SWITCH_CHUNK];
    bool beside_chunks =
        choice->suite != SUITE_NONE || lists_value(choice->lists[SWITCH_BATCH], BATCH_CHUNK);
    if (beside_chunks && strategy->batch != BATCH_CHUNK && sizes.count &&
        strategy->chunk == sizes.items[0] && !lists_value(sizes, DEFAULT_CHUNK_CELLS)) {
        strategy->chunk = DEFAULT_CHUNK_CELLS;
    }
}

static bool add_combinations(const CaseChoice *choice, Case base, CaseList *cases, Error *error) {
    static const Switch FASTEST_FIRST[SWITCH_COUNT] = {
        SWITCH_CHUNK, SWITCH_UPLOAD, SWITCH_BATCH, SWITCH_SORT,
        SWITCH_STATE, SWITCH_MERGE,  SWITCH_CULL,  SWITCH_DETAIL,
    };
    for (int combination = 0;; combination++) {
        Case subject = base;
        int digits = combination;
        for (int i = 0; i < SWITCH_COUNT; i++) {
            Values values = choice->lists[FASTEST_FIRST[i]];
            if (values.count) {
                switch_set(&subject.strategy, FASTEST_FIRST[i],
                           values.items[digits % values.count]);
                digits /= values.count;
            }
        }
        if (digits) {
            return true; // they have come round
        }
        spare_from_chunks(choice, &subject.strategy);
        if (!add_case(cases, subject, error)) {
            return false;
        }
    }
}

// `base` has the strategy that stands where the suite has none.
static bool add_strategies(const CaseChoice *choice, Case base, CaseList *cases, Error *error) {
    const SuiteDesc *suite = &SUITES[base.suite];
    bool model = choice->defaults.of_model;
    size_t count = model ? suite->for_models_count : suite->strategy_count;
    for (size_t i = 0; i < count; i++) {
        base.strategy = (model ? suite->for_models : suite->strategies)[i];
        if (!add_combinations(choice, base, cases, error)) {
            return false;
        }
    }
    return count || add_combinations(choice, base, cases, error);
}

static bool add_trials(CaseChoice choice, Suite which, CaseList *cases, Error *error) {
    const SuiteDesc *suite = &SUITES[which];
    int modes[1 + BATCH_COUNT] = {(int)suite->trials->strategy.batch}; // the baseline first
    for (int batch = 0; batch < BATCH_COUNT; batch++) {
        modes[1 + batch] = batch;
    }
    if (which == SUITE_SCALE && !choice.lists[SWITCH_BATCH].count) {
        choice.lists[SWITCH_BATCH] = (Values){modes, COUNT_OF(modes)};
    }
    for (const Trial *trial = suite->trials; trial < suite->trials + suite->trial_count; trial++) {
        Case base = {trial->strategy, trial->camera, which, trial};
        if ((!choice.largest_trial || trial->size <= choice.largest_trial) &&
            !add_strategies(&choice, base, cases, error)) {
            return false;
        }
    }
    return cases->count || fail(error, STATUS_BAD_INPUT, "--size: --suite %s starts at size %d",
                                SUITE_NAMES[which], suite->trials->size);
}

static bool suite_is_chosen(const CaseChoice *choice, Suite suite) {
    // A list that suits a small map, such as --batch segment, would swamp a trial's.
    bool without_trials = choice_has_lists(choice) || choice->defaults.of_model;
    bool in_all = suite < SUITE_ALL && !(SUITES[suite].trials && without_trials);
    return choice->suite == SUITE_ALL ? in_all : choice->suite == suite;
}

static bool add_groups(const CaseChoice *choice, MotionKind camera, CaseList *cases, Error *error) {
    bool added = true;
    for (Suite suite = 0; added && suite <= SUITE_NONE; suite++) {
        if (suite_is_chosen(choice, suite)) {
            Case base = {choice->defaults, camera, .suite = suite};
            added = SUITES[suite].trials ? add_trials(*choice, suite, cases, error)
                                         : add_strategies(choice, base, cases, error);
        }
    }
    return added;
}

bool cases_from_choice(const CaseChoice *choice, CaseList *cases, Error *error) {
    Values cameras =
        choice->cameras.count ? choice->cameras : (Values){&(int){(int)choice->camera}, 1};
    for (int i = 0; i < cameras.count; i++) {
        if (!add_groups(choice, (MotionKind)cameras.items[i], cases, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < cases->count; i++) {
        if (strategy_check(&cases->items[i].strategy, error)) {
            return true;
        }
    }
    return false;
}

bool cases_need_forward(const CaseList *cases) {
    for (size_t i = 0; i < cases->count; i++) {
        const Strategy *strategy = &cases->items[i].strategy;
        if (strategy_needs_forward(strategy) && strategy_check(strategy, NULL)) {
            return true;
        }
    }
    return false;
}

Label case_label(const Case *subject) {
    Label label = strategy_label(&subject->strategy);
    size_t length = strlen(label.text);
    char *end = label.text + length;
    size_t room = sizeof label.text - length;
    if (subject->trial) {
        snprintf(end, room, ", %s", subject->trial->name);
    } else if (subject->suite == SUITE_LADDER || subject->suite == SUITE_NONE) {
        // The ladder's cases go by the same names as those that are listed.
        snprintf(end, room, ", %s", MOTION_NAMES[subject->camera]);
    } else {
        snprintf(end, room, ", %s, %s", MOTION_NAMES[subject->camera], SUITE_NAMES[subject->suite]);
    }
    return label;
}
