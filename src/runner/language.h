/* All that a run needs to know about one language. Each has a folder of its own. */
#ifndef RUNNER_LANGUAGE_H
#define RUNNER_LANGUAGE_H

#include "project/project.h"
#include "runner/cold.h"

typedef struct {
    const char *file;
    size_t first, last;
} form_lines;

/* The top-level forms on which a mutant's verdict depends, in a fixed order. */
typedef struct {
    uint64_t hash; /* This covers their text, and the mutant's place in it. */
    ARRAY(form_lines) forms;
} slice;

typedef struct language {
    sx_dialect dialect;
    const char *program; /* No verdict is reused after a change to this program on the PATH. */
    bool (*owns)(const project *project);
    /* Marks the files that hold tests, and adds to what each may load. */
    bool (*study)(project *project, sx_error *error);
    /* Whether a program has its tests inside. */
    bool (*tests_itself)(const sx_source *source);
    const runner *const *runners; /* The fastest comes first, and a NULL last. */

    /* The rest are optional. This compiles the trial's file as it now stands, without its tests. It
     * returns the compiler's message, or NULL. */
    const char *(*compile_error)(cold_trial *trial);
    /* Returns NULL unless it can tell which forms of these files affect which others. */
    void *(*start_slicing)(const project *project, file_list files);
    /* Returns false if the whole files count for this mutant. */
    bool (*slice_for)(void *slicer, const mutant *mutant, slice *slice);
} language;

#endif
