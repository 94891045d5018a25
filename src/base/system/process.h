// Other processes: programs that are run, and copies of this one. Failures leave errno.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Zero is none, and so is one whose end has been seen.
typedef struct Process {
    intptr_t handle;
} Process;

typedef struct ProcessEnd {
    int status;     // if it exited by itself
    char crash[64]; // otherwise such as "signal 11 (Segmentation fault)"
    bool killed;    // as the system does when memory runs out
} ProcessEnd;

// Children inherit an end only as their input.
bool pipe_open(FILE **reading, FILE **writing);

// Finds argv[0] in PATH, or fails with ENOENT. All that it prints goes to `log`.
bool process_start(Process *process, const char *const *argv, FILE *input, FILE *log);

// Waits up to this long. False if it still runs.
bool process_wait(Process *process, int milliseconds, ProcessEnd *end);
void process_kill(Process *process);

// Asks another copy of this program to stop, as Ctrl-C would. False if it cannot be asked yet.
bool process_interrupt(const Process *process);

// The file of the running program.
bool own_program_path(char path[PATH_MAX]);

size_t process_resident_bytes(const Process *process);

// A copy of this program that does one task and ends, or dies with its parent. The two share
// `mailbox`, which should hold no pointers.
typedef struct Subtask {
    Process process;
    void *mailbox;
    size_t size;
    intptr_t resources[2]; // the system's own
} Subtask;

typedef void (*SubtaskWork)(const void *context, void *mailbox);

// The mailbox starts as a copy of `letter`. Call it before starting any thread.
bool subtask_start(Subtask *subtask, SubtaskWork work, const void *context, const void *letter,
                   size_t size);

// Kills it if it still runs. Also safe after a failed start.
void subtask_close(Subtask *subtask);

// Without fork, the copy starts from main with the same arguments. So call this as soon as
// `context` is ready, and before writing anything. In such a copy it does the work and exits.
void subtask_resume(SubtaskWork work, const void *context);
