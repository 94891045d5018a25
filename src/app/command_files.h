// What a command line reads and writes, checked before the command runs.
#pragma once

#include "app/command.h"

// Holds the command's outputs (Command.list_outputs) against the inputs and each other.
bool command_files_check(Arguments *arguments, Error *error);
