#include "racket/reflection.h"

#include "analysis/analysis.h"
#include "racket/names.h"
#include "racket/units.h"

#define NAME_MAKERS                                                                                \
    "prefix-in prefix-out filtered-in filtered-out eval eval-syntax dynamic-require "              \
    "dynamic-require-for-syntax dynamic-place namespace-variable-value namespace-mapped-symbols "  \
    "module->exports module->namespace datum->syntax format-id load make-evaluator "               \
    "make-module-evaluator"
#define LIFTERS                                                                                    \
    "syntax-local-lift-expression syntax-local-lift-values-expression syntax-local-lift-require "  \
    "syntax-local-lift-provide syntax-local-lift-module syntax-local-lift-module-end-declaration"
#define SYNTAX_QUOTES                                                                              \
    "syntax quasisyntax quote-syntax syntax/loc quasisyntax/loc template quasitemplate "           \
    "template/loc quasitemplate/loc"
/* These see the layout of syntax objects, and so of macros' uses. */
#define SYNTAX_VIEWERS                                                                             \
    "syntax-line syntax-column syntax-position syntax-span syntax-srcloc "                         \
    "quote-srcloc quote-srcloc-string quote-line-number quote-column-number "                      \
    "quote-character-position quote-character-span source-location-line source-location-column "   \
    "source-location-position source-location-span source-location->string "                       \
    "source-location->prefix build-source-location build-source-location-list"
/* These see where any function or contract stands. */
#define CODE_VIEWERS "continuation-mark-set->context blame-source"

/* These flags say what some code mentions. */
enum {
    NAMES = 1,
    STATE = 2,
    BRACKETS = 4,
    SYNTAX_LAYOUT = 8,
    SYNTAX_LAYOUT_AT_RUN_TIME = 16,
    ALL_LAYOUT = 32,
    QUOTES_SYNTAX = 64
};

typedef struct {
    node_map words;
    bool is_in_test_file;
    node_array viewers; /* These names of the project lead to one of the SYNTAX_VIEWERS. */
    bool has_prefixes;  /* An import may put a prefix before such a name. */
} survey;

static void add_words(survey *s, const char *words, size_t flag) {
    for (sx_text word; next_word(&words, &word);)
        node_map_add(&s->words, sx_symbol(string_of(word)))->number |= flag;
}

/* A text such as "a.rkt:12" or #rx"a[.]rkt:12" may be compared with an error's message. */
static bool names_a_line(sx_text text) {
    const char *end = text.bytes + text.length;
    for (const char *at = text.bytes; (at = memmem(at, end - at, "rkt:", 4)) && (at += 4) < end;)
        if (*at >= '1' && *at <= '9')
            return true;
    return false;
}

/* Whether it is the macro's own name, or stands where a pattern variable is bound. */
static bool is_bound_here(const sx_node *symbol) {
    const sx_node *list = symbol->parent, *outer = list->parent;
    if (symbol->position > 0)
        return sx_is_keyword(list->items[symbol->position - 1], "with") ||
               (symbol->position == 1 && sx_is_form(list, "define-syntax"));
    return (list->position == 1 && sx_is_form(outer, "define-syntax")) ||
           (outer->position == 1 &&
            sx_is_one_of(sx_item(outer->parent, 0), "with-syntax with-syntax*"));
}

/* In `syntax-parse`, `~!` is a cut. */
static bool is_assigner(const sx_node *node) {
    return sx_is_symbol(node, NULL) && text_ends_with(node_text(node), "!") &&
           !sx_is_one_of(node, "~! port-count-lines!") && !is_bound_here(node);
}

/* What a template holds runs later, unless it is unquoted. */
static bool may_assign(const sx_node *node, bool is_quoted) {
    const sx_node *head = sx_item(node, 0);
    if (sx_is_one_of(head, SYNTAX_QUOTES " syntax-rules define-syntax-rule define-simple-macro "
                                         "define-syntax-parse-rule"))
        is_quoted = true;
    else if (sx_is_one_of(head, "unsyntax unsyntax-splicing"))
        is_quoted = false;
    for (size_t i = 0; i < sx_length(node); i++)
        if (may_assign(node->items[i], is_quoted))
            return true;
    return !is_quoted && is_assigner(node);
}

/* The name of an anonymous function has its line. Outside a test, a variable is taken to hold a
 * port or a named function. */
static bool may_name_lambda(const survey *s, const sx_node *call) {
    return sx_is_form(call, "object-name") &&
           (s->is_in_test_file || !sx_is_symbol(sx_item(call, 1), NULL));
}

