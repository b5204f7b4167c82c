/* Finds where a test file takes new checks, and the expressions that a search starts from. */
#ifndef SCHEME_SEEDS_H
#define SCHEME_SEEDS_H

#include "scheme/scheme.h"

/* An expression with holes. A piece of its text stands before each hole, and one after the last. */
typedef struct {
    name_list pieces;
    name_list literals; /* The holes first have these. */
} seed;

typedef ARRAY(seed) seed_list;

/* Gives the form after which new checks of SRFI 64 go, or NULL if the file has none. */
const sx_node *last_check_in(const sx_source *host);

/* Gives the expressions of the host's checks, and calls of the functions with these mutants. */
seed_list seeds_for(const sx_source *host, const sx_node *last_check, mutant_list mutants);

/* Gives the texts of the constants in the seeds, and in the functions that hold these mutants. */
name_list constants_for(seed_list seeds, mutant_list mutants);

/* There is one text for each hole. */
const char *filled_seed(const seed *seed, name_list texts);

#endif
