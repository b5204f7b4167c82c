/* Writes the results of --each and --each-test, with a row for each project or test. */
#include "report/formats.h"
#include "report/quote.h"
#include "results/submission.h"

static score_row row_of(const run_entry *entry) {
    const submission *own = entry->results.submission;
    bool has_checks = own && !entry->problem;
    return (score_row){entry->name, count_statuses(&entry->results), entry->problem,
                       has_checks ? own->checks : 0, has_checks ? own->lines.count : 0};
}

void put_entries_text(buffer *out, entry_list entries, bool in_colour) {
    score_rows rows = {0};
    for (size_t i = 0; i < entries.count; i++)
        PUSH(rows, row_of(&entries.items[i]));
    put_score_table(out, "Name", rows, in_colour);
}

/* An entry with a problem has no counts, and a zero would pass for one. */
static void put_count(buffer *out, const run_entry *entry, uint64_t count) {
    put_byte(out, ',');
    if (!entry->problem)
        put_unsigned(out, count);
}

static void put_entry_csv(buffer *out, const run_entry *entry) {
    status_counts counts = count_statuses(&entry->results);
    put_csv_cell(out, text_of(entry->name));
    put_format(out, ",%s", scored_in(&counts) > 0 ? score_digits(&counts) : "");
    put_count(out, entry, detected_in(&counts));
    put_count(out, entry, scored_in(&counts) - detected_in(&counts));
    for (int status = 0; status < MUTANT_STATUS_COUNT; status++)
        put_count(out, entry, counts.of[status]);
    put_next_cell(out, text_of(entry->problem ? entry->problem : ""));
    score_row row = row_of(entry);
    put_string(out, row.checks > 0 ? format(",%ju,%ju", row.checks, row.set_aside) : ",,");
    put_byte(out, '\n');
}

void put_entries_csv(buffer *out, entry_list entries) {
    put_string(out, "name,score,detected,undetected");
    for (int status = 0; status < MUTANT_STATUS_COUNT; status++)
        put_format(out, ",%s", status_name(status));
    put_string(out, ",problem,checks,set-aside\n");
    for (size_t i = 0; i < entries.count; i++)
        put_entry_csv(out, &entries.items[i]);
}

void put_entries_jsonl(buffer *out, entry_list entries) {
    for (size_t i = 0; i < entries.count; i++)
        put_entry_jsonl(out, &entries.items[i].results, entries.items[i].name);
}
