/* Works through the files that a command's operands name. */
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "cli/filters.h"
#include "os/ordered.h"

/* The option groups of a command that works through a choice of mutants. */
#define BATCH_OPTIONS NUMBERING_OPTIONS, prune_options, filter_options, job_options

typedef struct {
    /* This runs on several threads. Its output comes out in the order of the files. */
    void (*visit)(task *task, const sx_source *source, chooser *chooser, void *context);
    void *context;
    int descriptor; /* where the output goes, and what to call that in an error */
    const char *destination;
} batch;

#define TO_STANDARD_OUTPUT 1, "standard output"
#define TO_NOWHERE -1, ""

/* A file that cannot be read is reported, and the others are still visited. */
enum status run_batch(const invocation *call, const choice *choice, batch batch);

#endif
