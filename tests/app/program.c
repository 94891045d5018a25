#include "app/program.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void become(const Launch *launch, const Child *child) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGINT, SIG_DFL); // a test run in the background inherits them ignored
    signal(SIGHUP, SIG_DFL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(launch->out ? launch->out : fileno(child->out), STDOUT_FILENO);
    dup2(fileno(child->err), STDERR_FILENO);
    setenv("CITYMARK_GL_DEBUG", "1", 1);
#ifdef SANITIZED
    setenv("LD_LIBRARY_PATH", BUILD_FOLDER "/tests", 1); // LD_PRELOAD cannot hold a space
    setenv("LD_PRELOAD", "libkeep_libraries.so", 1);
    setenv("ASAN_OPTIONS", "verify_asan_link_order=0:abort_on_error=1:allocator_may_return_null=1",
           1);
#endif
    for (const char *const *change = launch->environment; change && *change; change++) {
        strchr(*change, '=') ? putenv((char *)*change) : unsetenv(*change);
    }
#ifndef SANITIZED // a sanitizer reserves terabytes of addresses
    if (launch->max_memory > 0) {
        setrlimit(RLIMIT_AS, &(struct rlimit){launch->max_memory, launch->max_memory});
    }
#endif
    execvp(launch->argv[0], (char *const *)launch->argv);
    _exit(127);
}

Child program_start(const Launch *launch) {
    Child child = {.out = tmpfile(), .err = tmpfile()};
    cr_assert(child.out && child.err);
    child.pid = fork();
    if (child.pid == 0) {
        become(launch, &child);
    }
    cr_assert_gt(child.pid, 0);
    return child;
}

static Contents take_capture(FILE *file) {
    rewind(file);
    Contents contents = read_stream(file);
    fclose(file);
    return contents;
}

Run program_wait(Child child) {
    int status = 0;
    struct rusage usage;
    cr_assert_eq(wait4(child.pid, &status, 0, &usage), child.pid);
    Contents out = take_capture(child.out);
    Run run = {
        .status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
        .out = out.text,
        .out_size = out.size,
        .peak_bytes = (size_t)usage.ru_maxrss << 10,
        .err = take_capture(child.err).text,
    };
    cr_assert_null(strstr(run.err, "GL debug output"), "%s", run.err);
    return run;
}

Run program_run(const Launch *launch) {
    return program_wait(program_start(launch));
}

Run expect_success(Run run) {
    cr_assert_eq(run.status, 0, "status %d: %s", run.status, run.err);
    return run;
}

void expect_refusal(Run run, int status, const char *part) {
    cr_assert_eq(run.status, status, "status %d, wanting '%s': %s", run.status, part, run.err);
    cr_assert(strstr(run.err, part), "no '%s' in: %s", part, run.err);
    cr_assert_eq(strchr(run.err, '\n'), strchr(run.err, '\0') - 1, "not one line: %s", run.err);
}
