#include "bench/compare.h"

#include "app/command.h"
#include "base/output.h"
#include "bench/report/side_by_side.h"

typedef struct CompareOptions {
    double fail_over; // per cent
    bool absolute;
    const char *page;
} CompareOptions;

static const Option OPTIONS[] = {
    {"fail-over", "PERCENT", "how far a time or a count may grow (10%)", parse_percent,
     FIELD(CompareOptions, fail_over), .max = 10000},
    {"absolute", NULL, "compare milliseconds even on one device and driver", parse_switch,
     FIELD(CompareOptions, absolute)},
    {"html", "F", "set any number of reports side by side, on one page", parse_file,
     FIELD(CompareOptions, page)},
    {0},
};

static void set_defaults(Arguments *arguments) {
    *(CompareOptions *)arguments->own = (CompareOptions){.fail_over = 10};
}

static bool list_outputs(Arguments *arguments, RunFiles *files, Error *error) {
    (void)error;
    run_files_add(files, FILE_WRITTEN, "--html", ((const CompareOptions *)arguments->own)->page);
    return true;
}

// The text may be NULL.
static bool write_page(const Arguments *arguments, Output *page, FILE *text, Error *error) {
    Lineup lineup;
    bool written =
        lineup_load(&lineup, arguments->files, (size_t)arguments->file_count, error) &&
        ((lineup_write_html(&lineup, page->file) && (!text || lineup_write_text(&lineup, text))) ||
         fail_memory(error));
    lineup_free(&lineup);
    return output_finish(page, written, error);
}

static bool run(Arguments *arguments, Error *error) {
    const CompareOptions *options = arguments->own;
    bool judges = !options->page || arguments_given(arguments, "fail-over");
    if (judges && arguments->file_count != 2) {
        return fail(error, STATUS_BAD_INPUT,
                    "a regression is judged between two reports, not %d; to set them side by side, "
                    "give --html F and no --fail-over",
                    arguments->file_count);
    }
    FILE *text = stdout;
    if (options->page) {
        Output page;
        if (!output_open(&page, options->page, error)) {
            return false;
        }
        text = page.file == stdout ? stderr : stdout;
        if (!write_page(arguments, &page, judges ? NULL : text, error)) {
            return false;
        }
    }
    return !judges || compare_reports(&(CompareDesc){arguments->files[0], arguments->files[1],
                                                     options->fail_over / 100, options->absolute},
                                      text, error);
}

static const Example EXAMPLES[] = {
    {"compare old.json new.json --fail-over 5%", "a regression gate"},
    {"compare mesa22.json mesa23.json", "what a new driver changed"},
    {"compare laptop.json desktop.json server.json --html machines.html", "machines side by side"},
    {0},
};

const Command COMPARE_COMMAND = {
    .name = "compare",
    .summary = "hold bench reports against each other",
    .usage = "OLD.json NEW.json [MORE.json...] [OPTIONS]",
    .description =
        "Tests each case of two reports from bench --json for a change in frame time. On one "
        "device and driver, times count in multiples of a reference pass that fills the screen, "
        "which takes out most of a machine's drift. Otherwise they count in milliseconds.\n"
        "Exits 1 on a significant slow-down past the limit, on draws, triangles or bytes past it, "
        "and on a failed picture check. Exits 3 on a slow-down past the limit that could be "
        "noise, and 2 when the reports are of different cities or workloads.\n"
        "With --html it ranks any number of reports instead, as of several machines, and fails "
        "none of them unless --fail-over is given too.",
    .examples = EXAMPLES,
    .reads_reports = true,
    .options = OPTIONS,
    .own_size = sizeof(CompareOptions),
    .set_defaults = set_defaults,
    .list_outputs = list_outputs,
    .run = run,
};
