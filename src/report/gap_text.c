/* Writes gaps as text for people. */
#include "os/colour.h"
#include "report/formats.h"
#include "report/gap_words.h"

enum { TOP_COUNT = 3 };

typedef struct {
    buffer *out;
    const results *results;
    bool in_colour, is_compact;
} gap_writer;

/* A compact gap lists no mutants, so its heading shows one. */
static void put_heading(const gap_writer *w, const gap *gap, size_t rank) {
    size_t count = gap->mutants.count;
    put_coloured(w->out, w->in_colour ? BOLD : PLAIN,
                 text_of(format("%s %zu: %s", w->results->has_accepted_file ? "New gap" : "Gap",
                                rank, gap_place(gap))));
    if (!w->is_compact || gap->is_whole_file)
        put_format(w->out, " (%zu mutant%s)\n", count, count > 1 ? "s" : "");
    else
        put_format(w->out, ": %s%s\n", string_of(gap->lead->mutant->record.description),
                   count > 1 ? format(" (and %zu more)", count - 1) : "");
}

/* Code that no test reaches needs a test whatever the change, so its mutants get no diff. */
static void put_mutants(const gap_writer *w, const gap *gap) {
    for (size_t i = 0; i < gap->mutants.count && !gap->is_whole_file; i++) {
        const missed_mutant *next = &gap->mutants.items[i];
        (next->mutant->status == MUTANT_SURVIVED ? put_mutant_text : put_mutant_line)(
            w->out, next->file, next->mutant, w->in_colour);
    }
}

static void put_check(const gap_writer *w, const suggestion *check) {
    put_format(w->out, "  Add to %s:\n", check->test_file);
    for (const char *at = check->text; *at;) {
        sx_text line = {at, strcspn(at, "\n")};
        put_string(w->out, "    ");
        put_coloured(w->out, w->in_colour ? CYAN : PLAIN, line);
        put_byte(w->out, '\n');
        at += line.length + (at[line.length] == '\n');
    }
}

/* Writes the first `count` gaps, with an empty line between them. */
static void put_gaps(const gap_writer *w, const gap *gaps, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put_string(w->out, i > 0 ? "\n" : "");
        put_heading(w, &gaps[i], i + 1);
        put_format(w->out, "  %s\n", gap_explanation(&gaps[i], w->results->tests));
        if (!w->is_compact)
            put_mutants(w, &gaps[i]);
        if (gaps[i].check)
            put_check(w, gaps[i].check);
    }
    if (count > 0 && gaps[0].check)
        put_string(w->out, "\n" EXPECTED_VALUE_NOTE "\n");
}

static void put_accepted(const gap_writer *w, const gap *gap) {
    for (const missed_mutant *next = gap->mutants.items;
         next < gap->mutants.items + gap->mutants.count; next++) {
        put_mutant_line(w->out, next->file, next->mutant, w->in_colour);
        if (*next->mutant->accepted)
            put_format(w->out, "    %s\n", next->mutant->accepted);
    }
}

void put_all_gaps(buffer *out, const results *results, bool in_colour) {
    gap_analysis found = find_gaps(results);
    gap_writer w = {out, results, in_colour, false};
    put_gaps(&w, found.gaps.items, found.new_count);
    if (found.new_count < found.gaps.count)
        put_coloured(out, in_colour ? BOLD : PLAIN,
                     text_of(found.new_count > 0 ? "\nAccepted:\n" : "Accepted:\n"));
    for (size_t i = found.new_count; i < found.gaps.count; i++)
        put_accepted(&w, &found.gaps.items[i]);
}

void put_open_gaps(buffer *out, const results *results, bool in_colour) {
    gap_analysis found = find_gaps(results);
    put_gaps(&(gap_writer){out, results, in_colour, true}, found.gaps.items, found.new_count);
}

void put_suggested_gaps(buffer *out, const results *results, bool in_colour) {
    gap_analysis found = find_gaps(results);
    size_t count = 0;
    while (count < found.gaps.count && found.gaps.items[count].check)
        count++;
    put_gaps(&(gap_writer){out, results, in_colour, true}, found.gaps.items, count);
}

/* The search for checks needs Racket, and tests that sxmut runs itself. */
static bool can_suggest(const results *results) {
    bool has_racket = false;
    for (size_t i = 0; i < results->files.count; i++)
        has_racket |= results->files.items[i].dialect == SX_RACKET;
    return has_racket && results->rerun && !text_is_one_of(text_of("--"), results->rerun);
}

void put_top_gaps(buffer *out, const results *results, bool in_colour) {
    gap_analysis found = find_gaps(results);
    size_t count = found.new_count;
    const char *from = from_option(results);
    if (count == 0)
        return;
    put_byte(out, '\n');
    put_gaps(&(gap_writer){out, results, in_colour, true}, found.gaps.items,
             count < TOP_COUNT ? count : TOP_COUNT);
    put_format(out, "%s`sxmut report%s` shows %s.", found.gaps.items[0].check ? "" : "\n", from,
               count > TOP_COUNT ? format("all %zu gaps", count) : "each gap in full");
    if (can_suggest(results))
        put_format(out,
                   " `sxmut suggest%s` looks for more checks, and "
                   "`sxmut suggest%s --format diff | git apply` adds them.",
                   from, from);
    put_byte(out, '\n');
}
