#include "app/measuring.h"

static Values values_of(const IntList *list) {
    return (Values){list->items, list->count};
}

CaseChoice choice_from_arguments(const Arguments *arguments) {
    const DrawOptions *draw = &arguments->draw;
    return (CaseChoice){
        .suite = SUITE_NONE,
        .lists =
            {
                [SWITCH_MERGE] = values_of(&draw->merges),
                [SWITCH_BATCH] = values_of(&draw->batches),
                [SWITCH_DETAIL] = values_of(&draw->details),
                [SWITCH_CULL] = values_of(&draw->culls),
                [SWITCH_STATE] = values_of(&draw->states),
                [SWITCH_SORT] = values_of(&draw->sorts),
                [SWITCH_UPLOAD] = values_of(&draw->uploads),
                [SWITCH_CHUNK] = values_of(&draw->chunks),
            },
        .defaults = draw->settings.strategy,
        .cameras = values_of(&draw->cameras),
        .camera = draw->motion.kind,
    };
}

RunDesc run_from_arguments(const Arguments *arguments, const Session *session,
                           const Graphics *graphics) {
    const Measuring *measuring = arguments->own;
    const DrawOptions *draw = &arguments->draw;
    return (RunDesc){
        .workload = {session->city, draw->settings, draw->motion, draw->regen,
                     .frames = measuring->frames, .rounds = measuring->rounds,
                     .warmup = measuring->warmup},
        .arguments = arguments->argv + 1,
        .renderer = graphics->renderer,
        .pool = session->pool,
    };
}

bool list_reports(Arguments *arguments, RunFiles *files, Error *error) {
    (void)error;
    static const char *const ROLES[REPORT_COUNT] = {"--json", "--csv", "--html", "--trace"};
    const Measuring *measuring = arguments->own;
    for (int report = 0; report < REPORT_COUNT; report++) {
        run_files_add(files, FILE_WRITTEN, ROLES[report], measuring->paths[report]);
    }
    return true;
}

bool report_files_open(ReportFiles *files, const Measuring *measuring, Error *error) {
    *files = (ReportFiles){.table = stdout};
    for (int report = 0; report < REPORT_COUNT; report++) {
        const char *path = measuring->paths[report];
        if (!path) {
            continue;
        }
        if (!output_open(&files->outputs[report], path, error)) {
            return false;
        }
        if (files->outputs[report].file == stdout) {
            files->table = stderr;
        }
    }
    return true;
}

bool report_files_commit(ReportFiles *files, const bool written[REPORT_COUNT], Error *error) {
    bool saved = true;
    for (int report = 0; report < REPORT_COUNT; report++) {
        Output *output = &files->outputs[report];
        if (output->file) {
            saved &= output_finish(output, written[report] || fail_memory(error), error);
        }
    }
    return saved;
}

void report_files_discard(ReportFiles *files) {
    for (int report = 0; report < REPORT_COUNT; report++) {
        output_discard(&files->outputs[report]);
    }
}
