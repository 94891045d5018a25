#include "app/command.h"

#include <string.h>

extern const Command VIEW_COMMAND;
extern const Command RENDER_COMMAND;
extern const Command BENCH_COMMAND;
extern const Command STRESS_COMMAND;
extern const Command COMPARE_COMMAND;
extern const Command GENERATE_COMMAND;
extern const Command EXPORT_COMMAND;
extern const Command INFO_COMMAND;

// In the order that help lists them. The first runs when no command is named.
const Command *const COMMANDS[] = {
    // clang-format off
    &VIEW_COMMAND,
    &RENDER_COMMAND,
    &BENCH_COMMAND,
    &STRESS_COMMAND,
    &COMPARE_COMMAND,
    &GENERATE_COMMAND,
    &EXPORT_COMMAND,
    &INFO_COMMAND,
    NULL,
    // clang-format on
};

const Command *command_find(const char *name) {
    for (const Command *const *command = COMMANDS; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            return *command;
        }
    }
    return NULL;
}
