#include "racket/plain_units.h"

#include "base/hash.h"

#define PLAIN_LIBRARIES                                                                            \
    "racket racket/base racket/bool racket/class racket/contract racket/contract/base "            \
    "racket/dict racket/format racket/function racket/hash racket/list racket/local racket/match " \
    "racket/math racket/sequence racket/set racket/stream racket/string racket/vector "            \
    "typed/racket typed/racket/base typed/rackunit rackunit rackunit/text-ui 2htdp/image "         \
    "test-engine/racket-tests htdp/bsl htdp/bsl+ htdp/isl htdp/isl+ htdp/asl"

/* What those libraries have that reaches the world outside, makes up names or gives new ones. */
#define UNPLAIN_PATTERNS                                                                           \
    "current-* *random* shuffle gensym *file* *directory* *path* *port port* *-port-* read* "      \
    "peek-* print-* pretty-print-* error-* *-handler *-enabled* *thread* *future* place* "         \
    "*custodian* *plumber* *env getenv exit sleep time* *syntax* *namespace* compile* tcp-* "      \
    "udp-* log-* *logger* include* *-expander unit unit/* *-unit* local-require #%* ephemeron* "   \
    "*weak* will-* abort*"

#define TEST_DRIVERS "test run-test run-tests"
#define DEFINERS "define define/contract define/match define-check define-simple-check :"
#define STRUCTURES "struct define-struct define-type"
#define SUBMODULES "module module* module+"

bool is_plain_symbol(const sx_node *symbol) {
    return !matches_one_of(string_of(sx_text_of(symbol)), UNPLAIN_PATTERNS);
}

void add_symbols(node_array *symbols, const sx_node *node) {
    if (sx_is_symbol(node, NULL))
        PUSH(*symbols, node);
    for (size_t i = 0; has_items(node) && i < slot_count(node); i++)
        add_symbols(symbols, node->items[i]);
}

typedef struct {
    const project *project;
    const sx_source *source;
    module_units *module;
} splitter;

/* The hash covers the frame so far, so that it also tells where the node stands. */
static uint64_t hash_of(const splitter *s, const sx_node *node) {
    return hash_add(s->module->frame, hash_text(text_at(s->source, node)));
}

static bool add_to_frame(const splitter *s, const sx_node *node) {
    s->module->frame = hash_of(s, node);
    return true;
}

static bool add_unit(const splitter *s, const sx_node *form, const sx_node *name, bool is_shared) {
    unit made = {s->source, form, name, {0}, is_shared, .hash = hash_of(s, form)};
    made.is_driver = form == name || mentions_any(form, TEST_DRIVERS);
    add_symbols(&made.symbols, form);
    PUSH(s->module->units, made);
    return true;
}

static bool are_symbols_from(const sx_node *list, size_t from) {
    for (size_t i = from; i < sx_length(list); i++)
        if (!sx_is_symbol(sx_item(list, i), NULL))
            return false;
    return true;
}

static bool is_plain_import(const splitter *s, const sx_node *import) {
    if (sx_is_one_of(sx_item(import, 0), "only-in except-in"))
        return sx_length(import) > 1 && are_symbols_from(import, 2) &&
               is_plain_import(s, sx_item(import, 1));
    return sx_is(import, SX_STRING) || sx_is_one_of(import, PLAIN_LIBRARIES) ||
           file_of_module(s->project, import) || sx_equal(import, sx_datum("(submod \"..\")"));
}

static bool add_imports(const splitter *s, const sx_node *form) {
    for (size_t i = 1; i < sx_length(form); i++)
        if (!is_plain_import(s, sx_item(form, i)))
            return false;
    return add_to_frame(s, form);
}

/* A contract runs with the name that it guards, so it is a part of that name's definition. */
static bool add_contracts(const splitter *s, const sx_node *export) {
    for (size_t i = 1; i < sx_length(export); i++) {
        const sx_node *clause = sx_item(export, i);
        if (sx_length(clause) != 2 || !sx_is_symbol(sx_item(clause, 0), NULL))
            return false;
        add_unit(s, clause, sx_item(clause, 0), false);
    }
    return true;
}

static bool add_exports(const splitter *s, const sx_node *form) {
    for (size_t i = 1; i < sx_length(form); i++) {
        const sx_node *export = sx_item(form, i);
        if (!sx_is_symbol(export, NULL) &&
            !sx_is_one_of(sx_item(export, 0), "all-defined-out all-from-out struct-out") &&
            !(sx_is_form(export, "contract-out") && add_contracts(s, export)))
            return false;
    }
    return add_to_frame(s, form);
}

/* A structure with a guard or a property would run code of its own. */
static bool add_structure(const splitter *s, const sx_node *form) {
    for (size_t i = 1; i < sx_length(form); i++)
        if (sx_is_keyword(sx_item(form, i), NULL) &&
            !text_is_one_of(sx_text_of(sx_item(form, i)), "transparent mutable prefab"))
            return false;
    return add_to_frame(s, form);
}

