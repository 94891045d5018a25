#include "base/array.h"
#include "base/suggest.h"

#include <criterion/criterion.h>

static const char *const NAMES[] = {"size", "seed", "resolution", "fov", "max-memory"};

Test(suggest, finds_the_word_behind_a_slip) {
    static const char *const SLIPS[][2] = {
        {"szie", "size"},      {"sed", "seed"}, {"SEED", "seed"},
        {"res", "resolution"}, {"fvo", "fov"},  {"max_memory", "max-memory"},
    };
    for (size_t i = 0; i < COUNT_OF(SLIPS); i++) {
        cr_assert_str_eq(suggest(SLIPS[i][0], NAMES, COUNT_OF(NAMES)), SLIPS[i][1]);
    }
}

Test(suggest, offers_nothing_far_fetched) {
    cr_assert_null(suggest("", NAMES, COUNT_OF(NAMES)));
    cr_assert_null(suggest("banana", NAMES, COUNT_OF(NAMES)));
    cr_assert_null(suggest("a word that is much longer than any that is valid", NAMES, 5));
}

Test(suggest, lists_what_is_valid) {
    Advice near = suggest_advice("sise", NAMES, 3);
    Advice far = suggest_advice("banana", NAMES, 2);
    cr_assert_str_eq(near.text, "did you mean 'size'? Use size, seed or resolution");
    cr_assert_str_eq(far.text, "use size or seed");
}
