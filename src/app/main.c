#include "app/command_line.h"
#include "app/help.h"
#include "base/interrupt.h"
#include "base/system/startup.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool run(Arguments *arguments, Error *error) {
    if (arguments->version) {
        printf("citymark %s\n", CITYMARK_VERSION);
    } else if (!arguments->help) {
        return command_files_open(arguments, error) && arguments->command->run(arguments, error);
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
    start_up();

    Arguments arguments;
    Error error = {STATUS_FAILED, .message = "failed"};
    bool done = arguments_parse(&arguments, argc, (const char *const *)argv, &error) &&
                run(&arguments, &error) && flush_results(&error);
    arguments_free(&arguments);
    fflush(stdout);
    if (!done) {
        tell_user("%s", interrupted() ? "interrupted" : error.message);
    }
    die_if_interrupted();
    return done ? STATUS_OK : (int)error.status;
}
