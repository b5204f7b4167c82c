#include "cli/batch.h"

#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "corpus/files.h"

const option job_options[] = {
    {"jobs", "N", "how many to work on at once (default: the processors)", 'j'},
    {0},
};

size_t jobs_from(const invocation *call) {
    enum { MOST_JOBS = 1024 };
    cpu_set_t usable;
    int processors = sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1;
    uint64_t jobs = option_number(call, "jobs", processors);
    if (jobs < 1 || jobs > MOST_JOBS)
        usage_error(call, "--jobs must be from 1 to %d", MOST_JOBS);
    return jobs;
}

typedef struct {
    batch batch;
    source_files files;
    sx_dialect dialect;
    atomic_bool has_failed;
} batch_run;

static void work(task *task, void *context) {
    batch_run *run = context;
    source_file file = run->files.items[task->number];
    sx_error error;
    const sx_source *source = read_source_file(file.path, run->dialect, &error);
    if (source) {
        run->batch.visit(task, source, run->batch.context);
    } else if (error.kind == SX_E_NOT_SEXP && !file.is_named) {
        put_format(&task->notes, "%s: skipped: %s\n", error.file, error.message);
    } else {
        put_format(&task->notes, "%s\n", error_text(&error));
        run->has_failed = true;
    }
}

static void deliver(sx_text out, sx_text notes, void *context) {
    const batch_run *run = context;
    write_or_quit(run->batch.descriptor, run->batch.destination, out);
    write_all(STDERR_FILENO, notes);
}

enum status run_batch(const invocation *call, batch batch) {
    batch_run run = {batch, find_sources(call->operands.items, call->operands.count),
                     dialect_from(call), false};
    if (run.files.count == 0)
        print_error(&(sx_error){.message = "found no Racket or Scheme files"});
    run_in_order((ordered_job){work, deliver, &run}, run.files.count, jobs_from(call));
    return run.has_failed ? STATUS_BAD_INPUT : STATUS_DONE;
}
