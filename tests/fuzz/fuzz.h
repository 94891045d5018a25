// What the libFuzzer targets share.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define require(condition)                                                                         \
    ((condition) ? (void)0 : (fprintf(stderr, "broken: %s\n", #condition), abort()))

// The name of a file that holds these bytes until the next call.
const char *file_holding(const uint8_t *data, size_t size);

// A name to save under.
const char *spare_file(void);

// The bytes as a string, for the caller to free.
char *text_of(const uint8_t *data, size_t size);

// Bad input gets status 2 and one line.
void require_refusal(const Error *error);
