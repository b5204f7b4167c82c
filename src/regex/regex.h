/* Regular expressions: whether a pattern is valid, and its mutants. */
#ifndef REGEX_REGEX_H
#define REGEX_REGEX_H

#include "base/memory.h"
#include "base/text.h"

/* Each mutant is parsed afresh, so the work grows with the square of a pattern's size. */
enum { REGEX_MAX_BYTES = 2048, REGEX_MAX_DEPTH = 100 };

typedef enum { REGEX_RX, REGEX_PX, REGEX_PCRE } regex_syntax;

typedef struct {
    sx_text text;
    regex_syntax syntax;
    bool is_bytes; /* each byte is a character; otherwise the text is UTF-8 */
} regex;

typedef struct {
    const char *message;
    size_t offset; /* in bytes */
} regex_problem;

bool regex_is_valid(regex pattern, regex_problem *problem);

typedef struct regex_mutator regex_mutator;
typedef ARRAY(sx_text) regex_mutants;

/* NULL for any other name. */
const regex_mutator *regex_mutator_named(const char *name);

/* In pre-order. Each is valid, and they differ from one another and from the pattern. An invalid
 * pattern has none. */
regex_mutants regex_mutate(const regex_mutator *mutator, regex pattern);

#endif
