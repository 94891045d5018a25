#include "bench/pictures.h"

#include "base/scratch.h"
#include "bench/invented.h"

#include <criterion/criterion.h>
#include <stb_image.h>
#include <string.h>

TestSuite(picture_check, .init = scratch_enter, .fini = scratch_leave);

static void spoil(const Results *results, CaseResult *result, int pose, size_t pixels, int levels) {
    for (size_t i = 0; i < pixels; i++) {
        result->pictures[(size_t)pose * picture_bytes(results) + 3 * i + 2] += (uint8_t)levels;
    }
}

Test(picture_check, one_bit_of_one_pose_fails_a_batch_mode_and_is_shown) {
    Results results = invent_results(5);
    invent_case(&results, MERGE_RUNS, BATCH_SEGMENT, 9, 0);
    CaseResult *same = invent_case(&results, MERGE_RUNS, BATCH_WALL, 9, 0);
    CaseResult *spoilt = invent_case(&results, MERGE_RUNS, BATCH_CHUNK, 9, 0);
    spoil(&results, spoilt, CHECK_POSES - 1, 1, 1);
    pictures_share(&results, same);
    pictures_share(&results, spoilt);
    invent_conclusion(&results);

    cr_assert(same->shares_pictures && !failed_match(same) && !same->other_merge.reference);
    cr_assert_eq(spoilt->same_merge.differing, 1);
    Error error;
    cr_assert_not(pictures_verdict(&results, ".", &error));
    cr_assert_eq(error.status, STATUS_FAILED);
    cr_assert(strstr(error.message, "case 3 differs from case 1 in 1 pixels"), "%s", error.message);
    cr_assert_eq(count_files("."), 1);
    int width, height, channels;
    uint8_t *rgb = stbi_load("difference-3.png", &width, &height, &channels, 3);
    cr_assert_arr_eq(rgb, ((uint8_t[]){255, 0, 0, 30, 30, 30}), 6);
    stbi_image_free(rgb);
    forget_results(&results);
}

Test(picture_check, only_another_order_may_differ_in_a_few_scattered_pixels) {
    Results results = invent_results(5);
    results.workload.settings.width = results.workload.settings.height = 500; // 5 pixels may
    invent_case(&results, MERGE_FULL, BATCH_BUILDING, 9, 0);
    CaseResult *ties = invent_case(&results, MERGE_FULL, BATCH_CHUNK, 9, 0);
    CaseResult *too_many = invent_case(&results, MERGE_FULL, BATCH_INSTANCED, 9, 0);
    CaseResult *same_order = invent_case(&results, MERGE_FULL, BATCH_POOLED, 9, 0);
    CaseResult *lost_bind = invent_case(&results, MERGE_FULL, BATCH_BUILDING, 9, 0);
    lost_bind->subject.strategy.state = STATE_TEXTURE;
    spoil(&results, ties, 0, 5, 50);
    spoil(&results, too_many, 0, 6, 50);
    spoil(&results, same_order, 0, 1, 1);
    spoil(&results, lost_bind, 1, 5, 50);
    spoil(&results, lost_bind, 0, 2, 1);
    memset(lost_bind->pictures + (size_t)500 * 3, 0, 6);
    invent_conclusion(&results);
    cr_expect(!failed_match(ties) && ties->same_merge.differing == 5);
    cr_expect(failed_match(too_many) && failed_match(same_order));
    cr_expect(failed_match(lost_bind) && lost_bind->same_merge.pose == 0);
    forget_results(&results);
}

Test(picture_check, merge_levels_may_differ_in_a_thousandth_of_the_pixels) {
    Results results = invent_results(5);
    CaseResult *first = invent_case(&results, MERGE_NONE, BATCH_BUILDING, 9, 0);
    CaseResult *within = invent_case(&results, MERGE_RUNS, BATCH_BUILDING, 9, 0);
    CaseResult *beyond = invent_case(&results, MERGE_FULL, BATCH_BUILDING, 9, 0);
    spoil(&results, within, 0, 10, 50);
    spoil(&results, beyond, 1, 11, 50);
    invent_conclusion(&results);
    cr_assert_eq(first->other_merge.reference, within);
    cr_assert_eq(within->other_merge.differing, 10);
    cr_assert(!failed_match(first) && !failed_match(within));
    cr_assert_eq(failed_match(beyond), &beyond->other_merge);
    forget_results(&results);
}

Test(picture_check, other_cameras_and_detail_levels_are_no_reference) {
    Results results = invent_results(5);
    invent_case(&results, MERGE_FULL, BATCH_BUILDING, 9, 0);
    CaseResult *boxes = invent_case(&results, MERGE_FULL, BATCH_BUILDING, 9, 0);
    CaseResult *street = invent_case(&results, MERGE_FULL, BATCH_BUILDING, 9, 0);
    boxes->subject.strategy.detail = DETAIL_BOX;
    street->subject.camera = MOTION_STREET;
    spoil(&results, boxes, 0, 500, 50);
    spoil(&results, street, 0, 500, 50);
    invent_conclusion(&results);
    cr_assert(pictures_verdict(&results, ".", NULL));
    cr_assert_eq(street->baseline, street);
    forget_results(&results);
}
