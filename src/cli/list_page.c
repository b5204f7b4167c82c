#include "cli/list_page.h"

#include <stdatomic.h>

#include "cli/request.h"
#include "report/formats.h"

/* A page of this many is about 20 MB. */
enum { MOST_MUTANTS = 100000 };

typedef struct {
    file_results *files; /* one for each file of the choice; an unread one has no path */
    atomic_size_t count;
} gathering;

static void visit(task *task, const sx_source *source, chooser *chooser, void *context) {
    gathering *all = context;
    file_results file = {source->name, source->text, sx_source_dialect(source), {0}};
    recorder recorder = {.splicer.source = source};
    for (chosen next; all->count <= MOST_MUTANTS && next_chosen(chooser, &next); all->count++)
        PUSH(file.mutants, untested_result(&recorder, &next, chosen_id(chooser)));
    all->files[task->number] = file;
}

enum status list_as_page(const invocation *call, const choice *choice) {
    gathering all = {.files = NEW_ARRAY(file_results, choice->files.count + 1)};
    enum status status = run_batch(call, choice, (batch){visit, &all, TO_NOWHERE});
    if (all.count > MOST_MUTANTS)
        usage_error(call, "a page holds at most %d mutants: use --prune, --sample or fewer files",
                    MOST_MUTANTS);
    results listed = {.numbering = numbering_text(call), .population = choice->population};
    for (size_t i = 0; i < choice->files.count; i++)
        if (all.files[i].path)
            PUSH(listed.files, all.files[i]);
    buffer out = {0};
    put_html_report(&out, &listed);
    print_buffer(&out);
    return status;
}
