#include "bench/pictures.h"

#include "base/memory.h"

#include "base/numbers.h"

#include <limits.h>
#include <string.h>

typedef struct Tolerance {
    int levels;     // a pixel differs when a channel is further off than this, out of 255
    double share;   // of the pixels may differ
    bool scattered; // but never a square of four
} Tolerance;

static const Tolerance SAME_ORDER = {0, 0, false};

// Where two faces meet or cross, a sample now and then finds both at exactly the same depth, and
// shows the one drawn first. Such ties lie along lines, whereas a wrong draw spoils an area.
static const Tolerance OTHER_ORDER = {0, 0.00002, true};

// A filter that smooths the finished picture's edges spreads a tie to its neighbours.
static const Tolerance OTHER_ORDER_FILTERED = {0, 0.00002, false};

// A model's objects may overlap in one plane, where rounding alone tells two of one material apart.
static const Tolerance OTHER_ORDER_OF_OBJECTS = {2, 0.001, false};

static const Tolerance OTHER_MERGE = {0, 0.001, false};

// With four samples a pixel, four times as many lie within rounding of an edge. One sample that
// changes sides moves its pixel by a quarter of the contrast.
static const Tolerance OTHER_MERGE_SMOOTHED = {12, 0.001, false};

size_t picture_bytes(const Results *results) {
    const DrawSettings *settings = &results->workload.settings;
    return (size_t)settings->width * (size_t)settings->height * 3;
}

RgbImage case_picture(const Results *results, const CaseResult *result, int pose) {
    const DrawSettings *settings = &results->workload.settings;
    return (RgbImage){result->pictures + (size_t)pose * picture_bytes(results), settings->width,
                      settings->height};
}

void pictures_share(const Results *results, CaseResult *result) {
    for (const CaseResult *earlier = results->cases.items; earlier < result; earlier++) {
        if (case_ran(earlier) && !earlier->shares_pictures &&
            memcmp(earlier->pictures, result->pictures, CHECK_POSES * picture_bytes(results)) ==
                0) {
            claimed_free(result->pictures);
            result->pictures = earlier->pictures;
            result->shares_pictures = true;
            return;
        }
    }
}

RgbImage picture_reduced(RgbImage picture, int widest) {
    int across = (picture.width + widest - 1) / widest;
    int down = min_int(across, picture.height);
    int width = picture.width / across;
    int height = picture.height / down;
    uint8_t *rgb = malloc((size_t)width * (size_t)height * 3);
    for (int i = 0; rgb && i < width * height * 3; i++) {
        int corner = i / 3 / width * down * picture.width + i / 3 % width * across;
        int sum = 0;
        for (int j = 0; j < across * down; j++) {
            sum += picture.rgb[(corner + j / across * picture.width + j % across) * 3 + i % 3];
        }
        rgb[i] = (uint8_t)(sum / (across * down));
    }
    return (RgbImage){rgb, width, height};
}

static const CaseResult *find_reference(const Results *results, const Case *subject,
                                        bool same_merge) {
    for (size_t i = 0; i < results->cases.count; i++) {
        const CaseResult *other = &results->cases.items[i];
        if (case_ran(other) && other->subject.camera == subject->camera &&
            other->subject.trial == subject->trial &&
            other->subject.strategy.detail == subject->strategy.detail &&
            (other->subject.strategy.merge == subject->strategy.merge) == same_merge) {
            return other;
        }
    }
    return NULL;
}

// Whether it draws the buildings from near to far, and each one's triangles as they were made.
static bool keeps_order(const Strategy *strategy) {
    return !batch_makes_chunks(strategy->batch) && !strategy_culls_on_device(strategy) &&
           strategy->state < STATE_TEXTURE;
}

static bool filters_edges(const Results *results) {
    Quality quality = results->workload.settings.quality;
    return QUALITIES[quality].effects && !QUALITIES[quality].multisampled;
}

static Tolerance tolerance_between(const Results *results, const CaseResult *a,
                                   const CaseResult *b) {
    if (a->subject.strategy.merge == b->subject.strategy.merge) {
        bool alike = keeps_order(&a->subject.strategy) && keeps_order(&b->subject.strategy);
        if (!alike && a->subject.strategy.of_model) {
            return OTHER_ORDER_OF_OBJECTS;
        }
        return alike ? SAME_ORDER : filters_edges(results) ? OTHER_ORDER_FILTERED : OTHER_ORDER;
    }
    return QUALITIES[results->workload.settings.quality].effects ? OTHER_MERGE_SMOOTHED
                                                                 : OTHER_MERGE;
}

static bool pixel_differs(const uint8_t *a, const uint8_t *b, int levels) {
    return abs(a[0] - b[0]) > levels || abs(a[1] - b[1]) > levels || abs(a[2] - b[2]) > levels;
}

