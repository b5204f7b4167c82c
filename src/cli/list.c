#include <unistd.h>

#include "cli/batch.h"
#include "report/colour.h"
#include "report/diff.h"
#include "report/record.h"

typedef enum { AS_TEXT, AS_JSONL, AS_CSV, AS_DIFF } list_format;

static const option options[] = {
    {"format", "text|jsonl|csv|diff", "how to write each mutant", 0},
    {0},
};

typedef struct {
    const sx_plan *plan;
    list_format format;
    bool in_colour;
} listing;

static void put_entry(buffer *out, const listing *list, const sx_source *source,
                      const record *record) {
    if (list->format == AS_JSONL)
        put_record_json(out, record);
    else if (list->format == AS_CSV)
        put_record_csv(out, record);
    else
        put_record_text(out, record);
    put_string(out, list->format == AS_JSONL ? "}\n" : "\n");
    if (list->format == AS_DIFF)
        put_diff(out, source, &record->edits, (diff_style){.in_colour = list->in_colour});
}

static void visit(task *task, const sx_source *source, void *context) {
    const listing *list = context;
    bool shows_ids = list->format == AS_JSONL || list->format == AS_CSV;
    recorder recorder = {.splicer.source = source};
    sx_cursor *cursor = sx_mutants(list->plan, source);
    for (sx_mutant mutant; sx_next(cursor, &mutant); task_yield(task))
        put_entry(&task->out, list, source,
                  record_of(&recorder, &mutant, shows_ids ? sx_mutant_id(cursor) : 0));
}

static enum status run(const invocation *call) {
    listing list = {plan_from(call), option_choice(call, "format"), wants_colour(STDOUT_FILENO)};
    if (list.format == AS_CSV)
        print(text_of(RECORD_CSV_HEADER "\n"));
    return run_batch(call, (batch){visit, &list, TO_STANDARD_OUTPUT});
}

const command list_command = {
    "list",
    "PATH...",
    "list the mutants, one entry each",
    1,
    SIZE_MAX,
    {options, numbering_options, dialect_options, job_options},
    "sxmut list main.rkt\n"
    "sxmut list -m comparison-op-swap --format diff main.rkt\n"
    "sxmut list --format jsonl src/ > mutants.jsonl",
    run,
};
