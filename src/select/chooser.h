/* Lists, counts or samples the mutants that a choice leaves. */
#ifndef SELECT_CHOOSER_H
#define SELECT_CHOOSER_H

#include "prune/prune.h"
#include "select/choice.h"
#include "select/picks.h"

typedef struct {
    sx_mutant mutant;
    const char *pruned;     /* the reason, such as "syntax"; NULL for a mutant that is kept */
    const char *why;        /* more about that reason, for people */
    const char *stratum;    /* NULL without a sample */
    const picked *combined; /* NULL unless it is of a higher order */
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

/* Counts the mutants that a sample may draw, in each of the file's strata. None is left afterwards.
 */
ranks count_by_stratum(chooser *chooser);

enum { COST_CLASSES = 2 };
/* Tells apart the mutators, and within each the mutants that have no switch. The source must have
 * been analysed, and `last` is the mutant that came last. */
size_t kind_of_chosen(chooser *chooser, const chosen *last);

#endif
