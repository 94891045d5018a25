#include "bench/cases.h"

#include <criterion/criterion.h>
#include <string.h>

#define VALUES(...) ((Values){(const int[]){__VA_ARGS__}, COUNT_OF(((int[]){__VA_ARGS__}))})

static CaseList cases;
static Error error;

static void forget_cases(void) {
    array_free(&cases);
}

TestSuite(cases, .fini = forget_cases);

static size_t choose(const CaseChoice *choice) {
    cases.count = 0;
    cr_assert(cases_from_choice(choice, &cases, &error), "%s", error.message);
    size_t valid = 0;
    for (size_t i = 0; i < cases.count; i++) {
        valid += strategy_check(&cases.items[i].strategy, NULL);
    }
    return valid;
}

Test(cases, in_every_suite_each_has_a_name_of_its_own_and_is_one_step_from_an_earlier_one) {
    size_t valid = choose(&(CaseChoice){.suite = SUITE_ALL});
    cr_assert_eq(valid, cases.count);
    for (const Case *later = cases.items; later < cases.items + cases.count; later++) {
        bool first = later == cases.items || later[-1].suite != later->suite;
        bool one_step = false;
        for (const Case *earlier = cases.items; earlier < later; earlier++) {
            cr_assert_str_neq(case_label(earlier).text, case_label(later).text);
            unsigned differing = switches_differing(&earlier->strategy, &later->strategy);
            one_step |= earlier->suite == later->suite && __builtin_popcount(differing) == 1;
        }
        cr_assert(first || one_step, "%s", case_label(later).text);
    }
}

// Held out, a lone one would be predicted from cases whose binds hide that price.
Test(cases, each_way_to_set_a_transform_has_two_cases_with_a_draw_a_segment) {
    choose(&(CaseChoice){.suite = SUITE_STATE});
    int counts[STATE_COUNT] = {0};
    for (size_t i = 0; i < cases.count; i++) {
        counts[cases.items[i].strategy.state] += cases.items[i].strategy.batch == BATCH_SEGMENT;
    }
    cr_assert(counts[STATE_UNIFORM] >= 2 && counts[STATE_BLOCK] >= 2);
}

Test(cases, a_list_replaces_its_switch_in_a_suite) {
    CaseChoice choice = {SUITE_LADDER, .lists[SWITCH_STATE] = VALUES(STATE_TEXTURE)};
    cr_assert_eq(choose(&choice), 9, "all but instanced and indirect");
    cr_assert_str_eq(case_label(&cases.items[3]).text,
                     "runs wall shell frustum state=texture, tour");
    cr_assert(cases_need_forward(&cases));

    choice = (CaseChoice){SUITE_LADDER, .lists[SWITCH_CULL] = VALUES(CULL_NONE)};
    cr_assert_eq(choose(&choice), 9, "two rungs only changed the culling");
    cr_assert_not(cases_need_forward(&cases));
}

Test(cases, other_batch_modes_run_once_beside_any_chunks) {
    CaseChoice choice = {
        SUITE_NONE,
        .lists = {
            [SWITCH_BATCH] = VALUES(BATCH_BUILDING, BATCH_CHUNK), [SWITCH_CHUNK] = VALUES(16, 32)}};
    cr_assert_eq(choose(&choice), 3);
    choice.lists[SWITCH_CHUNK] = VALUES(16, DEFAULT_CHUNK_CELLS);
    cr_assert_eq(choose(&choice), 3);
    cr_assert_eq(cases.count, 4);
}

Test(cases, the_boxes_join_all_once_unless_a_list_would_swamp_them) {
    CaseChoice choice = {SUITE_ALL, .cameras = VALUES(0, 1)};
    Values segments = VALUES(BATCH_SEGMENT);
    for (int listed = 0; listed < 2; listed++) {
        choose(&choice);
        size_t boxes = 0;
        for (size_t i = 0; i < cases.count; i++) {
            boxes += cases.items[i].trial != NULL;
        }
        cr_assert_eq(boxes, listed ? 0 : SUITES[SUITE_BUFFERS].strategy_count);
        choice.lists[SWITCH_BATCH] = segments;
    }
}

Test(cases, too_many_are_refused) {
    CaseChoice choice = {SUITE_ALL, .lists[SWITCH_CHUNK] = VALUES(1, 2, 3, 4, 5, 6, 7, 8),
                         .cameras = VALUES(0, 1, 2, 3)};
    cr_assert_not(cases_from_choice(&choice, &cases, &error));
    cr_assert(strstr(error.message, "more than 1000 cases"));
}
