// The JSON report, which `compare` and outside scripts read, and the Chrome trace.
#include "bench/advice.h"
#include "bench/pictures.h"
#include "bench/report/reports.h"
#include "bench/report/scene_census.h"
#include "bench/score.h"

static json_t *count_json(double count) {
    return isnan(count) ? json_null() : json_integer(llround(count));
}

static json_t *times_json(const CaseResult *result, int measure) {
    json_t *summary = summary_json(result->summaries[measure]);
    if (json_is_null(summary)) {
        return summary;
    }
    json_t *samples = json_array();
    for (size_t i = 0; i < result->samples.count; i++) {
        samples = json_with_item(samples, number_json(result->samples.items[i].values[measure]));
    }
    return json_with_field(summary, "samples", samples);
}

static json_t *match_json(const Match *match) {
    return match->reference ? count_json((double)match->differing) : json_null();
}

static json_t *speedup_json(Ratio speedup) {
    return json_pack("{so so so sb}", "ratio", number_json(speedup.ratio), "low",
                     number_json(speedup.low), "high", number_json(speedup.high), "within_noise",
                     within_noise(speedup));
}

static json_t *step_json(const Results *results, const CaseResult *result) {
    return result->previous ? json_with_field(speedup_json(result->step), "from",
                                              json_integer(case_number(results, result->previous)))
                            : json_null();
}

static json_t *with_device_use(json_t *object, const CaseResult *result) {
    const DeviceUse *use = &result->device;
    json_t *passes = use->pass_frames ? json_object() : json_null();
    for (int pass = 0; use->pass_frames && pass < GPU_PASS_COUNT; pass++) {
        passes =
            json_with_field(passes, GPU_PASS_NAMES[pass], number_json(mean_pass_ms(use, pass)));
    }
    object = json_with_field(object, "gpu_bytes", count_json((double)use->bytes));
    object = json_with_field(object, "gpu_bytes_counted",
                             count_json((double)(use->bytes - use->estimated_bytes)));
    object =
        json_with_field(object, "gpu_bytes_estimated", count_json((double)use->estimated_bytes));
    object = json_with_field(object, "frames_timed", count_json((double)use->frames));
    return json_with_field(object, "pass_ms", passes);
}

// Null where blank pictures agree, which is no verdict.
static json_t *verdict_json(const CaseResult *result) {
    return failed_match(result) ? json_false() : result->blank ? json_null() : json_true();
}

static json_t *with_figures(json_t *object, const Results *results, const CaseResult *result) {
    json_t *times = json_object();
    for (int measure = 0; measure < TIME_MEASURES; measure++) {
        times = json_with_field(times, measure_name(measure), times_json(result, measure));
    }
    json_t *means = json_object();
    for (int measure = TIME_MEASURES; measure < MEASURE_COUNT; measure++) {
        const Summary *summary = &result->summaries[measure];
        object = json_with_field(object, measure_name(measure), count_json(summary->median));
        means = json_with_field(means, measure_name(measure), number_json(summary->mean));
    }
    json_t *pixels = json_pack("{so so}", "same_merge", match_json(&result->same_merge),
                               "other_merge", match_json(&result->other_merge));
    object = json_with_field(object, "means", means);
    object = with_device_use(object, result);
    object = json_with_field(object, "first_frame_ms", number_json(result->first_frame_ms));
    object = json_with_field(object, "one_percent_low_fps", number_json(one_percent_low(result)));
    object = json_with_field(object, "differing_pixels", pixels);
    object = json_with_field(object, "picture_ok", verdict_json(result));
    object = json_with_field(object, "pictures_blank", json_boolean(result->blank));
    object = json_with_field(object, "speedup", speedup_json(result->speedup));
    object = json_with_field(object, "step", step_json(results, result));
    object = json_with_field(object, "held_out_ms", number_json(result->held_out_ms));
    return json_with_field(object, "ms", times);
}

static json_t *with_trial(json_t *object, const CaseResult *result) {
    const Trial *trial = result->subject.trial;
    object = json_with_field(object, "trial", json_string(trial->name));
    object = json_with_field(object, "size", json_integer(trial->size));
    object = json_with_field(object, "regenerated", json_boolean(trial->regenerated));
    object = json_with_field(object, "first_round", count_json((double)result->first_round));
    return trial->objects ? json_with_field(object, "objects", json_integer(trial->objects))
                          : object;
}

