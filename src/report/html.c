/* Writes the report as one page, which needs no other file and no network.
 * The page is fixed text, and the results as JSON in the shape that html/model.js describes. */
#include "base/embed.h"
#include "datum/node_map.h"
#include "engine/id.h"
#include "engine/registry.h"
#include "reader/source.h"
#include "report/diff.h"
#include "report/findings.h"
#include "report/formats.h"
#include "report/gap_words.h"
#include "report/highlight.h"
#include "report/json.h"
#include "report/marks.h"
#include "report/quote.h"
#include "results/kills.h"

EMBED(page, "src/report/html/page.html")
EMBED(page_css, "src/report/html/page.css")
EMBED(overview_css, "src/report/html/overview.css")
EMBED(source_css, "src/report/html/source.css")
EMBED(detail_css, "src/report/html/detail.css")
EMBED(gaps_css, "src/report/html/gaps.css")
EMBED(model_js, "src/report/html/model.js")
EMBED(address_js, "src/report/html/address.js")
EMBED(table_js, "src/report/html/table.js")
EMBED(diff_js, "src/report/html/diff.js")
EMBED(gaps_js, "src/report/html/gaps.js")
EMBED(overview_js, "src/report/html/overview.js")
EMBED(source_js, "src/report/html/source.js")
EMBED(detail_js, "src/report/html/detail.js")
EMBED(picture_js, "src/report/html/picture.js")
EMBED(matrix_js, "src/report/html/matrix.js")
EMBED(main_js, "src/report/html/main.js")

static sx_text (*const styles[])(void) = {page_css, overview_css, source_css, detail_css, gaps_css};
static sx_text (*const scripts[])(void) = {model_js,   address_js,  table_js,  diff_js,
                                           gaps_js,    overview_js, source_js, detail_js,
                                           picture_js, matrix_js,   main_js};

typedef struct {
    sx_text name;
    status_counts counts;
} named_counts;

/* The mutators or functions that were met so far. A mutant gives its own by their places here. */
typedef struct {
    ARRAY(named_counts) rows;
    node_map places; /* Each is 1 more than the place. */
} count_table;

typedef struct {
    buffer json;
    count_table mutators, functions; /* The functions are those of the present file. */
    kill_analysis kills;
    gap_analysis gaps;
    size_t mutants_done;
    bool is_finished; /* Until then, a pending mutant may subsume any other. */
} writer;

/* The page does not work scores out, so that it rounds them as every other report does. */
static const char *score_text(const status_counts *counts) {
    return scored_in(counts) > 0 ? format("%s%%", score_digits(counts)) : "–";
}

/* Counts the mutant in the key's row, and gives that row's place. */
static size_t count_in(count_table *table, sx_text key, sx_text name, const result *mutant) {
    size_t *place = &node_map_add(&table->places, sx_bytes(key))->number;
    if (*place == 0) {
        PUSH(table->rows, (named_counts){.name = name});
        *place = table->rows.count;
    }
    table->rows.items[*place - 1].counts.of[mutant->status]++;
    return *place - 1;
}

/* Local functions of different forms may have one name. */
static size_t count_in_function(writer *w, const sx_node *forms, size_t offset,
                                const result *mutant) {
    sx_text name = function_at(forms, offset, mutant->record.form);
    const char *key = format("%zu %s", position_at(forms, offset), string_of(name));
    return count_in(&w->functions, text_of(key), name, mutant);
}

static void put_test_numbers(buffer *out, const char *key, test_numbers tests) {
    if (tests.count == 0)
        return;
    put_json(out, "%s:[", key);
    for (size_t i = 0; i < tests.count; i++)
        put_json(out, "%zu", tests.items[i]);
    put_json(out, "]");
}

