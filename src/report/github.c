/* Writes the commands that make GitHub Actions mark undetected mutants in a pull request. */
#include "report/findings.h"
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

static void put_annotation(buffer *out, const finding *finding) {
    const record *record = &finding->mutant->record;
    const char *title = format("%s: #%s %s (%s)", status_name(finding->mutant->status),
                               index_text(record), string_of(record->mutator), finding->gap);
    put_escaped(out, "::warning file=", finding->file->path, PROPERTY_MARKS);
    put_format(out, ",line=%zu,col=%zu", record->place.line, record->place.column);
    put_escaped(out, ",title=", title, PROPERTY_MARKS);
    put_escaped(out, "::", finding->message, MESSAGE_MARKS);
    put_byte(out, '\n');
}

void put_github_annotations(buffer *out, const results *results) {
    finding_list findings = findings_of(results);
    for (size_t i = 0; i < findings.count; i++)
        put_annotation(out, &findings.items[i]);
    if (touches_no_mutant(results))
        put_string(out, "::notice title=sxmut::" NO_MUTANT_NOTE "\n");
}
