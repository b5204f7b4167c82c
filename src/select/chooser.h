/* Lists, counts or samples the mutants that a choice leaves. */
#ifndef SELECT_CHOOSER_H
#define SELECT_CHOOSER_H

#include "prune/prune.h"
#include "select/choice.h"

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

/* Reads the file and calls choose_in, or returns NULL with a line for the user in `complaint`.
 * `is_error` is false if the file was found in a folder, and is only of another kind. */
chooser *open_chooser(const choice *choice, const source_file *file, const sx_source **source,
                      const char **complaint, bool *is_error);

typedef struct {
    uint64_t chosen;                        /* those that the filters leave */
    uint64_t by_reason[PRUNE_REASON_COUNT]; /* if they explain: of all that next_chosen gives */
} tally;

/* Gives a tally for each of the plan's mutators. The chooser has no mutants left afterwards. */
const tally *tally_chosen(chooser *chooser);

/* sample.c */

typedef struct {
    uint64_t size, seed;
    bool is_per_mutator;
} sample_request;

/* Counts each file's mutants, draws among them, and leaves the files that have a draw or cannot be
 * read. The choice has no shard yet. */
void draw_sample(choice *choice, sample_request request, size_t jobs);

#endif
