/* Tells a mutant that does not compile from one that the tests killed.
 *
 * Where sxmut cannot call the compiler, it asks through the tests: the original file gets a probe,
 * a procedure that holds its forms with the mutation and is never called. If the tests fail with
 * that, and pass with a probe of the original forms, the mutation does not compile. */
#include "runner/language.h"

#define CONTAINERS "library define-library module begin"
#define HEADERS                                                                                    \
    CONTAINERS " import export re-export export-syntax use-modules define-module include load "    \
               "declare require-extension cond-expand eval-when"

static bool holds_edits(const sx_node *form, const edit_list *edits) {
    return edits->count > 0 && form->start <= edits->items[0].start &&
           edits->items[edits->count - 1].end <= form->end;
}

/* Gives the list of forms that are defined side by side with the mutated one, or NULL. */
static const sx_node *body_around(const sx_node *body, const edit_list *edits) {
    for (size_t i = 0; i < sx_length(body); i++) {
        const sx_node *form = sx_item(body, i);
        if (holds_edits(form, edits))
            return sx_is_one_of(sx_item(form, 0), CONTAINERS) ? body_around(form, edits)
                   : sx_is_one_of(sx_item(form, 0), HEADERS)  ? NULL
                                                              : body;
    }
    return NULL;
}

static size_t first_form_in(const sx_node *body) {
    if (sx_is_form(body, "module"))
        return 3;
    return sx_is_one_of(sx_item(body, 0), CONTAINERS) ? 2 - sx_is_form(body, "begin") : 0;
}

static bool may_exit(const sx_node *form) {
    return !looks_like_definition(form) && mentions_any(form, "exit emergency-exit quit");
}

/* The probe comes last, or before the file may exit. */
static size_t place_for_probe(const sx_node *body, const edit_list *edits) {
    size_t end = 0;
    for (size_t i = first_form_in(body);
         i < sx_length(body) && (end <= edits->items[0].start || !may_exit(sx_item(body, i))); i++)
        end = sx_item(body, i)->end;
    return end;
}

/* Each form has a scope of its own, since some Schemes allow no definition after an expression. */
static sx_text with_probe(const mutant *mutant, const sx_node *body, bool is_mutated) {
    const sx_source *source = mutant->source;
    const edit_list *edits = &mutant->result->record.edits;
    size_t end = place_for_probe(body, edits);
    buffer text = {0}, closers = {0};
    put_text(&text, (sx_text){source->text.bytes, end});
    put_string(&text, " (if #f (lambda () ");
    for (size_t i = first_form_in(body); i < sx_length(body) && sx_item(body, i)->end <= end; i++) {
        const sx_node *form = sx_item(body, i);
        if (sx_is_one_of(sx_item(form, 0), HEADERS))
            continue;
        put_string(&text, " (let () ");
        put_edited(&text, source, sx_span_of(form),
                   is_mutated && holds_edits(form, edits) ? edits : &(edit_list){0});
        put_byte(&closers, ')');
    }
    put_format(&text, " #f%s))", buffer_text(&closers).bytes);
    put_text(&text, (sx_text){source->text.bytes + end, source->text.length - end});
    return buffer_text(&text);
}

/* Picks the message from the lines that passing tests do not print. It may follow a heading. */
static const char *message_in(sx_text log, sx_text usual) {
    const char *last = "it does not compile";
    bool follows_heading = false;
    for (char *rest = string_of(log), *line; (line = strsep(&rest, "\n"));) {
        if (!*line || text_contains(usual, line))
            continue;
        bool is_error = matches_one_of(line, "Error* Exception* Syntax* *ERROR* ;[A-Z]*");
        if (follows_heading || (is_error && !text_ends_with(text_of(line), ":")))
            return line;
        follows_heading = is_error;
        last = line;
    }
    return last;
}

