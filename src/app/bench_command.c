#include "app/command.h"
#include "app/measuring.h"
#include "app/option_groups.h"
#include "app/progress.h"
#include "base/numbers.h"
#include "bench/pictures.h"
#include "bench/report/reports.h"

#include <string.h>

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
    {"rounds", "N", "how often the cases take turns (6, or the suite's)", parse_int,
     FIELD(Measuring, rounds), .min = 1, .max = 1000},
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

static bool is_among(const Option *option, const Option *table) {
    while (table->name && table != option) {
        table++;
    }
    return table->name != NULL;
}

static bool is_named(const Option *option, const char *const *names) {
    while (*names && strcmp(*names, option->name) != 0) {
        names++;
    }
    return *names != NULL;
}

// `score` takes nothing that would change its work. The others keep their cities and cameras.
static bool suite_takes(Suite suite, const Option *option) {
    static const char *const OF_SCORE[] = {"suite",      "json",        "csv",    "html",
                                           "trace",      "differences", "device", "threads",
                                           "max-memory", NULL};
    static const char *const OF_THE_CITY[] = {"seed", "threads", NULL};
    if (suite == SUITE_SCORE) {
        return is_named(option, OF_SCORE);
    }
    if (strcmp(option->name, "size") == 0) {
        return suite == SUITE_SCALE;
    }
    return is_among(option, CITY_OPTIONS)
               ? is_named(option, OF_THE_CITY)
               : !is_among(option, CAMERA_OPTIONS) && strcmp(option->name, "regen") != 0;
}

static bool check_trial_options(const Arguments *arguments, Suite suite, Error *error) {
    if (arguments->files[0]) {
        return fail(error, STATUS_BAD_INPUT, "--suite %s makes its own cities; leave out %.200s",
                    SUITE_NAMES[suite], arguments->files[0]);
    }
    for (size_t i = 0; i < arguments->given.count; i++) {
        const Option *option = arguments->given.items[i].option;
        if (!suite_takes(suite, option)) {
            return fail(error, STATUS_BAD_INPUT,
                        "--suite %s fixes its work, so that runs compare; leave out --%s",
                        SUITE_NAMES[suite], option->name);
        }
    }
    return true;
}

static void take_fixed_defaults(Arguments *arguments, const SuiteDesc *suite) {
    Measuring *measuring = arguments->own;
    DrawSettings *settings = &arguments->draw.settings;
    if (!arguments_given(arguments, "resolution")) {
        settings->width = suite->width;
        settings->height = suite->height;
    }
    settings->quality = arguments_given(arguments, "quality") ? settings->quality : QUALITY_LOW;
    measuring->frames = arguments_given(arguments, "frames") ? measuring->frames : suite->frames;
    measuring->rounds = arguments_given(arguments, "rounds") ? measuring->rounds : suite->rounds;
    // The frames of the picture check warm a case enough.
    measuring->warmup = arguments_given(arguments, "warmup") ? measuring->warmup : 0;
}

static bool choose_cases(Arguments *arguments, CaseList *cases, Error *error) {
    CaseChoice choice = choice_from_arguments(arguments);
    if (arguments_given(arguments, "suite") || !choice_has_lists(&choice)) {
        choice.suite = ((const BenchOptions *)arguments->own)->suite;
        if (!arguments_given(arguments, "size") && !arguments->files[0]) {
            arguments->city.width = arguments->city.depth = SUITES[choice.suite].size;
        }
    }
    const SuiteDesc *suite = &SUITES[choice.suite];
    if (suite->trials && !check_trial_options(arguments, choice.suite, error)) {
        return false;
    }
    if (suite->version) {
        take_fixed_defaults(arguments, suite);
        choice.largest_trial = max_int(arguments->city.width, arguments->city.depth);
        Trial largest = {.size = min_int(choice.largest_trial, suite->size)};
        arguments->city =
            trial_city(choice.suite, &largest, arguments->city.seed); // for the digest
    }
    ((Measuring *)arguments->own)->seconds =
        arguments_given(arguments, "rounds") ? 0 : suite->seconds;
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
    {"bench --suite scale --html scale.html", "which batch mode to use, for how many objects"},
    {"bench --suite score", "one number for this machine, in about a minute"},
    {"bench --html ladder.html", "the standard ladder, with charts"},
    {"bench --suite all --html costs.html", "what draws, state changes and uploads cost here"},
    {"bench --size 200 --detail shell --batch segment,building,instanced",
     "what batching buys on this driver"},
    {"bench level.glb --html level.html", "what batching would buy in your own scene"},
    {"bench --size 15000 --detail auto --camera street,aerial", "a million buildings"},
    {"bench --size 300 --detail shell --regen frame --json -", "a new city every frame"},
    {0},
};

const Command BENCH_COMMAND = {
    .name = "bench",
    .summary = "time generation and drawing; compare merge and batch modes",
    .usage = "[CITY.json|MAP|MODEL] [OPTIONS]",
    .description =
        "Times every combination of the comma lists given to --merge, --batch, --detail, --cull, "
        "--state, --sort, --upload, --chunk and --camera, and fits a cost to each kind of work. "
        "With no strategy given, it climbs a standard ladder from one draw a segment to everything "
        "on. "
        "That and the other suites run at size 100 unless one is given, or 300 for chunks alone. "
        "The suites scale, score and buffers make their own cities. A model has a ladder of its "
        "own.\n"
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
