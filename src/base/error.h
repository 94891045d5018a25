// A user's mistake or a failed run, carried up to whoever can show it. The library never prints.
#pragma once

#include <stdbool.h>

// The build names the dialect, as MinGW takes plain `printf` to mean Microsoft's.
#define PRINTF_LIKE(text, first) __attribute__((format(PRINTF_DIALECT, text, first)))

// The values are the program's exit statuses.
typedef enum Status {
    STATUS_OK = 0,
    STATUS_FAILED = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_INCONCLUSIVE = 3 // a check could neither pass nor fail
} Status;

typedef struct Error {
    Status status;
    bool out_of_memory; // an allocation failed, or the work was refused as over the budget
    char message[512];  // one line, with no final full stop
} Error;

// Fills `error`, which may be NULL. Control characters become '?', so the message stays one line.
PRINTF_LIKE(3, 4) void error_set(Error *error, Status status, const char *format, ...);

// Fills `error` and is false, so that a failure is one `return fail(...)`.
#define fail(error, ...) (error_set((error), __VA_ARGS__), false)

// Marks the error that was just set as a lack of memory, and is false.
static inline bool blame_memory(Error *error) {
    if (error) {
        error->out_of_memory = true;
    }
    return false;
}

static inline bool fail_memory(Error *error) {
    error_set(error, STATUS_FAILED, "out of memory");
    return blame_memory(error);
}
