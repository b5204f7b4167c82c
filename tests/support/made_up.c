#include "support/made_up.h"

#include "engine/id.h"
#include "report/json.h"

void add_file(results *results, const char *path, const char *text, const char *mutators) {
    sx_error error;
    sx_mutators chosen;
    const sx_source *source = sx_read_text(path, text_of(text), SX_DETECT, &error);
    require(source && sx_mutators_parse(mutators, &chosen, &error), "%s", error.message);
    file_results file = {.path = path, .text = source->text, .dialect = sx_source_dialect(source)};
    recorder recorder = {.splicer.source = source};
    sx_cursor *cursor = sx_mutants(sx_plan_new(chosen, SX_ALL_FORMS, SX_ANY_EXPRESSION), source);
    for (sx_mutant mutant; sx_next(cursor, &mutant);) {
        const record *record = record_of(&recorder, &mutant, sx_mutant_id(cursor));
        PUSH(file.mutants, (result){.record = lasting_record(record)});
    }
    PUSH(results->files, file);
}

static void invent_verdict(result *mutant, size_t test_count, uint64_t *seed) {
    uint64_t turn = mutant->record.index % (2 * MUTANT_STATUS_COUNT);
    mutant->status = turn % 2 ? turn / 2 : MUTANT_KILLED;
    if (mutant->status == MUTANT_PRUNED || mutant->status == MUTANT_COMPILE_ERROR)
        mutant->reason = "<b>a reason</b>";
    if (mutant->status != MUTANT_KILLED && mutant->status != MUTANT_SURVIVED)
        return;
    for (size_t test = test_count; test-- > 0;) {
        if (random_below(seed, test_count) > 4)
            continue;
        PUSH(mutant->reached_by, test);
        if (mutant->status == MUTANT_KILLED && (!mutant->killed_by.count || random_below(seed, 3)))
            PUSH(mutant->killed_by, test);
    }
}

void invent_verdicts(results *results, size_t test_count, uint64_t seed) {
    results->has_matrix = true;
    results->numbering = "-m all";
    results->rerun = "--matrix";
    for (size_t i = 0; i < test_count; i++)
        PUSH(results->tests,
             (test_identity){i % 2 ? "b-test.rkt" : "a-test.rkt", format("<i>case</i> %zu", i)});
    for (size_t i = 0; i < results->files.count; i++)
        for (size_t k = 0; k < results->files.items[i].mutants.count; k++)
            invent_verdict(&results->files.items[i].mutants.items[k], test_count, &seed);
}

void suggest(results *results, const char *text, const result *mutant) {
    suggestion check = {"<i>t.rkt", text, string_of(mutant->record.form), {0}};
    PUSH(check.kills, mutant->record.id);
    PUSH(results->suggestions, check);
}

results awkward_results(void) {
    results all = {0};
    add_file(&all, "<img src=x onerror=alert(1)> it's.rkt",
             "#lang racket\n; </script><script>alert(1)</script> <!-- <script> &amp; %s\n"
             "(define (tag x)\n\t(if (< x 1)\n\t    \"</SCRIPT>\"\n\t    #rx\"^<a+>$\"))\n",
             "default");
    add_file(&all, "windows.rkt",
             "\xEF\xBB\xBF(define (f x) (list \"😀é\" (+ x 1)))\r\n\r\n"
             "(define (g x)\r\n  (begin (f \"\xFF\xF0\x9F\")\r\n         (- x 2)))",
             "default");
    add_file(&all, "src/breaks.scm",
             "(f \"a\u2028b\" (* 2 x))\r(class object% (define/public (m) 'é))\r", "all");
    add_file(&all, "empty.rkt", "", "default");
    invent_verdicts(&all, 6, 1);
    return all;
}

const char *report_text(void (*put)(buffer *, const results *), const results *results) {
    buffer out = {0};
    put(&out, results);
    return buffer_text(&out).bytes;
}

static void put_expectation(buffer *out, const file_results *file, const result *mutant) {
    sx_source source = {.text = file->text};
    buffer mutated = {0};
    put_edited(&mutated, &source, whole_text(&source), &mutant->record.edits);
    put_json(out, "{id:%s,index:%ju,status:%s,killers:%zu", id_string(mutant->record.id),
             mutant->record.index, status_name(mutant->status), mutant->killed_by.count);
    put_json(out, "mutator:%.*s,original:%.*s,path:%s,text:%.*s,mutated:%.*s}",
             JSON_TEXT(mutant->record.mutator), JSON_TEXT(mutant->record.original), file->path,
             JSON_TEXT(file->text), JSON_TEXT(buffer_text(&mutated)));
}

void write_expectations(const results *results) {
    buffer out = {0};
    put_json(&out, "[");
    for (size_t i = 0; i < results->files.count; i++) {
        const file_results *file = &results->files.items[i];
        for (size_t k = 0; k < file->mutants.count; k++)
            put_expectation(&out, file, &file->mutants.items[k]);
    }
    put_json(&out, "]");
    write_scratch_bytes("expected.json", buffer_text(&out));
}
