/* Check, without the lists: TEST(name) { ... } adds a test to the suite named after its file. */
#ifndef SUPPORT_HARNESS_H
#define SUPPORT_HARNESS_H

#include <check.h>

#include "base/memory.h"
#include "base/text.h"

void add_test(const char *file, const TTest *test);

#define TEST(name)                                                                                 \
    static void name##_body(void);                                                                 \
    START_TEST(name) { name##_body(); }                                                            \
    END_TEST                                                                                       \
    __attribute__((constructor)) static void name##_add(void) { add_test(__FILE__, name); }        \
    static void name##_body(void)

/* For a test whose time goes to other programs: the sanitized build, which would learn little from
 * it, leaves it out. ThreadSanitizer's keeps it, as threads wait for those programs. */
#if defined(SX_SANITIZE) && !defined(__SANITIZE_THREAD__)
#define SLOW_TEST(name) __attribute__((unused)) static void name##_body(void)
#else
#define SLOW_TEST TEST
#endif

#define assert_text(text, expected) ck_assert_str_eq(string_of(text), expected)

#define assert_contains(string, part)                                                              \
    do {                                                                                           \
        const char *whole_ = (string), *part_ = (part);                                            \
        ck_assert_msg(strstr(whole_, part_), "no \"%s\" in \"%.2000s\"", part_, whole_);           \
    } while (0)

/* For loops that check very many things: ck_assert costs a system call even when it passes. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg("%.3000s", format(__VA_ARGS__));                                          \
    } while (0)

/* A seeded stream of numbers below `bound`. The state is the seed to begin with. */
uint64_t random_below(uint64_t *state, uint64_t bound);

#endif
