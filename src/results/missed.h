/* Finds where each undetected mutant stands in its program. */
#ifndef RESULTS_MISSED_H
#define RESULTS_MISSED_H

#include "results/results.h"

typedef struct {
    const file_results *file;
    const result *mutant;
    size_t number;          /* This counts all of a run's mutants, file after file. */
    size_t offset;          /* Its node starts at this byte. */
    size_t form;            /* This counts the file's top-level forms. */
    const char *function;   /* Outside a function, this names the top-level form. It may be "". */
    bool is_unnoticed_body; /* It replaces the whole body, and all that do so survived. */
} missed_mutant;

typedef ARRAY(missed_mutant) missed_list;

/* Orders missed mutants as they are read, file after file. */
int compare_places(const void *a, const void *b);

/* Gives them in reading order. `first_number` is that of the file's first mutant. */
missed_list missed_in(const file_results *file, size_t first_number);

/* Gives the place of the last item that starts at or before the offset, or else 0. */
size_t position_at(const sx_node *list, size_t offset);

bool defines_function(const sx_node *node);

/* Names the innermost function around the offset. Outside any, it gives `name`. */
sx_text function_at(const sx_node *node, size_t offset, sx_text name);

#endif
