#include "bench/compare.h"

#include "app/command.h"

typedef struct CompareOptions {
    double fail_over; // per cent
    bool absolute;
} CompareOptions;

static const Option OPTIONS[] = {
    {"fail-over", "PERCENT", "how far a time or a count may grow (10%)", parse_percent,
     FIELD(CompareOptions, fail_over), .max = 10000},
    {"absolute", NULL, "compare milliseconds even on one device and driver", parse_switch,
     FIELD(CompareOptions, absolute)},
    {0},
};

static void set_defaults(Arguments *arguments) {
    *(CompareOptions *)arguments->own = (CompareOptions){.fail_over = 10};
}

static bool run(Arguments *arguments, Error *error) {
    const CompareOptions *options = arguments->own;
    CompareDesc desc = {arguments->files[0], arguments->files[1], options->fail_over / 100,
                        options->absolute};
    return compare_reports(&desc, stdout, error);
}

static const Example EXAMPLES[] = {
    {"compare old.json new.json --fail-over 5%", "a regression gate"},
    {"compare mesa22.json mesa23.json", "what a new driver changed"},
    {0},
};

const Command COMPARE_COMMAND = {
    .name = "compare",
    .summary = "hold two bench reports against each other",
    .usage = "OLD.json NEW.json [OPTIONS]",
    .description =
        "Tests each case of two reports from bench --json for a change in frame time. On one "
        "device and driver, times count in multiples of a reference pass that fills the screen, "
        "which takes out most of a machine's drift. Otherwise they count in milliseconds.\n"
        "Exits 1 on a significant slow-down past the limit, on draws, triangles or bytes past it, "
        "and on a failed picture check. Exits 3 on a slow-down past the limit that could be "
        "noise, and 2 when the reports are of different cities or workloads.",
    .examples = EXAMPLES,
    .file_count = 2,
    .options = OPTIONS,
    .own_size = sizeof(CompareOptions),
    .set_defaults = set_defaults,
    .run = run,
};
