#pragma once

// Prints "citymark: " and one line on standard error.
__attribute__((format(printf, 1, 2))) void tell_user(const char *format, ...);
