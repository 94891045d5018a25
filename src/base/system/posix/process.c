#include "base/system/process.h"

#include "base/system/posix/proc.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

static FILE *open_end(int end, const char *mode) {
    fcntl(end, F_SETFD, FD_CLOEXEC); // or a child would hold its own input open for ever
    FILE *stream = fdopen(end, mode);
    if (!stream) {
        close(end);
    }
    return stream;
}

bool pipe_open(FILE **reading, FILE **writing) {
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    FILE *out = open_end(ends[0], "rb"), *in = open_end(ends[1], "wb");
    if (out && in) {
        *reading = out;
        *writing = in;
        return true;
    }
    if (out || in) {
        fclose(out ? out : in);
    }
    errno = ENOMEM;
    return false;
}

bool process_start(Process *process, const char *const *argv, FILE *input, FILE *log) {
    pid_t pid = 0;
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause == 0) {
        const int sources[] = {fileno(input), fileno(log), fileno(log)};
        for (int target = 0; target < 3 && cause == 0; target++) {
            cause = posix_spawn_file_actions_adddup2(&actions, sources[target], target);
        }
        if (cause == 0) {
            cause = posix_spawnp(&pid, argv[0], &actions, NULL, (char *const *)argv, environ);
        }
        posix_spawn_file_actions_destroy(&actions);
    }
    *process = (Process){cause == 0 ? pid : 0};
    errno = cause;
    return cause == 0;
}

bool process_wait(Process *process, int milliseconds, ProcessEnd *end) {
    enum { NAP_MS = 5 };
    int status = 0;
    for (int waited = 0; waitpid((pid_t)process->handle, &status, WNOHANG) == 0; waited += NAP_MS) {
        if (waited >= milliseconds) {
            return false;
        }
        poll(NULL, 0, NAP_MS);
    }
    *process = (Process){0};
    *end = (ProcessEnd){.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1};
    if (WIFSIGNALED(status)) {
        int number = WTERMSIG(status);
        snprintf(end->crash, sizeof end->crash, "signal %d (%s)", number, strsignal(number));
        end->killed = number == SIGKILL;
    }
    return true;
}

void process_kill(Process *process) {
    if (process->handle) {
        kill((pid_t)process->handle, SIGKILL);
        while (waitpid((pid_t)process->handle, NULL, 0) < 0 && errno == EINTR) {
        }
        *process = (Process){0};
    }
}

bool process_interrupt(const Process *process) {
    return process->handle && kill((pid_t)process->handle, SIGTERM) == 0;
}

bool own_program_path(char path[PATH_MAX]) {
    return realpath("/proc/self/exe", path) != NULL;
}

size_t process_resident_bytes(const Process *process) {
    return proc_status_bytes((pid_t)process->handle, "VmRSS");
}

bool subtask_start(Subtask *subtask, SubtaskWork work, const void *context, const void *letter,
                   size_t size) {
    *subtask = (Subtask){.size = size};
    void *mailbox = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (mailbox == MAP_FAILED) {
        return false;
    }
    subtask->mailbox = memcpy(mailbox, letter, size);
    pid_t parent = getpid();
    pid_t child = fork();
    if (child == 0) {
#ifdef __linux__
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
        if (getppid() == parent) {
            work(context, mailbox);
        }
        _exit(EXIT_SUCCESS); // exit() would flush the parent's open files a second time
    }
    subtask->process.handle = child > 0 ? child : 0;
    return child > 0;
}

void subtask_close(Subtask *subtask) {
    process_kill(&subtask->process);
    if (subtask->mailbox) {
        munmap(subtask->mailbox, subtask->size);
    }
    *subtask = (Subtask){0};
}

// A forked copy never comes this way.
void subtask_resume(SubtaskWork work, const void *context) {
    (void)work, (void)context;
}
