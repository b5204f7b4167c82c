/* Lets a command's trials start from what its unmutated run has built, as they would by hand. */
#ifndef RUNNER_WARM_TREE_H
#define RUNNER_WARM_TREE_H

#include "runner/cold.h"

/* Runs the unmutated command up to three times, and gives a folder for workspace_follow: the
 * snapshot with the command's build products. Gives NULL if it has none, or does not pass with
 * them. With `has_run`, the workspace is as a first passing run has left it. */
const char *make_warm_tree(cold_trial *trial, bool has_run);

/* stale.c */

/* Gives the files that must look changed, besides the trial's own, so that no compiled code of the
 * original is used. A compiler's cache goes by each file's own time, and misses what it includes or
 * expands. */
name_list stale_with(const project *project, const trial *trial);

/* Gives the files that include this one, directly or not. */
name_list includers_of(const project *project, const char *path);

#endif
