/* For the tests of Racket's runners. */
#ifndef TESTS_RACKET_RUNS_H
#define TESTS_RACKET_RUNS_H

#include "support/runs.h"

#define BASE "#lang racket/base\n"

/* A run with one mutant for each `if`, whose test becomes #t. */
#define FORCE "sxmut run -j 1 -m force-conditionals "

/* A line for each mutant, with the names in a field such as "killed_by". */
static inline const char *names_in_field(const char *field) {
    return output_of("sxmut report --format jsonl | grep -v '\"status\":\"pruned' |"
                     "while read -r record; do grep -o '\"%s\":[^]]*' <<<\"$record\" |"
                     "  grep -o '\"name\":\"[^\"]*' | cut -d'\"' -f4 | paste -sd,; done",
                     field);
}

/* What the tests printed, for a mutant that is named as "FILE INDEX". */
static inline const char *log_of(const char *mutant) {
    return output_of("sxmut report %s", mutant);
}

#define assert_lacks(string, part)                                                                 \
    do {                                                                                           \
        const char *whole_ = (string);                                                             \
        ck_assert_msg(!strstr(whole_, part), "\"%s\" in \"%.2000s\"", part, whole_);               \
    } while (0)

#endif
