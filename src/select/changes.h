/* Relates diffs to the user's files: how a diff names a file, and which bytes it changed. */
#ifndef SELECT_CHANGES_H
#define SELECT_CHANGES_H

#include "select/choice.h"
#include "select/patch.h"

/* Gives the top of the git work tree that holds a folder, or NULL if none does. */
const char *work_tree_of(const char *start);

typedef struct {
    const char *path;
    const char *folder; /* where the diff applies; NULL for the current folder */
} diff_path;

/* Names a source for `git apply`, which refuses an absolute path, ".." and links. The path starts
 * at the first of these that holds the file: the current folder, its git work tree, and the root.
 */
diff_path diff_path_of(const sx_source *source);

/* Gives each file that the patch changes its `changes`. A file that does not hold
 * what the patch adds is an error. `missing` gets the patch's source files that are not on disk. */
bool mark_changed(source_files files, const char *patch_name, patch patch, source_files *missing,
                  sx_error *error);

/* Gives NULL if the file's path carried no lines. */
const changed_spans *spans_of_lines(const source_file *file, const sx_source *source);

/* Gives the file's `also` the wanted ones of its mutants. */
void add_wanted(source_file *file, const sx_plan *plan, const wanted_mutants *wanted);

/* Tells whether a span has a changed line in it, or reaches across a deletion. */
bool is_changed(const changed_spans *changes, sx_span span);

#endif
