// Reads a command line against the tables of commands and options.
#pragma once

#include "app/arguments.h"
#include "app/command.h"

// `argv` must outlive the arguments, which must be freed after a failure too, and not be moved.
bool arguments_parse(Arguments *arguments, int argc, const char *const *argv, Error *error);

// What a command line reads and writes, checked before the command runs.
// Holds the command's outputs (Command.list_outputs) against the inputs and each other.
bool command_files_check(Arguments *arguments, Error *error);
