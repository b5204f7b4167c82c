#include "cli/report.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/report_formats.h"
#include "cli/settings.h"
#include "engine/id.h"
#include "os/colour.h"
#include "os/progress.h"
#include "report/formats.h"
#include "report/quote.h"
#include "store/store.h"

const option score_options[] = {
    {"min-score", "PERCENT", .help = "exit with status 1 below this score, or with no score"},
    {0},
};

static const option options[] = {
    {"from", "DIR", .help = "the run's output folder (default: " DEFAULT_OUT ")"},
    {0},
};

static void put_end_of_run(buffer *out, const invocation *call, const results *results,
                           bool has_shown_survivors) {
    const char *folder = option_value(call, "out");
    bool in_colour = wants_colour(STDOUT_FILENO);
    if (!has_shown_survivors)
        put_survivors(out, results, in_colour);
    put_conclusion(out, results, in_colour);
    put_top_gaps(out, results, folder ? format(" --from %s", shell_word(folder)) : "", in_colour);
}

static stored_run load_or_quit(const char *folder) {
    stored_run found;
    sx_error error;
    if (!load_folder(folder, &found, &error))
        quit_with(&error);
    return found;
}

double min_score_from(const invocation *call) {
    const char *value = option_value(call, "min-score");
    if (!value)
        return -1;
    char *end;
    double percent = strtod(value, &end);
    if (end == value || !(percent >= 0 && percent <= 100) || (*end && strcmp(end, "%") != 0))
        usage_error(call, "--min-score takes a number from 0 to 100, not `%s`", value);
    return percent;
}

/* Gives a score that is below `least` with enough digits to show that. */
static const char *digits_below(const status_counts *counts, double least) {
    const char *digits = score_digits(counts);
    for (int places = 2; strtod(digits, NULL) >= least; places++)
        digits = format("%.*f", places, percent_detected(counts));
    return digits;
}

static bool reaches(const invocation *call, const results *results, const char *name) {
    double least = min_score_from(call);
    status_counts counts = count_statuses(results);
    const char *shortfall = counts.of[MUTANT_PENDING] > 0 ? "an unfinished run is"
                            : results->unread.length > 0  ? "a run that could not read a source is"
                            : scored_in(&counts) == 0     ? "a run with no score is"
                            : percent_detected(&counts) < least
                                ? format("the score of %s%% is", digits_below(&counts, least))
                                : NULL;
    if (shortfall)
        print_error(&(sx_error){.file = name,
                                .message = format("%s below --min-score %s", shortfall,
                                                  option_value(call, "min-score"))});
    return !shortfall;
}

static enum status check_score(const invocation *call, const stored_run *found) {
    if (min_score_from(call) < 0)
        return STATUS_DONE;
    bool is_enough = found->entries.count > 0 || reaches(call, &found->results, NULL);
    for (size_t i = 0; i < found->entries.count; i++)
        is_enough &= reaches(call, &found->entries.items[i].results, found->entries.items[i].name);
    return is_enough ? STATUS_DONE : STATUS_NO;
}

static void write_page(const char *folder, const results *results) {
    buffer page = {0};
    sx_error error;
    put_html_report(&page, results);
    if (!write_file(format("%s/" PAGE_NAME, folder), buffer_text(&page), &error))
        quit_with(&error);
}

static void write_pages(const char *folder, const stored_run *found) {
    if (found->entries.count == 0)
        write_page(folder, &found->results);
    for (size_t i = 0; i < found->entries.count; i++) {
        const run_entry *entry = &found->entries.items[i];
        if (entry->problem) /* an earlier run's page must not pass for this one's */
            unlink(format("%s/%s/" PAGE_NAME, folder, entry->folder));
        else
            write_page(format("%s/%s", folder, entry->folder), &entry->results);
    }
}

