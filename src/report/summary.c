/* Writes results as text for people. */
#include <inttypes.h>

#include <unistd.h>

#include "engine/id.h"
#include "os/colour.h"
#include "os/progress.h"
#include "report/diff.h"
#include "report/formats.h"
#include "report/quote.h"
#include "results/accepted.h"
#include "results/weights.h"

static void put_indented(buffer *out, sx_text lines) {
    enum { MOST_LINES = 12 };
    const char *at = lines.bytes, *end = at + lines.length;
    for (int count = 0; at < end && count < MOST_LINES; count++) {
        const char *newline = memchr(at, '\n', end - at), *next = newline ? newline + 1 : end;
        put_string(out, "    ");
        put_text(out, text_between(at, next));
        at = next;
    }
    put_string(out, at < end ? "    ...\n" : "");
}

void put_mutant_line(buffer *out, const file_results *file, const result *mutant, bool in_colour) {
    const record *r = &mutant->record;
    colour status_colour = is_detected(mutant->status) ? GREEN : YELLOW;
    put_coloured(out, in_colour ? BOLD : PLAIN,
                 text_of(format("%s:%zu:%zu: ", file->path, r->place.line, r->place.column)));
    put_coloured(out, in_colour ? status_colour : PLAIN, text_of(status_name(mutant->status)));
    put_format(out, " #%s %s: %s\n", index_text(r), string_of(r->mutator),
               string_of(r->description));
}

void put_mutant_text(buffer *out, const file_results *file, const result *mutant, bool in_colour) {
    buffer diff = {0};
    put_mutant_line(out, file, mutant, in_colour);
    put_diff(&diff, &(sx_source){.name = file->path, .text = file->text}, &mutant->record.edits,
             (diff_style){.in_colour = in_colour, .is_brief = true});
    put_indented(out, buffer_text(&diff));
}

void show_survivor(const file_results *file, const result *mutant) {
    result survivor = *mutant;
    buffer out = {0};
    survivor.status = MUTANT_SURVIVED;
    put_mutant_text(&out, file, &survivor, wants_colour(STDOUT_FILENO));
    print_above_progress(STDOUT_FILENO, buffer_text(&out));
}

static bool is_new_survivor(const result *mutant) {
    return mutant->status == MUTANT_SURVIVED && !mutant->accepted;
}

void put_survivors(buffer *out, const results *results, bool in_colour) {
    for (size_t i = 0; i < results->files.count; i++) {
        const file_results *file = &results->files.items[i];
        for (size_t k = 0; k < file->mutants.count; k++)
            if (is_new_survivor(&file->mutants.items[k]))
                put_mutant_text(out, file, &file->mutants.items[k], in_colour);
    }
}

/* Lists the lines as in "3, 7-9". */
static const char *unreached_lines(const file_results *file) {
    size_t last = 0;
    for (size_t i = 0; i < file->mutants.count; i++)
        if (file->mutants.items[i].record.place.line > last)
            last = file->mutants.items[i].record.place.line;
    bool *is_unreached = NEW_ARRAY(bool, last + 2);
    for (size_t i = 0; i < file->mutants.count; i++)
        if (file->mutants.items[i].status == MUTANT_NO_COVERAGE && !file->mutants.items[i].accepted)
            is_unreached[file->mutants.items[i].record.place.line] = true;
    buffer lines = {0};
    for (size_t line = 1; line <= last; line++)
        if (is_unreached[line] && !is_unreached[line - 1])
            put_format(&lines, "%s%zu", lines.length > 0 ? ", " : "", line);
        else if (is_unreached[line] && !is_unreached[line + 1])
            put_format(&lines, "-%zu", line);
    return buffer_text(&lines).bytes;
}

static void put_unreached(buffer *out, const file_results *file, const status_counts *counts,
                          bool in_colour) {
    const char *lines = unreached_lines(file);
    if (!*lines)
        return;
    put_coloured(out, in_colour ? BOLD : PLAIN, text_of(format("%s: ", file->path)));
    put_coloured(out, in_colour ? YELLOW : PLAIN, text_of(status_name(MUTANT_NO_COVERAGE)));
    if (counts->of[MUTANT_NO_COVERAGE] == scored_in(counts))
        put_string(out, ": no test reaches any of its mutants\n");
    else
        put_format(out, " on line%s %s\n", strpbrk(lines, ",-") ? "s" : "", lines);
}

static void put_unfinished(buffer *out, const results *results, const status_counts *counts) {
    uint64_t pending = counts->of[MUTANT_PENDING];
    status_counts fair = count_fair_part(results);
    percent_range interval;
    put_format(out,
               "The run is unfinished: the same command goes on with the %" PRIu64 " pending.\n",
               pending);
    if (score_interval(&fair, judged_in(counts) + pending, &interval))
        put_format(out,
                   "A fair sample of %" PRIu64 " puts its score at %s%%. The 95%% confidence "
                   "interval is %.1f%% to %.1f%%.\n",
                   scored_in(&fair), score_digits(&fair), interval.low, interval.high);
}

