/* Writes the JSON of Stryker's mutation-testing-elements, which dashboards and CI actions read. */
#include <math.h>

#include "engine/id.h"
#include "report/formats.h"
#include "report/json.h"
#include "report/utf16.h"

/* RuntimeError is outside Stryker's score, so running out of memory is a kill. */
static const char *const statuses[MUTANT_STATUS_COUNT] = {
    [MUTANT_PENDING] = "Pending",
    [MUTANT_KILLED] = "Killed",
    [MUTANT_TIMEOUT] = "Timeout",
    [MUTANT_OUT_OF_MEMORY] = "Killed",
    [MUTANT_SURVIVED] = "Survived",
    [MUTANT_NO_COVERAGE] = "NoCoverage",
    [MUTANT_COMPILE_ERROR] = "CompileError",
    [MUTANT_PRUNED] = "Ignored",
};

/* The viewer's diffs take a lone CR, U+2028 and U+2029 for line ends, and its listing does not.
 * They give way to characters of the same length on which the two agree. */
static sx_text with_plain_line_ends(sx_text text) {
    char *plain = string_of(text);
    for (char *at = plain; at < plain + text.length; at++) {
        if (*at == '\r' && at[1] != '\n')
            *at = '\n';
        else if (strncmp(at, "\u2028", 3) == 0 || strncmp(at, "\u2029", 3) == 0)
            mempcpy(at, "␤", 3);
    }
    return (sx_text){plain, text.length};
}

typedef struct {
    sx_source source;
    const uint32_t *units;
    ARRAY(size_t) line_starts;
} measured_file;

static measured_file measure(sx_text text) {
    measured_file file = {.source.text = with_plain_line_ends(text), .units = utf16_offsets(text)};
    PUSH(file.line_starts, 0);
    for (size_t i = 0; i < text.length; i++)
        if (file.source.text.bytes[i] == '\n')
            PUSH(file.line_starts, i + 1);
    return file;
}

static void put_position(buffer *out, const char *key, const measured_file *file, size_t offset) {
    size_t line = sx_place_of(&file->source, offset).line;
    uint32_t units = file->units[offset] - file->units[file->line_starts.items[line - 1]];
    put_json(out, "%s:{line:%zu,column:%u}", key, line, units + 1);
}

/* Spans all the edits. An insertion takes in the character before it, to have one to mark. */
static sx_span extent(const measured_file *file, const edit_list *edits) {
    if (edits->count == 0)
        return (sx_span){0, 0};
    sx_span span = {edits->items[0].start, edits->items[edits->count - 1].end};
    while (span.start > 0 &&
           (span.start == span.end || file->units[span.start - 1] == file->units[span.start]))
        span.start--;
    return span;
}

static void put_test_ids(buffer *out, const char *key, test_numbers tests) {
    if (tests.count == 0)
        return;
    put_json(out, "%s:[", key);
    for (size_t i = 0; i < tests.count; i++)
        put_json(out, "%s", format("%zu", tests.items[i]));
    put_json(out, "]");
}

static const char *reason_of(const result *mutant) {
    if (mutant->accepted)
        return format("accepted%s%s", *mutant->accepted ? ": " : "", mutant->accepted);
    return mutant->status == MUTANT_OUT_OF_MEMORY ? "out of memory" : full_reason(mutant);
}

static void put_mutant(buffer *out, const measured_file *file, const result *mutant) {
    const record *r = &mutant->record;
    sx_span span = extent(file, &r->edits);
    buffer edited = {0};
    put_edited(&edited, &file->source, span, &r->edits);
    sx_text replacement = with_plain_line_ends(buffer_text(&edited));
    put_json(out, "\n{id:%s,mutatorName:%.*s,description:%.*s,replacement:%.*s,location:{",
             id_string(r->id), JSON_TEXT(r->mutator), JSON_TEXT(r->description),
             JSON_TEXT(replacement));
    put_position(out, "start", file, span.start);
    put_position(out, "end", file, span.end);
    put_json(out, "},status:%s,statusReason:%s", statuses[mutant->status], reason_of(mutant));
    put_test_ids(out, "killedBy", mutant->killed_by);
    put_test_ids(out, "coveredBy", mutant->reached_by);
    put_json(out, "duration:%zu}", (size_t)llrint(mutant->seconds * 1000));
}

static void put_file(buffer *out, const file_results *file) {
    measured_file measured = measure(file->text);
    put_json(out, "\n%s:{language:%s,source:%.*s,mutants:[", file->path,
             file->dialect == SX_RACKET ? "racket" : "scheme", JSON_TEXT(measured.source.text));
    for (size_t i = 0; i < file->mutants.count; i++)
        put_mutant(out, &measured, &file->mutants.items[i]);
    put_json(out, "]}");
}

/* Writes the tests from `first` on that share its file, and marks them as done. */
static void put_test_file(buffer *out, const results *results, size_t first, bool *is_done) {
    const test_identity *tests = results->tests.items;
    put_json(out, "\n%s:{tests:[", tests[first].file);
    for (size_t i = first; i < results->tests.count; i++) {
        if (strcmp(tests[i].file, tests[first].file) != 0)
            continue;
        is_done[i] = true;
        put_json(out, "{id:%s,name:%s}", format("%zu", i),
                 *tests[i].name ? tests[i].name : tests[i].file);
    }
    put_json(out, "]}");
}

void put_stryker_report(buffer *out, const results *results) {
    put_json(out, "{schemaVersion:%s,thresholds:{high:80,low:60}", "2");
    put_json(out, "framework:{name:sxmut,version:%s},files:{", SX_VERSION);
    for (size_t i = 0; i < results->files.count; i++)
        put_file(out, &results->files.items[i]);
    put_json(out, "},\ntestFiles:{");
    bool *is_done = NEW_ARRAY(bool, results->tests.count + 1);
    for (size_t i = 0; i < results->tests.count; i++)
        if (!is_done[i])
            put_test_file(out, results, i, is_done);
    put_json(out, "}}\n");
}
