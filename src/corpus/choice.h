/* Gives the mutants that a user's filters leave, file by file. Filters never renumber. */
#ifndef CORPUS_CHOICE_H
#define CORPUS_CHOICE_H

#include "corpus/files.h"
#include "engine/cursor.h"

typedef struct {
    uint64_t first, last;
} index_range;

/* Starts as {0}, which keeps every mutant. A diff and a sample are recorded in the files. */
typedef struct {
    bool prunes;
    bool explains; /* pruned mutants come too, with their reason, but are never drawn */
    ARRAY(index_range) indexes; /* sorted by `first` */
    ARRAY(const char *) forms;
    const bool *only; /* for each mutator of the plan */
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
    bool samples_each_mutator;
} choice;

typedef struct {
    sx_mutant mutant;
    const char *pruned; /* the reason, such as "syntax"; NULL for a mutant that is kept */
    const char *why;    /* more about that reason, for people */
} chosen;

typedef struct chooser chooser;

/* `source` must have been read from `file`, which is one of the choice's files. */
chooser *choose_in(const choice *choice, const source_file *file, const sx_source *source);

bool next_chosen(chooser *chooser, chosen *next);
/* Gives the id of the mutant that came last. */
uint64_t chosen_id(chooser *chooser);

/* Gives a `; sxmut:` comment that is not understood, or NULL. Only pruning reads them. */
const sx_error *choice_problem(const chooser *chooser);

#endif
