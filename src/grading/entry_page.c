/* Writes the page that one student gets back. */
#include "grading/lessons.h"
#include "grading/markup.h"
#include "grading/pages.h"
#include "report/diff.h"
#include "report/formats.h"
#include "report/quote.h"
#include "store/output_folder.h"

static void put_lines(buffer *out, const submission *entry) {
    for (size_t i = 0; i < entry->lines.count; i++)
        put_format(out, "<p>%s:</p>\n<pre>%s</pre>\n", escaped(place_words(entry->lines.items[i])),
                   escaped(entry->lines.items[i].code));
}

static void put_problem(buffer *out, const submission *entry) {
    put_format(out,
               "<p class=\"result\"><b>No score</b></p>\n<h2 class=\"problem\">Problem: %s</h2>\n",
               escaped(entry->problem));
    if (entry->hint)
        put_format(out, "<p>%s</p>\n", escaped(entry->hint));
    put_lines(out, entry);
}

static void put_score(buffer *out, const results *results) {
    status_counts counts = count_statuses(results);
    if (scored_in(&counts) == 0)
        put_string(out, "<p class=\"result\"><b>No score</b> There was no mutant to test.</p>\n");
    else
        put_format(out, "<p class=\"result\"><b>%s%%</b> Your checks detect %ju of %s.</p>\n",
                   score_digits(&counts), detected_in(&counts),
                   counted(scored_in(&counts), "mutant"));
    put_string(out,
               "<p class=\"lead\">A mutant is the program with one small mistake put in. It is "
               "detected if one of your checks then fails.</p>\n");
}

static void put_scope(buffer *out, const submission *entry) {
    put_format(out, "<p class=\"lead\">What was scored: your checks, on %s%s",
               *entry->scope ? "a part of " : "all of ",
               entry->has_solution ? "the teacher's solution" : "your own program");
    put_string(out, *entry->scope ? format(" (<code>%s</code>).</p>\n", escaped(entry->scope))
                                  : ".</p>\n");
}

static void put_set_aside(buffer *out, const submission *entry) {
    if (entry->lines.count == 0)
        return;
    put_format(
        out,
        "<h2>Set aside</h2>\n<p>A check that fails on the solution earns nothing. %s "
        "scored, and %ju set aside.</p>\n",
        format("%s %s", counted(entry->checks, "check"), entry->checks == 1 ? "was" : "were"),
        (uint64_t)entry->lines.count);
    put_lines(out, entry);
}

static void put_shares(buffer *out, share_list shares) {
    if (shares.count == 0)
        return;
    start_table(out, "By function",
                "<th>Function</th><th class=\"figure\">Detected</th><th>What to add</th>");
    for (const function_share *share = shares.items; share < shares.items + shares.count; share++) {
        const status_counts *counts = &share->counts;
        put_format(
            out,
            "<tr><th scope=\"row\"><code>%s</code></th><td class=\"figure\">%ju of %ju %s</td><td>",
            escaped(share->name), detected_in(counts), scored_in(counts),
            bar(percent_detected(counts) / 100, ""));
        buffer advice = {0};
        for (size_t kind = 0; kind < TEST_KIND_COUNT; kind++)
            if (share->missed[kind] > 0)
                put_format(&advice, "<li>%s</li>", test_kinds[kind].advice);
        put_format(out, advice.length > 0 ? "<ul>%s</ul></td></tr>\n" : "Nothing.%s</td></tr>\n",
                   buffer_text(&advice).bytes);
    }
    end_table(out);
}

/* The page of all mutants has the rest. */
static void put_survivors_of(buffer *out, const file_results *file, size_t *left) {
    for (size_t i = 0; i<file->mutants.count && * left> 0; i++) {
        const result *mutant = &file->mutants.items[i];
        size_t line = mutant->record.place.line;
        buffer diff = {0};
        if (mutant->status != MUTANT_SURVIVED)
            continue;
        --*left;
        put_diff(&diff, &(sx_source){.name = file->path, .text = file->text}, &mutant->record.edits,
                 (diff_style){.is_brief = true});
        put_format(
            out, "<p>%s:</p>\n<pre>%s</pre>\n",
            escaped(place_words((own_line){file->path, line, editor_line(file->text, line), ""})),
            escaped(buffer_text(&diff).bytes));
    }
}

static void put_own_mutants(buffer *out, const results *results) {
    enum { MOST_SHOWN = 10 };
    size_t left = MOST_SHOWN;
    put_string(out, "<h2>Mistakes that your checks miss</h2>\n");
    for (size_t i = 0; i < results->files.count; i++)
        put_survivors_of(out, &results->files.items[i], &left);
    put_string(out,
               "<p><a href=\"" MUTANTS_PAGE_NAME "\">See every mutant in your source</a></p>\n");
}

/* The student has no folder of the class, so the paths start at the entry. */
static results as_student_has(const results *all, const char **operand) {
    const char *name = all->submission->name;
    const char *folder = is_folder(name) ? name : folder_of(name);
    results own = *all;
    *operand = folder == name ? "." : path_as_operand(file_name_of(name));
    own.files = (typeof(own.files)){0};
    own.rerun = all->submission->rerun;
    for (size_t i = 0; i < all->files.count; i++) {
        file_results file = all->files.items[i];
        file.path =
            *folder && path_within(folder, file.path) ? path_within(folder, file.path) : file.path;
        PUSH(own.files, file);
    }
    return own;
}

static void put_command(buffer *out, const results *results, const char *operand) {
    const char *parts[] = {results->numbering, results->submission->scope, results->rerun};
    put_format(
        out,
        "<h2>Try it yourself</h2>\n<p>In the folder with your work:</p>\n<pre>sxmut run --each %s",
        escaped(operand));
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i] && *parts[i])
            put_format(out, " %s", escaped(parts[i]));
    put_string(out, "</pre>\n");
}

bool write_entry_pages(const char *folder, const results *results, sx_error *error) {
    const submission *entry = results->submission;
    const char *operand;
    typeof(*results) own = as_student_has(results, &operand);
    buffer page = {0}, mutants = {0};
    start_page(&page, format("The tests of %s", entry->name));
    if (entry->problem) {
        put_problem(&page, entry);
    } else {
        put_score(&page, &own);
        put_scope(&page, entry);
        put_set_aside(&page, entry);
        put_shares(&page, shares_of(&own));
    }
    if (!entry->has_solution && !entry->problem) {
        put_own_mutants(&page, &own);
        put_html_report(&mutants, &own);
    }
    if (!entry->has_solution)
        put_command(&page, &own, operand);
    return finish_page(&page, format("%s/" PAGE_NAME, folder), error) &&
           (mutants.length == 0 ||
            write_file(format("%s/" MUTANTS_PAGE_NAME, folder), buffer_text(&mutants), error));
}
