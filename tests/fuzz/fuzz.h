/* A fuzz target is one file with FUZZ(input) { ... }, which `make fuzz TARGET=NAME` runs. What an
 * input allocates is freed after it, so anything that is to last is made in a constructor or in
 * LLVMFuzzerInitialize. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"

#define FUZZ(input)                                                                                \
    static void fuzz_one(sx_text(input));                                                          \
    int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {                              \
        with_temporary_memory(fuzz_one, (sx_text){(const char *)bytes, length});                   \
        return 0;                                                                                  \
    }                                                                                              \
    static void fuzz_one(sx_text(input))

#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s\n", format(__VA_ARGS__));                                          \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#endif
