/* Writes sets of code as text, and reads those of earlier runs. Such a text is the lengths of the
 * set's stretches, out and in by turns, in the list of hashes of the run that wrote it. */
#ifndef RUN_CODE_SETS_H
#define RUN_CODE_SETS_H

#include "datum/node_map.h"
#include "project/outline.h"

typedef struct {
    hash_list hashes; /* These are this run's. */
    const char *output;
    uint64_t name; /* This names their list in the output folder, once it is saved. */
    node_map earlier_lists;
} code_sets;

/* Saves this run's list of hashes if need be, and gives its name. */
uint64_t name_of_hashes(code_sets *sets);

/* A space comes first. */
void put_code_set(buffer *out, const code_sets *sets, const bool *set);

/* Reads a set over the list of this name, as a set over this run's. Returns NULL if some of its
 * code has changed. */
bool *read_code_set(code_sets *sets, uint64_t list, sx_text text);

#endif
