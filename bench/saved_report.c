#include "bench/saved_report.h"

#include "bench/report/common.h"
#include "io/json_read.h"

typedef ARRAY(double) Times;

typedef struct Reader {
    SavedReport *report;
    int frames_a_round;
    Times drifts; // each round's fill floor over their geometric mean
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

static bool read_text(const JsonNode *object, const char *key, Text *text, Error *error) {
    JsonNode node = json_member(object, key);
    if (!json_is_string(node.json)) {
        return json_expected(&node, "a string, as in a report from bench --json", error);
    }
    snprintf(text->text, sizeof text->text, "%s", json_string_value(node.json));
    return true;
}

// A report need not say how its frames fell into rounds. Then each frame stands for one.
static bool read_rounds(Reader *reader, const JsonNode *root) {
    JsonNode frames = json_member(root, "frames");
    JsonNode rounds = json_member(root, "rounds");
    Times *drifts = &reader->drifts;
    if ((frames.json &&
         !json_read_int(&frames, 1, INT32_MAX, &reader->frames_a_round, reader->error)) ||
        (rounds.json && !read_times(&rounds, "fill_floor_ms", drifts, reader->error))) {
        return false;
    }
    LogTally floors = {0};
    for (size_t i = 0; i < drifts->count; i++) {
        tally_add(&floors, drifts->items[i]);
    }
    for (size_t i = 0; i < drifts->count; i++) {
        drifts->items[i] /= exp(floors.mean);
    }
    return true;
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
    size_t unit = frames_a_unit((size_t)reader->frames_a_round, count);
    for (size_t i = 0; i + unit <= count; i += unit) {
        size_t round = i / (size_t)reader->frames_a_round;
        double drift = round < reader->drifts.count ? reader->drifts.items[round] : 1;
        double median = median_of(reader->samples.items + i, unit);
        tally_add(&saved->ms, median);
        tally_add(&saved->floors, median / (reader->report->fill_floor_ms * drift));
    }
    saved->median_ms = median_of(reader->samples.items, count);
    return true;
}

static bool read_case(Reader *reader, const JsonNode *object) {
    static const char *const STATUSES[] = {"skipped", "ok"};
    int merge, batch, detail, cull, camera, ran;
    const struct {
        const char *key;
        const char *const *words;
        size_t count;
        int *value;
    } fields[] = {
        {"merge", MERGE_NAMES, MERGE_COUNT, &merge},
        {"batch", BATCH_NAMES, BATCH_COUNT, &batch},
        {"detail", DETAIL_NAMES, DETAIL_COUNT, &detail},
        {"cull", CULL_NAMES, CULL_COUNT, &cull},
        {"camera", MOTION_NAMES, MOTION_COUNT, &camera},
        {"status", STATUSES, COUNT_OF(STATUSES), &ran},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        JsonNode node = json_member(object, fields[i].key);
        if (!json_read_word(&node, fields[i].words, fields[i].count, fields[i].value,
                            reader->error)) {
            return false;
        }
    }
    Strategy strategy = {
        .merge = (Merge)merge, .batch = (Batch)batch, .detail = (Detail)detail, .cull = (Cull)cull};
    SavedCase saved = {.ran = ran};
    snprintf(saved.name, sizeof saved.name, "%s, %s", strategy_label(&strategy).text,
             MOTION_NAMES[camera]);
    return (!ran || read_samples(reader, object, &saved)) &&
           (array_push(&reader->report->cases, saved) || fail_memory(reader->error));
}

static bool read_report(Reader *reader, const JsonNode *root) {
    SavedReport *report = reader->report;
    Error *error = reader->error;
    JsonNode city = json_member(root, "city");
    JsonNode system = json_member(root, "system");
    JsonNode fill_floor = json_member(root, "fill_floor_ms");
    JsonNode cases = json_member(root, "cases");
    size_t count = 0;
    bool read = json_read_version(root, "format", REPORT_FORMAT, error) &&
                read_text(&city, "digest", &report->digest, error) &&
                read_text(root, "workload", &report->workload, error) &&
                read_text(&system, "gl_renderer", &report->gl_renderer, error) &&
                read_time(&fill_floor, &report->fill_floor_ms, error) &&
                read_rounds(reader, root) && json_read_array(&cases, &count, error);
    for (size_t i = 0; read && i < count; i++) {
        JsonNode item = json_item(&cases, i);
        read = read_case(reader, &item);
    }
    return read;
}

bool saved_report_load(const char *path, SavedReport *report, Error *error) {
    *report = (SavedReport){0};
    JsonNode root;
    if (!json_read_file(path, &root, error)) {
        return false;
    }
    Reader reader = {report, .frames_a_round = 1, .error = error};
    bool read = read_report(&reader, &root);
    array_free(&reader.drifts);
    array_free(&reader.samples);
    json_decref(root.json);
    return read;
}