static json_t *result_json(const Results *results, const CaseResult *result) {
    Suite suite = result->subject.suite;
    json_t *object =
        json_with_field(case_json(&result->subject, &result->refusal), "suite",
                        suite == SUITE_NONE ? json_null() : json_string(SUITE_NAMES[suite]));
    if (result->subject.trial) {
        object = with_trial(object, result);
    }
    return case_ran(result) ? with_figures(object, results, result) : object;
}

static json_t *costs_json(const Results *results) {
    const CostModel *model = &results->model;
    json_t *costs = json_object();
    json_t *intervals = json_object();
    json_t *reasons = json_object();
    for (int kind = 0; kind < COST_COUNT; kind++) {
        const Cost *cost = &model->costs[kind];
        const char *key = COSTS[kind].key;
        costs = json_with_field(costs, key, number_json(cost->value));
        if (cost->reason) {
            reasons = json_with_field(reasons, key, json_string(cost->reason));
        } else {
            intervals = json_with_field(intervals, key,
                                        json_pack("{so so}", "low", number_json(cost->low), "high",
                                                  number_json(cost->high)));
        }
    }
    json_t *fitted = json_array();
    for (size_t i = 0; i < results->cases.count; i++) {
        if (results->cases.items[i].in_model) {
            fitted = json_with_item(fitted,
                                    json_integer(case_number(results, &results->cases.items[i])));
        }
    }
    costs = json_with_field(costs, "intervals", intervals);
    costs = json_with_field(costs, "reasons", reasons);
    costs = json_with_field(costs, "cases", fitted);
    json_t *uncovered = json_array();
    for (Batch batch = 0; batch < BATCH_COUNT; batch++) {
        if (!costs_cover(batch)) {
            uncovered = json_with_item(uncovered, json_string(BATCH_NAMES[batch]));
        }
    }
    costs = json_with_field(costs, "not_covered", uncovered);
    return json_with_field(costs, "held_out_error",
                           number_json(model->held_out ? model->worst_error : NAN));
}

static json_t *advice_json(const Results *results, bool regenerated) {
    BatchAdvice advice = advice_for(results, regenerated);
    json_t *stretches = json_array();
    for (const Stretch *each = advice.stretches; each < advice.stretches + advice.stretch_count;
         each++) {
        stretches = json_with_item(
            stretches,
            json_pack("{ss si si si so}", "batch", BATCH_NAMES[each->first->subject.strategy.batch],
                      "case", case_number(results, each->last), "from", case_objects(each->first),
                      "to", case_objects(each->last), "crossing",
                      number_json(each->crossing > 0 ? each->crossing : NAN)));
    }
    return stretches;
}

static json_t *score_json(const Results *results) {
    Score score = score_of(results);
    json_t *object = json_pack("{si so so}", "version", SUITES[SUITE_SCORE].version, "overall",
                               number_json(score.overall), "margin", number_json(score.margin));
    for (int part = 0; part < PART_COUNT; part++) {
        object = json_with_field(object, SCORE_PARTS[part].key, number_json(score.parts[part]));
    }
    return object;
}

static json_t *with_answers(json_t *body, const Results *results) {
    switch (fixed_suite(results)) {
    case SUITE_SCALE:
        return json_with_field(body, "advice",
                               json_pack("{so so}", "still", advice_json(results, false),
                                         "regenerated", advice_json(results, true)));
    case SUITE_SCORE:
        return json_with_field(body, "score", score_json(results));
    default:
        return body;
    }
}

static json_t *city_json(const Results *results) {
    const CityOptions *options = city_options(results->workload.city);
    return json_pack("{sI s[ii] sI ss}", "seed", (json_int_t)options->seed, "size", options->width,
                     options->depth, "buildings", (json_int_t)results->census.buildings, "digest",
                     digest_text(results->census.digest).text);
}

static json_t *rounds_json(const Results *results) {
    json_t *rounds = json_array();
    for (size_t i = 0; i < results->rounds.count; i++) {
        const Round *round = &results->rounds.items[i];
        rounds = json_with_item(
            rounds, json_pack("{so so so}", "fill_floor_ms", number_json(round->fill_floor_ms),
                              "fill_layer_ms", number_json(round->fill_layer_ms), "rss_mb",
                              number_json(round->rss_mb)));
    }
    return rounds;
}

