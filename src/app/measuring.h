// What `bench` and `stress` share: a run described by the arguments, and its report files.
#pragma once

#include "app/graphics.h"
#include "app/session.h"
#include "base/output.h"
#include "base/run_files.h"
#include "bench/runner.h"

enum { MAX_BENCH_FRAMES = 100000 };

typedef enum Report { REPORT_JSON, REPORT_CSV, REPORT_HTML, REPORT_TRACE, REPORT_COUNT } Report;

// The start of both commands' own options.
typedef struct Measuring {
    const char *paths[REPORT_COUNT];
    int frames, rounds, warmup, seconds;
} Measuring;

// clang-format off
#define REPORT_OPTIONS \
    {"json", "F", "write the report as JSON", parse_file, FIELD(Measuring, paths[REPORT_JSON])}, \
    {"csv", "F", "write it as CSV", parse_file, FIELD(Measuring, paths[REPORT_CSV])}, \
    {"html", "F", "write it as one page with charts", parse_file, FIELD(Measuring, paths[REPORT_HTML])}
// clang-format on

// The lists that were given, with no suite. It points into the arguments.
CaseChoice choice_from_arguments(const Arguments *arguments);

// The caller adds the cases and the command.
RunDesc run_from_arguments(const Arguments *arguments, const Session *session,
                           const Graphics *graphics);

// The command as reports give it. They are for sharing, so every file goes by its name alone.
typedef struct RecordedCommand {
    const char **words; // those after the program's name, ending with NULL
} RecordedCommand;

// Forget it either way.
bool command_record(RecordedCommand *command, const Arguments *arguments, Error *error);
void command_forget(RecordedCommand *command);

// For Command.list_outputs.
bool list_reports(Arguments *arguments, RunFiles *files, Error *error);

typedef struct ReportFiles {
    Output outputs[REPORT_COUNT]; // `file` is NULL for those not asked for
    FILE *table;                  // standard output, unless a report goes there
} ReportFiles;

bool report_files_open(ReportFiles *files, const Measuring *measuring, Error *error);

// Commits the reports for which `written` is true; for the others, memory ran out. One that
// cannot be saved does not lose the rest.
bool report_files_commit(ReportFiles *files, const bool written[REPORT_COUNT], Error *error);

// Also safe after a commit.
void report_files_discard(ReportFiles *files);
