#include "app/command.h"
#include "app/measuring.h"
#include "base/numbers.h"
#include "base/system/files.h"
#include "bench/report/sweep.h"

enum { REGENERATED_FRAMES = 5 };

typedef struct StressOptions {
    Measuring measuring;
    IntList sizes;
    double budget_ms, first_frame_ms, timeout_seconds;
} StressOptions;

static const Option OPTIONS[] = {
    {"sizes", "N,N,...", "the map sizes to try (a search for the largest within the budget)",
     parse_ints, FIELD(StressOptions, sizes), .min = 1, .max = MAX_CITY_CELLS},
    {"budget-ms", "MS", "the longest median frame that passes (33)", parse_real,
     FIELD(StressOptions, budget_ms), .min = 0.001, .max = 1e6},
    {"first-frame-ms", "MS", "the longest first frame, from empty caches, that passes (1000)",
     parse_real, FIELD(StressOptions, first_frame_ms), .min = 0.001, .max = 1e6},
    {"timeout", "SECONDS", "how long one size may take (60)", parse_real,
     FIELD(StressOptions, timeout_seconds), .min = 0.001, .max = 1e6},
    {"frames", "N", "timed frames at each size, spread over the camera's first 10 s (20)",
     parse_int, FIELD(Measuring, frames), .min = 1, .max = MAX_BENCH_FRAMES},
    REPORT_OPTIONS,
    {0},
};

static void set_defaults(Arguments *arguments) {
    *(StressOptions *)arguments->own = (StressOptions){{.frames = 20, .rounds = 1, .warmup = 2},
                                                       .budget_ms = 33,
                                                       .first_frame_ms = 1000,
                                                       .timeout_seconds = 60};
    arguments->draw.motion.kind = MOTION_AERIAL;
}

static bool measure(void *context, const StressJob *job, Results *results, bool *hopeless,
                    Error *error) {
    Arguments *arguments = context;
    arguments->city.width = arguments->city.depth = job->size;
    if (arguments->city_file.path) { // a failure's message goes into the report
        arguments->city_file.path = base_name(arguments->city_file.path);
    }
    Session session = {0};
    Graphics graphics = {0};
    bool measured = session_open(&session, arguments, error);
    if (measured && !graphics_open(&graphics, arguments, session.pool, NULL, error)) {
        *hopeless = true;
        measured = false;
    }
    if (measured) {
        Case only = job->subject;
        RunDesc desc = run_from_arguments(arguments, &session, &graphics);
        desc.cases = &(CaseList){&only, 1, 1};
        if (job->regenerated) { // such frames are slow, and much alike
            desc.workload.regen = (Regen){.kind = REGEN_FRAME};
            desc.workload.frames = min_int(desc.workload.frames, REGENERATED_FRAMES);
            desc.workload.warmup = 0;
            desc.skips_census = true;
        }
        measured = bench_run(&desc, results, error);
    }
    graphics_close(&graphics);
    session_close(&session);
    return measured;
}

static void announce(void *context, const Case *subject, const StressRow *row) {
    (void)context;
    tell_user("trying %s at size %d, estimated at %.0f MiB",
              strategy_label(&subject->strategy).text, row->size, ceil(row->estimate_mb));
}

static bool write_reports(const Stress *stress, ReportFiles *files, Error *error) {
    static bool (*const WRITERS[])(const Stress *, FILE *) = {stress_write_json, stress_write_csv,
                                                              stress_write_html};
    bool shown = stress_write_text(stress, files->table) || fail_memory(error);
    bool written[REPORT_COUNT] = {0};
    for (size_t report = 0; report < COUNT_OF(WRITERS); report++) {
        FILE *file = files->outputs[report].file;
        written[report] = file && WRITERS[report](stress, file);
    }
    return report_files_commit(files, written, error) && shown;
}

static bool run(Arguments *arguments, Error *error) {
    const StressOptions *options = arguments->own;
    if (arguments_given(arguments, "size")) {
        return fail(error, STATUS_BAD_INPUT,
                    "--size: stress chooses the size; list some with --sizes, or give neither");
    }
    if (arguments->draw.cameras.count > 1) {
        return fail(error, STATUS_BAD_INPUT,
                    "--camera takes a list only in bench: give stress one");
    }
    CaseChoice choice = choice_from_arguments(arguments);
    CaseList cases = {0};
    RecordedCommand command = {0};
    bool done =
        cases_from_choice(&choice, &cases, error) && command_record(&command, arguments, error);
    arguments->draw.settings.forward = cases_need_forward(&cases);
    StressDesc desc = {
        .sizes = options->sizes.items,
        .size_count = options->sizes.count,
        .budget_ms = options->budget_ms,
        .first_frame_budget_ms = options->first_frame_ms,
        .regenerates = arguments->draw.regen.kind == REGEN_FRAME,
        .timeout_seconds = options->timeout_seconds,
        .cases = &cases,
        .file = &arguments->city_file,
        .city = arguments->city,
        .settings = arguments->draw.settings,
        .provenance = {command.words,
                       .system = system_describe("unknown", "unknown", arguments->threads),
                       .model = scene_census(&arguments->model.set)},
        .measure = measure,
        .announce = is_terminal(stderr) ? announce : NULL,
        .context = arguments,
    };
    stress_resume(&desc);
    ReportFiles files = {0};
    Stress stress = {0};
    done = done && report_files_open(&files, &options->measuring, error) &&
           stress_run(&desc, &stress, error) && write_reports(&stress, &files, error);
    report_files_discard(&files);
    stress_free(&stress);
    command_forget(&command);
    array_free(&cases);
    return done;
}

static const Example EXAMPLES[] = {
    {"stress --html limit.html", "the largest map at 30 frames a second, with curves"},
    {"stress --sizes 100,1000,10000 --regen frame --csv -", "the cost of regenerating"},
    {"stress --batch segment,building,chunk --detail shell --html curves.html",
     "where each way of batching gives out"},
    {"stress level.glb", "how many copies of your own scene fit in a frame"},
    {0},
};

const Command STRESS_COMMAND = {
    .name = "stress",
    .summary = "sweep map sizes until a budget breaks",
    .usage = "[CITY.json|MAP|MODEL] [OPTIONS]",
    .description =
        "Times each strategy of the comma lists on maps of several sizes, each in a process of its "
        "own, under --timeout and --max-memory. For each it names the largest size within the "
        "budget, for a warm frame, the first and a regenerated one. A larger map need not be "
        "slower, so it also names the costliest size, and says where the cost levels off.\n"
        "A size that breaks a limit is a result: the sweep goes on and exits 0. Ctrl-C reports "
        "the sizes that have finished.",
    .examples = EXAMPLES,
    .makes_city = true,
    .has_camera = true,
    .draws = true,
    .headless = true,
    .compares = true,
    .options = OPTIONS,
    .own_size = sizeof(StressOptions),
    .set_defaults = set_defaults,
    .list_outputs = list_reports,
    .run = run,
};