static json_t *conditions_json(const Results *results) {
    const Workload *workload = &results->workload;
    const DrawSettings *settings = &workload->settings;
    json_t *body = json_pack("{so s[ii] ss si si sb}", "city", city_json(results), "resolution",
                             settings->width, settings->height, "quality",
                             QUALITY_NAMES[settings->quality], "frames", workload->frames, "warmup",
                             workload->warmup, "interrupted", results->interrupted);
    body = with_scene(body, &results->provenance.model);
    body = json_with_field(body, "fill_floor_ms", number_json(results->fill_floor_ms));
    body = json_with_field(body, "fill_layer_ms", number_json(results->fill_layer_ms));
    body = json_with_field(body, "scale", number_json(settings->scale));
    body = json_with_field(body, "forward", json_boolean(settings->forward));
    if (settings->traffic > 0) {
        body = json_with_field(body, "traffic", number_json(settings->traffic));
    }
    if (workload->aimed) {
        body = json_with_field(body, "at", json_pack("[ff]", workload->at.lat, workload->at.lon));
    }
    body = json_with_field(body, "peak_rss_mb", number_json(results->peak_rss_mb));
    body = json_with_field(body, "rounds", rounds_json(results));
    body = json_with_field(body, "costs", costs_json(results));
    return report_json(bench_findings(results), &results->provenance, with_answers(body, results));
}

bool bench_write_json(const Results *results, FILE *file) {
    json_t *cases = json_array();
    for (size_t i = 0; i < results->cases.count; i++) {
        cases = json_with_item(cases, result_json(results, &results->cases.items[i]));
    }
    return json_finish(json_with_field(conditions_json(results), "cases", cases), JSON_INDENT(1),
                       file);
}

// In whole microseconds, rounded at both ends, so that slices always nest.
static json_t *slice_json(const char *name, int track, double start_ms, double ms) {
    json_int_t start = llround(start_ms * 1000);
    json_int_t end = llround((start_ms + ms) * 1000);
    return json_pack("{ss ss si si sI sI}", "name", name, "ph", "X", "pid", 1, "tid", track, "ts",
                     start, "dur", end - start);
}

// Workers interleave the stages, so within a frame they have true lengths and nominal places.
static json_t *with_frame(json_t *events, const Sample *sample, int track, double origin_ms) {
    json_t *counts = json_object();
    for (int measure = MEASURE_GPU; measure < MEASURE_COUNT; measure++) {
        counts =
            json_with_field(counts, measure_name(measure), number_json(sample->values[measure]));
    }
    double start = sample->start_ms - origin_ms;
    double end = start + sample->values[MEASURE_FRAME];
    json_t *frame = slice_json("frame", track, start, end - start);
    events = json_with_item(events, json_with_field(frame, "args", counts));
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        double ms = fmin(sample->values[stage], end - start);
        if (ms > 0) {
            events = json_with_item(events, slice_json(STAGE_NAMES[stage], track, start, ms));
            start += ms;
        }
    }
    return json_with_item(events, slice_json("wait", track, start, end - start));
}

static json_t *track_json(const Case *subject, int track) {
    return json_pack("{ss ss si si s{ss}}", "name", "thread_name", "ph", "M", "pid", 1, "tid",
                     track, "args", "name", case_label(subject).text);
}

bool bench_write_trace(const Results *results, FILE *file) {
    json_t *events = json_pack("[{ss ss si s{ss}}]", "name", "process_name", "ph", "M", "pid", 1,
                               "args", "name", "citymark bench");
    for (size_t i = 0; i < results->cases.count; i++) {
        const CaseResult *result = &results->cases.items[i];
        int track = case_number(results, result);
        events = json_with_item(events, track_json(&result->subject, track));
        for (size_t frame = 0; frame < result->samples.count; frame++) {
            events = with_frame(events, &result->samples.items[frame], track, results->start_ms);
        }
    }
    return json_finish(json_pack("{so ss so}", "traceEvents", events, "displayTimeUnit", "ms",
                                 "otherData", conditions_json(results)),
                       JSON_COMPACT, file);
}
