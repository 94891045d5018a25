// The JSON report, which `compare` and outside scripts read, and the Chrome trace.
#include "bench/pictures.h"
#include "bench/report/reports.h"

static json_t *count_json(double count) {
    return json_integer(llround(count));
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

static json_t *with_figures(json_t *object, const CaseResult *result) {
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
    object = json_with_field(object, "gpu_bytes", count_json((double)result->gpu_bytes));
    object = json_with_field(object, "first_frame_ms", number_json(result->first_frame_ms));
    object = json_with_field(object, "one_percent_low_fps", number_json(one_percent_low(result)));
    object = json_with_field(object, "differing_pixels", pixels);
    object = json_with_field(object, "picture_ok", json_boolean(!failed_match(result)));
    object = json_with_field(object, "speedup", speedup_json(result->speedup));
    return json_with_field(object, "ms", times);
}

static json_t *case_json(const CaseResult *result) {
    const Strategy *strategy = &result->subject.strategy;
    json_t *object =
        json_pack("{ss ss ss ss ss ss}", "merge", MERGE_NAMES[strategy->merge], "batch",
                  BATCH_NAMES[strategy->batch], "detail", DETAIL_NAMES[strategy->detail], "cull",
                  CULL_NAMES[strategy->cull], "camera", MOTION_NAMES[result->subject.camera],
                  "status", case_ran(result) ? "ok" : "skipped");
    return case_ran(result) ? with_figures(object, result)
                            : json_with_field(object, "reason", text_json(result->refusal.message));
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
        rounds = json_with_item(rounds, json_pack("{so so}", "fill_floor_ms",
                                                  number_json(round->fill_floor_ms), "rss_mb",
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
    body = json_with_field(body, "fill_floor_ms", number_json(results->fill_floor_ms));
    body = json_with_field(body, "peak_rss_mb", number_json(results->peak_rss_mb));
    body = json_with_field(body, "rounds", rounds_json(results));
    return report_json(&results->provenance, body);
}

bool bench_write_json(const Results *results, FILE *file) {
    json_t *cases = json_array();
    for (size_t i = 0; i < results->cases.count; i++) {
        cases = json_with_item(cases, case_json(&results->cases.items[i]));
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
    json_t *name = json_sprintf("%s, %s", strategy_label(&subject->strategy).text,
                                MOTION_NAMES[subject->camera]);
    return json_pack("{ss ss si si s{so}}", "name", "thread_name", "ph", "M", "pid", 1, "tid",
                     track, "args", "name", name);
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
