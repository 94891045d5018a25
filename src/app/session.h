// The city that the arguments describe, and the threads that work on it.
#pragma once

#include "app/arguments.h"

typedef struct Session {
    Pool *pool;
    City *city; // with the city file's buildings
} Session;

bool session_open(Session *session, const Arguments *arguments, Error *error);

// Also safe after a failed open, and on a zeroed session.
void session_close(Session *session);
