#include "app/command.h"
#include "app/measuring.h"
#include "app/progress.h"
#include "bench/pictures.h"
#include "bench/report/reports.h"

typedef struct BenchOptions {
    Measuring measuring;
    Suite suite;
    bool window;
    const char *differences;
} BenchOptions;

static const Option OPTIONS[] = {
    {"suite", "NAME", "a ready set of cases (the ladder, unless a strategy is given)", parse_word,
     FIELD(BenchOptions, suite), WORDS(SUITE_NAMES)},
    {"frames", "N", "timed frames in each round, spread over the camera's first 10 s (10)",
     parse_int, FIELD(Measuring, frames), .min = 1, .max = MAX_BENCH_FRAMES},
    {"rounds", "N", "how often the cases take turns (6)", parse_int, FIELD(Measuring, rounds),
     .min = 1, .max = 1000},
    {"warmup", "N", "untimed frames before a case's first round (3)", parse_int,
     FIELD(Measuring, warmup), .max = MAX_BENCH_FRAMES},
    {"window", NULL, "show the frames in a window, with vsync off", parse_switch,
     FIELD(BenchOptions, window)},
    REPORT_OPTIONS,
    {"trace", "F", "write every frame as a Chrome trace, for Perfetto", parse_file,
     FIELD(Measuring, paths[REPORT_TRACE])},
    {"differences", "DIR", "where a failed picture check leaves its images (.)", parse_file,
     FIELD(BenchOptions, differences)},
    {0},
};

static void set_defaults(Arguments *arguments) {
    *(BenchOptions *)arguments->own =
        (BenchOptions){{.frames = 10, .rounds = 6, .warmup = 3}, .differences = "."};
    arguments->draw.motion.kind = MOTION_AERIAL;
}

static bool choose_cases(Arguments *arguments, CaseList *cases, Error *error) {
    CaseChoice choice = choice_from_arguments(arguments);
    if (arguments_given(arguments, "suite") || !choice_has_lists(&choice)) {
        choice.suite = ((const BenchOptions *)arguments->own)->suite;
        if (!arguments_given(arguments, "size") && !arguments->files[0]) {
            arguments->city.width = arguments->city.depth = suite_size(choice.suite);
        }
    }
    return cases_from_choice(&choice, cases, error);
}

static bool list_outputs(Arguments *arguments, RunFiles *files, Error *error) {
    const BenchOptions *options = arguments->own;
    // The default folder may be read-only, which matters only if a check fails.
    FileUse use = arguments_given(arguments, "differences") ? FILE_WRITTEN : FILE_MAYBE_WRITTEN;
    CaseList cases = {0};
    bool chosen = choose_cases(arguments, &cases, error);
    for (int number = 1; number <= (int)cases.count; number++) {
        char path[PATH_MAX];
        difference_path(options->differences, number, path);
        run_files_add(files, use, "--differences", path);
    }
    array_free(&cases);
    return chosen && list_reports(arguments, files, error);
}

typedef struct Bench {
    CaseList cases;
    RecordedCommand command;
    ReportFiles files;
    Session session;
    Window *window;
    Graphics graphics;
    Results results;
    Progress progress;
    Label playing;
} Bench;

static bool open_graphics(Bench *bench, const Arguments *arguments, Error *error) {
    const DrawSettings *settings = &arguments->draw.settings;
    if (((const BenchOptions *)arguments->own)->window) {
        WindowDesc desc = {"citymark bench", settings->width, settings->height, .exact_size = true};
        bench->window = window_create(&desc, error);
        if (!bench->window) {
            return false;
        }
    }
    return graphics_open(&bench->graphics, arguments, bench->session.pool,
                         bench->window ? window_load : NULL, error);
}

static void show_progress(void *context, const Case *next, double share_done) {
    Bench *bench = context;
    bench->playing = case_label(next);
    progress_update(&bench->progress, share_done, 1);
}

static bool measure(Bench *bench, const Arguments *arguments, Error *error) {
    RunDesc desc = run_from_arguments(arguments, &bench->session, &bench->graphics);
    desc.cases = &bench->cases;
    desc.arguments = bench->command.words;
    desc.window = bench->window;
    desc.shows_draws = bench->files.outputs[REPORT_HTML].file != NULL;
    desc.progress = show_progress;
    desc.context = bench;
    bench->progress = progress_start(bench->playing.text);
    bool measured = bench_run(&desc, &bench->results, error);
    progress_clear(&bench->progress);
    return measured;
}

static bool write_reports(Bench *bench, Error *error) {
    static bool (*const WRITERS[REPORT_COUNT])(const Results *, FILE *) = {
        bench_write_json, bench_write_csv, bench_write_html, bench_write_trace};
    bool shown = bench_write_text(&bench->results, bench->files.table) || fail_memory(error);
    bool written[REPORT_COUNT];
    for (int report = 0; report < REPORT_COUNT; report++) {
        FILE *file = bench->files.outputs[report].file;
        written[report] = file && WRITERS[report](&bench->results, file);
    }
    return report_files_commit(&bench->files, written, error) && shown;
}

static bool run(Arguments *arguments, Error *error) {
    const BenchOptions *options = arguments->own;
    Bench bench = {0};
    bool passed = choose_cases(arguments, &bench.cases, error) &&
                  command_record(&bench.command, arguments, error) &&
                  report_files_open(&bench.files, &options->measuring, error) &&
                  session_open(&bench.session, arguments, error) &&
                  open_graphics(&bench, arguments, error) && measure(&bench, arguments, error) &&
                  write_reports(&bench, error) &&
                  pictures_verdict(&bench.results, options->differences, error);
    results_free(&bench.results);
    graphics_close(&bench.graphics);
    if (bench.window) {
        window_destroy(bench.window);
    }
    session_close(&bench.session);
    report_files_discard(&bench.files);
    command_forget(&bench.command);
    array_free(&bench.cases);
    return passed;
}

static const Example EXAMPLES[] = {
    {"bench --html ladder.html", "the standard ladder, with charts"},
    {"bench --suite all --html costs.html", "what draws, state changes and uploads cost here"},
    {"bench --size 200 --detail shell --batch segment,building,instanced",
     "what batching buys on this driver"},
    {"bench --size 15000 --detail auto --camera street,aerial", "a million buildings"},
    {"bench --size 300 --detail shell --regen frame --json -", "a new city every frame"},
    {0},
};

const Command BENCH_COMMAND = {
    .name = "bench",
    .summary = "time generation and drawing; compare merge and batch modes",
    .usage = "[CITY.json|MAP] [OPTIONS]",
    .description =
        "Times every combination of the comma lists given to --merge, --batch, --detail, --cull, "
        "--state, --sort, --upload, --chunk and --camera, and fits a cost to each kind of work. "
        "With "
        "no strategy given, it climbs a standard ladder from one draw a segment to everything on. "
        "That and the other suites run at size 100 unless one is given, or 300 for chunks alone.\n"
        "Cases take turns, and their pictures are compared: a mismatch writes a difference image "
        "and exits 1. Ctrl-C reports the rounds that have finished.",
    .examples = EXAMPLES,
    .makes_city = true,
    .has_camera = true,
    .draws = true,
    .headless = true,
    .compares = true,
    .options = OPTIONS,
    .own_size = sizeof(BenchOptions),
    .set_defaults = set_defaults,
    .list_outputs = list_outputs,
    .run = run,
};
