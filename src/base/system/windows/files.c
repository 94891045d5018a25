#include "base/system/files.h"

#include "base/hash.h"
#include "base/system/windows/win32.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

static uint64_t joined_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static uint64_t hash_of_name(const char *name) {
    uint64_t hash = 0;
    for (; *name; name++) {
        hash = mix(hash, (uint64_t)tolower((unsigned char)*name));
    }
    return hash;
}

// Only to ask about it, so a folder will do, and so will a file that another program holds.
static HANDLE open_to_ask(const char *path) {
    return CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static bool final_name(HANDLE file, char name[PATH_MAX]) {
    DWORD length = GetFinalPathNameByHandleA(file, name, PATH_MAX, 0);
    errno = ENAMETOOLONG;
    return length > 0 ? length < PATH_MAX : fail_from_win32();
}

static FileStamp stamp_of(HANDLE file) {
    const uint64_t ticks_to_1970 = 116444736000000000; // of 100 ns, from 1601
    BY_HANDLE_FILE_INFORMATION info;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &info)) {
        return (FileStamp){FILE_STREAM, .number = (uintptr_t)file};
    }
    FILETIME changed = info.ftLastWriteTime;
    uint64_t ticks = joined_halves(changed.dwHighDateTime, changed.dwLowDateTime) - ticks_to_1970;
    FileStamp stamp = {.kind = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER
                                                                                : FILE_REGULAR,
                       .device = info.dwVolumeSerialNumber,
                       .number = joined_halves(info.nFileIndexHigh, info.nFileIndexLow),
                       .size = joined_halves(info.nFileSizeHigh, info.nFileSizeLow),
                       .changed_ns = (int64_t)(ticks * 100)};
    char name[PATH_MAX];
    if (stamp.number == 0 && final_name(file, name)) { // some network drives number no files
        stamp.number = hash_of_name(name);
    }
    return stamp;
}

// NUL, CON or \\.\pipe\NAME, known by its name, as opening a pipe would use up its connection.
static FileStamp device_stamp(const char *path) {
    char full[PATH_MAX];
    DWORD length = GetFullPathNameA(path, sizeof full, full, NULL);
    if (length < 6 || length >= sizeof full || strncmp(full, "\\\\.\\", 4) != 0 || full[5] == ':') {
        return (FileStamp){0};
    }
    return (FileStamp){strcasecmp(full + 4, "nul") == 0 ? FILE_NULL_DEVICE : FILE_STREAM,
                       .number = hash_of_name(full)};
}

FileStamp file_stamp(const char *path) {
    FileStamp stamp = path ? device_stamp(path) : (FileStamp){0};
    if (!path || stamp.kind != FILE_ABSENT) {
        return stamp;
    }
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        fail_from_win32();
        return stamp;
    }
    stamp = stamp_of(file);
    CloseHandle(file);
    return stamp;
}

FileStamp stream_stamp(FILE *stream) {
    return stamp_of(handle_of(stream));
}

bool name_is_taken(const char *path) {
    return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

// On a folder, the read-only mark means something else.
bool file_is_writable(const char *path) {
    if (device_stamp(path).kind != FILE_ABSENT) {
        return true;
    }
    DWORD marks = GetFileAttributesA(path);
    errno = EACCES;
    return marks == INVALID_FILE_ATTRIBUTES
               ? fail_from_win32()
               : (marks & FILE_ATTRIBUTE_DIRECTORY) || !(marks & FILE_ATTRIBUTE_READONLY);
}

// Other reparse points, such as a cloud drive's files, resolve to themselves.
bool link_read(const char *path, char target[PATH_MAX]) {
    DWORD marks = GetFileAttributesA(path);
    return marks != INVALID_FILE_ATTRIBUTES && (marks & FILE_ATTRIBUTE_REPARSE_POINT) &&
           path_resolve(path, target) && strcmp(path, target) != 0;
}

static FILE *open_to_write(const char *path, DWORD disposition) {
    return stream_from_handle(
        CreateFileA(path, GENERIC_WRITE, SHARE_ALL, NULL, disposition, FILE_ATTRIBUTE_NORMAL, NULL),
        "wb");
}

FILE *file_create(const char *path) {
    return open_to_write(path, CREATE_NEW);
}

FILE *file_open_in_place(const char *path) {
    if (file_stamp(path).kind == FILE_FOLDER) {
        errno = EISDIR;
        return NULL;
    }
    return open_to_write(path, OPEN_EXISTING);
}

void file_copy_permissions(const char *path, FILE *to) {
    max_align_t rights[512];
    DWORD size;
    char name[PATH_MAX];
    if (GetFileSecurityA(path, DACL_SECURITY_INFORMATION, rights, sizeof rights, &size) &&
        final_name(handle_of(to), name)) {
        SetFileSecurityA(name, DACL_SECURITY_INFORMATION, rights);
    }
}

bool file_sync(FILE *file) {
    return FlushFileBuffers(handle_of(file)) || GetLastError() == ERROR_INVALID_FUNCTION ||
           fail_from_win32();
}

// Virus scanners and indexers hold a new file for a moment.
bool file_replace(const char *from, const char *to) {
    for (DWORD pause_ms = 4; !MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING); pause_ms *= 2) {
        fail_from_win32();
        if (errno != EACCES || pause_ms > 512) {
            return false;
        }
        Sleep(pause_ms);
    }
    return true;
}