static void put_mutant(writer *w, const marked_file *file, const result *mutant) {
    buffer *out = &w->json;
    const record *r = &mutant->record;
    const uint32_t *units = file->units;
    size_t number = w->mutants_done++;
    size_t group = w->kills.group_of[number], rank = w->gaps.rank_of[number];
    sx_span mark = marked_span(file, r);
    put_json(out, "\n{id:%s,index:%ju,line:%zu,column:%zu,status:%s,description:%.*s",
             id_string(r->id), r->parts ? 0 : r->index, r->place.line, r->place.column,
             status_name(mutant->status), JSON_TEXT(r->description));
    put_json(out, "parts:%s", r->parts);
    put_json(out, "mutator:%zu,function:%zu",
             count_in(&w->mutators, r->mutator, r->mutator, mutant),
             count_in_function(w, file->source->forms, mark.start, mutant));
    put_json(out, "start:%u,end:%u,edits:[", units[mark.start], units[mark.end]);
    for (size_t i = 0; i < r->edits.count; i++) {
        sx_edit edit = shown_edit(file->source->text, r->edits.items[i]);
        put_json(out, "[%u,%u,%.*s]", units[edit.start], units[edit.end], JSON_TEXT(edit.text));
    }
    put_json(out, "],reason:%s,accepted:%s", full_reason(mutant), mutant->accepted);
    put_test_numbers(out, "killedBy", mutant->killed_by);
    /* A detected mutant can end a test file before the other tests that would reach it. */
    if (mutant->status == MUTANT_SURVIVED)
        put_test_numbers(out, "reachedBy", mutant->reached_by);
    put_test_numbers(out, "differsIn", mutant->differs_in);
    if (rank > 0)
        put_json(out, "gap:%zu,cause:%s", rank, cause_name(cause_of(mutant)));
    if (group > 0 && w->is_finished)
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
    const marked_file *marked = file_to_mark(file);
    status_counts counts = {0};
    count_file(&counts, file);
    put_json(&w->json, "{path:%s,word:%s,score:%s,text:%.*s,shades:%s,mutants:[", file->path,
             path_as_operand(file->path), score_text(&counts), JSON_TEXT(file->text),
             shades_by_unit(file, marked->units));
    w->functions = (count_table){0};
    for (size_t i = 0; i < file->mutants.count; i++)
        put_mutant(w, marked, &file->mutants.items[i]);
    put_json(&w->json, "],functions:[");
    for (size_t i = 0; i < w->functions.rows.count; i++) {
        const named_counts *row = &w->functions.rows.items[i];
        put_json(&w->json, "{name:%.*s,score:%s}", JSON_TEXT(row->name), score_text(&row->counts));
    }
    put_json(&w->json, "]}");
}

static void put_mutator(buffer *out, const named_counts *row) {
    const sx_mutator *known = find_mutator(string_of(row->name));
    put_json(out, "{name:%.*s,score:%s,summary:%s,survivor:%s}", JSON_TEXT(row->name),
             score_text(&row->counts), known ? known->summary : NULL, survivor_advice(row->name));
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

static void put_run(buffer *out, const results *results) {
    status_counts counts = count_statuses(results);
    name_list notes = notes_on_run(results);
    put_json(out, "version:%s,hasRun:%d,hasMatrix:%d,hasAcceptedFile:%d,score:%s", SX_VERSION,
             results->rerun != NULL, results->has_matrix, results->has_accepted_file,
             score_text(&counts));
    put_json(out, "unread:%.*s,numbering:%s,from:%s,notes:[", JSON_TEXT(results->unread),
             results->numbering, from_option(results));
    for (size_t i = 0; i < notes.count; i++)
        put_json(out, "%s", notes.items[i]);
    put_json(out, "],outdated:[");
    for (size_t i = 0; i < results->outdated.count; i++) {
        const outdated_entry *entry = &results->outdated.items[i];
        put_json(out, "{place:%s,change:%s,isGone:%d}", outdated_place(entry), entry->change,
                 entry->is_gone);
    }
    put_json(out, "]");
}

static sx_text json_of(const results *results) {
    writer w = {.kills = analyse_kills(results),
                .gaps = find_gaps(results),
                .is_finished = count_statuses(results).of[MUTANT_PENDING] == 0};
    put_json(&w.json, "{");
    put_run(&w.json, results);
    put_json(&w.json, "files:[");
    for (size_t i = 0; i < results->files.count; i++)
        put_file(&w, &results->files.items[i]);
    put_json(&w.json, "],mutators:[");
    for (size_t i = 0; i < w.mutators.rows.count; i++)
        put_mutator(&w.json, &w.mutators.rows.items[i]);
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
