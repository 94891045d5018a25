#include "bench/saved_report.h"

#include "bench/report/common.h"
#include "io/json_read.h"

#include <ctype.h>
#include <string.h>

const char *const COUNTER_KEYS[COUNTER_COUNT] = {"draws", "triangles", "triangles_drawn",
                                                 "gpu_bytes", "bytes_uploaded"};

static const char *const YARDSTICK_KEYS[YARDSTICK_COUNT] = {
    [YARDSTICK_FLOOR] = "fill_floor_ms", [YARDSTICK_LAYER] = "fill_layer_ms"};

typedef struct Reader {
    SavedReport *report;
    int frames_a_round;
    Times drifts[YARDSTICK_COUNT]; // each round's over their geometric mean
    Times samples;
    Error *error;
} Reader;

static bool read_time(const JsonNode *node, double *ms, Error *error) {
    return json_read_real(node, 1e-6, 1e12, ms, error);
}

// Reads an array of times or, with a key, of objects that each hold one.
static bool read_times(const JsonNode *array, const char *key, Times *times, Error *error) {
    size_t count = 0;
    times->count = 0;
    if (!json_read_array(array, &count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        JsonNode item = json_item(array, i);
        JsonNode node = key ? json_member(&item, key) : item;
        double ms = 0;
        if (!read_time(&node, &ms, error)) {
            return false;
        }
        if (!array_push(times, ms)) {
            return fail_memory(error);
        }
    }
    return true;
}

static bool read_label(JsonNode node, Label *text, Error *error) {
    if (!json_is_string(node.json)) {
        return json_expected(&node, "a string, as in a report from bench --json", error);
    }
    snprintf(text->text, sizeof text->text, "%s", json_string_value(node.json));
    for (char *c = text->text; *c; c++) {
        if (iscntrl((unsigned char)*c)) { // a stranger's report must not steer a terminal
            *c = '?';
        }
    }
    return true;
}

static bool read_text(const JsonNode *object, const char *key, Label *text, Error *error) {
    return read_label(json_member(object, key), text, error);
}

static bool read_text_if_there(const JsonNode *object, const char *key, Label *text, Error *error) {
    return !json_member(object, key).json || read_text(object, key, text, error);
}

// Leaves the count as it is if the member is missing or null.
static bool read_count_if_there(const JsonNode *object, const char *key, double *count,
                                Error *error) {
    JsonNode node = json_member(object, key);
    return !node.json || json_is_null(node.json) || json_read_real(&node, 0, 1e18, count, error);
}

static bool read_yardstick(Reader *reader, const JsonNode *root, Yardstick yardstick) {
    const char *key = YARDSTICK_KEYS[yardstick];
    JsonNode whole = json_member(root, key);
    JsonNode rounds = json_member(root, "rounds");
    Times *drifts = &reader->drifts[yardstick];
    if (!read_time(&whole, &reader->report->yardsticks_ms[yardstick], reader->error) ||
        (rounds.json && !read_times(&rounds, key, drifts, reader->error))) {
        return false;
    }
    MeanTally logs = {0};
    for (size_t i = 0; i < drifts->count; i++) {
        tally_add_log(&logs, drifts->items[i]);
    }
    for (size_t i = 0; i < drifts->count; i++) {
        drifts->items[i] /= exp(logs.mean);
    }
    return true;
}

// A report need not say how its frames fell into rounds. Then each frame stands for one.
static bool read_rounds(Reader *reader, const JsonNode *root) {
    JsonNode frames = json_member(root, "frames");
    return (!frames.json ||
            json_read_int(&frames, 1, INT32_MAX, &reader->frames_a_round, reader->error)) &&
           read_yardstick(reader, root, YARDSTICK_FLOOR) &&
           (!json_member(root, YARDSTICK_KEYS[YARDSTICK_LAYER]).json ||
            read_yardstick(reader, root, YARDSTICK_LAYER));
}

static bool read_samples(Reader *reader, const JsonNode *object, SavedCase *saved) {
    JsonNode ms = json_member(object, "ms");
    JsonNode frame = json_member(&ms, "frame");
    JsonNode samples = json_member(&frame, "samples");
    if (!read_times(&samples, NULL, &reader->samples, reader->error)) {
        return false;
    }
    size_t count = reader->samples.count;
    if (!count) {
        return json_fail(&samples, reader->error, "expected the time of at least one frame");
    }
    double first_round = 0;
    if (!read_count_if_there(object, "first_round", &first_round, reader->error)) {
        return false;
    }
    size_t unit = frames_a_unit((size_t)reader->frames_a_round, count);
    for (size_t i = 0; i + unit <= count; i += unit) {
        size_t round = (size_t)first_round + i / (size_t)reader->frames_a_round;
        double median = median_of(reader->samples.items + i, unit);
        for (int yardstick = 0; yardstick < YARDSTICK_COUNT; yardstick++) {
            const Times *drifts = &reader->drifts[yardstick];
            double unit_ms = reader->report->yardsticks_ms[yardstick] *
                             (round < drifts->count ? drifts->items[round] : 1);
            if (unit_ms > 0) {
                tally_add_log(&saved->logs[yardstick], median / unit_ms);
            }
        }
    }
    saved->median_ms = median_of(reader->samples.items, count);
    saved->frames_timed = (double)count;
    saved->rounds = saved->frames_timed / reader->frames_a_round;
    return true;
}

static bool read_work(const JsonNode *object, SavedCase *saved, Error *error) {
    saved->picture_failed = json_is_false(json_member(object, "picture_ok").json);
    saved->blank = json_is_true(json_member(object, "pictures_blank").json);
    bool read = read_count_if_there(object, "frames_timed", &saved->frames_timed, error);
    for (Counter which = 0; read && which < COUNTER_COUNT; which++) {
        saved->counts[which] = NAN;
        read = read_count_if_there(object, COUNTER_KEYS[which], &saved->counts[which], error);
    }
    return read;
}

static bool read_strategy(const JsonNode *object, Strategy *strategy, Error *error) {
    for (Switch which = 0; which < SWITCH_COUNT; which++) {
        const SwitchDesc *desc = &SWITCHES[which];
        JsonNode node = json_member(object, desc->name);
        int value = 0;
        if (!node.json && (int)which >= BASIC_SWITCHES) {
            continue;
        }
        if (!(desc->words
                  ? json_read_word(&node, desc->words, (size_t)desc->word_count, &value, error)
                  : json_read_int(&node, 1, MAX_CHUNK_CELLS, &value, error))) {
            return false;
        }
        switch_set(strategy, which, value);
    }
    return true;
}

static bool read_case(Reader *reader, const JsonNode *object) {
    static const char *const STATUSES[] = {"skipped", "ok"};
    JsonNode camera_node = json_member(object, "camera");
    JsonNode suite_node = json_member(object, "suite");
    JsonNode status = json_member(object, "status");
    Strategy strategy = {0};
    int camera = 0;
    int suite = SUITE_NONE;
    int ran = 0;
    Label trial_name = {""};
    Error *error = reader->error;
    if (!read_strategy(object, &strategy, error) ||
        !json_read_word(&camera_node, MOTION_NAMES, MOTION_COUNT, &camera, error) ||
        (json_is_string(suite_node.json) &&
         !json_read_word(&suite_node, SUITE_NAMES, SUITE_NONE, &suite, error)) ||
        !read_text_if_there(object, "trial", &trial_name, error) ||
        !json_read_word(&status, STATUSES, COUNT_OF(STATUSES), &ran, error)) {
        return false;
    }
    Trial trial = {.name = trial_name.text};
    Case subject = {strategy, (MotionKind)camera, (Suite)suite, *trial.name ? &trial : NULL};
    SavedCase saved = {case_label(&subject), .ran = ran};
    return (!ran || (read_samples(reader, object, &saved) && read_work(object, &saved, error))) &&
           (array_push(&reader->report->cases, saved) || fail_memory(reader->error));
}

// A report with no `at` may still have had the option, which its workload then leaves out.
static void aim_older_workload(const JsonNode *root, Label *workload) {
    json_t *command = json_member(root, "command").json;
    const char *place = NULL;
    for (size_t i = 0; i < json_array_size(command); i++) {
        const char *word = json_string_value(json_array_get(command, i));
        if (word && strcmp(word, "--at") == 0) {
            place = json_string_value(json_array_get(command, i + 1));
        } else if (word && strncmp(word, "--at=", 5) == 0) {
            place = word + 5;
        }
    }
    if (place && strchr(place, ',') && !json_member(root, "at").json) {
        CameraSite at = {strtod(place, NULL), strtod(strchr(place, ',') + 1, NULL)};
        uint64_t digest = digest_aimed(strtoull(workload->text, NULL, 16), at);
        snprintf(workload->text, sizeof workload->text, "%s", digest_text(digest).text);
    }
}

static bool read_score(const JsonNode *root, SavedReport *report, Error *error) {
    JsonNode score = json_member(root, "score");
    JsonNode version = json_member(&score, "version");
    report->score.overall = NAN;
    bool read = !score.json || json_read_int(&version, 1, INT32_MAX, &report->score_version, error);
    for (int part = 0; read && part < PART_COUNT; part++) {
        read =
            read_count_if_there(&score, SCORE_PARTS[part].key, &report->score.parts[part], error);
    }
    return read && read_count_if_there(&score, "overall", &report->score.overall, error);
}

// What is only shown, and may be missing.
static bool read_description(const JsonNode *root, SavedReport *report, Error *error) {
    JsonNode system = json_member(root, "system");
    JsonNode costs = json_member(root, "costs");
    JsonNode verdict = json_member(root, "verdict");
    for (int kind = 0; kind < COST_COUNT; kind++) {
        json_t *cost = json_member(&costs, COSTS[kind].key).json;
        report->costs[kind] = json_is_number(cost) ? json_number_value(cost) : NAN;
    }
    size_t sentences = json_member(root, "advice").json ? json_array_size(verdict.json) : 0;
    for (size_t i = 0; i < sentences && i < COUNT_OF(report->advice); i++) {
        if (!read_label(json_item(&verdict, i), &report->advice[i], error)) {
            return false;
        }
    }
    double width = 0, height = 0, buildings = 0;
    Label quality = {"unknown"};
    json_unpack(root->json, "{s[FF] s{sF}}", "resolution", &width, &height, "city", "buildings",
                &buildings);
    bool read = read_text_if_there(root, "quality", &quality, error) &&
                read_text_if_there(&system, "version", &report->version, error) &&
                read_count_if_there(&system, "threads", &report->threads, error);
    snprintf(report->conditions.text, sizeof report->conditions.text,
             "%s buildings, %gx%g, quality %.16s", count_text(buildings).text, width, height,
             quality.text);
    return read;
}

static bool read_report(Reader *reader, const JsonNode *root) {
    SavedReport *report = reader->report;
    Error *error = reader->error;
    JsonNode city = json_member(root, "city");
    JsonNode system = json_member(root, "system");
    JsonNode cases = json_member(root, "cases");
    size_t count = 0;
    bool read = json_read_version(root, "format", REPORT_FORMAT, error) &&
                read_text(&city, "digest", &report->digest, error) &&
                read_text(root, "workload", &report->workload, error) &&
                read_text(&system, "gl_renderer", &report->gl_renderer, error) &&
                read_text_if_there(&system, "gl_version", &report->gl_version, error) &&
                read_text_if_there(&system, "cpu", &report->cpu, error) &&
                read_score(root, report, error) && read_description(root, report, error) &&
                read_rounds(reader, root) && json_read_array(&cases, &count, error);
    aim_older_workload(root, &report->workload);
    for (size_t i = 0; read && i < count; i++) {
        JsonNode item = json_item(&cases, i);
        read = read_case(reader, &item);
    }
    return read;
}

bool saved_report_load(const char *path, SavedReport *report, Error *error) {
    *report = (SavedReport){.yardsticks_ms[YARDSTICK_NONE] = 1};
    JsonNode root;
    if (!json_read_file(path, &root, error)) {
        return false;
    }
    Reader reader = {report, .frames_a_round = 1, .error = error};
    bool read = read_report(&reader, &root);
    for (int yardstick = 0; yardstick < YARDSTICK_COUNT; yardstick++) {
        array_free(&reader.drifts[yardstick]);
    }
    array_free(&reader.samples);
    json_decref(root.json);
    return read;
}

bool scores_compare(const SavedReport *a, const SavedReport *b, Error *error) {
    return !a->score_version || !b->score_version || a->score_version == b->score_version ||
           fail(error, STATUS_BAD_INPUT,
                "scores of different versions do not compare (%d and %d): run --suite score again "
                "with one release of citymark",
                a->score_version, b->score_version);
}

const SavedCase *saved_case(const SavedReport *report, const char *name) {
    for (size_t i = 0; i < report->cases.count; i++) {
        if (strcmp(report->cases.items[i].name.text, name) == 0) {
            return &report->cases.items[i];
        }
    }
    return NULL;
}

bool saved_report_blank(const SavedReport *report) {
    bool blank = false;
    for (size_t i = 0; i < report->cases.count; i++) {
        const SavedCase *saved = &report->cases.items[i];
        if (saved->ran && !saved->blank) {
            return false;
        }
        blank |= saved->blank;
    }
    return blank;
}
