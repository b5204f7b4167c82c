/* Reads a unified diff, as git and diff -u print it. */
#ifndef SELECT_PATCH_H
#define SELECT_PATCH_H

#include "base/memory.h"
#include "base/text.h"

typedef enum { LINE_KEPT, LINE_ADDED, LINE_DELETED } line_fate;

typedef struct {
    size_t number; /* in the new file, from 1; for a deleted line, that of the next */
    sx_text text;  /* as take_line gives it */
    line_fate fate;
    size_t diff_line; /* its line in the diff itself */
} patched_line;

typedef struct {
    const char *path;          /* of the new file, with any prefix such as b/ */
    ARRAY(patched_line) lines; /* those of its hunks, in order */
} patched_file;

typedef ARRAY(patched_file) patch;

/* Leaves out files that are deleted or only renamed, and binary ones that are no sources. */
bool read_patch(const char *name, sx_text text, patch *patch, sx_error *error);

/* Takes a line off a text, and gives it without the white space at its end, which mail programs and
 * terminals add to a diff or take from it. */
sx_text take_line(sx_text *rest);

#endif
