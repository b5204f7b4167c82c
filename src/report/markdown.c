/* Writes Markdown for a job's summary or a pull request's comment. Users' text stands only in code
 * spans and code blocks, as a backslash does not stop a host from linking @name or #12. */
#include <inttypes.h>

#include "base/unicode.h"
#include "engine/id.h"
#include "report/diff.h"
#include "report/findings.h"
#include "report/formats.h"
#include "report/gap_words.h"
#include "report/repository.h"
#include "select/patch.h"

/* GitHub takes 65,536 characters in a comment. The rest is for the lines that say what is left
 * out, and for a few of the user's own. */
enum { MOST_BYTES = 60000, MOST_MUTANTS = 5, LONGEST_LINE = 300 };

/* Writes a control character as its picture, so that the text stays on its line. */
static void put_visible(buffer *out, sx_text text, size_t most) {
    enum { CONTROL_PICTURES = 0x2400 };
    const char *at = text.bytes, *end = at + text.length;
    for (size_t count = 0; at < end && count < most; count++) {
        uint32_t character = take_character(&at, end);
        put_character(out, character + (character < ' ' && character != '\t') * CONTROL_PICTURES);
    }
    put_string(out, at < end ? "…" : "");
}

static bool has_run_of(const char *text, size_t length) {
    while ((text = strchr(text, '`')) && strspn(text, "`") != length)
        text += strspn(text, "`");
    return text != NULL;
}

/* The shortest quote that will do is taken, as GitHub's parser knows none of over 80 backticks. */
static const char *code(const char *text) {
    buffer shown = {0}, quote = {0};
    put_visible(&shown, text_of(*text ? text : " "), LONGEST_LINE);
    const char *inner = buffer_text(&shown).bytes;
    do
        put_byte(&quote, '`');
    while (has_run_of(inner, quote.length));
    const char *ticks = buffer_text(&quote).bytes;
    const char *pad = strchr("` ", inner[0]) || strchr("` ", inner[shown.length - 1]) ? " " : "";
    return format("%s%s%s%s%s", ticks, pad, inner, pad, ticks);
}

static const char *code_cell(const char *text) {
    buffer out = {0};
    for (const char *at = code(text); *at; at++) {
        put_string(&out, *at == '|' ? "\\" : "");
        put_byte(&out, *at);
    }
    return buffer_text(&out).bytes;
}

/* Writes text to be copied, in full. No line of an indented block can end it. */
static void put_block(buffer *out, const char *text) {
    put_byte(out, '\n');
    for (sx_text rest = text_of(text); rest.length > 0;) {
        put_string(out, "    ");
        put_visible(out, take_line(&rest), SIZE_MAX);
        put_byte(out, '\n');
    }
}

/* Each line of a diff starts with its sign, so none can end the block. */
static void put_diff_block(buffer *out, const missed_mutant *missed) {
    buffer diff = {0};
    put_diff(&diff, &(sx_source){.text = missed->file->text}, &missed->mutant->record.edits,
             (diff_style){.is_brief = true});
    put_string(out, "\n```diff\n");
    for (sx_text rest = buffer_text(&diff); rest.length > 0;) {
        put_visible(out, take_line(&rest), LONGEST_LINE);
        put_byte(out, '\n');
    }
    put_string(out, "```\n");
}

