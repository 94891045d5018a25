#include "app/measuring.h"

#include "base/system/files.h"

#include <string.h>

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
                     .warmup = measuring->warmup, .seconds = measuring->seconds,
                     .aimed = arguments_given(arguments, "at") != NULL,
                     .at = {arguments->at.lat, arguments->at.lon}},
        .renderer = graphics->renderer,
        .pool = session->pool,
    };
}

// A NAME is of something within a file, such as a tag.
static bool option_takes_path(const Option *option) {
    return option_takes_name(option) && strcmp(option->value, "NAME") != 0;
}

// Where a path starts within a word of the command line, or else the word's end.
static const char *path_within(const Arguments *arguments, const char *word) {
    const char *end = strchr(word, '\0');
    for (size_t i = 0; i < arguments->given.count; i++) {
        const GivenOption *given = &arguments->given.items[i];
        if (option_takes_path(given->option) && strchr(given->text, '\0') == end) {
            return given->text;
        }
    }
    return word == arguments->files[0] ? word : end;
}

// NULL when memory runs out.
static char *without_folders(const char *word, const char *path) {
    char *copy = strdup(word);
    if (copy) {
        char *start = copy + (path - word);
        for (size_t length = strlen(start); length > 1 && !*base_name(start);) {
            start[--length] = '\0'; // a folder's name may end in a separator
        }
        const char *name = base_name(start);
        memmove(start, name, strlen(name) + 1);
    }
    return copy;
}

bool command_record(RecordedCommand *command, const Arguments *arguments, Error *error) {
    command->words = calloc((size_t)arguments->argc, sizeof *command->words);
    bool copied = command->words != NULL;
    for (int i = 1; copied && i < arguments->argc; i++) {
        const char *word = arguments->argv[i];
        command->words[i - 1] = without_folders(word, path_within(arguments, word));
        copied = command->words[i - 1] != NULL;
    }
    return copied || fail_memory(error);
}

void command_forget(RecordedCommand *command) {
    for (const char **word = command->words; word && *word; word++) {
        free((char *)*word);
    }
    free(command->words);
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
