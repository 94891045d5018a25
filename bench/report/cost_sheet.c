#include "bench/report/sheets.h"

#include <string.h>

static bool write_known_costs(const CostModel *model, Markup markup, FILE *file) {
    Table table = {.text_columns = 1};
    for (int kind = 0; kind < COST_COUNT; kind++) {
        const Cost *cost = &model->costs[kind];
        if (cost->reason) {
            continue;
        }
        if (!table.columns) {
            table_names(&table, "what,estimate,95% interval");
            table_end_row(&table);
        }
        int decimals = decimals_for(fabs(cost->value));
        table_cell(&table, "%s", cost_name(model, kind));
        table_cell(&table, "%.*f %s", decimals, cost->value, COSTS[kind].unit);
        if (isinf(cost->high)) {
            table_cell(&table, "too few frames");
        } else {
            table_cell(&table, "%.*f to %.*f", decimals, cost->low, decimals, cost->high);
        }
    }
    return !table.columns ? !table.out_of_memory : table_finish(&table, markup, file);
}

// A line for each reason.
static void write_unknown_costs(const Cost *costs, Markup markup, FILE *file) {
    bool told[COST_COUNT] = {0};
    for (int kind = 0; kind < COST_COUNT; kind++) {
        char names[512] = "";
        size_t length = 0;
        for (int other = kind; costs[kind].reason && other < COST_COUNT; other++) {
            if (!told[other] && costs[other].reason &&
                strcmp(costs[other].reason, costs[kind].reason) == 0) {
                length += (size_t)snprintf(names + length, sizeof names - length, "%s%s",
                                           length ? ", " : "", COSTS[other].name);
                told[other] = true;
            }
        }
        if (length) {
            write_note(markup, file, "Not known for %s: %s.", names, costs[kind].reason);
        }
    }
}

static void write_uncovered(Markup markup, FILE *file) {
    int count = 0;
    for (Batch batch = 0; batch < BATCH_COUNT; batch++) {
        count += !costs_cover(batch);
    }
    Label names = {""};
    int named = 0;
    for (Batch batch = 0; batch < BATCH_COUNT; batch++) {
        size_t length = strlen(names.text);
        if (!costs_cover(batch)) {
            snprintf(names.text + length, sizeof names.text - length, "%s%s",
                     list_separator(named++, count), BATCH_NAMES[batch]);
        }
    }
    write_note(markup, file,
               "The model does not cover --batch %s, nor --cull hiz: one of their calls stands for "
               "many draws, at prices of their own. Nor does it cover culling or building the "
               "city. For those, see --suite scale.",
               names.text);
}

bool write_costs(const Results *results, Markup markup, FILE *file) {
    const CostModel *model = &results->model;
    write_heading("What each kind of work costs here", markup, file);
    write_explanation(
        "Drawing a frame is taken to cost a fixed time, and a price for each draw, "
        "triangle and change of state. To estimate your own engine's frame on this machine, "
        "multiply its counts by these prices.",
        markup, file);
    bool written = write_known_costs(model, markup, file);
    if (model->held_out) {
        write_note(
            markup, file,
            "Fitted to %d cases. When one at a time was left out, %d were predicted, all within "
            "%.0f%%.",
            model->fitted, model->held_out, ceil(100 * model->worst_error));
    }
    if (!model->costs[COST_SWITCH].reason) {
        write_note(markup, file, "A draw from a buffer of its own pays for a switch too.");
    }
    write_uncovered(markup, file);
    write_unknown_costs(model->costs, markup, file);
    return written;
}
