/* Counts the mutants of each of a choice's files, before any is drawn or dealt to a shard. */
#ifndef SELECT_SURVEY_H
#define SELECT_SURVEY_H

#include "select/chooser.h"

typedef struct {
    source_file *file;
    bool is_read;
    ranks counts;    /* What these count is up to the survey's function. */
    name_list names; /* That may name them too. */
} surveyed_file;

typedef void surveyor(const choice *choice, const sx_source *source, chooser *chooser,
                      surveyed_file *found);

/* Gives one for each file, in the order of their paths, so that the operands' order does not
 * matter. The choice has no shard yet. */
surveyed_file *survey_files(const choice *choice, surveyor *count, size_t jobs);

#endif
