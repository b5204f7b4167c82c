/* Writes SARIF 2.1.0, for GitHub's code scanning and for editors. GitHub ignores suppressions, so
 * accepted mutants are left out. */
#include <ctype.h>

#include "datum/node_map.h"
#include "engine/registry.h"
#include "report/findings.h"
#include "report/formats.h"
#include "report/json.h"
#include "report/marks.h"

enum { MOST_RESULTS = 25000 }; /* GitHub refuses a run with more. */

/* Brackets would make a link, and braces a placeholder. */
static const char *message_text(const char *text) {
    buffer out = {0};
    for (; *text; text++) {
        if (strchr("\\[]", *text))
            put_byte(&out, '\\');
        else if (strchr("{}", *text))
            put_byte(&out, *text);
        put_byte(&out, *text);
    }
    return buffer_text(&out).bytes;
}

static const char *uri_of(const char *path) {
    buffer out = {0};
    for (put_string(&out, *path == '/' ? "file://" : ""); *path; path++) {
        if (isalnum((uint8_t)*path) || strchr("/-._~", *path))
            put_byte(&out, *path);
        else
            put_format(&out, "%%%02X", (uint8_t)*path);
    }
    return buffer_text(&out).bytes;
}

static void put_position(buffer *out, const char *side, const marked_file *file, size_t offset) {
    size_t line = sx_place_of(file->source, offset).line;
    size_t line_start = offset_of_place(file->source, (sx_place){line, 1});
    put_json(out, "%s:%zu,%s:%u", format("%sLine", side), line, format("%sColumn", side),
             file->units[offset] - file->units[line_start] + 1);
}

static void put_result(buffer *out, const finding *finding, const marked_file *file) {
    const record *record = &finding->mutant->record;
    const char *message = format("%s: %s", status_name(finding->mutant->status), finding->message);
    sx_span span = marked_span(file, record);
    put_json(out, "\n{ruleId:%.*s,level:%s,message:{text:%s}", JSON_TEXT(record->mutator),
             finding->is_lead ? "warning" : "note", message_text(message));
    put_json(out, "locations:[{physicalLocation:{artifactLocation:{uri:%s},region:{",
             uri_of(finding->file->path));
    put_position(out, "start", file, span.start);
    put_position(out, "end", file, span.end);
    put_json(out, "}}}],partialFingerprints:{primaryLocationLineHash:%s}}", finding->fingerprint);
}

static void put_results(buffer *out, finding_list findings) {
    node_map files = {0};
    put_json(out, "results:[");
    for (size_t i = 0; i < findings.count; i++) {
        const file_results *file = findings.items[i].file;
        node_map_entry *known = node_map_add(&files, sx_bytes(text_of(file->path)));
        if (!known->pointer)
            known->pointer = file_to_mark(file);
        put_result(out, &findings.items[i], known->pointer);
    }
    put_json(out, "]");
}

/* Each mutator is a rule. A report does not load the user's own, and then knows only the name. */
static void put_rule(buffer *out, const char *name) {
    const sx_mutator *known = find_mutator(name);
    const char *title = message_text(format("Undetected mutant of %s", name));
    const char *advice = message_text(survivor_advice(text_of(name)));
    put_json(out, "\n{id:%s,shortDescription:{text:%s},fullDescription:{text:%s},help:{text:%s}}",
             name, title, known ? message_text(known->summary) : title, advice);
}

static void put_tool(buffer *out, finding_list findings) {
    name_list names = {0};
    put_json(out, "tool:{driver:{name:sxmut,semanticVersion:%s,rules:[", SX_VERSION);
    for (size_t i = 0; i < findings.count; i++) {
        const char *name = string_of(findings.items[i].mutant->record.mutator);
        if (has_name(names, name))
            continue;
        PUSH(names, name);
        put_rule(out, name);
    }
    put_json(out, "]}}");
}

static void put_invocation(buffer *out, const results *results, name_list notes) {
    put_json(out, "invocations:[{executionSuccessful:%d,toolExecutionNotifications:[",
             count_statuses(results).of[MUTANT_PENDING] == 0 && results->unread.length == 0);
    for (size_t i = 0; i < notes.count; i++)
        put_json(out, "{level:note,message:{text:%s}}", notes.items[i]);
    put_json(out, "]}]");
}

void put_sarif_report(buffer *out, const results *results) {
    finding_list findings = findings_of(results);
    name_list notes = notes_on_run(results);
    if (findings.count > MOST_RESULTS) {
        PUSH(notes, format("Only the first %d of %zu undetected mutants are listed.", MOST_RESULTS,
                           findings.count));
        findings.count = MOST_RESULTS;
    }
    put_json(out, "{%s:%s,version:%s,runs:[{", "$schema",
             "https://json.schemastore.org/sarif-2.1.0.json", "2.1.0");
    put_tool(out, findings);
    put_invocation(out, results, notes);
    put_json(out, "columnKind:utf16CodeUnits,newlineSequences:[%s,%s,%s]", "\r\n", "\n", "\r");
    put_results(out, findings);
    put_json(out, "}]}\n");
}
