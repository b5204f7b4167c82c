/* Records which names a source binds or imports, and where each can be seen. */
#ifndef ANALYSIS_SCOPE_H
#define ANALYSIS_SCOPE_H

#include "analysis/table.h"

typedef struct binding binding;
struct binding {
    uint32_t start, end; /* the bytes in which it can be seen */
    binding_kind kind;
    bool is_sure;            /* An import certainly is the name in `known`. */
    const known_name *known; /* of an import: what it is called in the table */
    const sx_node *binder;
    const sx_node *declaration; /* its (: NAME TYPE) */
    const binding *outer;       /* the binding that it hides */
    bool is_called;             /* The file calls it, outside its own definition and the tests. */
    bool may_be_assigned;       /* The file names it in a `set!`, or hands it to a macro. */
};

typedef struct {
    node_map bindings;     /* for each name, sorted by `start` */
    node_map type_aliases; /* maps each alias to its type */
    arena memory;
    const char *file; /* Modules that it requires by path are found from here. */
    family family;
    library_set imported;
    bool is_open; /* it has a language or an import whose names the table lacks */
} scope;

typedef struct {
    referent referent;
    const form *row;         /* if it is, or is presumed to be, a form */
    const known_name *known; /* unless the file gives it another meaning */
    const binding *binding;
} meaning;

void bind_name(scope *scope, const sx_node *name, binding binding);
const binding *binding_at(const scope *scope, const sx_node *name, uint32_t offset);
meaning meaning_at(const scope *scope, const sx_node *name, uint32_t offset);

/* Gives the meaning of a list's first item, which is unknown if that is no symbol. */
static inline meaning meaning_of_head(const scope *scope, const sx_node *list) {
    if (list->kind > SX_DOTTED || list->kind == SX_SYMBOL || list->length == 0 ||
        list->items[0]->kind != SX_SYMBOL)
        return (meaning){0};
    return meaning_at(scope, list->items[0], list->items[0]->start);
}

static inline bool is_standard(meaning meaning) {
    return meaning.referent == REFERS_TO_PROCEDURE || meaning.referent == REFERS_TO_FORM;
}

/* exports.c */

/* Hides the table's names that a module, required by this path, exports as its own. */
void import_own_module(scope *scope, const sx_node *path, sx_span span);

/* imports.c */

scope scope_of_language(const sx_source *source);
bool is_known_language(const sx_node *language);
/* Takes in a require or import specification that holds in these bytes. */
void import_names(scope *scope, const sx_node *specification, sx_span span);
/* Returns false if forms mean something else in that language than in the file's. */
bool import_language(scope *scope, const sx_node *language);

#endif
