/* Answers the Racket package. A request is three datums, and trees are as tree_code.h says:
 *
 *     NAME (TOP-LEVEL EXPRESSIONS MUTATOR ...) (QUESTION ARGUMENT ...)
 *
 * NAME is the file's, or #f for a text that is only forms. A MUTATOR is a list of names, or for one
 * written in Racket (NAME (N TREE ...) ...): its variants of the Nth node that it is shown.
 * The answer is (ok VALUE ...) or (error KIND LINE COLUMN MESSAGE). */
#include <stdlib.h>

#include "base/error.h"
#include "datum/write.h"
#include "engine/combine.h"
#include "engine/id.h"
#include "engine/sink.h"
#include "engine/tree_code.h"

typedef struct {
    const sx_source *source;
    const sx_plan *plan;
    const sx_node *question;
    node_array *shown; /* to the last mutator that is written in Racket */
    buffer out;
    sx_error error;
} request;

/* A request makes one walk at most, so this may count its nodes. */
typedef struct {
    const sx_node *rows;
    size_t next_row;
    node_array *shown;
} variant_table;

static uint64_t number_at(const sx_node *list, size_t i) { return list->items[i]->fixnum; }
static const char *string_at(const sx_node *list, size_t i) {
    return string_of(node_text(list->items[i]));
}

static void put_quoted(buffer *out, sx_text text) {
    put_datum(out, new_atom(SX_STRING, text), (notation){.dialect = SX_RACKET});
}

static void offer_variants(const sx_node *node, sx_sink *out) {
    variant_table *table = (variant_table *)sx_sink_data(out);
    const sx_node *row = sx_item(table->rows, table->next_row);
    if (row && number_at(row, 0) == table->shown->count) {
        table->next_row++;
        for (size_t i = 1; i < row->length; i++)
            sx_offer(out, sx_replace(node, tree_from_code(out->source, row->items[i])));
    }
    PUSH(*table->shown, node);
}

/* The prefix keeps the quirks of a built-in mutator from one that shares its name. */
static const sx_mutator *mutator_from(request *r, const sx_node *rows) {
    variant_table *table = NEW(variant_table);
    sx_mutator *mutator = NEW(sx_mutator);
    *table = (variant_table){rows, .next_row = 1, .shown = r->shown = NEW(node_array)};
    *mutator = (sx_mutator){.name = format("racket:%s", string_at(rows, 0)),
                            .summary = string_at(rows, 0),
                            .mutate = offer_variants,
                            .data = table};
    return mutator;
}

/* Making a plan takes longer than most answers, so the last of built-in mutators alone is kept. */
typedef struct {
    const sx_node *engine;
    const sx_plan *plan;
} kept_plan;
static const kept_plan *_Atomic last_plan;

static bool make_plan(request *r, const sx_node *engine) {
    const kept_plan *last = last_plan;
    if (last && sx_equal(last->engine, engine)) {
        r->plan = last->plan;
        return true;
    }
    ARRAY(const sx_mutator *) all = {0};
    for (size_t i = 2; i < engine->length; i++) {
        sx_mutators named = {0};
        if (engine->items[i]->kind == SX_LIST)
            PUSH(all, mutator_from(r, engine->items[i]));
        else if (!sx_mutators_parse(string_at(engine, i), &named, &r->error))
            return false;
        for (size_t k = 0; k < named.count; k++)
            PUSH(all, named.items[k]);
    }
    r->plan = sx_plan_new((sx_mutators){all.items, all.count}, (sx_top_level)number_at(engine, 0),
                          (sx_expressions)number_at(engine, 1));
    if (!r->shown && all.count > 0) {
        kept_plan *kept = NEW(kept_plan);
        *kept = (kept_plan){engine, r->plan};
        last_plan = kept;
    }
    return true;
}

/* (count) */
static bool answer_count(request *r) {
    put_unsigned(&r->out, sx_count(r->plan, r->source));
    return true;
}

/* (shown): the nodes that a mutator written in Racket is shown, in order. */
static bool answer_shown(request *r) {
    sx_count(r->plan, r->source);
    for (size_t i = 0; i < r->shown->count; i++)
        put_tree(&r->out, r->source, r->shown->items[i]);
    return true;
}

