/* Gives the mutants that a user's filters leave, file by file. Filters never renumber. */
#ifndef SELECT_CHOICE_H
#define SELECT_CHOICE_H

#include "engine/cursor.h"
#include "select/files.h"

typedef struct {
    uint64_t first, last;
} index_range;

typedef struct {
    uint64_t number, count; /* from 0; a count of 0 means no shards */
} shard_number;

/* An edit gives a form's mutants new ids, so one whose id is not known goes by its form. */
typedef struct {
    node_map ids;   /* This gives other than 0 for a wanted id, as an integer. */
    node_map homes; /* Its keys are byte strings: a path, a space, and a form's name. */
} wanted_mutants;

/* Starts as {0}, which keeps every mutant. A diff and a sample are recorded in the files. */
typedef struct {
    bool prunes;
    bool explains; /* pruned mutants come too, with their reason, but are never drawn */
    ARRAY(index_range) indexes; /* sorted by `first` */
    pick_list picks;            /* the higher-order mutants that are named with those */
    name_list forms;
    const bool *only;    /* for each mutator of the plan */
    bool is_for_run;     /* The mutants are to be tested, and are counted by mutator. */
    wanted_mutants also; /* A change brings these in from elsewhere. */
    shard_number shard;
} filters;

typedef enum { UNSTRATIFIED, PER_MUTATOR, PER_FILE, PER_FORM } stratification;

typedef struct {
    const char *name;
    uint64_t size;
} stratum;

typedef ARRAY(stratum) stratum_list;

/* What the filters leave of a mutator's mutants, before pruning, sampling and sharding. */
typedef struct {
    const char *mutator;
    uint64_t mutants, equivalent;
} mutator_count;

typedef ARRAY(mutator_count) mutator_counts;

typedef struct {
    source_files files;
    sx_dialect dialect;
    const sx_plan *plan;
    filters filters;
    uint64_t population; /* how many mutants a sample with no strata was drawn from; or 0 */
    stratification stratified;
    stratum_list strata;
    const char *seed;         /* NULL without a sample */
    const char *filter_words; /* the options that made the choice, quoted for a shell; or NULL */
    mutator_counts by_mutator;
    bool is_of_change;
} choice;

/* Names a top-level form by what it defines, else by its head; with neither, the name is empty. */
sx_text form_name(const sx_node *form);

/* Orders ranks, and index ranges by their start. */
static inline int by_leading_number(const void *a, const void *b) {
    uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
    return (x > y) - (x < y);
}

#endif
