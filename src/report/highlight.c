#include "report/highlight.h"

#include "analysis/analysis.h"
#include "reader/reader.h"

/* Accepts the f of (define f ...), (define (f x) ...) and (define ((f x) y) ...). */
static bool is_defined_name(const sx_node *node) {
    while (node->position == 0 && node->parent)
        node = node->parent;
    return node->parent && node->position == 1 && looks_like_definition(node->parent);
}

static enum shade shade_of_symbol(const sx_node *symbol) {
    if (symbol->flags & NODE_PREFIX || sx_is_form(symbol->parent, "quote"))
        return SHADE_CONSTANT;
    if (role_of(symbol) == ROLE_WORD)
        return SHADE_FORM;
    return is_defined_name(symbol) ? SHADE_DEFINED : SHADE_NAME;
}

static enum shade shade_of_atom(const sx_node *atom) {
    switch (atom->kind) {
    case SX_SYMBOL:
        return shade_of_symbol(atom);
    case SX_KEYWORD:
        return SHADE_FORM;
    case SX_STRING:
    case SX_BYTES:
    case SX_REGEXP:
        return SHADE_STRING;
    default:
        return SHADE_CONSTANT;
    }
}

static void shade_atoms(char *shades, const sx_node *node) {
    if (!has_items(node))
        memset(shades + node->start, shade_of_atom(node), node->end - node->start);
    for (size_t i = 0; has_items(node) && i < slot_count(node); i++)
        shade_atoms(shades, node->items[i]);
}

/* Gives the end of the comments that start at an offset; without any, no more than the offset. */
static size_t end_of_comments(sx_source *source, size_t offset) {
    sx_error error;
    reader r = {.source = source,
                .at = source->text.bytes + offset,
                .end = source->text.bytes + source->text.length,
                .notation = source->notation,
                .table = table_of(source->notation.dialect),
                .error = &error};
    if (setjmp(r.failed))
        return 0;
    skip_comments(&r);
    return offset_of(&r, r.at);
}

/* The tree has no comments, so they are looked for in what no atom covers. */
static void shade_gaps(char *shades, sx_source *source) {
    for (size_t i = 0; i < source->text.length; i++) {
        const char *at = source->text.bytes + i;
        if (shades[i] != SHADE_PUNCTUATION || (*at != ';' && *at != '#'))
            continue;
        if (strncmp(at, "#lang ", strlen("#lang ")) == 0) {
            memset(shades + i, SHADE_FORM, strcspn(at, ";\r\n"));
            continue;
        }
        size_t end = end_of_comments(source, i);
        for (size_t k = i; k < end && shades[k] == SHADE_PUNCTUATION; k++)
            shades[k] = SHADE_COMMENT;
    }
}

const char *shades_of(const char *path, sx_text text, sx_dialect dialect) {
    sx_error error;
    sx_source *source = sx_read_text(path, text, dialect, &error);
    char *shades = alloc_bytes(text.length + 1);
    memset(shades, source ? SHADE_PUNCTUATION : SHADE_NAME, text.length);
    shades[text.length] = '\0';
    if (source) {
        analyse(source);
        shade_atoms(shades, source->forms);
        shade_gaps(shades, source);
    }
    return shades;
}
