/* `sxmut list` prints an entry for each mutant. */
#include <stdatomic.h>
#include <unistd.h>

#include "cli/batch.h"
#include "cli/manifest.h"
#include "cli/request.h"
#include "os/colour.h"
#include "report/diff.h"
#include "report/formats.h"
#include "report/json.h"
#include "report/quote.h"
#include "select/changes.h"

typedef enum { AS_TEXT, AS_JSONL, AS_CSV, AS_DIFF, AS_HTML, AS_MANIFEST } list_format;

static const option options[] = {
    {"format", "text|jsonl|csv|diff|html|manifest", .help = "how to write each mutant"},
    {"explain", NULL, .help = "list what --prune leaves out too, with the reason"},
    {0},
};

typedef struct {
    list_format format;
    bool explains, in_colour;
    manifest_writer manifest;
} listing;

static void put_as_json(buffer *out, const record *record, const chosen *next) {
    put_record_json(out, record);
    if (next->pruned)
        put_json(out, "pruned:%s,why:%s", next->pruned, next->why);
    end_json_line(out);
}

static void put_in_manifest(buffer *out, const record *record, const chosen *next,
                            const listing *list, const char *recipe) {
    put_record_json(out, record);
    end_manifest_line(out, &list->manifest, recipe, next);
}

static void put_as_csv(buffer *out, const record *record, const chosen *next, bool explains) {
    put_record_csv(out, record);
    if (explains) {
        put_format(out, ",%s,", next->pruned ? next->pruned : "");
        put_csv_cell(out, text_of(next->pruned ? next->why : ""));
    }
    put_byte(out, '\n');
}

static void put_as_text(buffer *out, const record *record, const chosen *next, bool in_colour) {
    put_record_text(out, record);
    if (next->pruned)
        put_coloured(out, in_colour ? DIM : PLAIN,
                     text_of(format("  [pruned, %s: %s]", next->pruned, next->why)));
    put_byte(out, '\n');
}

static void visit(task *task, const sx_source *source, chooser *chooser, void *context) {
    const listing *list = context;
    const char *recipe =
        list->format == AS_MANIFEST ? recipe_fields(&list->manifest, source) : NULL;
    bool shows_ids = recipe || list->format == AS_JSONL || list->format == AS_CSV;
    diff_style style = {list->format == AS_DIFF ? diff_path_of(source).path : NULL,
                        .in_colour = list->in_colour};
    recorder recorder = {.splicer.source = source};
    for (chosen next; next_chosen(chooser, &next); task_yield(task)) {
        const record *record =
            record_of_chosen(&recorder, &next, shows_ids ? chosen_id(chooser) : 0);
        if (recipe)
            put_in_manifest(&task->out, record, &next, list, recipe);
        else if (list->format == AS_JSONL)
            put_as_json(&task->out, record, &next);
        else if (list->format == AS_CSV)
            put_as_csv(&task->out, record, &next, list->explains);
        else
            put_as_text(&task->out, record, &next, list->in_colour);
        if (list->format == AS_DIFF)
            put_diff(&task->out, source, &record->edits, style);
    }
}

/* A page of this many is about 20 MB. */
enum { MOST_MUTANTS = 100000 };

typedef struct {
    file_results *files; /* one for each file of the choice; an unread one has no path */
    atomic_size_t count;
} gathering;

static void gather(task *task, const sx_source *source, chooser *chooser, void *context) {
    gathering *all = context;
    file_results file = {source->name, source->text, sx_source_dialect(source), {0}};
    recorder recorder = {.splicer.source = source};
    for (chosen next; all->count <= MOST_MUTANTS && next_chosen(chooser, &next); all->count++)
        PUSH(file.mutants, untested_result(&recorder, &next, chosen_id(chooser)));
    all->files[task->number] = file;
}

static enum status list_as_page(const invocation *call, const choice *choice) {
    gathering all = {.files = NEW_ARRAY(file_results, choice->files.count + 1)};
    enum status status = run_batch(call, choice, (batch){gather, &all, TO_NOWHERE});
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

static enum status run(const invocation *call) {
    listing list = {option_choice(call, "format"), option_value(call, "explain") != NULL,
                    .in_colour = wants_colour(STDOUT_FILENO)};
    if (list.format == AS_MANIFEST && list.explains)
        usage_error(call, "a manifest lists only the mutants to test, so it takes no --explain");
    choice choice = operands_choice(call);
    if (list.format == AS_MANIFEST)
        list.manifest = start_manifest(call, &choice, languages);
    if (list.format == AS_HTML)
        return list_as_page(call, &choice);
    if (list.format == AS_CSV)
        print(text_of(list.explains ? RECORD_CSV_HEADER ",pruned,why\n" : RECORD_CSV_HEADER "\n"));
    return run_batch(call, &choice, (batch){visit, &list, TO_STANDARD_OUTPUT});
}

const command list_command = {
    "list",
    "PATH...",
    "list the mutants, one entry each",
    1,
    SIZE_MAX,
    {options, BATCH_OPTIONS},
    "sxmut list main.rkt\n"
    "sxmut list -m comparison-op-swap --format diff main.rkt\n"
    "sxmut list --prune --format html main.rkt > mutants.html\n"
    "git diff main | sxmut list --prune --in-diff - .\n"
    "sxmut list --sample 100 --seed 7 --format manifest src/ > study.jsonl",
    run,
};
