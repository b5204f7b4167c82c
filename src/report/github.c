/* Writes the commands that make GitHub Actions mark undetected mutants in a pull request. */
#include "engine/registry.h"
#include "report/formats.h"
#include "report/gap_words.h"

#define MESSAGE_MARKS "%\r\n"
#define PROPERTY_MARKS MESSAGE_MARKS ":,"

static void put_escaped(buffer *out, const char *label, const char *text, const char *marks) {
    for (put_string(out, label); *text; text++) {
        if (strchr(marks, *text))
            put_format(out, "%%%02X", *text);
        else
            put_byte(out, *text);
    }
}

static const char *advice(const result *mutant) {
    if (mutant->status == MUTANT_NO_COVERAGE)
        return "No test reaches this code.";
    const sx_mutator *mutator = find_mutator(string_of(mutant->record.mutator));
    return mutator && mutator->survivor ? mutator->survivor : "No test notices this change.";
}

static const char *gap_message(const gap *gap, test_list tests) {
    buffer out = {0};
    put_string(&out, gap_explanation(gap, tests));
    if (gap->check)
        put_format(&out, "\nAdd to %s:\n%s\n" EXPECTED_VALUE_NOTE, gap->check->test_file,
                   gap->check->text);
    else if (gap->cause != CAUSE_NOT_REACHED)
        put_format(&out, "\n%s", advice(gap->lead->mutant));
    return buffer_text(&out).bytes;
}

static void put_annotation(buffer *out, const result *mutant, const char *gap,
                           const char *message) {
    const record *record = &mutant->record;
    const char *title = format("%s: #%zu %s (%s)", status_name(mutant->status),
                               (size_t)record->index, string_of(record->mutator), gap);
    put_escaped(out, "::warning file=", string_of(record->file), PROPERTY_MARKS);
    put_format(out, ",line=%zu,col=%zu", record->place.line, record->place.column);
    put_escaped(out, ",title=", title, PROPERTY_MARKS);
    put_escaped(out, "::", format("%s\n%s", string_of(record->description), message),
                MESSAGE_MARKS);
    put_byte(out, '\n');
}

/* GitHub shows the first ten of a step. So one mutant speaks for each gap, before all the others.
 */
void put_github_annotations(buffer *out, const results *results) {
    gap_analysis found = find_gaps(results);
    buffer others = {0};
    for (size_t i = 0; i < found.gaps.count; i++) {
        const gap *gap = &found.gaps.items[i];
        const char *name = format("gap %zu", i + 1);
        size_t count = gap->mutants.count;
        put_annotation(out, gap->lead->mutant,
                       count > 1 ? format("%s with %zu more", name, count - 1) : name,
                       gap_message(gap, results->tests));
        for (const missed_mutant *next = gap->mutants.items; next < gap->mutants.items + count;
             next++)
            if (next != gap->lead)
                put_annotation(&others, next->mutant, name, advice(next->mutant));
    }
    put_text(out, buffer_text(&others));
}
