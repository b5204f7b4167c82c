/* From a file or a text to its top-level forms. */
#include <assert.h>

#include "base/error.h"
#include "base/file.h"
#include "reader/reader.h"

static void fill_error(sx_error *error, sx_error_kind kind, const sx_source *source, size_t offset,
                       const char *message) {
    sx_place place = sx_place_of(source, offset);
    *error = (sx_error){kind, source->name, place.line, place.column, message};
}

bool error_at(sx_error *error, const sx_source *source, size_t offset, const char *template, ...) {
    va_list arguments;
    va_start(arguments, template);
    fill_error(error, SX_E_SYNTAX, source, offset, format_list(template, arguments));
    va_end(arguments);
    return false;
}

void reader_fail(reader *r, sx_error_kind kind, const char *place, const char *template, ...) {
    va_list arguments;
    va_start(arguments, template);
    fill_error(r->error, kind, r->source, offset_of(r, place), format_list(template, arguments));
    va_end(arguments);
    longjmp(r->failed, 1);
}

/* For a file that is one (module name language form ...), leaves only its forms pending. */
static void enter_module(reader *r) {
    if (r->pending.count != 1)
        return;
    const sx_node *module = r->pending.items[0];
    if (!sx_is_form(module, "module") || module->length < 3 || !sx_is(module->items[1], SX_SYMBOL))
        return;
    r->source->module_name = module->items[1];
    r->source->language = module->items[2];
    bool is_wrapped = module->length == 4 && sx_is_form(module->items[3], "#%module-begin");
    const sx_node *body = is_wrapped ? module->items[3] : module;
    r->pending.count = 0;
    for (size_t i = is_wrapped ? 1 : 3; i < body->length; i++)
        PUSH(r->pending, body->items[i]);
}

static bool is_r7rs_program(const sx_node *forms) {
    const sx_node *first = sx_item(forms, 0);
    return sx_is_form(first, "define-library") ||
           (sx_is_form(first, "import") && sx_is_form(sx_item(first, 1), "scheme"));
}

/* Gauche's define-module names its module with a symbol. */
static bool is_guile_form(const sx_node *form) {
    return sx_is_form(form, "use-modules") ||
           (sx_is_form(form, "define-module") && sx_is_pair(sx_item(form, 1)));
}

/* False if what was taken for Scheme turns out to be Guile's. */
static bool read_forms(reader *r, bool has_header) {
    sx_source *source = r->source;
    bool is_guessed = r->notation.dialect == SX_DETECT;
    if (has_header)
        read_header(r, r->notation.dialect);
    source->notation = r->notation;
    bool may_be_guile = is_guessed && r->notation.dialect == SX_SCHEME && !source->language;
    for (skip_blanks(r); r->at < r->end; skip_blanks(r)) {
        const sx_node *form = read_datum(r);
        if (may_be_guile && is_guile_form(form))
            return false;
        PUSH(r->pending, form);
    }
    if (has_header)
        refuse_confusable_bytes(r);
    if (has_header && !source->language)
        enter_module(r);
    sx_node *forms = gather(r, SX_LIST, source->text.bytes, 0);
    forms->flags = 0;
    source->forms = forms;
    source->notation.r7rs |= is_r7rs_program(forms);
    return true;
}

static sx_source *read_source(const char *name, sx_text text, notation notation, bool has_header,
                              sx_error *error) {
    sx_source *source = NEW(sx_source);
    *source = (sx_source){.name = string_of(text_of(name)), .text = text};
    reader r = {.source = source,
                .at = text.bytes,
                .end = text.bytes + text.length,
                .notation = notation,
                .table = table_of(notation.dialect),
                .error = error};
    if (setjmp(r.failed))
        return NULL;
    if (read_forms(&r, has_header))
        return r.source;
    return read_source(name, text, (struct notation){.dialect = SX_GUILE}, has_header, error);
}

static sx_text terminated(sx_text text) { return (sx_text){string_of(text), text.length}; }

sx_source *read_fragment(const char *name, sx_text text, notation notation, sx_error *error) {
    return read_source(name, terminated(text), notation, false, error);
}

sx_source *sx_read_text(const char *name, sx_text text, sx_dialect dialect, sx_error *error) {
    if (text.length <= SOURCE_SIZE_LIMIT)
        return read_source(name, terminated(text), (notation){.dialect = dialect}, true, error);
    set_error(error, SX_E_LIMIT, name, "larger than the limit of %d MiB", SOURCE_SIZE_LIMIT >> 20);
    return NULL;
}

sx_source *sx_read_file(const char *path, sx_dialect dialect, sx_error *error) {
    sx_text text;
    if (!read_file(path, SOURCE_SIZE_LIMIT, &text, error))
        return NULL;
    return read_source(path, text, (notation){.dialect = dialect}, true, error);
}

const sx_node *sx_datum(const char *text) {
    sx_error error;
    const sx_source *source =
        read_fragment("", text_of(text), (notation){.dialect = SX_RACKET}, &error);
    assert(source && source->forms->length == 1 && "sx_datum takes the text of one datum");
    return source->forms->items[0];
}

sx_text sx_source_text(const sx_source *source) { return source->text; }
sx_dialect sx_source_dialect(const sx_source *source) { return source->notation.dialect; }
const sx_node *sx_source_forms(const sx_source *source) { return source->forms; }

const sx_node *form_of(const sx_node *node) {
    while (node->parent->parent)
        node = node->parent;
    return node;
}

const sx_node *program_of(const sx_source *source, const sx_node *forms) {
    if (!source->language)
        return forms;
    node_array body = {0};
    PUSH(body, sx_symbol("#%module-begin"));
    for (size_t i = 0; i < forms->length; i++)
        PUSH(body, forms->items[i]);
    const sx_node *parts[] = {sx_symbol("module"), source->module_name, source->language,
                              new_sequence(SX_LIST, body.items, body.count)};
    return sx_list(parts, COUNT_OF(parts));
}
