/* Finds the bytes of the user's files that a diff changed. */
#ifndef SELECT_CHANGES_H
#define SELECT_CHANGES_H

#include "select/files.h"
#include "select/patch.h"

/* Gives the top of the current git work tree, from which git names files; NULL outside one. */
const char *work_tree(void);

/* Keeps the files that the patch changes, and gives each its `changes`. A file that does not hold
 * what the patch adds is an error. `missing` gets the patch's source files that are not on disk. */
bool keep_changed(source_files *files, const char *patch_name, patch patch, source_files *missing,
                  sx_error *error);

/* Tells whether a span has a changed line in it, or reaches across a deletion. */
bool is_changed(const changed_spans *changes, sx_span span);

#endif
