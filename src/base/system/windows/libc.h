// What MinGW's C library lacks. The build includes this ahead of every file.
#pragma once

#include <limits.h>
#include <math.h>
#include <stddef.h>

// Its own make -Wconversion complain of every double.
#undef isfinite
#undef isinf
#undef isnan
#undef signbit
#define isfinite __builtin_isfinite
#define isinf __builtin_isinf
#define isnan __builtin_isnan
#define signbit __builtin_signbit

// In bytes of UTF-8, of which a character of a name may take three.
#undef PATH_MAX
#undef NAME_MAX
#define PATH_MAX 4096
#define NAME_MAX 765
#define PIPE_BUF 65536

#define O_CLOEXEC _O_NOINHERIT

void *memmem(const void *bytes, size_t size, const void *sought, size_t sought_size);
char *strcasestr(const char *text, const char *sought);
char *strsep(char **rest, const char *separators);
