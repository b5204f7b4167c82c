/* Finds and reads the source files at the paths that a user names. */
#ifndef CORPUS_FILES_H
#define CORPUS_FILES_H

#include "base/memory.h"
#include "base/text.h"

/* A folder that holds a file of this name is sxmut's own output, and is never searched. */
#define OUTPUT_MARKER ".sxmut-output"

typedef ARRAY(sx_span) changed_spans; /* sorted by start */

typedef struct {
    const char *path;             /* with no "./"; "-" is standard input */
    bool is_named;                /* by the user, rather than found in a folder */
    const changed_spans *changes; /* NULL without a diff */
    const struct draws *draws;    /* NULL without a sample */
    sx_text text;                 /* set by keep_text */
} source_file;

typedef ARRAY(source_file) source_files;

/* Files stay in the order given, and a folder's come in the byte order of their paths. Each comes
 * once. A path that cannot be opened is listed too, so that reading it reports why. */
source_files find_sources(const char *const *paths, size_t count);

bool is_source_name(const char *path);

sx_source *read_source_file(const char *path, sx_dialect dialect, sx_error *error);

/* Lets a file be read twice, although it may be a pipe. */
void keep_text(source_file *file);
/* Makes every later reading give the bytes that the file has now. */
void hold_text(source_file *file);
/* Reads one of the files that were found. */
sx_source *read_found(const source_file *file, sx_dialect dialect, sx_error *error);

/* Tells whether a failure to read is only worth a note: the file was found in a folder, and is of
 * another kind. Either way `line` gets what to say, with its newline. */
bool is_passed_over(const source_file *file, const sx_error *error, const char **line);

/* Tells whether the pattern matches a run of whole parts of the path. Its `*` crosses slashes. */
bool matches_glob(const char *pattern, const char *path);

/* Gives the path without "." parts or repeated slashes; "." itself becomes "". */
const char *tidy_path(const char *path);

/* Makes a folder, if need be, and marks it as sxmut's output. */
bool make_output_folder(const char *path, sx_error *error);

#endif
