// The Windows API, for this folder alone: it defines `near`, `far` and many other plain words.
// The manifest makes the narrow functions take UTF-8.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <stdbool.h>
#include <stdio.h>
#include <windows.h>
// It needs windows.h first.
#include <psapi.h>

// Sets errno from the last call's error, and is false.
bool fail_from_win32(void);

// Takes over the handle, which may be the invalid one of a call that has just failed.
FILE *stream_from_handle(HANDLE handle, const char *mode);

static inline HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(fileno(stream));
}

// Zero if the system does not say.
static inline PROCESS_MEMORY_COUNTERS memory_of(HANDLE process) {
    PROCESS_MEMORY_COUNTERS memory = {0};
    GetProcessMemoryInfo(process, &memory, sizeof memory);
    return memory;
}

// Windows has no signals, so each copy of the program waits for an event of this name.
typedef struct StopEventName {
    char text[32];
} StopEventName;

static inline StopEventName stop_event_name(DWORD process_id) {
    StopEventName name;
    snprintf(name.text, sizeof name.text, "citymark-stop-%lu", process_id);
    return name;
}
