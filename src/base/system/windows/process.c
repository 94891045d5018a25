#include "base/system/process.h"

#include "base/system/files.h"
#include "base/system/windows/win32.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Holds the inherited handle of the mailbox.
static const char SUBTASK_VARIABLE[] = "CITYMARK_SUBTASK";

enum { MAPPING, JOB }; // a Subtask's resources

bool pipe_open(FILE **reading, FILE **writing) {
    HANDLE ends[2];
    if (!CreatePipe(&ends[0], &ends[1], NULL, 16 * PIPE_BUF)) {
        return fail_from_win32();
    }
    FILE *out = stream_from_handle(ends[0], "rb"), *in = stream_from_handle(ends[1], "wb");
    if (out && in) {
        *reading = out;
        *writing = in;
    } else if (out || in) {
        fclose(out ? out : in);
    }
    return out && in;
}

// As the C library splits a command line: backslashes are special only before a quote.
static void write_argument(const char *word, FILE *line) {
    fputc('"', line);
    for (size_t backslashes = 0;; word++) {
        size_t more = *word == '"' ? backslashes + 1 : *word ? 0 : backslashes;
        for (; more > 0; more--) {
            fputc('\\', line);
        }
        if (!*word) {
            break;
        }
        fputc(*word, line);
        backslashes = *word == '\\' ? backslashes + 1 : 0;
    }
    fputs("\" ", line);
}

// `program` may be NULL, to search for the line's first word. `job` may be NULL too.
static bool launch(Process *process, const char *program, char *line, FILE *const streams[3],
                   HANDLE job) {
    STARTUPINFOA start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    HANDLE *standard[] = {&start.hStdInput, &start.hStdOutput, &start.hStdError};
    HANDLE self = GetCurrentProcess();
    for (int i = 0; i < 3; i++) {
        DuplicateHandle(self, handle_of(streams[i]), self, standard[i], 0, TRUE,
                        DUPLICATE_SAME_ACCESS);
    }
    PROCESS_INFORMATION child;
    bool started = CreateProcessA(program, line, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL,
                                  &start, &child) ||
                   fail_from_win32();
    for (int i = 0; i < 3; i++) {
        CloseHandle(*standard[i]);
    }
    if (started) {
        if (job) {
            AssignProcessToJobObject(job, child.hProcess);
        }
        ResumeThread(child.hThread);
        CloseHandle(child.hThread);
        process->handle = (intptr_t)child.hProcess;
    }
    return started;
}

bool process_start(Process *process, const char *const *argv, FILE *input, FILE *log) {
    *process = (Process){0};
    MemoryFile line;
    if (!memory_file_open(&line)) {
        return false;
    }
    for (; *argv; argv++) {
        write_argument(*argv, line.file);
    }
    bool started = memory_file_close(&line) &&
                   launch(process, NULL, line.bytes, (FILE *[]){input, log, log}, NULL);
    free(line.bytes);
    return started;
}

bool process_wait(Process *process, int milliseconds, ProcessEnd *end) {
    HANDLE handle = (HANDLE)process->handle;
    if (WaitForSingleObject(handle, (DWORD)milliseconds) == WAIT_TIMEOUT) {
        return false;
    }
    DWORD code = 1;
    GetExitCodeProcess(handle, &code);
    CloseHandle(handle);
    *process = (Process){0};
    *end = (ProcessEnd){.status = (int)code, .killed = code == STATUS_NO_MEMORY};
    if (code >> 28 == 0xC) {
        snprintf(end->crash, sizeof end->crash, "exception 0x%lX", code);
    }
    return true;
}

void process_kill(Process *process) {
    if (process->handle) {
        TerminateProcess((HANDLE)process->handle, EXIT_FAILURE);
        process_wait(process, (int)INFINITE, &(ProcessEnd){0});
    }
}

bool process_interrupt(const Process *process) {
    StopEventName name = stop_event_name(GetProcessId((HANDLE)process->handle));
    HANDLE event = OpenEventA(EVENT_MODIFY_STATE, FALSE, name.text);
    bool asked = event && SetEvent(event);
    if (event) {
        CloseHandle(event);
    }
    return asked;
}

bool own_program_path(char path[PATH_MAX]) {
    return GetModuleFileNameA(NULL, path, PATH_MAX) > 0 || fail_from_win32();
}

size_t process_resident_bytes(const Process *process) {
    return memory_of((HANDLE)process->handle).WorkingSetSize;
}

// Its processes end when the last handle to it closes, which this process's death does too.
static HANDLE create_job(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    HANDLE job = CreateJobObjectA(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

bool subtask_start(Subtask *subtask, SubtaskWork work, const void *context, const void *letter,
                   size_t size) {
    (void)work, (void)context; // the copy gives its own to subtask_resume
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, .bInheritHandle = TRUE};
    HANDLE job = create_job();
    HANDLE mapping =
        CreateFileMappingA(INVALID_HANDLE_VALUE, &inherited, PAGE_READWRITE, 0, (DWORD)size, NULL);
    *subtask = (Subtask){.mailbox = MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0),
                         .size = size,
                         .resources = {[MAPPING] = (intptr_t)mapping, [JOB] = (intptr_t)job}};
    char program[PATH_MAX], number[32];
    if (!subtask->mailbox || !own_program_path(program)) {
        return fail_from_win32();
    }
    memcpy(subtask->mailbox, letter, size);
    snprintf(number, sizeof number, "%" PRIdPTR, (intptr_t)mapping);
    SetEnvironmentVariableA(SUBTASK_VARIABLE, number);
    bool started = launch(&subtask->process, program, GetCommandLineA(),
                          (FILE *[]){stdin, stdout, stderr}, job);
    SetEnvironmentVariableA(SUBTASK_VARIABLE, NULL);
    return started;
}

void subtask_close(Subtask *subtask) {
    process_kill(&subtask->process);
    UnmapViewOfFile(subtask->mailbox);
    CloseHandle((HANDLE)subtask->resources[MAPPING]);
    CloseHandle((HANDLE)subtask->resources[JOB]);
    *subtask = (Subtask){0};
}

void subtask_resume(SubtaskWork work, const void *context) {
    const char *number = getenv(SUBTASK_VARIABLE);
    if (!number) {
        return;
    }
    void *mailbox = MapViewOfFile((HANDLE)strtoll(number, NULL, 10), FILE_MAP_WRITE, 0, 0, 0);
    if (mailbox) {
        work(context, mailbox);
    }
    _exit(mailbox ? EXIT_SUCCESS : EXIT_FAILURE);
}
