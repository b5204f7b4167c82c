#include "cli/batch.h"

#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "corpus/progress.h"
#include "os/machine.h"
#include "report/colour.h"

const option job_options[] = {
    {"jobs", "N", .help = "how many to work on at once (default: the processors)", .letter = 'j'},
    {0},
};

size_t jobs_from(const invocation *call) {
    enum { MOST_JOBS = 1024 };
    uint64_t jobs = option_number(call, "jobs", 0);
    if (!option_value(call, "jobs"))
        return available_resources().processors;
    if (jobs < 1 || jobs > MOST_JOBS)
        usage_error(call, "--jobs must be from 1 to %d", MOST_JOBS);
    return jobs;
}

typedef struct {
    batch batch;
    const choice *choice;
    progress progress;
    atomic_bool has_failed;
} batch_run;

static void work(task *task, void *context) {
    batch_run *run = context;
    const source_file *file = &run->choice->files.items[task->number];
    sx_error error;
    const sx_source *source = read_found(file, run->choice->dialect, &error);
    chooser *chooser = source ? choose_in(run->choice, file, source) : NULL;
    if (chooser && !choice_problem(chooser)) {
        run->batch.visit(task, source, chooser, run->batch.context);
    } else {
        const char *line;
        if (!is_passed_over(file, source ? choice_problem(chooser) : &error, &line))
            run->has_failed = true;
        put_string(&task->notes, line);
    }
    add_progress(&run->progress, 1);
}

static void deliver(sx_text out, sx_text notes, void *context) {
    batch_run *run = context;
    write_or_quit(run->batch.descriptor, run->batch.destination, out);
    if (notes.length > 0)
        interrupt_progress(&run->progress, notes);
    add_progress(&run->progress, 0);
}

/* Output to the terminal shows its own progress, and a pager may be reading from a pipe. */
static bool shows_progress(int descriptor) {
    struct stat status;
    return is_terminal(STDERR_FILENO) &&
           (descriptor < 0 || (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)));
}

enum status run_batch(const invocation *call, const choice *choice, batch batch) {
    const char *activity = shows_progress(batch.descriptor) ? call->command->name : NULL;
    batch_run run = {batch, choice, start_progress(activity, choice->files.count), false};
    run_in_order((ordered_job){work, deliver, &run}, choice->files.count, jobs_from(call));
    interrupt_progress(&run.progress, text_of(""));
    return run.has_failed ? STATUS_BAD_INPUT : STATUS_DONE;
}
