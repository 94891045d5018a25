#include "bench/saved_report.h"

#include "bench/report/common.h"

#include <string.h>

typedef struct Reader {
    const char *path;
    size_t frames_a_round;
    ARRAY(double) round_floors; // each over their geometric mean
    ARRAY(double) samples;
    Error *error;
} Reader;

static bool refuse(const Reader *reader, const char *place, const char *problem) {
    return fail(reader->error, STATUS_BAD_INPUT, "%s: %s: %s; use a report from bench --json",
                reader->path, place, problem);
}

static bool read_time(const Reader *reader, const json_t *number, const char *place, double *ms) {
    *ms = json_number_value(number);
    return *ms > 0 || refuse(reader, place, "a time must be a positive number");
}

static bool read_rounds(Reader *reader, const json_t *rounds) {
    if (!array_reserve(&reader->round_floors, json_array_size(rounds))) {
        return fail_memory(reader->error);
    }
    double *floors = reader->round_floors.items;
    size_t count = reader->round_floors.count = json_array_size(rounds);
    double logs = 0;
    for (size_t i = 0; i < count; i++) {
        if (!read_time(reader, json_object_get(json_array_get(rounds, i), "fill_floor_ms"),
                       "rounds", &floors[i])) {
            return false;
        }
        logs += log(floors[i]);
    }
    for (size_t i = 0; i < count; i++) {
        floors[i] /= exp(logs / (double)count);
    }
    return true;
}

static bool read_samples(Reader *reader, const json_t *samples, const char *place) {
    size_t count = json_array_size(samples);
    reader->samples.count = 0;
    if (!count) {
        return refuse(reader, place, "ms.frame.samples must list the frames' times");
    }
    if (!array_reserve(&reader->samples, count)) {
        return fail_memory(reader->error);
    }
    for (reader->samples.count = 0; reader->samples.count < count; reader->samples.count++) {
        size_t i = reader->samples.count;
        if (!read_time(reader, json_array_get(samples, i), place, &reader->samples.items[i])) {
            return false;
        }
    }
    return true;
}

static void tally_rounds(Reader *reader, double fill_floor_ms, SavedCase *saved) {
    size_t count = reader->samples.count;
    size_t unit = frames_a_unit(reader->frames_a_round, count);
    for (size_t i = 0; i + unit <= count; i += unit) {
        size_t round = i / reader->frames_a_round;
        double drift = round < reader->round_floors.count ? reader->round_floors.items[round] : 1;
        double median = median_of(reader->samples.items + i, unit);
        tally_add(&saved->ms, median);
        tally_add(&saved->floors, median / (fill_floor_ms * drift));
    }
    saved->median_ms = median_of(reader->samples.items, count);
}

static bool read_case(Reader *reader, json_t *object, SavedReport *report) {
    char place[32];
    snprintf(place, sizeof place, "cases[%zu]", report->cases.count);
    const char *words[6];
    json_error_t problem;
    if (json_unpack_ex(object, &problem, 0, "{ss ss ss ss ss ss}", "merge", &words[0], "batch",
                       &words[1], "detail", &words[2], "cull", &words[3], "camera", &words[4],
                       "status", &words[5]) != 0) {
        return refuse(reader, place, problem.text);
    }
    SavedCase saved = {.ran = strcmp(words[5], "ok") == 0};
    snprintf(saved.name, sizeof saved.name, "%s %s %s %s, %s", words[0], words[1], words[2],
             words[3], words[4]);
    if (saved.ran) {
        const json_t *frame = json_object_get(json_object_get(object, "ms"), "frame");
        if (!read_samples(reader, json_object_get(frame, "samples"), place)) {
            return false;
        }
        tally_rounds(reader, report->fill_floor_ms, &saved);
    }
    return array_push(&report->cases, saved) || fail_memory(reader->error);
}

static bool read_report(Reader *reader, json_t *root, SavedReport *report) {
    if (json_number_value(json_object_get(root, "format")) != REPORT_FORMAT) {
        return refuse(reader, "format", "must be 1");
    }
    const char *digest = NULL;
    const char *workload = NULL;
    const char *gl_renderer = "";
    json_t *cases = NULL;
    double frames = 1;
    json_error_t problem;
    if (json_unpack_ex(root, &problem, 0, "{so s{ss} ss s?{s?s} s?F}", "cases", &cases, "city",
                       "digest", &digest, "workload", &workload, "system", "gl_renderer",
                       &gl_renderer, "frames", &frames) != 0) {
        return refuse(reader, "at the top level", problem.text);
    }
    if (frames < 1 || frames > INT32_MAX) {
        return refuse(reader, "frames", "must be a count from 1 up");
    }
    reader->frames_a_round = (size_t)frames;
    snprintf(report->digest, sizeof report->digest, "%s", digest);
    snprintf(report->workload, sizeof report->workload, "%s", workload);
    snprintf(report->gl_renderer, sizeof report->gl_renderer, "%s", gl_renderer);
    bool read = read_time(reader, json_object_get(root, "fill_floor_ms"), "fill_floor_ms",
                          &report->fill_floor_ms) &&
                read_rounds(reader, json_object_get(root, "rounds"));
    for (size_t i = 0; read && i < json_array_size(cases); i++) {
        read = read_case(reader, json_array_get(cases, i), report);
    }
    return read;
}

bool saved_report_load(const char *path, SavedReport *report, Error *error) {
    *report = (SavedReport){0};
    json_error_t problem;
    json_t *root = json_load_file(path, 0, &problem);
    if (!root) {
        return fail(error, STATUS_BAD_INPUT, "%s:%d:%d: %s", path, problem.line, problem.column,
                    problem.text);
    }
    Reader reader = {path, .error = error};
    bool read = read_report(&reader, root, report);
    array_free(&reader.round_floors);
    array_free(&reader.samples);
    json_decref(root);
    return read;
}