/* (mutants FIRST LIMIT): for each, (INDEX ID MUTATOR DESCRIPTION NODE). */
static bool answer_mutants(request *r) {
    sx_cursor *cursor = sx_mutants(r->plan, r->source);
    sx_seek(cursor, number_at(r->question, 1));
    sx_mutant mutant;
    for (uint64_t left = number_at(r->question, 2); left > 0 && sx_next(cursor, &mutant); left--) {
        const sx_mutator *by = mutant.mutator;
        put_labelled_number(&r->out, "(", mutant.index);
        put_quoted(&r->out, text_of(id_string(sx_mutant_id(cursor))));
        put_quoted(&r->out, text_of(by->mutate == offer_variants ? by->summary : by->name));
        put_quoted(&r->out, text_of(sx_describe(r->source, mutant.mutation)));
        put_tree(&r->out, r->source, mutant.mutation.node);
        put_byte(&r->out, ')');
    }
    return true;
}

/* (forms INDEX ...) and (text INDEX ...), with the indexes rising. There is no value if one is past
 * the last mutant, and #f if the mutations cannot be made together. */
static bool answer_program(request *r) {
    sx_cursor *cursor = sx_mutants(r->plan, r->source);
    mutation_list mutations = {0};
    for (size_t i = 1; i < r->question->length; i++) {
        sx_mutant mutant;
        sx_seek(cursor, number_at(r->question, i));
        if (!sx_next(cursor, &mutant))
            return true;
        PUSH(mutations, mutant.mutation);
    }
    edit_list edits;
    if (!combine_edits(r->source, mutations, &edits))
        put_string(&r->out, "#f");
    else if (sx_is_form(r->question, "text"))
        put_quoted(&r->out, text_with_edits(r->source, &edits));
    else
        put_tree(&r->out, r->source, with_mutations(r->source, mutations));
    return true;
}

/* (compare FORM ...): fails unless these are the source's forms. */
static bool answer_compare(request *r) {
    const sx_node *forms = r->source->forms;
    size_t same = 0;
    while (same < forms->length && same + 1 < r->question->length &&
           sx_equal(forms->items[same], r->question->items[same + 1]))
        same++;
    size_t offset = same < forms->length ? forms->items[same]->start : r->source->text.length;
    return (same == forms->length && same + 1 == r->question->length) ||
           error_at(&r->error, r->source, offset,
                    "Racket and sxmut read this form differently, so it has no syntax object");
}

static const struct {
    const char *name;
    bool (*answer)(request *r);
} questions[] = {{"count", answer_count},   {"shown", answer_shown},  {"mutants", answer_mutants},
                 {"forms", answer_program}, {"text", answer_program}, {"compare", answer_compare}};

static bool answer(request *r, sx_text words, sx_text text) {
    const notation racket = {.dialect = SX_RACKET};
    const sx_source *parts = read_fragment("", words, racket, &r->error);
    if (!parts)
        return set_error(&r->error, r->error.kind, NULL, "%s", r->error.message);
    const sx_node *name = parts->forms->items[0], *engine = parts->forms->items[1];
    r->question = parts->forms->items[2];
    r->source = sx_is_false(name)
                    ? read_fragment("syntax", text, racket, &r->error)
                    : sx_read_text(string_of(node_text(name)), text, SX_DETECT, &r->error);
    size_t i = 0;
    while (!sx_is_form(r->question, questions[i].name))
        i++;
    return r->source && make_plan(r, engine) && questions[i].answer(r);
}

static void *reply_to(void *argument) {
    const sx_text *texts = argument;
    request r = {0};
    put_string(&r.out, "(ok ");
    if (!answer(&r, texts[0], texts[1])) {
        r.out.length = 0;
        put_format(&r.out, "(error %d %zu %zu ", r.error.kind, r.error.line, r.error.column);
        put_quoted(&r.out, text_of(r.error.message));
    }
    put_byte(&r.out, ')');
    /* A symbol may hold a NUL, so the length comes first. */
    size_t *reply = malloc(sizeof *reply + r.out.length);
    if (!reply)
        abort();
    *reply = r.out.length;
    memcpy(reply + 1, r.out.bytes, r.out.length);
    return reply;
}

void *sx_answer(const char *words, size_t words_length, const char *text, size_t text_length) {
    return run_on_foreign_thread(reply_to, (sx_text[]){{words, words_length}, {text, text_length}});
}
