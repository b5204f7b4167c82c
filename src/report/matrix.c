/* Writes the kill matrix of results that have one. */
#include "engine/id.h"
#include "report/formats.h"
#include "report/quote.h"
#include "results/kills.h"

static void put_row(buffer *out, const result *mutant, size_t group, size_t test_count) {
    put_csv_cell(out, mutant->record.file);
    put_format(out, ",%s,", index_text(&mutant->record));
    put_id(out, mutant->record.id);
    put_next_cell(out, mutant->record.mutator);
    put_format(out, ",%s,%zu", status_name(mutant->status), group);
    size_t first_cell = out->length + 1;
    for (size_t i = 0; i < test_count; i++)
        put_string(out, ",0");
    for (size_t i = 0; i < mutant->killed_by.count; i++)
        out->bytes[first_cell + 2 * mutant->killed_by.items[i]] = '1';
    put_byte(out, '\n');
}

void put_matrix_csv(buffer *out, const results *results) {
    put_string(out, "file,index,id,mutator,status,subsuming");
    for (size_t i = 0; i < results->tests.count; i++) {
        put_next_cell(out, text_of(test_title(results->tests.items[i])));
    }
    put_byte(out, '\n');
    const size_t *group = analyse_kills(results).group_of;
    for (size_t i = 0; i < results->files.count; i++) {
        for (size_t k = 0; k < results->files.items[i].mutants.count; k++, group++) {
            const result *mutant = &results->files.items[i].mutants.items[k];
            if (is_detected(mutant->status) || is_undetected(mutant->status))
                put_row(out, mutant, *group, results->tests.count);
        }
    }
}

/* The CSV and the page have the whole of each list. */
enum { LONGEST_LIST = 12 };

static void put_rest(buffer *out, size_t count) {
    if (count > LONGEST_LIST)
        put_format(out, "  and %zu more\n", count - LONGEST_LIST);
}

static void put_subsuming(buffer *out, const results *results, const kill_analysis *analysis) {
    put_format(out, "Subsuming mutants, %zu of %zu killed: tests that kill these kill them all\n",
               analysis->group_count, analysis->killed);
    const size_t *group = analysis->group_of;
    for (size_t i = 0, shown = 0; i < results->files.count; i++) {
        for (size_t k = 0; k < results->files.items[i].mutants.count; k++) {
            if (*group++ != shown + 1 || shown++ >= LONGEST_LIST)
                continue;
            put_string(out, "  ");
            put_record_text(out, &results->files.items[i].mutants.items[k].record);
            put_byte(out, '\n');
        }
    }
    put_rest(out, analysis->group_count);
}

static void put_tests(buffer *out, const char *heading, const results *results,
                      const test_worth *tests, bool (*belongs)(test_worth test)) {
    buffer lines = {0};
    size_t count = 0;
    for (size_t i = 0; i < results->tests.count; i++)
        if (belongs(tests[i]) && count++ < LONGEST_LIST)
            put_format(&lines, "  %s (kills %zu, %zu of its own)\n",
                       test_title(results->tests.items[i]), tests[i].kills, tests[i].own_kills);
    put_format(out, "\n%s, %zu of %zu\n", heading, count, results->tests.count);
    put_text(out, buffer_text(&lines));
    put_rest(out, count);
}

static bool is_kept(test_worth test) { return test.is_kept; }
static bool has_no_own_kill(test_worth test) { return test.own_kills == 0; }

void put_matrix_findings(buffer *out, const results *results) {
    if (count_statuses(results).of[MUTANT_PENDING] > 0) {
        put_string(out, "What each test adds is known only once the run is finished.\n");
        return;
    }
    kill_analysis analysis = analyse_kills(results);
    put_subsuming(out, results, &analysis);
    put_tests(out, "A small set of tests that kills as much", results, analysis.tests, is_kept);
    put_tests(out, "Tests that kill nothing of their own", results, analysis.tests,
              has_no_own_kill);
    if (analysis.unattributed > 0)
        put_format(out, "\nLeft out of these lists, as detected with no known killer: %zu\n",
                   analysis.unattributed);
}
