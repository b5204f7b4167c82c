/* Writes the report as one page, which needs no other file and no network.
 * The page is fixed text, and the results as JSON in the shape that html/model.js describes. */
#include "base/embed.h"
#include "engine/id.h"
#include "engine/registry.h"
#include "report/formats.h"
#include "report/gap_words.h"
#include "report/highlight.h"
#include "report/json.h"
#include "report/quote.h"
#include "report/utf16.h"
#include "results/kills.h"

EMBED(page, "src/report/html/page.html")
EMBED(page_css, "src/report/html/page.css")
EMBED(overview_css, "src/report/html/overview.css")
EMBED(source_css, "src/report/html/source.css")
EMBED(detail_css, "src/report/html/detail.css")
EMBED(gaps_css, "src/report/html/gaps.css")
EMBED(model_js, "src/report/html/model.js")
EMBED(gaps_js, "src/report/html/gaps.js")
EMBED(overview_js, "src/report/html/overview.js")
EMBED(source_js, "src/report/html/source.js")
EMBED(detail_js, "src/report/html/detail.js")
EMBED(picture_js, "src/report/html/picture.js")
EMBED(matrix_js, "src/report/html/matrix.js")
EMBED(main_js, "src/report/html/main.js")

static sx_text (*const styles[])(void) = {page_css, overview_css, source_css, detail_css, gaps_css};
static sx_text (*const scripts[])(void) = {model_js,  gaps_js,    overview_js, source_js,
                                           detail_js, picture_js, matrix_js,   main_js};

typedef struct {
    sx_text name;
    status_counts counts;
} mutator_row;

typedef struct {
    buffer json;
    ARRAY(mutator_row) mutators; /* those met so far: a mutant gives its mutator's place here */
    kill_analysis kills;
    gap_analysis gaps;
    size_t mutants_done;
} writer;

/* The page does not work scores out, so that it rounds them as every other report does. */
static const char *score_text(const status_counts *counts) {
    return scored_in(counts) > 0 ? format("%s%%", score_digits(counts)) : "–";
}

static size_t mutator_number(writer *w, sx_text name) {
    for (size_t i = 0; i < w->mutators.count; i++)
        if (text_equal(w->mutators.items[i].name, name))
            return i;
    PUSH(w->mutators, (mutator_row){.name = name});
    return w->mutators.count - 1;
}

static void put_test_numbers(buffer *out, const char *key, test_numbers tests) {
    if (tests.count == 0)
        return;
    put_json(out, "%s:[", key);
    for (size_t i = 0; i < tests.count; i++)
        put_json(out, "%zu", tests.items[i]);
    put_json(out, "]");
}

static void put_mutant(writer *w, const sx_source *source, const uint32_t *units,
                       const result *mutant) {
    buffer *out = &w->json;
    const record *r = &mutant->record;
    size_t mutator = mutator_number(w, r->mutator), number = w->mutants_done++;
    size_t group = w->kills.group_of[number], rank = w->gaps.rank_of[number];
    size_t start = offset_of_place(source, r->place), end = start + r->original.length;
    w->mutators.items[mutator].counts.of[mutant->status]++;
    put_json(out, "\n{id:%s,index:%ju,line:%zu,column:%zu,mutator:%zu,status:%s", id_string(r->id),
             r->index, r->place.line, r->place.column, mutator, status_name(mutant->status));
    put_json(out, "form:%.*s,description:%.*s", JSON_TEXT(r->form), JSON_TEXT(r->description));
    put_json(out, "start:%u,end:%u,edits:[", units[start],
             units[end < source->text.length ? end : source->text.length]);
    for (size_t i = 0; i < r->edits.count; i++) {
        sx_edit edit = r->edits.items[i];
        put_json(out, "[%u,%u,%.*s]", units[edit.start], units[edit.end], JSON_TEXT(edit.text));
    }
    put_json(out, "],reason:%s", full_reason(mutant));
    put_test_numbers(out, "killedBy", mutant->killed_by);
    put_test_numbers(out, "reachedBy", mutant->reached_by);
    put_test_numbers(out, "differsIn", mutant->differs_in);
    if (rank > 0)
        put_json(out, "gap:%zu,cause:%s", rank, cause_name(cause_of(mutant)));
    if (group > 0)
        put_json(out, "group:%zu", group);
    put_json(out, "}");
}

