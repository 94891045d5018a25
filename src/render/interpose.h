// Puts a function of ours between the program and one of the driver's, for the files that count GL
// calls. They list ROW(result, function, (parameters), (arguments), what to note), and expand the
// list once with DEFINE_PROCEDURE or DEFINE_FUNCTION, and once, after loading, with INTERPOSE.
#pragma once

#include <glad/gl.h>

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists
#define DEFINE_WATCHED(result, function, parameters, body) \
    static result (GLAD_API_PTR *driver_##function) parameters; \
    static result GLAD_API_PTR watched_##function parameters { body; }
#define DEFINE_PROCEDURE(result, function, parameters, arguments, note) \
    DEFINE_WATCHED(result, function, parameters, note; driver_##function arguments)
#define DEFINE_FUNCTION(result, function, parameters, arguments, note) \
    DEFINE_WATCHED(result, function, parameters, note; return driver_##function arguments)
// NOLINTEND(bugprone-macro-parentheses)

// A function that the driver lacks stays NULL.
#define INTERPOSE(result, function, parameters, arguments, note) \
    if (glad_gl##function && glad_gl##function != watched_##function) { \
        driver_##function = glad_gl##function; \
        glad_gl##function = watched_##function; \
    }
// clang-format on
