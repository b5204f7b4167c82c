/* The page is fixed text, and the results as JSON in the shape that html/model.js describes. */
#include "report/html.h"

#include "base/embed.h"
#include "engine/id.h"
#include "engine/registry.h"
#include "report/highlight.h"
#include "report/kills.h"
#include "report/listing.h"
#include "report/quote.h"
#include "report/score_table.h"
#include "report/utf16.h"

EMBED(page, "src/report/html/page.html")
EMBED(page_css, "src/report/html/page.css")
EMBED(overview_css, "src/report/html/overview.css")
EMBED(source_css, "src/report/html/source.css")
EMBED(detail_css, "src/report/html/detail.css")
EMBED(model_js, "src/report/html/model.js")
EMBED(overview_js, "src/report/html/overview.js")
EMBED(source_js, "src/report/html/source.js")
EMBED(detail_js, "src/report/html/detail.js")
EMBED(picture_js, "src/report/html/picture.js")
EMBED(matrix_js, "src/report/html/matrix.js")
EMBED(main_js, "src/report/html/main.js")

static sx_text (*const styles[])(void) = {page_css, overview_css, source_css, detail_css};
static sx_text (*const scripts[])(void) = {model_js,   overview_js, source_js, detail_js,
                                           picture_js, matrix_js,   main_js};

typedef struct {
    sx_text name;
    census counts;
} mutator_row;

typedef struct {
    buffer json;
    ARRAY(mutator_row) mutators; /* those met so far: a mutant gives its mutator's place here */
    kill_analysis kills;
    size_t mutants_done;
} writer;

static void put_optional(buffer *out, const char *label, const char *string) {
    if (string)
        put_labelled_json(out, label, text_of(string));
}

/* The page does not work scores out, so that it rounds them as every other report does. */
static void put_score(buffer *out, const census *counts) {
    put_format(out, ",\"score\":\"%s\"",
               scored_in(counts) > 0 ? format("%s%%", score_digits(counts)) : "–");
}

static void put_test_numbers(buffer *out, const char *label, test_numbers tests) {
    for (size_t i = 0; i < tests.count; i++) {
        put_string(out, i == 0 ? label : "");
        put_byte(out, i == 0 ? '[' : ',');
        put_unsigned(out, tests.items[i]);
    }
    put_string(out, tests.count > 0 ? "]" : "");
}

static size_t mutator_number(writer *w, sx_text name) {
    for (size_t i = 0; i < w->mutators.count; i++)
        if (text_equal(w->mutators.items[i].name, name))
            return i;
    PUSH(w->mutators, (mutator_row){.name = name});
    return w->mutators.count - 1;
}

