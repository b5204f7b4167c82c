#include "cli/report.h"

#include <unistd.h>

#include "base/file.h"
#include "cli/last_run.h"
#include "cli/report_formats.h"
#include "cli/settings.h"
#include "grading/pages.h"
#include "os/colour.h"
#include "os/progress.h"
#include "report/formats.h"
#include "report/quote.h"

static void put_end_of_run(buffer *out, const results *results, bool has_shown_survivors) {
    bool in_colour = wants_colour(STDOUT_FILENO);
    if (!has_shown_survivors)
        put_survivors(out, results, in_colour);
    put_conclusion(out, results, in_colour);
    put_top_gaps(out, results, in_colour);
}

static void write_page(const char *folder, const results *results) {
    buffer page = {0};
    sx_error error;
    put_html_report(&page, results);
    if (!write_file(format("%s/" PAGE_NAME, folder), buffer_text(&page), &error))
        quit_with(&error);
}

static void write_pages(const char *folder, const stored_run *found) {
    sx_error error;
    if (found->entries.count == 0)
        write_page(folder, &found->results);
    else if (!write_class_pages(folder, found->entries, &error))
        quit_with(&error);
}

enum status conclude(const invocation *call, const char *folder, bool has_shown_survivors) {
    stored_run found = load_results(folder);
    buffer out = {0};
    if (found.entries.count > 0)
        put_entries_text(&out, found.entries, wants_colour(STDOUT_FILENO));
    else
        put_end_of_run(&out, &found.results, has_shown_survivors);
    write_pages(folder, &found); /* first, as a closed pipe ends the program */
    print_buffer(&out);
    note("for a browser: %s/" PAGE_NAME "%s", folder,
         found.entries.count > 0 ? ", which leads to each entry's page" : "");
    enum status status = apply_gate(call, &found);
    return found.results.unread.length > 0 ? STATUS_BAD_INPUT : status;
}

static void put_details(buffer *out, const char *folder, const result *mutant) {
    sx_error error;
    verdict stored;
    if (mutant->accepted)
        put_format(out, "Accepted%s%s\n", *mutant->accepted ? ": " : "", mutant->accepted);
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
    for (size_t i = 0; i < all->files.count; i++) {
        const file_results *file = &all->files.items[i];
        const result *mutant = mutant_named(call, file, name);
        if (!mutant || strcmp(file->path, path) != 0)
            continue;
        buffer out = {0};
        put_mutant_text(&out, file, mutant, wants_colour(STDOUT_FILENO));
        put_details(&out, folder, mutant);
        print_buffer(&out);
        return STATUS_DONE;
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
    check_gate_options(call);
    stored_run found = load_results(folder);
    if (found.entries.count > 0 &&
        (call->operands.count > 0 || !report_formats[chosen].put_entries))
        usage_error(call, "this needs the results of one entry, as in `--from %s`",
                    shell_word(format("%s/%s", folder, found.entries.items[0].folder)));
    const submission *entry = found.results.submission;
    if (entry && found.results.files.count == 0 && problem_line(entry) &&
        (report_formats[chosen].put_run != put_gradescope || !entry->is_current)) {
        print_error(&(sx_error){.file = entry->name, .message = problem_line(entry)});
        return STATUS_CANNOT_JUDGE;
    }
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
    return apply_gate(call, &found);
}

const command report_command = {
    "report",
    "[FILE INDEX|ID]",
    "print the results of a finished or interrupted run",
    0,
    2,
    {report_format_options, from_options, gate_options},
    "sxmut report\n"
    "sxmut report --format csv > mutants.csv\n"
    "sxmut report --format stryker > mutation.json\n"
    "# one mutant's verdict, and what the tests printed\n"
    "sxmut report main.rkt 3",
    run,
};
