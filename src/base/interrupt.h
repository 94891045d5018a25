// A request to stop, which long loops poll so that they can clean up. The program's handlers for
// Ctrl-C and SIGTERM make the request; the library installs none.
#pragma once

#include "base/error.h"

// Safe in a signal handler. 0 withdraws the request.
void interrupt_request(int signal_number);

// The signal that asked to stop, or 0. Any thread.
int interrupted(void);

// False, with an error, once a stop has been asked for.
static inline bool keep_going(Error *error) {
    return !interrupted() || fail(error, STATUS_FAILED, "interrupted");
}