static const char *reason_by_probe(cold_trial *t) {
    const mutant *mutant = t->trial->mutant;
    const sx_node *body = body_around(mutant->source->forms, &mutant->result->record.edits);
    verdict probed, control;
    return body && run_with_text(t, with_probe(mutant, body, true), &probed) &&
                   probed.status == MUTANT_KILLED &&
                   run_with_text(t, with_probe(mutant, body, false), &control) &&
                   control.status == MUTANT_SURVIVED
               ? message_in(t->verdict->log, control.log)
               : NULL;
}

/* The mutants are those that leave the definition's header alone, so no other form can break. */
static bool is_in_body_of(const sx_node *form, const mutant *mutant) {
    const edit_list *edits = &mutant->result->record.edits;
    return holds_edits(form, edits) && edits->items[0].start >= form->items[1]->end;
}

static sx_text with_probe_of_all(const cold_trial *t, const sx_node *form) {
    const sx_source *source = t->trial->mutant->source;
    size_t end = place_for_probe(form->parent, &t->trial->mutant->result->record.edits);
    buffer text = {0};
    put_text(&text, (sx_text){source->text.bytes, end});
    put_string(&text, " (if #f (lambda ()");
    for (size_t i = 0; i < t->setting->mutants.count; i++) {
        const mutant *next = &t->setting->mutants.items[i];
        if (next->source != source || !is_in_body_of(form, next))
            continue;
        put_string(&text, " (let () ");
        put_edited(&text, source, sx_span_of(form), &next->result->record.edits);
        put_string(&text, " #f)");
    }
    put_string(&text, "))");
    put_text(&text, (sx_text){source->text.bytes + end, source->text.length - end});
    return buffer_text(&text);
}

bool all_compile_in_form(cold_trial *t, compiled_forms *known) {
    enum { UNTRIED, ALL_COMPILE, SOME_MAY_NOT };
    const mutant *mutant = t->trial->mutant;
    const sx_node *body = body_around(mutant->source->forms, &mutant->result->record.edits);
    const sx_node *form = mutant->mutation.node;
    while (body && form && form->parent != body)
        form = form->parent;
    if (!body || !form || sx_source_dialect(mutant->source) == SX_RACKET ||
        !sx_is_form(form, "define") || form->length < 3 || !is_in_body_of(form, mutant))
        return false;
    const sx_node *key = sx_integer((int64_t)(intptr_t)form);
    pthread_mutex_lock(&known->lock);
    size_t state = node_map_add(&known->by_address, key)->number;
    pthread_mutex_unlock(&known->lock);
    verdict probed;
    if (state == UNTRIED)
        state = run_with_text(t, with_probe_of_all(t, form), &probed) &&
                        probed.status == MUTANT_SURVIVED
                    ? ALL_COMPILE
                    : SOME_MAY_NOT;
    pthread_mutex_lock(&known->lock);
    node_map_add(&known->by_address, key)->number = state;
    pthread_mutex_unlock(&known->lock);
    return state == ALL_COMPILE;
}

static const char *reason_by_compiler(cold_trial *t, sx_text text) {
    return workspace_prepare(t->workspace, t->trial->path, text, t->error)
               ? t->setting->tests.language->compile_error(t)
               : NULL;
}

/* The user's command may load a file that is no module, as for `include`. A compiler that rejects
 * the original too says nothing of the mutant. */
static const char *reason_not_to_compile(cold_trial *t) {
    const test_suite *tests = &t->setting->tests;
    const sx_source *source = t->trial->mutant->source;
    if (!tests->language || !tests->language->compile_error ||
        (tests->command && sx_source_dialect(source) != tests->language->dialect))
        return reason_by_probe(t);
    const char *reason = reason_by_compiler(t, t->trial->text);
    return reason && !(tests->command && reason_by_compiler(t, source->text)) ? reason : NULL;
}

void check_compiles(cold_trial *t) {
    const char *reason = reason_not_to_compile(t);
    if (!reason)
        return;
    t->verdict->status = MUTANT_COMPILE_ERROR;
    t->verdict->reason = reason;
    t->verdict->killed_by.count = 0;
}
