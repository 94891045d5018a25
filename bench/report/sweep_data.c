// A stress run for other programs to read.
#include "bench/report/common.h"
#include "bench/report/scene_census.h"
#include "bench/report/sweep.h"

static json_t *row_json(const StressRow *row) {
    json_t *object =
        json_pack("{si ss so}", "size", row->size, "status", OUTCOME_NAMES[row->outcome],
                  "estimate_mb", number_json(row->estimate_mb));
    if (row->outcome != OUTCOME_OK) {
        object = json_with_field(object, "reason", text_json(row->reason.message));
    }
    if (!row_ran(row)) {
        return object;
    }
    json_t *times = json_object();
    for (int measure = 0; measure < TIME_MEASURES; measure++) {
        times =
            json_with_field(times, measure_name(measure), summary_json(row->summaries[measure]));
    }
    for (int measure = MEASURE_DRAWS; measure <= MEASURE_TRIANGLES; measure++) {
        object = json_with_field(object, measure_name(measure),
                                 json_integer(llround(row->summaries[measure].median)));
    }
    object = json_with_field(object, "buildings", json_integer((json_int_t)row->buildings));
    object = json_with_field(object, "generation_ms", number_json(row->generation_ms));
    object = json_with_field(object, "first_frame_ms", number_json(row->first_frame_ms));
    object = json_with_field(object, "regenerated_ms", number_json(row->regenerated_ms));
    object = json_with_field(object, "pictures_blank", json_boolean(row->blank));
    object = json_with_field(object, "fill_floor_ms", number_json(row->fill_floor_ms));
    object = json_with_field(object, "fill_layer_ms", number_json(row->fill_layer_ms));
    object = json_with_field(object, "peak_rss_mb", number_json(row->peak_rss_mb));
    return json_with_field(object, "ms", times);
}

static json_t *size_json(const StressRow *row) {
    return row ? json_integer(row->size) : json_null();
}

static json_t *limits_json(const Sweep *sweep) {
    static const char *const KEYS[FRAME_KINDS] = {"warm", "first_frame", "regenerated"};
    json_t *limits = json_object();
    for (FrameKind kind = 0; kind < FRAME_KINDS; kind++) {
        SizeLimit limit = sweep_limit(sweep, kind);
        limits = json_with_field(limits, KEYS[kind],
                                 json_pack("{so so so}", "safe_size", size_json(limit.safe),
                                           "first_size_over", size_json(limit.first_over),
                                           "largest_size", size_json(limit.largest)));
    }
    return limits;
}

static json_t *with_sweep(json_t *object, const Sweep *sweep) {
    json_t *rows = json_array();
    for (size_t i = 0; i < sweep->rows.count; i++) {
        rows = json_with_item(rows, row_json(&sweep->rows.items[i]));
    }
    SizeLimit warm = sweep_limit(sweep, FRAME_WARM);
    object = json_with_field(object, "largest_size", size_json(warm.largest));
    object = json_with_field(object, "next_size", size_json(warm.next));
    object = json_with_field(object, "limits", limits_json(sweep));
    object = json_with_field(object, "costliest_size", size_json(sweep_peak(sweep, MEASURE_FRAME)));
    object = json_with_field(object, "levels_off_size", size_json(sweep_plateau(sweep)));
    return json_with_field(object, "rows", rows);
}

bool stress_write_json(const Stress *stress, FILE *file) {
    json_t *strategies = json_array();
    for (size_t i = 0; i < stress->sweeps.count; i++) {
        const Sweep *sweep = &stress->sweeps.items[i];
        strategies = json_with_item(strategies,
                                    with_sweep(case_json(&sweep->subject, &sweep->refusal), sweep));
    }
    const StressDesc *desc = stress->desc;
    json_t *body =
        json_pack("{so so so sb}", "budget_ms", number_json(desc->budget_ms),
                  "first_frame_budget_ms", number_json(desc->first_frame_budget_ms), "scale",
                  number_json(desc->settings.scale), "forward", desc->settings.forward);
    if (desc->settings.traffic > 0) {
        body = json_with_field(body, "traffic", number_json(desc->settings.traffic));
    }
    body = with_scene(body, &stress->provenance.model);
    body = json_with_field(with_sweep(body, &stress->sweeps.items[0]), "strategies", strategies);
    return json_finish(report_json(stress_findings(stress), &stress->provenance, body),
                       JSON_INDENT(1), file);
}

static void add_row(Table *table, const Stress *stress, const Sweep *sweep, const StressRow *row) {
    table_exact(table, row->size);
    table_names(table, OUTCOME_NAMES[row->outcome]);
    table_cell(table, "%s", row->reason.message);
    table_exact(table, row_ran(row) ? (double)row->buildings : NAN);
    for (int figure = 0; figure <= FIGURE_ESTIMATE; figure++) {
        table_exact(table, figure_of(row, figure));
    }
    table_exact(table, row_ran(row) ? row->fill_floor_ms : NAN);
    table_provenance(table, &stress->provenance);
    table_switches(table, &sweep->subject.strategy, ~0U);
    table_exact(table, row_ran(row) ? row->fill_layer_ms : NAN);
    table_exact(table, stress->desc->settings.scale);
    table_exact(table, stress->desc->settings.forward);
    table_exact(table, stress->desc->settings.traffic);
    table_exact(table, figure_of(row, FIGURE_REGENERATED));
    table_exact(table, row_ran(row) ? (double)row->blank : NAN);
    table_end_row(table);
}

bool stress_write_csv(const Stress *stress, FILE *file) {
    Table table = {0};
    table_names(&table, "size,status,reason,buildings,generation_ms,first_frame_ms,frame_median_ms,"
                        "frame_p99_ms,peak_rss_mb,estimate_mb,fill_floor_ms");
    table_provenance(&table, NULL);
    table_switches(&table, NULL, ~0U);
    table_names(&table, "fill_layer_ms,scale,forward,traffic,regenerated_ms,pictures_blank");
    table_end_row(&table);
    for (size_t i = 0; i < stress->sweeps.count; i++) {
        const Sweep *sweep = &stress->sweeps.items[i];
        for (size_t row = 0; row < sweep->rows.count; row++) {
            add_row(&table, stress, sweep, &sweep->rows.items[row]);
        }
    }
    return table_finish(&table, MARKUP_CSV, file);
}
