/* Mutators and sets of them, by name. */
#ifndef ENGINE_REGISTRY_H
#define ENGINE_REGISTRY_H

#include "sxmut.h"

/* NULL if there is none. */
const sx_mutator *find_mutator(const char *name);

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
