// Reads a command line against the tables of commands and options.
#pragma once

#include "app/arguments.h"

// `argv` must outlive the arguments, which must be freed after a failure too, and not be moved.
bool arguments_parse(Arguments *arguments, int argc, const char *const *argv, Error *error);
