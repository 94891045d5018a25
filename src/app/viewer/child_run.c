#include "app/viewer/child_run.h"

#include "app/progress.h"

#include <errno.h>
#include <string.h>

enum { MOST_LINES = 2000 };

// All but its progress is passed on to the terminal.
static void take_line(ChildRun *run, const char *line) {
    static const char MESSAGE[] = "citymark: ";
    const char *doing = progress_read_line(line, &run->share);
    if (doing) {
        snprintf(run->doing, sizeof run->doing, "%s", doing);
    } else if (strncmp(line, MESSAGE, strlen(MESSAGE)) == 0) {
        fprintf(stderr, "%s\n", line);
        error_set(&run->last_message, STATUS_FAILED, "%s", line + strlen(MESSAGE));
    } else {
        printf("%s\n", line);
        fflush(stdout);
        char *copy = run->printed.count < MOST_LINES ? strdup(line) : NULL;
        if (copy && !array_push(&run->printed, copy)) {
            free(copy);
        }
    }
}

static void *read_lines(void *context) {
    ChildRun *run = context;
    char line[1024];
    while (fgets(line, sizeof line, run->output) || (!feof(run->output) && errno == EINTR)) {
        if (ferror(run->output)) {
            clearerr(run->output);
            continue;
        }
        line[strcspn(line, "\r\n")] = '\0';
        pthread_mutex_lock(&run->lock);
        take_line(run, line);
        pthread_mutex_unlock(&run->lock);
    }
    atomic_store(&run->silent, true);
    return NULL;
}

static bool start_process(ChildRun *run, const char *program, const CommandWords *command) {
    size_t size = (command->list.count + 1) * sizeof(const char *);
    const char **argv = (const char **)malloc(size);
    FILE *log = NULL;
    bool started = argv && pipe_open(&run->output, &log);
    if (started) {
        memcpy((void *)argv, (const void *)words_argv(command), size);
        argv[0] = program;
        started = process_start(&run->process, argv, stdin, log);
        int cause = errno;
        fclose(log);
        errno = cause;
    }
    free((void *)argv);
    return started;
}

bool child_run_start(ChildRun *run, const char *program, const CommandWords *command,
                     Error *error) {
    *run = (ChildRun){.lock = PTHREAD_MUTEX_INITIALIZER};
    int cause = start_process(run, program, command)
                    ? pthread_create(&run->reader, NULL, read_lines, run)
                    : errno;
    if (cause == 0) {
        return true;
    }
    process_kill(&run->process);
    if (run->output) {
        fclose(run->output);
    }
    return fail(error, STATUS_FAILED, "cannot start %.300s: %s", program, strerror(cause));
}

static void note_outcome(const ChildRun *run, ProcessEnd end, LongWork *work) {
    Error *outcome = &work->outcome;
    if (end.crash[0]) {
        error_set(outcome, STATUS_FAILED, "it ended with %s%s", end.crash,
                  end.killed ? ", which is how the system frees memory" : "");
    } else if (end.status != STATUS_OK) {
        error_set(outcome, end.status == STATUS_BAD_INPUT ? STATUS_BAD_INPUT : STATUS_FAILED, "%s",
                  run->last_message.message[0] ? run->last_message.message : "it failed");
    } else {
        error_set(outcome, STATUS_OK, "Saved %.400s", work->output.text);
    }
}

bool child_run_follow(ChildRun *run, LongWork *work, int wait_ms) {
    if (work->cancelled && !run->interrupted) {
        run->interrupted = process_interrupt(&run->process);
    }
    pthread_mutex_lock(&run->lock);
    work->share = run->share;
    memcpy(work->doing, run->doing, sizeof work->doing);
    pthread_mutex_unlock(&run->lock);
    ProcessEnd end;
    if (!(wait_ms > 0 || atomic_load(&run->silent)) ||
        !process_wait(&run->process, wait_ms, &end)) {
        return false;
    }
    pthread_join(run->reader, NULL);
    pthread_mutex_destroy(&run->lock);
    fclose(run->output);
    work->printed = run->printed;
    note_outcome(run, end, work);
    return true;
}
