/* Writes results with a line for each mutant. */
#include "engine/id.h"
#include "report/formats.h"
#include "report/json.h"
#include "report/quote.h"
#include "results/gaps.h"

static void put_index(buffer *out, const char *label, const record *record) {
    if (record->parts)
        put_format(out, "%s%s", label, record->parts);
    else
        put_labelled_number(out, label, record->index);
}

void put_record_text(buffer *out, const record *record) {
    put_text(out, record->file);
    put_labelled_number(out, ":", record->place.line);
    put_labelled_number(out, ":", record->place.column);
    put_index(out, ": #", record);
    put_byte(out, ' ');
    put_text(out, record->mutator);
    put_string(out, ": ");
    put_text(out, record->description);
}

void put_record_csv(buffer *out, const record *record) {
    put_csv_cell(out, record->file);
    put_index(out, ",", record);
    put_byte(out, ',');
    put_id(out, record->id);
    put_next_cell(out, record->mutator);
    put_next_cell(out, record->form);
    put_labelled_number(out, ",", record->place.line);
    put_labelled_number(out, ",", record->place.column);
    put_next_cell(out, record->description);
    put_next_cell(out, record->original);
    put_next_cell(out, record->replacement);
}

const char *test_title(test_identity test) {
    const char *base = file_name_of(test.file);
    if (text_starts_with(text_of(test.name), format("%s:", base)))
        return format("%s%s", test.file, test.name + strlen(base));
    return format("%s%s%s", test.file, *test.file && *test.name ? ": " : "", test.name);
}

static void put_tests_json(buffer *out, const char *key, test_numbers numbers, test_list tests) {
    if (numbers.count == 0)
        return;
    put_json(out, "%s:[", key);
    for (size_t i = 0; i < numbers.count; i++) {
        test_identity test = tests.items[numbers.items[i]];
        put_json(out, "{file:%s,name:%s}", test.file, test.name);
    }
    put_json(out, "]");
}

static void put_result_json(buffer *out, const result *mutant, test_list tests, size_t rank) {
    put_record_json(out, &mutant->record);
    put_json(out, "status:%s,%s:%s,why:%s", status_name(mutant->status),
             mutant->status == MUTANT_PRUNED ? "pruned" : "reason", mutant->reason, mutant->why);
    if (mutant->stratum && *mutant->stratum)
        put_json(out, "stratum:%s", mutant->stratum);
    put_tests_json(out, "killed_by", mutant->killed_by, tests);
    if (rank > 0) {
        put_json(out, "gap:%zu,cause:%s,accepted:%s", rank, cause_name(cause_of(mutant)),
                 mutant->accepted);
        put_tests_json(out, "differs_in", mutant->differs_in, tests);
    }
}

void put_entry_jsonl(buffer *out, const results *results, const char *entry) {
    const size_t *rank = find_gaps(results).rank_of;
    for (size_t i = 0; i < results->files.count; i++)
        for (size_t k = 0; k < results->files.items[i].mutants.count; k++) {
            put_result_json(out, &results->files.items[i].mutants.items[k], results->tests,
                            *rank++);
            put_json(out, "entry:%s}\n", entry);
        }
}

void put_results_jsonl(buffer *out, const results *results) { put_entry_jsonl(out, results, NULL); }

static void put_result_csv(buffer *out, const results *results, const result *mutant) {
    put_record_csv(out, &mutant->record);
    put_format(out, ",%s,", status_name(mutant->status));
    put_csv_cell(out, text_of(mutant->reason ? full_reason(mutant) : ""));
    put_byte(out, ',');
    if (mutant->killed_by.count > 0)
        put_csv_cell(out, text_of(test_title(results->tests.items[mutant->killed_by.items[0]])));
    put_byte(out, '\n');
}

void put_results_csv(buffer *out, const results *results) {
    put_string(out, RECORD_CSV_HEADER ",status,reason,killed_by\n");
    for (size_t i = 0; i < results->files.count; i++)
        for (size_t k = 0; k < results->files.items[i].mutants.count; k++)
            put_result_csv(out, results, &results->files.items[i].mutants.items[k]);
}