static size_t flags_in(const survey *s, const sx_node *node) {
    if (sx_is(node, SX_STRING) || sx_is(node, SX_REGEXP))
        return names_a_line(node_text(node)) ? ALL_LAYOUT : 0;
    if (!has_items(node)) {
        const node_map_entry *word = node_map_find(&s->words, node);
        return word ? word->number : 0;
    }
    size_t flags = may_name_lambda(s, node) ? ALL_LAYOUT : 0;
    for (size_t i = 0; i < slot_count(node); i++)
        flags |= flags_in(s, node->items[i]);
    if (role_of(node) != ROLE_MACRO)
        return flags;
    return (flags & ~SYNTAX_LAYOUT_AT_RUN_TIME) | (may_assign(node, false) ? STATE : 0);
}

/* Racket uses a name such as `#%app` where no one writes it. */
static bool is_viewer(const survey *s, const sx_node *symbol) {
    for (size_t i = 0; i < s->viewers.count; i++) {
        const sx_node *name = s->viewers.items[i];
        if (same_datum(name, symbol) || text_starts_with(node_text(name), "#%") ||
            (s->has_prefixes && name->length < symbol->length &&
             memcmp(symbol->bytes + symbol->length - name->length, name->bytes, name->length) == 0))
            return true;
    }
    const node_map_entry *word = node_map_find(&s->words, symbol);
    return word && word->number & SYNTAX_LAYOUT;
}

static bool mentions_viewer(const survey *s, const sx_node *node) {
    for (size_t i = 0; has_items(node) && i < slot_count(node); i++)
        if (mentions_viewer(s, node->items[i]))
            return true;
    return sx_is_symbol(node, NULL) && is_viewer(s, node);
}

static void add_viewers_in(survey *s, const sx_node *names) {
    node_array symbols = {0};
    add_symbols(&symbols, names);
    for (size_t i = 0; i < symbols.count; i++)
        if (!is_viewer(s, symbols.items[i]))
            PUSH(s->viewers, symbols.items[i]);
}

/* Adds the names that these forms define or rename, where they mention a viewer. */
static void add_viewers(survey *s, const sx_node *forms) {
    for (size_t i = 0; i < sx_length(forms); i++) {
        const sx_node *form = forms->items[i], *name = sx_item(form, 1);
        if (!sx_is_pair(form) || !mentions_viewer(s, form))
            continue;
        if (sx_is_one_of(form->items[0], "module module* module+ begin begin-for-syntax require "
                                         "provide for-syntax rename-in rename-out only-in"))
            add_viewers(s, form);
        else if (sx_is_one_of(sx_item(forms, 0), "rename-in rename-out only-in"))
            add_viewers_in(s, form);
        else if (sx_is_one_of(form->items[0], "define-values define-syntaxes"))
            add_viewers_in(s, name);
        else if (sx_is_form(form, NULL) && text_contains(node_text(form->items[0]), "def"))
            add_viewers_in(s, sx_is_pair(name) ? name->items[0] : name);
    }
}

static void find_viewers(survey *s, const project *project) {
    for (size_t known = SIZE_MAX; known != s->viewers.count;) {
        known = s->viewers.count;
        for (size_t i = 0; i < project->files.count; i++)
            if (project->files.items[i]->source)
                add_viewers(s, project->files.items[i]->source->forms);
    }
}

reflection find_reflection(const project *project) {
    survey s = {0};
    add_words(&s, NAME_MAKERS, NAMES);
    add_words(&s, LIFTERS, STATE);
    add_words(&s, "paren-shape", BRACKETS);
    add_words(&s, SYNTAX_VIEWERS, SYNTAX_LAYOUT | SYNTAX_LAYOUT_AT_RUN_TIME);
    add_words(&s, CODE_VIEWERS, ALL_LAYOUT);
    add_words(&s, SYNTAX_QUOTES, QUOTES_SYNTAX);
    size_t all = 0, *own = NEW_ARRAY(size_t, project->files.count);
    for (size_t i = 0; i < project->files.count; i++) {
        const project_file *file = project->files.items[i];
        s.is_in_test_file = units_of(file)->is_test_file; /* This also gives the nodes roles. */
        all |= own[i] = file->source ? flags_in(&s, file->source->forms) : 0;
    }
    s.has_prefixes = all & NAMES;
    if (all & SYNTAX_LAYOUT)
        find_viewers(&s, project);
    reflection found = {all & NAMES, all & STATE, all & BRACKETS,
                        NEW_ARRAY(bool, project->files.count)};
    for (size_t i = 0; i < project->files.count; i++) {
        const sx_source *source = project->files.items[i]->source;
        found.shows_layout[i] =
            source &&
            (all & ALL_LAYOUT || (all & SYNTAX_LAYOUT_AT_RUN_TIME && own[i] & QUOTES_SYNTAX) ||
             (all & SYNTAX_LAYOUT && mentions_viewer(&s, source->forms)));
    }
    return found;
}
