#include "base/system/startup.h"

#include "base/interrupt.h"
#include "base/system/windows/win32.h"

#include <fcntl.h>
#include <mmsystem.h>
#include <signal.h>
#include <stdlib.h>

// A laptop's drivers look for these in a program, and then give it the discrete GPU.
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;

// The console outlives the program, so it gets these back.
static UINT earlier_code_page;
static DWORD earlier_mode;

static void restore_console(void) {
    fflush(stdout);
    SetConsoleOutputCP(earlier_code_page);
    if (earlier_mode) {
        SetConsoleMode(handle_of(stderr), earlier_mode);
    }
}

static void prepare_console(void) {
    earlier_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    if (GetConsoleMode(handle_of(stderr), &earlier_mode)) { // for the progress bar
        SetConsoleMode(handle_of(stderr), earlier_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    atexit(restore_console);
}

// On a thread of its own. FALSE lets the system end the program.
static BOOL WINAPI on_console_event(DWORD event) {
    bool by_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    if (by_key && interrupted()) {
        return FALSE;
    }
    interrupt_request(by_key ? SIGINT : SIGTERM);
    if (!by_key) {
        Sleep(INFINITE); // a closing console waits a few seconds, but only while this runs
    }
    return TRUE;
}

static void CALLBACK on_stop_event(void *context, BOOLEAN timed_out) {
    (void)context, (void)timed_out;
    interrupt_request(SIGTERM);
}

static void listen_for_stop(void) {
    HANDLE event = CreateEventA(NULL, TRUE, FALSE, stop_event_name(GetCurrentProcessId()).text),
           wait;
    if (event) {
        RegisterWaitForSingleObject(&wait, event, on_stop_event, NULL, INFINITE,
                                    WT_EXECUTEONLYONCE);
    }
}

void start_up(void) {
    _fmode = _O_BINARY;
    _setmode(fileno(stdin), _O_BINARY);
    _setmode(fileno(stdout), _O_BINARY);
    prepare_console();
    SetConsoleCtrlHandler(on_console_event, TRUE);
    listen_for_stop();
    timeBeginPeriod(1); // or every wait would take 16 ms
    // Neither a DLL nor ffmpeg.exe is to be picked up from a folder of somebody else's cities.
    SetDllDirectoryA("");
    SetEnvironmentVariableA("NoDefaultCurrentDirectoryInExePath", "1");
}

void die_if_interrupted(void) {
    if (interrupted()) {
        exit((int)STATUS_CONTROL_C_EXIT);
    }
}