/* The inverse of sx_place_of. */
static size_t offset_of_place(const sx_source *source, sx_place place) {
    size_t low = 0;
    for (size_t high = source->text.length; low < high;) {
        size_t middle = high - (high - low) / 2;
        sx_place found = sx_place_of(source, middle);
        if (found.line < place.line || (found.line == place.line && found.column <= place.column))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static void put_ranges(buffer *out, const sx_source *source, const uint32_t *units,
                       const record *record) {
    size_t start = offset_of_place(source, record->place), end = start + record->original.length;
    put_format(out, ",\"start\":%u,\"end\":%u,\"edits\":[", units[start],
               units[end < source->text.length ? end : source->text.length]);
    for (size_t i = 0; i < record->edits.count; i++) {
        sx_edit edit = record->edits.items[i];
        put_format(out, "%s[%u,%u,", i > 0 ? "," : "", units[edit.start], units[edit.end]);
        put_json_string(out, edit.text);
        put_byte(out, ']');
    }
    put_byte(out, ']');
}

static void put_mutant(writer *w, const sx_source *source, const uint32_t *units,
                       const result *mutant) {
    buffer *out = &w->json;
    const record *record = &mutant->record;
    put_string(out, "{\"id\":\"");
    put_id(out, record->id);
    put_format(out, "\",\"index\":%zu,\"line\":%zu,\"column\":%zu", (size_t)record->index,
               record->place.line, record->place.column);
    size_t mutator = mutator_number(w, record->mutator);
    w->mutators.items[mutator].counts.of[mutant->status]++;
    put_format(out, ",\"mutator\":%zu,\"status\":\"%s\"", mutator, status_name(mutant->status));
    put_labelled_json(out, ",\"form\":", record->form);
    put_labelled_json(out, ",\"description\":", record->description);
    put_ranges(out, source, units, record);
    put_optional(out, ",\"reason\":", full_reason(mutant));
    put_test_numbers(out, ",\"killedBy\":", mutant->killed_by);
    put_test_numbers(out, ",\"reachedBy\":", mutant->reached_by);
    size_t group = w->kills.group_of[w->mutants_done++];
    if (group > 0)
        put_format(out, ",\"group\":%zu", group);
    put_byte(out, '}');
}

static void put_shades(buffer *out, const file_results *file, const uint32_t *units) {
    const char *shades = shades_of(file->path, file->text, file->dialect);
    put_string(out, ",\"shades\":\"");
    for (size_t i = 0; i < file->text.length; i++)
        for (uint32_t unit = units[i]; unit < units[i + 1]; unit++)
            put_byte(out, shades[i]);
    put_byte(out, '"');
}

static void put_file(writer *w, const file_results *file) {
    buffer *out = &w->json;
    sx_source source = {.text = file->text};
    const uint32_t *units = utf16_offsets(file->text);
    census counts = {0};
    count_file(&counts, file);
    put_labelled_json(out, "{\"path\":", text_of(file->path));
    put_optional(out, ",\"word\":", path_as_operand(file->path));
    put_score(out, &counts);
    put_labelled_json(out, ",\"text\":", file->text);
    put_shades(out, file, units);
    put_string(out, ",\"mutants\":[");
    for (size_t i = 0; i < file->mutants.count; i++) {
        put_string(out, i > 0 ? ",\n" : "\n");
        put_mutant(w, &source, units, &file->mutants.items[i]);
    }
    put_string(out, "]}");
}

static void put_mutators(writer *w) {
    for (size_t i = 0; i < w->mutators.count; i++) {
        const mutator_row *row = &w->mutators.items[i];
        const sx_mutator *known = find_mutator(string_of(row->name));
        put_labelled_json(&w->json, i > 0 ? ",{\"name\":" : "{\"name\":", row->name);
        put_score(&w->json, &row->counts);
        put_optional(&w->json, ",\"summary\":", known ? known->summary : NULL);
        put_optional(&w->json, ",\"survivor\":", known ? known->survivor : NULL);
        put_byte(&w->json, '}');
    }
}

static void put_tests(writer *w, const results *results) {
    for (size_t i = 0; i < results->tests.count; i++) {
        test_identity test = results->tests.items[i];
        test_worth worth = w->kills.tests[i];
        put_optional(&w->json, i > 0 ? ",{\"title\":" : "{\"title\":", test_title(test));
        put_optional(&w->json, ",\"file\":", test.file);
        put_optional(&w->json, ",\"name\":", test.name);
        put_format(&w->json, ",\"kills\":%zu,\"ownKills\":%zu,\"isKept\":%s}", worth.kills,
                   worth.own_kills, worth.is_kept ? "true" : "false");
    }
}

static void put_run(buffer *out, const results *results) {
    census counts = census_of(results);
    percent_range interval;
    put_format(out, "\"version\":\"" SX_VERSION "\",\"hasMatrix\":%s,\"population\":%zu",
               results->has_matrix ? "true" : "false", (size_t)results->population);
    put_score(out, &counts);
    if (score_interval(&counts, results->population, &interval))
        put_format(out, ",\"interval\":\"%.1f%% to %.1f%%\"", interval.low, interval.high);
    put_labelled_json(out, ",\"unread\":", results->unread);
    put_optional(out, ",\"numbering\":", results->numbering);
    put_optional(out, ",\"rerun\":", results->rerun);
}

static sx_text json_of(const results *results) {
    writer w = {.kills = analyse_kills(results)};
    put_byte(&w.json, '{');
    put_run(&w.json, results);
    put_string(&w.json, ",\"files\":[");
    for (size_t i = 0; i < results->files.count; i++) {
        put_string(&w.json, i > 0 ? "," : "");
        put_file(&w, &results->files.items[i]);
    }
    put_string(&w.json, "],\"mutators\":[");
    put_mutators(&w);
    put_string(&w.json, "],\"tests\":[");
    put_tests(&w, results);
    put_string(&w.json, "]}");
    return buffer_text(&w.json);
}

/* With no < in it, nothing can end its script element or open a comment there. */
static void put_inert(buffer *out, sx_text json) {
    const char *at = json.bytes;
    for (const char *bracket; (bracket = strchr(at, '<')); at = bracket + 1) {
        put_text(out, text_between(at, bracket));
        put_string(out, "\\u003c");
    }
    put_string(out, at);
}

void put_html_report(buffer *out, const results *results) {
    const char *head_end = strstr(page().bytes, "</head>"), *body_end = strstr(head_end, "</body>");
    put_text(out, text_between(page().bytes, head_end));
    put_string(out, "<style>\n");
    for (size_t i = 0; i < COUNT_OF(styles); i++)
        put_text(out, styles[i]());
    put_string(out, "</style>\n");
    put_text(out, text_between(head_end, body_end));
    put_string(out, "<script type=\"application/json\" id=\"data\">");
    put_inert(out, json_of(results));
    put_string(out, "</script>\n<script type=\"module\">\n");
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        put_text(out, scripts[i]());
    put_format(out, "</script>\n%s", body_end);
}
