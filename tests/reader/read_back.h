/* The central invariant, for the tests and the fuzz target: a mutation's text reads as its tree,
 * and so does a printed datum. Whoever includes this defines `require` first. */
#ifndef READER_READ_BACK_H
#define READER_READ_BACK_H

#include "datum/write.h"
#include "reader/source.h"

static inline const char *quoted(sx_text text) { return sx_write(sx_bytes(text), SX_RACKET).bytes; }

static inline void check_printing(const sx_source *source) {
    buffer text = {0};
    sx_error error;
    put_datum(&text, source->forms, source->notation);
    const sx_source *reread = read_fragment("", buffer_text(&text), source->notation, &error);
    require(reread ? sx_equal(reread->forms->items[0], source->forms) : error.kind == SX_E_LIMIT,
            "%s\nprints as\n%s", quoted(source->text), quoted(buffer_text(&text)));
}

/* An edit may take a text past a limit, or make a headerless one look like a module, UTF-16,
 * WXME or one whose lines end in CR. */
static inline bool is_other_kind(const sx_source *source, const sx_source *reread, sx_error error) {
    return reread ? reread->language && !source->language
                  : error.kind != SX_E_SYNTAX || strstr(error.message, "UTF-16") ||
                        strstr(error.message, "CR alone");
}

static inline void check_mutation(const sx_source *source, sx_mutation mutation) {
    sx_error error = {0};
    sx_text text = sx_edited_text(source, mutation);
    const sx_source *reread = sx_read_text(source->name, text, sx_source_dialect(source), &error);
    sx_undo *undo = sx_apply(mutation);
    require((reread && sx_equal(reread->forms, source->forms)) ||
                is_other_kind(source, reread, error),
            "%s\nbecomes\n%s\nwhose forms are not\n%s", quoted(source->text), quoted(text),
            quoted(sx_write(source->forms, sx_source_dialect(source))));
    sx_revert(undo);
}

/* Checks every `stride`th mutant, and gives the number that it checked. */
static inline size_t check_mutants(const sx_source *source, const sx_plan *plan, uint64_t stride) {
    size_t count = 0;
    sx_cursor *cursor = sx_mutants(plan, source);
    for (sx_mutant mutant; sx_next(cursor, &mutant); sx_seek(cursor, ++count * stride))
        check_mutation(source, mutant.mutation);
    return count;
}

/* Every operation on every item inside a list, as a user's mutator might ask for. None sees two
 * top-level forms at once. */
static inline void check_operations(const sx_source *source, const sx_node *list) {
    const sx_node *symbol = sx_symbol("new");
    for (size_t i = 0; list->kind == SX_LIST && i < list->length; i++) {
        const sx_node *item = list->items[i], *next = list->parent ? sx_item(list, i + 1) : NULL;
        check_mutation(source, sx_replace(item, symbol));
        check_mutation(source, sx_wrap(item, symbol));
        check_mutation(source, sx_insert_after(item, symbol));
        check_mutation(source, sx_delete(item));
        for (size_t k = i + 1; next && k < list->length; k++)
            check_mutation(source, sx_exchange(item, list->items[k]));
        if (next)
            check_mutation(source, sx_replace_items(item, next, symbol));
        if (item->kind == SX_LIST && item->length > 0) {
            const sx_node *last = item->items[item->length - 1];
            check_mutation(source, sx_replace(item, last));
            if (next)
                check_mutation(source, sx_exchange(next, last));
        }
        check_operations(source, item);
    }
}

static inline const sx_plan *plan_of_all(void) {
    return sx_plan_new(sx_mutators_all(), SX_ALL_FORMS, SX_ANY_EXPRESSION);
}

#endif
