/* Asks git what has changed in the current folder's work tree. These end the program on an error.
 */
#ifndef CLI_GIT_H
#define CLI_GIT_H

#include "run/changed_tests.h"
#include "select/patch.h"

/* Gives the commit at which HEAD left the branch of `ref`. */
const char *merge_base_with(const char *ref);

/* Gives the changes to these files since a commit, uncommitted ones included. */
patch patch_since(const char *commit, source_files files);

/* Gives the files that git neither tracks nor ignores, by their real paths. */
name_list untracked_files(void);

/* Gives the sources, manuals and inputs of the run in `out` that lie below the root, and that a
 * commit had with other contents than now. */
old_files changed_since(const char *commit, const char *root, const char *out);

#endif