static const char *shades_by_unit(const file_results *file, const uint32_t *units) {
    const char *shades = shades_of(file->path, file->text, file->dialect);
    char *by_unit = NEW_ARRAY(char, units[file->text.length] + 1);
    for (size_t i = 0; i < file->text.length; i++)
        memset(by_unit + units[i], shades[i], units[i + 1] - units[i]);
    return by_unit;
}

static void put_file(writer *w, const file_results *file) {
    sx_source source = {.text = file->text};
    const uint32_t *units = utf16_offsets(file->text);
    status_counts counts = {0};
    count_file(&counts, file);
    put_json(&w->json, "{path:%s,word:%s,score:%s,text:%.*s,shades:%s,mutants:[", file->path,
             path_as_operand(file->path), score_text(&counts), JSON_TEXT(file->text),
             shades_by_unit(file, units));
    for (size_t i = 0; i < file->mutants.count; i++)
        put_mutant(w, &source, units, &file->mutants.items[i]);
    put_json(&w->json, "]}");
}

static void put_mutator(buffer *out, const mutator_row *row) {
    const sx_mutator *known = find_mutator(string_of(row->name));
    put_json(out, "{name:%.*s,score:%s,summary:%s,survivor:%s}", JSON_TEXT(row->name),
             score_text(&row->counts), known ? known->summary : NULL,
             known ? known->survivor : NULL);
}

static void put_test(buffer *out, test_identity test, test_worth worth) {
    put_json(out, "{title:%s,file:%s,name:%s,kills:%zu,ownKills:%zu,isKept:%d}", test_title(test),
             test.file, test.name, worth.kills, worth.own_kills, worth.is_kept);
}

static void put_gap(buffer *out, const gap *gap, size_t rank, test_list tests) {
    put_json(out, "\n{rank:%zu,place:%s,cause:%s", rank, gap_place(gap),
             gap_explanation(gap, tests));
    if (gap->check)
        put_json(out, "check:{file:%s,text:%s}", gap->check->test_file, gap->check->text);
    put_json(out, "}");
}

static sx_text json_of(const results *results) {
    writer w = {.kills = analyse_kills(results), .gaps = find_gaps(results)};
    status_counts counts = count_statuses(results);
    percent_range interval;
    put_json(&w.json, "{version:%s,hasMatrix:%d,population:%ju,score:%s", SX_VERSION,
             results->has_matrix, results->population, score_text(&counts));
    if (score_interval(&counts, results->population, &interval))
        put_json(&w.json, "interval:%s", format("%.1f%% to %.1f%%", interval.low, interval.high));
    put_json(&w.json, "unread:%.*s,numbering:%s,rerun:%s,files:[", JSON_TEXT(results->unread),
             results->numbering, results->rerun);
    for (size_t i = 0; i < results->files.count; i++)
        put_file(&w, &results->files.items[i]);
    put_json(&w.json, "],mutators:[");
    for (size_t i = 0; i < w.mutators.count; i++)
        put_mutator(&w.json, &w.mutators.items[i]);
    put_json(&w.json, "],checkNote:%s,gaps:[", EXPECTED_VALUE_NOTE);
    for (size_t i = 0; i < w.gaps.gaps.count; i++)
        put_gap(&w.json, &w.gaps.gaps.items[i], i + 1, results->tests);
    put_json(&w.json, "],tests:[");
    for (size_t i = 0; i < results->tests.count; i++)
        put_test(&w.json, results->tests.items[i], w.kills.tests[i]);
    put_json(&w.json, "]}");
    return buffer_text(&w.json);
}

/* Escapes each <, so that the JSON cannot end its script element or open a comment there. */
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