const char *weighted_sentence(const results *results) {
    weighted_score weighted;
    if (!weigh_score(results, &weighted))
        return NULL;
    return format(
        "Weighted by its %zu strat%s of %" PRIu64 " mutants, the score is %.1f%%. The 95%% "
        "confidence interval is %.1f%% to %.1f%%.",
        results->strata.count, results->strata.count == 1 ? "um" : "a", weighted.population,
        weighted.percent, weighted.interval.low, weighted.interval.high);
}

void put_score_lines(buffer *out, const results *results, bool in_colour) {
    status_counts counts = count_statuses(results);
    percent_range interval;
    if (scored_in(&counts) > 0) {
        put_coloured(out, in_colour ? BOLD : PLAIN,
                     text_of(format("Score: %s%%", score_digits(&counts))));
        put_format(out, " (%" PRIu64 " of %" PRIu64 " mutants detected", detected_in(&counts),
                   scored_in(&counts));
    } else {
        put_format(out, "No score (%s",
                   touches_no_mutant(results) ? "the change touches no mutant to test"
                                              : "no mutant was tested");
    }
    if (counts.of[MUTANT_PRUNED] > 0)
        put_format(out, "; %" PRIu64 " pruned", counts.of[MUTANT_PRUNED]);
    put_string(out, ")\n");
    if (score_interval(&counts, results->population, &interval))
        put_format(out,
                   "The sample was drawn from %" PRIu64 " mutants. The 95%% confidence interval is "
                   "%.1f%% to %.1f%%.\n",
                   results->population, interval.low, interval.high);
    if (weighted_sentence(results))
        put_format(out, "%s\n", weighted_sentence(results));
    if (results->unread.length > 0) {
        put_string(out, "The score leaves out the sources that could not be read:\n");
        put_indented(out, results->unread);
    }
    if (counts.of[MUTANT_PENDING] > 0)
        put_unfinished(out, results, &counts);
}

static const result *first_survivor(const results *results) {
    for (size_t i = 0; i < results->files.count; i++)
        for (size_t k = 0; k < results->files.items[i].mutants.count; k++)
            if (is_new_survivor(&results->files.items[i].mutants.items[k]))
                return &results->files.items[i].mutants.items[k];
    return NULL;
}

static void put_next_steps(buffer *out, const results *results, const record *survivor) {
    const char *operands = format("%s %s%s", path_as_operand(string_of(survivor->file)),
                                  id_string(survivor->id), from_option(results));
    put_format(out, "\nShow a survivor:  sxmut report %s\n", operands);
    put_format(out, "Run it again:     sxmut retest %s\n", operands);
    put_format(out, "Or accept it:     sxmut accept %s\n", operands);
}

static void put_acceptance(buffer *out, const results *results) {
    status_counts counts = count_statuses(results);
    uint64_t missed = scored_in(&counts) - detected_in(&counts), unaccepted = count_new(results);
    if (results->has_accepted_file && missed > 0)
        put_format(out, "Undetected: %" PRIu64 " new, %" PRIu64 " accepted\n", unaccepted,
                   missed - unaccepted);
    if (results->outdated.count > 0)
        put_format(out, "\n`sxmut accept%s` drops these entries of " ACCEPTED_NAME ":\n",
                   from_option(results));
    for (size_t i = 0; i < results->outdated.count; i++) {
        const outdated_entry *entry = &results->outdated.items[i];
        put_format(out, "  %s%s%s: %s: %s\n", entry->file, *entry->function ? " in " : "",
                   entry->function, entry->is_gone ? "gone" : "now killed", entry->change);
    }
}

static void put_summary(buffer *out, const results *results, bool in_colour) {
    score_rows rows = {0};
    for (size_t i = 0; i < results->files.count; i++) {
        const file_results *file = &results->files.items[i];
        status_counts counts = {0};
        count_file(&counts, file);
        if (counts.of[MUTANT_NO_COVERAGE] > 0)
            put_unreached(out, file, &counts, in_colour);
        if (counts.of[MUTANT_PRUNED] < file->mutants.count)
            PUSH(rows, (score_row){file->path, counts, .problem = NULL});
    }
    if (rows.count > 0) {
        status_counts counts = count_statuses(results);
        put_string(out,
                   results->has_matrix || scored_in(&counts) > detected_in(&counts) ? "\n" : "");
        put_score_table(out, "File", rows, in_colour);
        put_byte(out, '\n');
    }
    put_score_lines(out, results, in_colour);
    put_acceptance(out, results);
    const result *survivor = first_survivor(results);
    if (survivor)
        put_next_steps(out, results, &survivor->record);
}

void put_conclusion(buffer *out, const results *results, bool in_colour) {
    if (results->has_matrix) {
        put_string(out, count_statuses(results).of[MUTANT_SURVIVED] > 0 ? "\n" : "");
        put_matrix_findings(out, results);
    }
    put_summary(out, results, in_colour);
}

void put_full_text(buffer *out, const results *results, bool in_colour) {
    status_counts counts = count_statuses(results);
    bool has_own_space = results->has_matrix && counts.of[MUTANT_SURVIVED] > 0;
    put_all_gaps(out, results, in_colour);
    put_string(out, counts.of[MUTANT_NO_COVERAGE] > 0 && !has_own_space ? "\n" : "");
    put_conclusion(out, results, in_colour);
}
