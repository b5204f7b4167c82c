/* Writes one table for a study, with a row for each project and mutator. */
#include <stdlib.h>

#include "report/formats.h"
#include "report/quote.h"

#define HEADER                                                                                     \
    "project,mutator,mutants,equivalent,tested,detected,undetected,compile_error,kill_rate,"       \
    "equivalent_rate,compile_error_rate,problem\n"

typedef struct {
    const char *mutator;
    const mutator_count *all; /* This is NULL if the run did not count them. */
    status_counts counts;
} study_row;

typedef ARRAY(study_row) study_rows;

static study_row *row_of(study_rows *rows, sx_text mutator) {
    for (size_t i = 0; i < rows->count; i++)
        if (text_is(mutator, rows->items[i].mutator))
            return &rows->items[i];
    PUSH(*rows, (study_row){.mutator = string_of(mutator)});
    return &rows->items[rows->count - 1];
}

static int by_mutator(const void *a, const void *b) {
    return strcmp(((const study_row *)a)->mutator, ((const study_row *)b)->mutator);
}

static study_rows rows_of(const results *results) {
    study_rows rows = {0};
    for (const mutator_count *next = results->by_mutator.items;
         next < results->by_mutator.items + results->by_mutator.count; next++)
        row_of(&rows, text_of(next->mutator))->all = next;
    for (size_t i = 0; i < results->files.count; i++)
        for (size_t k = 0; k < results->files.items[i].mutants.count; k++) {
            const result *mutant = &results->files.items[i].mutants.items[k];
            row_of(&rows, mutant->record.mutator)->counts.of[mutant->status]++;
        }
    SORT(rows, by_mutator);
    return rows;
}

static void put_rate(buffer *out, uint64_t part, uint64_t whole) {
    put_string(out, whole > 0 ? format(",%.4f", (double)part / (double)whole) : ",");
}

static void put_row(buffer *out, const char *project, const study_row *row) {
    const status_counts *counts = &row->counts;
    put_csv_cell(out, text_of(project));
    put_next_cell(out, text_of(row->mutator));
    put_string(out, row->all ? format(",%ju,%ju", row->all->mutants, row->all->equivalent) : ",,");
    put_format(out, ",%ju,%ju,%ju,%ju", judged_in(counts), detected_in(counts),
               scored_in(counts) - detected_in(counts), counts->of[MUTANT_COMPILE_ERROR]);
    put_rate(out, detected_in(counts), scored_in(counts));
    put_rate(out, row->all ? row->all->equivalent : 0, row->all ? row->all->mutants : 0);
    put_rate(out, counts->of[MUTANT_COMPILE_ERROR], judged_in(counts));
    put_string(out, ",\n");
}

static void put_project(buffer *out, const char *project, const results *results) {
    study_rows rows = rows_of(results);
    for (size_t i = 0; i < rows.count; i++)
        put_row(out, project, &rows.items[i]);
}

void put_study(buffer *out, const results *results) {
    put_string(out, HEADER);
    put_project(out, ".", results);
}

void put_entries_study(buffer *out, entry_list entries) {
    put_string(out, HEADER);
    for (const run_entry *entry = entries.items; entry < entries.items + entries.count; entry++) {
        if (!entry->problem) {
            put_project(out, entry->name, &entry->results);
            continue;
        }
        put_csv_cell(out, text_of(entry->name));
        put_string(out, ",,,,,,,,,,");
        put_next_cell(out, text_of(entry->problem));
        put_byte(out, '\n');
    }
}
