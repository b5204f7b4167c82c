/* Writes the commands that make GitHub Actions mark undetected mutants in a pull request. */
#include "engine/registry.h"
#include "report/formats.h"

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

static void put_annotation(buffer *out, const result *mutant) {
    const record *record = &mutant->record;
    const char *title = format("%s: #%zu %s", status_name(mutant->status), (size_t)record->index,
                               string_of(record->mutator));
    put_escaped(out, "::warning file=", string_of(record->file), PROPERTY_MARKS);
    put_format(out, ",line=%zu,col=%zu", record->place.line, record->place.column);
    put_escaped(out, ",title=", title, PROPERTY_MARKS);
    put_escaped(out, "::", format("%s\n%s", string_of(record->description), advice(mutant)),
                MESSAGE_MARKS);
    put_byte(out, '\n');
}

/* GitHub shows the first ten of a step. So each line's first mutant goes before any second one. */
void put_github_annotations(buffer *out, const results *results) {
    buffer repeats = {0};
    for (size_t i = 0; i < results->files.count; i++) {
        const file_results *file = &results->files.items[i];
        bool *is_marked = NEW_ARRAY(bool, file->text.length + 2); /* by line */
        for (size_t k = 0; k < file->mutants.count; k++) {
            const result *mutant = &file->mutants.items[k];
            if (!is_undetected(mutant->status))
                continue;
            put_annotation(is_marked[mutant->record.place.line] ? &repeats : out, mutant);
            is_marked[mutant->record.place.line] = true;
        }
    }
    put_text(out, buffer_text(&repeats));
}
