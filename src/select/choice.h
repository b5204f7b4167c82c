/* Gives the mutants that a user's filters leave, file by file. Filters never renumber. */
#ifndef SELECT_CHOICE_H
#define SELECT_CHOICE_H

#include "engine/cursor.h"
#include "select/files.h"

typedef struct {
    uint64_t first, last;
} index_range;

/* Starts as {0}, which keeps every mutant. A diff and a sample are recorded in the files. */
typedef struct {
    bool prunes;
    bool explains; /* pruned mutants come too, with their reason, but are never drawn */
    ARRAY(index_range) indexes; /* sorted by `first` */
    name_list forms;
    const bool *only; /* for each mutator of the plan */
    node_map also;    /* the ids, as integers, of mutants that a change brings in from elsewhere */
    struct {
        uint64_t number, count; /* from 0; a count of 0 means no shards */
    } shard;
} filters;

typedef struct {
    source_files files;
    sx_dialect dialect;
    const sx_plan *plan;
    filters filters;
    uint64_t population; /* how many mutants a sample was drawn from; 0 if there is no sample */
    bool samples_each_mutator, is_of_change;
} choice;

/* Names a top-level form by what it defines, else by its head; with neither, the name is empty. */
sx_text form_name(const sx_node *form);

/* Orders ranks, and index ranges by their start. */
static inline int by_leading_number(const void *a, const void *b) {
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

#endif
