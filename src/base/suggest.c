#include "base/suggest.h"

#include "base/numbers.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_WORD = 32, SHORTEST_PREFIX = 3 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    a_length = min_int(a_length, LONGEST_WORD);
    b_length = min_int(b_length, LONGEST_WORD);
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = min_int(min_int(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            bool swapped = i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                           same_letter(a[i - 2], b[j - 1]);
            cost[i][j] = swapped ? min_int(best, cost[i - 2][j - 2] + 1) : best;
        }
    }
    return cost[a_length][b_length];
}

const char *suggest(const char *typed, const char *const *words, size_t count) {
    int typed_length = (int)strnlen(typed, LONGEST_WORD);
    const char *nearest = NULL;
    int least = LONGEST_WORD + 1;
    for (size_t i = 0; i < count; i++) {
        int length = (int)strnlen(words[i], LONGEST_WORD);
        int distance = edit_distance(typed, typed_length, words[i], length);
        int shorter = min_int(typed_length, length);
        bool prefix =
            shorter >= SHORTEST_PREFIX && strncasecmp(typed, words[i], (size_t)shorter) == 0;
        bool close = prefix || distance <= (max_int(typed_length, length) + 1) / 3;
        if (close && distance < least) {
            nearest = words[i];
            least = distance;
        }
    }
    return nearest;
}

Advice suggest_advice(const char *typed, const char *const *words, size_t count) {
    Advice advice;
    const char *nearest = suggest(typed, words, count);
    if (nearest) {
        snprintf(advice.text, sizeof advice.text, "did you mean '%s'? Use ", nearest);
    } else {
        snprintf(advice.text, sizeof advice.text, "use ");
    }
    for (size_t i = 0; i < count; i++) {
        size_t used = strlen(advice.text);
        const char *joint = i == 0 ? "" : i + 1 == count ? " or " : ", ";
        snprintf(advice.text + used, sizeof advice.text - used, "%s%s", joint, words[i]);
    }
    return advice;
}
