// Runs the test named SUITE/NAME. With no name it runs all, each in a process of its own, as
// Criterion does.
#include "base/system/process.h"

#include <criterion/criterion.h>
#include <stdarg.h>

enum { PATIENCE_MS = 600000 };

static TestEntry *entries;
static void (*fini)(void);
static bool failed;

void test_register(TestEntry *entry) {
    entry->next = entries;
    entries = entry;
}

void test_complain(const char *file, int line, const char *check, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: %s is false. ", file, line, check);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    failed = true;
}

void test_end(void) {
    void (*last)(void) = fini;
    fini = NULL;
    if (last) {
        last();
    }
    exit(failed);
}

static _Noreturn void run_here(const TestEntry *test) {
    for (const TestEntry *suite = entries; suite; suite = suite->next) {
        if (!suite->body && strcmp(suite->suite, test->suite) == 0) {
            fini = suite->fini;
            if (suite->init) {
                suite->init();
            }
        }
    }
    test->body();
    test_end();
}

static bool passes_apart(const char *program, const char *name) {
    Process process;
    ProcessEnd end = {.status = -1};
    if (process_start(&process, (const char *[]){program, name, NULL}, stdin, stderr) &&
        !process_wait(&process, PATIENCE_MS, &end)) {
        process_kill(&process);
    }
    if (end.status != 0) {
        fprintf(stderr, "%s FAILED %s\n", name, end.crash);
    }
    return end.status == 0;
}

int main(int argc, char **argv) {
    int count = 0, passed = 0;
    for (const TestEntry *test = entries; test; test = test->next) {
        char name[256];
        if (!test->body) {
            continue;
        }
        snprintf(name, sizeof name, "%s/%s", test->suite, test->name);
        if (argc == 1) {
            count++;
            passed += passes_apart(argv[0], name);
        } else if (strcmp(name, argv[1]) == 0) {
            run_here(test);
        }
    }
    printf("%d of %d tests passed\n", passed, count);
    return count == 0 || passed < count;
}
