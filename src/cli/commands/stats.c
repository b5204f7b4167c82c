/* `sxmut stats` counts the mutants by mutator, by file and by prune reason. */
#include <unistd.h>

#include "cli/batch.h"
#include "os/colour.h"
#include "report/statistics.h"

enum { AS_TEXT, AS_CSV, AS_JSON };
enum { BY_MUTATOR, BY_FILE, BY_REASON };

static const option options[] = {
    {"format", "text|csv|json", .help = "how to write the tables"},
    {0},
};

typedef struct {
    statistics statistics;
    pthread_mutex_t lock;
} gathering;

static void add(statistics_row *row, const tally *tally) {
    row->mutants += tally->chosen;
    row->kept += tally->by_reason[KEPT];
}

static void visit(task *task, const sx_source *source, chooser *chooser, void *context) {
    gathering *g = context;
    statistics_table *tables = g->statistics.tables;
    const tally *tallies = tally_chosen(chooser);
    pthread_mutex_lock(&g->lock);
    tables[BY_FILE].rows[task->number].name = source->name;
    for (size_t i = 0; i < tables[BY_MUTATOR].count; i++) {
        add(&tables[BY_MUTATOR].rows[i], &tallies[i]);
        add(&tables[BY_FILE].rows[task->number], &tallies[i]);
        add(&g->statistics.total, &tallies[i]);
        for (size_t reason = KEPT + 1; reason < PRUNE_REASON_COUNT; reason++)
            tables[BY_REASON].rows[reason].mutants += tallies[i].by_reason[reason];
    }
    pthread_mutex_unlock(&g->lock);
}

static statistics_table new_table(const char *name, size_t count) {
    return (statistics_table){name, NEW_ARRAY(statistics_row, count), count};
}

static statistics empty_statistics(const choice *choice) {
    sx_mutators mutators = choice->plan->mutators;
    statistics s = {{.name = ""},
                    {new_table("mutator", mutators.count), new_table("file", choice->files.count),
                     new_table("reason", PRUNE_REASON_COUNT)}};
    for (size_t i = 0; i < mutators.count; i++)
        s.tables[BY_MUTATOR].rows[i].name = mutators.items[i]->name;
    for (size_t i = 0; i < PRUNE_REASON_COUNT; i++)
        s.tables[BY_REASON].rows[i].name = prune_reason_names[i];
    return s;
}

static enum status run(const invocation *call) {
    size_t format = option_choice(call, "format");
    choice choice = operands_choice(call);
    choice.filters.explains = true;
    gathering g = {empty_statistics(&choice), PTHREAD_MUTEX_INITIALIZER};
    enum status status = run_batch(call, &choice, (batch){visit, &g, TO_NOWHERE});
    buffer out = {0};
    if (format == AS_TEXT)
        put_statistics_text(&out, &g.statistics, is_terminal(STDOUT_FILENO),
                            wants_colour(STDOUT_FILENO));
    else
        (format == AS_CSV ? put_statistics_csv : put_statistics_json)(&out, &g.statistics);
    print_buffer(&out);
    return status;
}

const command stats_command = {
    "stats",
    "PATH...",
    "count the mutants by mutator, by file and by prune reason",
    1,
    SIZE_MAX,
    {options, BATCH_OPTIONS},
    "sxmut stats src/\n"
    "sxmut stats -m all --format csv src/ > mutants.csv",
    run,
};
