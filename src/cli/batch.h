/* Working through the files that a command's operands name. */
#ifndef CLI_BATCH_H
#define CLI_BATCH_H

#include "cli/numbering.h"
#include "corpus/ordered.h"

extern const option job_options[];

size_t jobs_from(const invocation *call);

typedef struct {
    /* Called on several threads. What it puts in the task comes out in the order of the files. */
    void (*visit)(task *task, const sx_source *source, void *context);
    void *context;
    int descriptor; /* where that goes, and what to call it in an error */
    const char *destination;
} batch;

#define TO_STANDARD_OUTPUT 1, "standard output"

/* A file that cannot be read is reported, and the others are still visited. */
enum status run_batch(const invocation *call, batch batch);

#endif
