#include "cli/batch.h"

#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/progress.h"

typedef struct {
    batch batch;
    const choice *choice;
    atomic_bool has_failed;
} batch_run;

static void work(task *task, void *context) {
    batch_run *run = context;
    const source_file *file = &run->choice->files.items[task->number];
    const sx_source *source;
    const char *complaint = "";
    bool is_error = false;
    chooser *chooser = open_chooser(run->choice, file, &source, &complaint, &is_error);
    if (chooser)
        run->batch.visit(task, source, chooser, run->batch.context);
    run->has_failed |= is_error;
    put_string(&task->notes, complaint);
    advance_bar(0, 0);
}

static void deliver(sx_text out, sx_text notes, void *context) {
    batch_run *run = context;
    write_or_quit(run->batch.descriptor, run->batch.destination, out);
    if (notes.length > 0)
        print_above_progress(STDERR_FILENO, notes);
}

/* Output to the terminal shows its own progress, and a pager may be reading from a pipe. */
static bool shows_progress(int descriptor) {
    struct stat status;
    return descriptor < 0 || (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode));
}

enum status run_batch(const invocation *call, const choice *choice, batch batch) {
    batch_run run = {batch, choice, false};
    if (shows_progress(batch.descriptor))
        show_file_bar(call->command->name, choice->files.count);
    run_in_order((ordered_job){work, deliver, &run}, choice->files.count, jobs_from(call));
    hide_progress();
    return run.has_failed ? STATUS_BAD_INPUT : STATUS_DONE;
}
