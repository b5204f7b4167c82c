/* Mutators and sets of them, by name. */
#ifndef ENGINE_REGISTRY_H
#define ENGINE_REGISTRY_H

#include "sxmut.h"

/* NULL if there is none. */
const sx_mutator *find_mutator(const char *name);

/* Why a new mutator cannot have this name, or NULL if it can. */
const char *name_problem(const char *name);

/* What sx_register does instead of aborting. It must not return. */
void on_bad_registration(void (*handler)(const char *problem));

/* In the order in which they were registered. */
sx_mutators registered_mutators(void);

typedef struct {
    const char *name, *summary;
    const char *members; /* as sx_mutators_parse reads them; NULL for every mutator */
} mutator_set;

/* Sorted by name, up to a {0} row. */
extern const mutator_set mutator_sets[];

/* NULL if there is none. */
const mutator_set *find_set(const char *name);

#endif
