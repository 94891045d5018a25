// Reads a command line against the tables of commands and options.
#pragma once

#include "app/arguments.h"
#include "app/command.h"

// `argv` must outlive the arguments, which must be freed after a failure too, and not be moved.
bool arguments_parse(Arguments *arguments, int argc, const char *const *argv, Error *error);

// Comes before the command runs. Holds its outputs (Command.list_outputs) against the inputs and
// each other, and then reads the inputs that take long.
bool command_files_open(Arguments *arguments, Error *error);
