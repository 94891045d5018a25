#include "app/command_files.h"
#include "app/command_line.h"
#include "app/help.h"
#include "app/option_groups.h"
#include "base/interrupt.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

// By default glibc hands freed memory back and maps it again, which made some frames two or three
// times slower, depending on what had run before.
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 512 << 20);
#endif
}

// A stop is a request, so that files and children are cleaned up. A second one ends the program,
// but for a hangup, which a closing terminal and its shell both send.
static void handle_signals(void) {
    static const int STOPS[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(STOPS); i++) {
        struct sigaction action;
        sigaction(STOPS[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) { // as nohup leaves it
            action = (struct sigaction){.sa_handler = interrupt_request,
                                        .sa_flags = STOPS[i] == SIGHUP ? 0 : (int)SA_RESETHAND};
            sigaction(STOPS[i], &action, NULL);
        }
    }
    // A closed pipe and a file size limit are write errors like any other.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static bool run(Arguments *arguments, Error *error) {
    if (arguments->version) {
        printf("citymark %s\n", CITYMARK_VERSION);
    } else if (!arguments->help) {
        return command_files_check(arguments, error) && map_options_open(arguments, error) &&
               arguments->command->run(arguments, error);
    } else if (command_find(arguments->argv[1])) {
        help_print_command(arguments->command);
    } else {
        help_print_overview();
    }
    return true;
}

static bool flush_results(Error *error) {
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           fail(error, STATUS_FAILED, "cannot write to standard output: %s", strerror(errno));
}

int main(int argc, char **argv) {
    keep_freed_memory();
    handle_signals();

    Arguments arguments;
    Error error = {STATUS_FAILED, .message = "failed"};
    bool done = arguments_parse(&arguments, argc, (const char *const *)argv, &error) &&
                run(&arguments, &error) && flush_results(&error);
    arguments_free(&arguments);
    fflush(stdout);
    if (!done) {
        tell_user("%s", interrupted() ? "interrupted" : error.message);
    }
    if (interrupted()) {
        signal(interrupted(), SIG_DFL);
        raise(interrupted()); // so that a shell's loop around the program stops too
    }
    return done ? STATUS_OK : (int)error.status;
}