// Whether the pixels to the left of one, above it, and between those all differ.
static bool ends_a_square(const uint8_t *ours, const uint8_t *theirs, size_t at, size_t row) {
    return at > row && at % row > 0 && pixel_differs(ours + at - 3, theirs + at - 3, 0) &&
           pixel_differs(ours + at - row, theirs + at - row, 0) &&
           pixel_differs(ours + at - row - 3, theirs + at - row - 3, 0);
}

// By the device's own count. What is read back from such a device is whatever its memory held.
static bool drew_nothing(const CaseResult *result) {
    bool nothing = true;
    for (size_t i = 0; i < result->samples.count; i++) {
        nothing &= isnan(result->samples.items[i].values[MEASURE_TRIANGLES_DRAWN]) != 0;
    }
    return nothing;
}

static Match match_with(const Results *results, const CaseResult *result,
                        const CaseResult *reference) {
    Match match = {.reference = reference};
    if (!reference || reference->pictures == result->pictures ||
        (drew_nothing(result) && drew_nothing(reference))) {
        return match;
    }
    Tolerance tolerance = tolerance_between(results, result, reference);
    size_t bytes = picture_bytes(results), row = (size_t)results->workload.settings.width * 3;
    for (int pose = 0; pose < CHECK_POSES; pose++) {
        const uint8_t *ours = case_picture(results, result, pose).rgb;
        const uint8_t *theirs = case_picture(results, reference, pose).rgb;
        Match here = {.reference = reference, .pose = pose};
        for (size_t i = 0; i < bytes; i += 3) {
            if (pixel_differs(ours + i, theirs + i, tolerance.levels)) {
                here.differing++;
                here.failed |= tolerance.scattered && ends_a_square(ours, theirs, i, row);
            }
        }
        here.failed |= (double)here.differing > tolerance.share * (double)bytes / 3;
        if (here.failed != match.failed ? here.failed : here.differing > match.differing) {
            match = here;
        }
    }
    return match;
}

static bool is_blank(const Results *results, const CaseResult *result) {
    for (int pose = 0; pose < CHECK_POSES; pose++) {
        const uint8_t *rgb = case_picture(results, result, pose).rgb;
        if (memcmp(rgb, rgb + 3, picture_bytes(results) - 3) != 0) {
            return false;
        }
    }
    return true;
}

void pictures_check(Results *results) {
    for (size_t i = 0; i < results->cases.count; i++) {
        CaseResult *result = &results->cases.items[i];
        if (case_ran(result)) {
            const Case *subject = &result->subject;
            result->blank = drew_nothing(result) || is_blank(results, result);
            result->same_merge =
                match_with(results, result, find_reference(results, subject, true));
            result->other_merge =
                match_with(results, result, find_reference(results, subject, false));
        }
    }
}

const Match *failed_match(const CaseResult *result) {
    if (result->same_merge.failed) {
        return &result->same_merge;
    }
    return result->other_merge.failed ? &result->other_merge : NULL;
}

uint8_t *difference_picture(const Results *results, const CaseResult *result, const Match *match) {
    const uint8_t *ours = case_picture(results, result, match->pose).rgb;
    const uint8_t *theirs = case_picture(results, match->reference, match->pose).rgb;
    int levels = tolerance_between(results, result, match->reference).levels;
    size_t bytes = picture_bytes(results);
    uint8_t *rgb = malloc(bytes);
    for (size_t i = 0; rgb && i < bytes; i += 3) {
        bool differs = pixel_differs(ours + i, theirs + i, levels);
        uint8_t grey = (uint8_t)((theirs[i] + theirs[i + 1] + theirs[i + 2]) / 9);
        rgb[i] = differs ? 255 : grey;
        rgb[i + 1] = rgb[i + 2] = differs ? 0 : grey;
    }
    return rgb;
}

static bool save_difference(const Results *results, const CaseResult *result, const char *path,
                            Error *error) {
    RgbImage image = case_picture(results, result, 0);
    uint8_t *rgb = difference_picture(results, result, failed_match(result));
    image.rgb = rgb;
    bool saved = rgb ? png_save(path, image, error) : fail_memory(error);
    free(rgb);
    return saved;
}

void difference_path(const char *folder, int number, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, "%s/difference-%d.png", folder, number);
}

bool pictures_verdict(const Results *results, const char *folder, Error *error) {
    bool passed = true;
    // Backwards, so that the message left standing is the first failure's.
    for (int number = (int)results->cases.count; number > 0; number--) {
        const CaseResult *result = &results->cases.items[number - 1];
        const Match *match = failed_match(result);
        if (!match) {
            continue;
        }
        char path[PATH_MAX];
        difference_path(folder, number, path);
        if (!save_difference(results, result, path, error)) {
            return fail(error, STATUS_FAILED, "picture check failed; %s", error->message);
        }
        passed = fail(error, STATUS_FAILED,
                      "picture check failed: case %d differs from case %d in %zu pixels; see %s",
                      number, case_number(results, match->reference), match->differing, path);
    }
    return passed;
}
