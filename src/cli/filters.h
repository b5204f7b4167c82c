/* Defines and applies the options that choose among mutants. */
#ifndef CLI_FILTERS_H
#define CLI_FILTERS_H

#include "cli/numbering.h"
#include "select/chooser.h"

/* The options about pruning stand apart, as their default differs between commands. */
extern const option filter_options[];
extern const option prune_options[];

#define SAMPLE_NAMES "sample seed per-mutator per-file per-form order"
#define FILTER_NAMES "prune no-prune index form only exclude in-diff since " SAMPLE_NAMES

source_files without_excluded(const invocation *call, source_files files);

/* Gives the files, and the mutants in them, that the call's options choose. `filters` says whether
 * to prune and to explain. Ends the program on bad usage. */
choice choice_among(const invocation *call, source_files found, filters filters);

/* Leaves the part that --shard names. Under --each that splits the projects instead. */
void apply_shard(const invocation *call, choice *choice);

/* Calls choice_among on the files under the call's operands, with its --prune and --explain. */
choice operands_choice(const invocation *call);

/* Gives K from 0 and N, or an N of 0. */
shard_number shard_from(const invocation *call);

extern const option job_options[];
size_t jobs_from(const invocation *call);

#endif