static bool split_forms(const splitter *s, const sx_node *list, size_t from);

/* The items before `from` say what kind of scope it is. */
static bool add_scope(const splitter *s, const sx_node *form, size_t from) {
    for (size_t i = 0; i < from && i < sx_length(form); i++)
        add_to_frame(s, sx_item(form, i));
    return split_forms(s, form, from) && add_to_frame(s, sx_item(form, 0));
}

/* A suite's cases are separate units, and its definitions count as the module's. */
static bool add_suite(const splitter *s, const sx_node *suite) {
    for (size_t i = 1; i < sx_length(suite); i++)
        if (sx_is_keyword(sx_item(suite, i), NULL))
            return false;
    return add_scope(s, suite, 1);
}

static bool is_constant(const sx_node *value) {
    return (!has_items(value) && !sx_is_symbol(value, NULL)) ||
           sx_is_one_of(sx_item(value, 0), "quote lambda λ");
}

static bool add_definition(const splitter *s, const sx_node *form) {
    const sx_node *name = sx_item(form, 1), *value = sx_item(form, sx_length(form) - 1);
    if (sx_is_form(value, "test-suite") && sx_is_symbol(name, NULL) && sx_length(form) == 3)
        return add_unit(s, name, name, false) && add_suite(s, value);
    bool is_shared = !sx_is_pair(name) && !sx_is_form(form, ":") && !is_constant(value);
    while (sx_is_pair(name))
        name = sx_item(name, 0);
    return sx_is_symbol(name, NULL) && add_unit(s, form, name, is_shared);
}

static bool add_submodule(const splitter *s, const sx_node *form) {
    const sx_node *language = sx_item(form, 2);
    if (sx_is_form(form, "module+"))
        return add_scope(s, form, 2);
    return (sx_is_false(language) || sx_is_one_of(language, PLAIN_LIBRARIES)) &&
           add_scope(s, form, 3);
}

static bool split_form(const splitter *s, const sx_node *form) {
    if (!sx_is(form, SX_LIST))
        return add_unit(s, form, NULL, false);
    const sx_node *head = sx_item(form, 0);
    if (sx_is_symbol(head, "require"))
        return add_imports(s, form);
    if (sx_is_symbol(head, "provide"))
        return add_exports(s, form);
    if (sx_is_one_of(head, STRUCTURES))
        return add_structure(s, form);
    if (sx_is_one_of(head, DEFINERS))
        return add_definition(s, form);
    if (sx_is_one_of(head, SUBMODULES))
        return add_submodule(s, form);
    if (sx_is_symbol(head, "begin"))
        return split_forms(s, form, 1);
    if (sx_is_symbol(head, "test-suite") && sx_is_form(form->parent, "test-suite"))
        return add_suite(s, form);
    if (sx_is_symbol(head, "run-tests") && sx_is_form(sx_item(form, 1), "test-suite"))
        return sx_length(form) == 2 && add_to_frame(s, head) && add_suite(s, sx_item(form, 1));
    sx_text word = sx_is_symbol(head, NULL) ? sx_text_of(head) : text_of("");
    return !text_contains(word, "define") && !text_contains(word, "struct") &&
           !text_contains(word, "require") && !text_contains(word, "provide") &&
           add_unit(s, form, NULL, false);
}

static bool split_forms(const splitter *s, const sx_node *list, size_t from) {
    for (size_t i = from; i < sx_length(list); i++)
        if (!split_form(s, sx_item(list, i)))
            return false;
    return true;
}

/* Also notes what is assigned. A mutant may swap the operands of `set!`, so all of them count. */
static bool is_plain(const sx_node *node, module_units *module) {
    for (size_t i = 0; has_items(node) && i < slot_count(node); i++) {
        if (sx_is_form(node, "set!") && sx_is_symbol(node->items[i], NULL))
            PUSH(module->assigned, node->items[i]);
        if (!is_plain(node->items[i], module))
            return false;
    }
    if (sx_is_form(node, "set!-values"))
        add_symbols(&module->assigned, node);
    return !sx_is_symbol(node, NULL) || is_plain_symbol(node);
}

static bool has_plain_language(const sx_source *source, sx_text header) {
    if (text_contains(header, "#reader(lib \"htdp-"))
        return text_contains(header, "(teachpacks ())");
    return sx_is_one_of(source->language, PLAIN_LIBRARIES);
}

bool split_module(const project *project, const sx_source *source, module_units *module) {
    const sx_node *first = sx_item(source->forms, 0);
    sx_text header = {source->text.bytes, first ? first->start : source->text.length};
    *module =
        (module_units){.frame = hash_add(hash_text(text_of(source->name)), hash_text(header))};
    return has_plain_language(source, header) && is_plain(source->forms, module) &&
           split_forms(&(splitter){project, source, module}, source->forms, 0);
}