enum status conclude(const invocation *call, const char *folder, bool has_shown_survivors) {
    stored_run found = load_or_quit(folder);
    buffer out = {0};
    if (found.entries.count > 0)
        put_entries_text(&out, found.entries, wants_colour(STDOUT_FILENO));
    else
        put_end_of_run(&out, call, &found.results, has_shown_survivors);
    write_pages(folder, &found); /* first, as a closed pipe ends the program */
    print_buffer(&out);
    note("for a browser: %s/%s" PAGE_NAME, folder, found.entries.count > 0 ? "each/NAME/" : "");
    enum status status = check_score(call, &found);
    return found.results.unread.length > 0 ? STATUS_BAD_INPUT : status;
}

static void put_details(buffer *out, const char *folder, const result *mutant) {
    sx_error error;
    verdict stored;
    if (mutant->status == MUTANT_PRUNED)
        put_format(out, "Pruned: %s\n", full_reason(mutant));
    if (mutant->status == MUTANT_PRUNED || mutant->status == MUTANT_PENDING)
        return;
    store *store = open_store_to_read(folder, &error);
    if (!store)
        quit_with(&error);
    load_verdict(store, mutant->record.id, &stored);
    if (!close_store(store, &error))
        quit_with(&error);
    for (size_t i = 0; i < stored.killed_by.count; i++)
        put_format(out, "Killed by %s\n", test_title(stored.killed_by.items[i]));
    for (size_t i = 0; i < stored.differs_in.count; i++)
        put_format(out, "Its value differs in %s\n", test_title(stored.differs_in.items[i]));
    put_string(out, stored.log.length > 0 ? "\n" : "");
    put_text(out, stored.log);
}

static enum status report_mutant(const invocation *call, const char *folder, const results *all) {
    const char *path = tidy_path(call->operands.items[0]), *name = call->operands.items[1];
    uint64_t wanted;
    bool is_id = parse_id(name, &wanted);
    if (!is_id)
        wanted = whole_number(call, "INDEX", name + (name[0] == '#'));
    for (size_t i = 0; i < all->files.count; i++) {
        const file_results *file = &all->files.items[i];
        for (size_t k = 0; k < file->mutants.count && strcmp(file->path, path) == 0; k++) {
            const result *mutant = &file->mutants.items[k];
            if (wanted != (is_id ? mutant->record.id : mutant->record.index))
                continue;
            buffer out = {0};
            put_mutant_text(&out, file, mutant, wants_colour(STDOUT_FILENO));
            put_details(&out, folder, mutant);
            print_buffer(&out);
            return STATUS_DONE;
        }
    }
    print_error(&(sx_error){.file = path, .message = format("the run has no mutant %s", name)});
    return STATUS_NO;
}

static enum status run(const invocation *call) {
    size_t chosen = option_choice(call, "format");
    const char *folder = results_folder(call, "from");
    if (call->operands.count == 1)
        usage_error(call, "expected FILE and INDEX for one mutant; --from names the results");
    if (call->operands.count > 0 && chosen > 0)
        usage_error(call, "one mutant is reported as text only");
    min_score_from(call);
    stored_run found = load_or_quit(folder);
    if (found.entries.count > 0 &&
        (call->operands.count > 0 || !report_formats[chosen].put_entries))
        usage_error(call, "this needs the results of one entry, as in `--from %s`",
                    shell_word(format("%s/%s", folder, found.entries.items[0].folder)));
    if (call->operands.count > 0)
        return report_mutant(call, folder, &found.results);
    buffer out = {0};
    if (found.entries.count > 0)
        report_formats[chosen].put_entries(&out, found.entries);
    else
        report_formats[chosen].put_run(&out, &found.results);
    print_buffer(&out);
    if (chosen > 0) /* The text report names unread sources itself. */
        write_all(STDERR_FILENO, found.results.unread);
    return check_score(call, &found);
}

const command report_command = {
    "report",
    "[FILE INDEX|ID]",
    "print the results of a finished or interrupted run",
    0,
    2,
    {report_format_options, options, score_options},
    "sxmut report\n"
    "sxmut report --format csv > mutants.csv\n"
    "sxmut report --format stryker > mutation.json\n"
    "# one mutant's verdict, and what the tests printed\n"
    "sxmut report main.rkt 3",
    run,
};
