// --help, written from the tables of commands and options.
#pragma once

#include "app/command.h"

extern const char PROGRAM_SUMMARY[], EXIT_STATUSES[];

void help_print_overview(void);
void help_print_command(const Command *command);

typedef struct OptionText {
    char form[64];     // such as "-o, --output FILE"
    char meaning[400]; // its help, with its words or limits
} OptionText;

OptionText help_describe(const Option *option);
