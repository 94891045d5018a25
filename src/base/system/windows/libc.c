// Besides what libc.h declares, these replace the C library's own, as they are linked first.
#include "base/system/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

void *memmem(const void *bytes, size_t size, const void *sought, size_t sought_size) {
    for (size_t at = 0; at + sought_size <= size; at++) {
        if (memcmp((const char *)bytes + at, sought, sought_size) == 0) {
            return (char *)bytes + at;
        }
    }
    return NULL;
}

char *strcasestr(const char *text, const char *sought) {
    for (size_t length = strlen(sought); strnicmp(text, sought, length) != 0; text++) {
        if (!*text) {
            return NULL;
        }
    }
    return (char *)text;
}

char *strsep(char **rest, const char *separators) {
    char *start = *rest, *end = start ? strpbrk(start, separators) : NULL;
    *rest = end ? end + 1 : NULL;
    if (end) {
        *end = '\0';
    }
    return start;
}

// Microsoft's writes into the root of the drive, which only an administrator may.
FILE *tmpfile(void) {
    static atomic_uint serial;
    char folder[PATH_MAX], path[PATH_MAX + 64];
    if (!GetTempPathA(sizeof folder, folder)) {
        fail_from_win32();
        return NULL;
    }
    FILE *file;
    do {
        snprintf(path, sizeof path, "%scitymark-%lu-%u", folder, GetCurrentProcessId(), serial++);
        file = stream_from_handle(
            CreateFileA(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_NEW,
                        FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL),
            "w+b");
    } while (!file && errno == EEXIST);
    return file;
}

// Always binary, whatever program hosts the library. /dev/fd/N is that open file from its start,
// which is how libosmium, taking only names, reads a temporary file.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int open(const char *path, int flags, ...) {
    static const char OPEN_FILES[] = "/dev/fd/";
    if (strncmp(path, OPEN_FILES, strlen(OPEN_FILES)) == 0) {
        int descriptor = (int)strtol(path + strlen(OPEN_FILES), NULL, 10);
        return _lseeki64(descriptor, 0, SEEK_SET) == 0 ? _dup(descriptor) : -1;
    }
    va_list rest;
    va_start(rest, flags);
    int permissions = flags & _O_CREAT ? va_arg(rest, int) : 0;
    va_end(rest);
    return _open(path, flags | _O_BINARY, permissions);
}

typedef struct MergeSort {
    size_t size;
    int (*compare)(const void *, const void *);
    char *spare; // room for half of the items
} MergeSort;

static void merge_sort(const MergeSort *sort, char *items, size_t count) {
    if (count < 2) {
        return;
    }
    size_t size = sort->size, half = count / 2;
    char *right = items + half * size, *end = items + count * size;
    merge_sort(sort, items, half);
    merge_sort(sort, right, count - half);
    char *left = memcpy(sort->spare, items, half * size);
    for (; items < right; items += size) {
        char **next = right < end && sort->compare(left, right) > 0 ? &right : &left;
        memcpy(items, *next, size);
        *next += size;
    }
}

static void insertion_sort(const MergeSort *sort, char *items, size_t count) {
    size_t size = sort->size;
    for (size_t i = 1; i < count; i++) {
        for (char *at = items + i * size; at > items && sort->compare(at - size, at) > 0;) {
            for (size_t byte = 0; byte < size; byte++) {
                char moved = *--at;
                *at = at[size];
                at[size] = moved;
            }
        }
    }
}

// Equal items keep their order, as with glibc. Otherwise a tie could make another city here.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    max_align_t small[64];
    size_t needed = count / 2 * size;
    MergeSort sort = {size, compare, needed <= sizeof small ? (char *)small : malloc(needed)};
    (sort.spare ? merge_sort : insertion_sort)(&sort, items, count);
    if (sort.spare != (char *)small) {
        free(sort.spare);
    }
}

// MinGW's sin, exp and the like use the x87, which it sets to full precision on the first thread
// alone. A result must not depend on the thread that computes it.
static void NTAPI set_precision(void *module, DWORD reason, void *reserved) {
    (void)module, (void)reserved;
    if (reason == DLL_THREAD_ATTACH) {
        __asm__ volatile("fninit");
    }
}

__attribute__((section(".CRT$XLF"), used)) static const PIMAGE_TLS_CALLBACK ON_NEW_THREAD =
    set_precision;
