// One of our own commands, run as another process, so that it is just what the printed line does,
// and its failure cannot take the window with it.
#pragma once

#include "app/viewer/dialog_state.h"
#include "base/system/process.h"

#include <pthread.h>
#include <stdatomic.h>

// It must not move while it runs.
typedef struct ChildRun {
    Process process;
    FILE *output;
    pthread_t reader;
    atomic_bool silent; // its output has ended
    bool interrupted;

    pthread_mutex_t lock; // of the rest
    double share;
    char doing[sizeof((LongWork){0}.doing)];
    Error last_message;
    FolderListing printed;
} ChildRun;

// `program` is run in place of the command's first word.
bool child_run_start(ChildRun *run, const char *program, const CommandWords *command, Error *error);

// Brings the work up to date, and passes on its being cancelled. True once it has its outcome.
bool child_run_follow(ChildRun *run, LongWork *work, int wait_ms);
