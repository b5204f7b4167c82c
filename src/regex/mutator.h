/* A regex mutator proposes replacements for tokens; mutants.c decides which of them stand. */
#ifndef REGEX_MUTATOR_H
#define REGEX_MUTATOR_H

#include "regex/pattern.h"

/* A token that a mutator is shown. */
typedef struct {
    const parsed_pattern *pattern;
    const token *token;
    const char *bytes; /* the token's */
    regex_mutants *kept;
} site;

struct regex_mutator {
    const char *name, *summary, *example, *survivor; /* as in sx_mutator */
    unsigned kinds;                                  /* the tokens that it is shown */
    const char *clues; /* each of those that it changes holds one of these bytes */
    void (*rewrite)(const site *at);
};

extern const regex_mutator regex_mutators[];
extern const size_t regex_mutator_count;

/* Proposes the parts, joined, in place of the tokens from `first` to `last`. */
void propose_parts(const site *at, const token *first, const token *last, const sx_text *parts,
                   size_t count);

#define PROPOSE(at, first, last, ...)                                                              \
    propose_parts(at, first, last, (sx_text[]){__VA_ARGS__}, COUNT_OF(((sx_text[]){__VA_ARGS__})))

#endif
