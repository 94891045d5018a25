// As much of Criterion as the core tests use, since it has no package for MinGW.
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A test or, with no body, its suite's fixture.
typedef struct TestEntry {
    const char *suite, *name;
    void (*body)(void), (*init)(void), (*fini)(void);
    struct TestEntry *next;
} TestEntry;

void test_register(TestEntry *entry);
void test_complain(const char *file, int line, const char *check, const char *format, ...);
_Noreturn void test_end(void);

#define TEST_ENTRY(id, ...)                                                                        \
    __attribute__((constructor)) static void register_##id(void) {                                 \
        static TestEntry entry = {__VA_ARGS__};                                                    \
        test_register(&entry);                                                                     \
    }

#define TestSuite(suite, ...) TEST_ENTRY(suite, #suite, __VA_ARGS__) struct TestEntry
#define Test(suite, name)                                                                          \
    static void test_##suite##_##name(void);                                                       \
    TEST_ENTRY(suite##_##name, #suite, #name, .body = test_##suite##_##name)                       \
    static void test_##suite##_##name(void)

// Criterion lets a message be left out, which ISO C's macros do not.
#pragma GCC system_header

#define TEST_CHECK(fatal, holds, ...)                                                              \
    do {                                                                                           \
        if (!(holds)) {                                                                            \
            test_complain(__FILE__, __LINE__, #holds, "" __VA_ARGS__);                             \
            if (fatal) {                                                                           \
                test_end();                                                                        \
            }                                                                                      \
        }                                                                                          \
    } while (0)

static inline bool test_within(double a, double b, double margin) {
    return a - b <= margin && b - a <= margin;
}

#define cr_skip_test(why) (puts("skipped: " why), test_end())
#define cr_assert_fail(...) TEST_CHECK(true, false, __VA_ARGS__)

#define cr_assert(a, ...) TEST_CHECK(true, a, __VA_ARGS__)
#define cr_assert_not(a, ...) TEST_CHECK(true, !(a), __VA_ARGS__)
#define cr_assert_null(a, ...) TEST_CHECK(true, !(a), __VA_ARGS__)
#define cr_assert_not_null(a, ...) TEST_CHECK(true, a, __VA_ARGS__)
#define cr_assert_eq(a, b, ...) TEST_CHECK(true, (a) == (b), __VA_ARGS__)
#define cr_assert_neq(a, b, ...) TEST_CHECK(true, (a) != (b), __VA_ARGS__)
#define cr_assert_lt(a, b, ...) TEST_CHECK(true, (a) < (b), __VA_ARGS__)
#define cr_assert_leq(a, b, ...) TEST_CHECK(true, (a) <= (b), __VA_ARGS__)
#define cr_assert_gt(a, b, ...) TEST_CHECK(true, (a) > (b), __VA_ARGS__)
#define cr_assert_geq(a, b, ...) TEST_CHECK(true, (a) >= (b), __VA_ARGS__)
#define cr_assert_float_eq(a, b, by, ...) TEST_CHECK(true, test_within(a, b, by), __VA_ARGS__)
#define cr_assert_str_eq(a, b, ...) TEST_CHECK(true, !strcmp(a, b), __VA_ARGS__)
#define cr_assert_str_neq(a, b, ...) TEST_CHECK(true, strcmp(a, b), __VA_ARGS__)
#define cr_assert_str_empty(a, ...) TEST_CHECK(true, !*(a), __VA_ARGS__)
#define cr_assert_arr_eq(a, b, size, ...) TEST_CHECK(true, !memcmp(a, b, size), __VA_ARGS__)

#define cr_expect(a, ...) TEST_CHECK(false, a, __VA_ARGS__)
#define cr_expect_not(a, ...) TEST_CHECK(false, !(a), __VA_ARGS__)
#define cr_expect_null(a, ...) TEST_CHECK(false, !(a), __VA_ARGS__)
#define cr_expect_not_null(a, ...) TEST_CHECK(false, a, __VA_ARGS__)
#define cr_expect_eq(a, b, ...) TEST_CHECK(false, (a) == (b), __VA_ARGS__)
#define cr_expect_neq(a, b, ...) TEST_CHECK(false, (a) != (b), __VA_ARGS__)
#define cr_expect_lt(a, b, ...) TEST_CHECK(false, (a) < (b), __VA_ARGS__)
#define cr_expect_leq(a, b, ...) TEST_CHECK(false, (a) <= (b), __VA_ARGS__)
#define cr_expect_gt(a, b, ...) TEST_CHECK(false, (a) > (b), __VA_ARGS__)
#define cr_expect_geq(a, b, ...) TEST_CHECK(false, (a) >= (b), __VA_ARGS__)
#define cr_expect_float_eq(a, b, by, ...) TEST_CHECK(false, test_within(a, b, by), __VA_ARGS__)
#define cr_expect_str_eq(a, b, ...) TEST_CHECK(false, !strcmp(a, b), __VA_ARGS__)
#define cr_expect_str_neq(a, b, ...) TEST_CHECK(false, strcmp(a, b), __VA_ARGS__)
#define cr_expect_str_empty(a, ...) TEST_CHECK(false, !*(a), __VA_ARGS__)
#define cr_expect_arr_eq(a, b, size, ...) TEST_CHECK(false, !memcmp(a, b, size), __VA_ARGS__)