// What lies in a user's profile is private already.
bool folder_make_one(const char *path, bool private) {
    (void)private;
    return CreateDirectoryA(path, NULL) || fail_from_win32();
}

int descriptor_copy(int descriptor) {
    int copy = _dup(descriptor);
    if (copy >= 0) {
        SetHandleInformation((HANDLE)_get_osfhandle(copy), HANDLE_FLAG_INHERIT, 0);
    }
    return copy;
}

bool user_state_folder(char folder[PATH_MAX]) {
    const char *local = getenv("LOCALAPPDATA");
    return local && path_is_absolute(local) && snprintf(folder, PATH_MAX, "%s/", local) < PATH_MAX;
}

// A file that is held open can be neither replaced nor removed, so the claim is a named event.
static bool name_claim(const char *path, char name[64]) {
    FileStamp stamp = file_stamp(path);
    snprintf(name, 64, "citymark-%" PRIx64 "-%" PRIx64, stamp.device, stamp.number);
    return stamp.kind != FILE_ABSENT;
}

FileClaim *file_claim(const char *path) {
    char name[64];
    return name_claim(path, name) ? CreateEventA(NULL, TRUE, FALSE, name) : NULL;
}

void file_release(FileClaim *claim) {
    if (claim) {
        CloseHandle(claim);
    }
}

bool file_is_claimed(const char *path) {
    char name[64];
    FileClaim *claim = name_claim(path, name) ? OpenEventA(SYNCHRONIZE, FALSE, name) : NULL;
    file_release(claim);
    return claim != NULL;
}

static size_t drive_length(const char *path) {
    return isalpha((unsigned char)path[0]) && path[1] == ':' ? 2 : 0;
}

const char *base_name(const char *path) {
    path += drive_length(path);
    for (const char *slash; (slash = strpbrk(path, "/\\"));) {
        path = slash + 1;
    }
    return path;
}

// Neither \x nor C:x is whole, but no folder can be put before them.
bool path_is_absolute(const char *path) {
    return drive_length(path) > 0 || *path == '/' || *path == '\\';
}

bool path_resolve(const char *path, char resolved[PATH_MAX]) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return fail_from_win32();
    }
    char name[PATH_MAX];
    bool named = final_name(file, name);
    CloseHandle(file);
    if (!named) {
        return false;
    }
    // It is \\?\C:\x, or \\?\UNC\host\x for \\host\x.
    bool remote = strncmp(name + 4, "UNC\\", 4) == 0;
    snprintf(resolved, PATH_MAX, "%s%.*s", remote ? "/" : "", PATH_MAX - 8,
             name + (remote ? 7 : 4));
    for (char *slash = resolved; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return true;
}

int compare_file_names(const char *a, const char *b) {
    wchar_t first[NAME_MAX + 1], second[NAME_MAX + 1];
    if (!MultiByteToWideChar(CP_ACP, 0, a, -1, first, NAME_MAX + 1) ||
        !MultiByteToWideChar(CP_ACP, 0, b, -1, second, NAME_MAX + 1)) {
        return strcmp(a, b);
    }
    return CompareStringOrdinal(first, -1, second, -1, TRUE) - CSTR_EQUAL;
}

// A temporary file stays in the system's cache.
bool memory_file_open(MemoryFile *memory) {
    *memory = (MemoryFile){.file = tmpfile()};
    return memory->file != NULL;
}

bool memory_file_close(MemoryFile *memory) {
    FILE *file = memory->file;
    *memory = (MemoryFile){0};
    bool whole = fflush(file) == 0 && !ferror(file);
    size_t size = stream_stamp(file).size;
    char *bytes = whole ? calloc(size + 1, 1) : NULL;
    rewind(file);
    if (bytes && fread(bytes, 1, size, file) == size) {
        *memory = (MemoryFile){.bytes = bytes, .size = size};
    } else {
        free(bytes);
    }
    fclose(file);
    return memory->bytes != NULL;
}

// isatty would take NUL for one.
bool is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode);
}

int terminal_columns(FILE *stream) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(handle_of(stream), &screen)
               ? screen.srWindow.Right - screen.srWindow.Left + 1
               : 0;
}