static const char *counted(size_t count, const char *noun) {
    return format("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static const char *change_of(const missed_mutant *missed) {
    const record *r = &missed->mutant->record;
    return format("%s at %s", code(string_of(r->description)),
                  code(format("%s:%zu:%zu", missed->file->path, r->place.line, r->place.column)));
}

static const char *gap_text(const results *results, const gap *gap, size_t rank) {
    buffer out = {0};
    size_t count = gap->mutants.count;
    put_format(&out, "\n#### Gap %zu: %s\n\n%s\n", rank, code(gap_place(gap)),
               quoted_explanation(gap, results->tests, code));
    for (size_t i = 0; i < count && i < MOST_MUTANTS; i++) {
        const missed_mutant *next = &gap->mutants.items[i];
        put_format(&out, "\n%s: %s, id `%s`\n", status_name(next->mutant->status), change_of(next),
                   id_string(next->mutant->record.id));
        if (next->mutant->status == MUTANT_SURVIVED)
            put_diff_block(&out, next);
    }
    if (count > MOST_MUTANTS)
        put_format(&out, "\nThe gap has %s.\n", counted(count - MOST_MUTANTS, "more mutant"));
    if (gap->check) {
        put_format(&out, "\nAdd to %s:\n", code(gap->check->test_file));
        put_block(&out, gap->check->text);
    }
    return buffer_text(&out).bytes;
}

/* Writes whole parts while they fit, and says how many are left out. */
static void put_fitting(buffer *out, name_list parts, const char *noun, const results *results) {
    size_t done = 0;
    while (done < parts.count && out->length + strlen(parts.items[done]) <= MOST_BYTES)
        put_string(out, parts.items[done++]);
    if (done < parts.count)
        put_format(out, "\n**Left out to fit a comment: %s.** %s shows all.\n",
                   counted(parts.count - done, noun),
                   code(format("sxmut report%s", from_option(results))));
}

static void put_folded_list(buffer *out, const char *noun, const char *start, name_list parts,
                            const results *results) {
    if (parts.count == 0)
        return;
    put_format(out, "\n<details><summary>%s</summary>\n\n%s", counted(parts.count, noun), start);
    put_fitting(out, parts, noun, results);
    put_string(out, "\n</details>\n");
}

static void put_score(buffer *out, const results *results) {
    status_counts counts = count_statuses(results);
    name_list notes = notes_on_run(results);
    if (scored_in(&counts) > 0)
        put_format(out, "## Mutation score: %s%%\n\nThe tests detect %" PRIu64 " of %s.\n",
                   score_digits(&counts), detected_in(&counts),
                   counted(scored_in(&counts), "mutant"));
    else
        put_format(out, "## No mutation score\n%s",
                   touches_no_mutant(results) ? "" : "\nNo mutant was tested.\n");
    for (size_t i = 0; i < notes.count; i++)
        put_format(out, "\n%s\n", notes.items[i]);
}

static void put_new_gaps(buffer *out, const results *results, const gap_analysis *found) {
    const char *noun = results->has_accepted_file ? "new gap" : "gap";
    name_list parts = {0};
    for (size_t i = 0; i < found->new_count; i++)
        PUSH(parts, gap_text(results, &found->gaps.items[i], i + 1));
    if (parts.count == 0) {
        put_string(out, found->gaps.count > 0 ? "\n### No new gaps\n" : "");
        return;
    }
    const gap *first = found->gaps.items;
    put_format(out, "\n### %s\n", counted(parts.count, noun));
    put_string(out, first->check ? "\n" EXPECTED_VALUE_NOTE "\n" : "");
    put_fitting(out, parts, noun, results);
    put_string(out, "\nTo test a mutant again, or to accept it, in the folder where sxmut ran:\n");
    put_block(out, mutant_command(results, "retest", first->lead->mutant));
    put_block(out, mutant_command(results, "accept", first->lead->mutant));
}

static name_list accepted_items(const gap_analysis *found) {
    name_list items = {0};
    for (size_t i = found->new_count; i < found->gaps.count; i++) {
        missed_list mutants = found->gaps.items[i].mutants;
        for (size_t k = 0; k < mutants.count; k++) {
            const char *reason = mutants.items[k].mutant->accepted;
            PUSH(items, format("- %s%s%s\n", change_of(&mutants.items[k]), *reason ? ": " : "",
                               *reason ? code(reason) : ""));
        }
    }
    return items;
}

static name_list outdated_items(const results *results) {
    name_list items = {0};
    for (size_t i = 0; i < results->outdated.count; i++) {
        const outdated_entry *entry = &results->outdated.items[i];
        PUSH(items, format("- %s at %s is %s\n", code(entry->change), code(outdated_place(entry)),
                           entry->is_gone ? "gone" : "now detected"));
    }
    return items;
}

static name_list file_rows(const results *results) {
    name_list rows = {0};
    for (size_t i = 0; i < results->files.count; i++) {
        status_counts counts = {0};
        count_file(&counts, &results->files.items[i]);
        if (scored_in(&counts) > 0)
            PUSH(rows,
                 format("| %s | %s%% | %" PRIu64 " |\n", code_cell(results->files.items[i].path),
                        score_digits(&counts), scored_in(&counts) - detected_in(&counts)));
    }
    return rows;
}

void put_markdown_report(buffer *out, const results *run) {
    results results = with_repository_paths(run);
    gap_analysis found = find_gaps(&results);
    const char *accept = code(format("sxmut accept%s", from_option(&results)));
    put_score(out, &results);
    put_new_gaps(out, &results, &found);
    put_folded_list(out, "accepted mutant", "They still count in the score.\n\n",
                    accepted_items(&found), &results);
    put_folded_list(out, "outdated acceptance", format("%s drops them.\n\n", accept),
                    outdated_items(&results), &results);
    put_folded_list(out, "file", "| File | Score | Undetected |\n|---|--:|--:|\n",
                    file_rows(&results), &results);
}
