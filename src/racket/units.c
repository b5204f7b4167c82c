#include "racket/units.h"

#include "analysis/analysis.h"
#include "analysis/scope.h"
#include "base/hash.h"

#define CHECK_PATTERNS "check check-* check/* test test-* test/* chk chk* run-test run-tests"

size_t start_of_submodule(const sx_node *form) {
    if (!sx_is(form, SX_LIST) || form->length < 2 || role_of(form) != ROLE_DEFINITION)
        return 0;
    return sx_is_form(form, "module+") ? 2 : sx_is_one_of(form->items[0], "module module*") ? 3 : 0;
}

/* A keyword brings code that runs before or after the group's forms. */
size_t start_of_group(const sx_node *form) {
    if (!sx_is(form, SX_LIST) || form->length < 2)
        return 0;
    for (size_t i = 1; i < form->length; i++)
        if (sx_is_keyword(form->items[i], NULL))
            return 0;
    if (sx_is_one_of(form->items[0],
                     "test-suite test-case define-test-suite define/provide-test-suite"))
        return 2;
    if (sx_is_one_of(form->items[0], "let let* parameterize") && sx_is(form->items[1], SX_LIST))
        return 2;
    return sx_is_form(form, "test-begin");
}

bool is_deferred_check(const sx_node *form) {
    return sx_is_one_of(sx_item(form, 0), TEACHING_CHECKS) ||
           (sx_is_form(form, "check-within") && mentions_any(form->parent, TEACHING_CHECKS));
}

bool has_declared_type(const sx_node *definition) {
    const sx_node *name = definition->items[1], *forms = definition->parent;
    if (sx_is_symbol(definition->items[2], ":"))
        return true;
    while (sx_is_pair(name))
        name = name->items[0];
    for (size_t i = 0; i < forms->length; i++)
        if (sx_is_form(forms->items[i], ":") && forms->items[i]->length > 1 &&
            same_datum(forms->items[i]->items[1], name))
            return true;
    return false;
}

/* Gives the list that holds the body of the function that this defines, or NULL. The body of a
 * `define-inline` is copied into its callers. */
static const sx_node *function_of(const sx_node *form) {
    if (!sx_is(form, SX_LIST) || form->length < 3 || role_of(form) != ROLE_DEFINITION ||
        !looks_like_definition(form) || sx_is_form(form, "define-inline"))
        return NULL;
    const sx_node *value = form->items[form->length - 1];
    if (is_in_body(value))
        return role_of(form->items[1]) == ROLE_FORMALS ? form : NULL;
    bool is_lambda = sx_is(value, SX_LIST) && sx_is_one_of(sx_item(value, 0), "lambda λ") &&
                     role_of(value->items[0]) == ROLE_WORD;
    return is_lambda && sx_is_symbol(form->items[1], NULL) ? value : NULL;
}

static void add_body(module_units *module, const sx_node *list) {
    size_t first = list->length;
    while (first > 2 && is_in_body(list->items[first - 1]))
        first--;
    if (first < list->length)
        PUSH(module->units, (unit){list->items[list->length - 1], true, list->items[first]});
}

static void find_bodies(module_units *module, const sx_node *node) {
    const sx_node *function = function_of(node);
    if (function && (!module->is_typed || has_declared_type(node)))
        add_body(module, function);
    for (size_t i = 0; !function && role_of(node) != ROLE_MACRO && i < sx_length(node); i++)
        find_bodies(module, node->items[i]);
}

/* A form that may define a name is no unit, since the name counts even where it does not run. */
static bool is_expression_or_check(const sx_node *form) {
    if (!sx_is(form, SX_LIST) || !sx_is_form(form, NULL))
        return false;
    const char *head = string_of(node_text(form->items[0]));
    return (role_of(form) == ROLE_EXPRESSION && !sx_is_form(form, "begin")) ||
           (matches_one_of(head, CHECK_PATTERNS) && !strstr(head, "def"));
}

static void find_units(module_units *module, const sx_node *list, size_t from) {
    for (size_t i = from; i < list->length; i++) {
        const sx_node *form = list->items[i], *group = form;
        bool is_unit = is_expression_or_check(form);
        if (is_unit)
            PUSH(module->units, (unit){form, false, form});
        if (sx_is_form(form, "define") && form->length == 3 && sx_is_symbol(form->items[1], NULL) &&
            sx_is_form(form->items[2], "test-suite"))
            group = form->items[2];
        else if (sx_is_form(form, "run-tests") && sx_is_form(sx_item(form, 1), "test-suite"))
            group = form->items[1];
        if (start_of_submodule(form))
            find_units(module, form, start_of_submodule(form));
        else if (start_of_group(group))
            find_units(module, group, start_of_group(group));
        else if (!is_unit)
            find_bodies(module, form);
    }
}

const unit *unit_starting_with(const module_units *module, const sx_node *node) {
    size_t low = 0, high = module->units.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (module->units.items[middle].first->start < node->start)
            low = middle + 1;
        else
            high = middle;
    }
    const unit *found = low < module->units.count ? &module->units.items[low] : NULL;
    return found && found->first == node ? found : NULL;
}

uint64_t datum_hash(const sx_node *node) {
    if (!has_items(node))
        return sx_is(node, SX_STRING) || sx_is(node, SX_BYTES) || sx_is(node, SX_REGEXP)
                   ? hash_add(stable_hash(node), hash_text(node_text(node)))
                   : stable_hash(node);
    uint64_t hash = hash_add(node->kind, node->style);
    for (size_t i = 0; i < slot_count(node); i++)
        hash = hash_add(hash, datum_hash(node->items[i]));
    return hash;
}

static uint64_t interface_hash(const module_units *module, const sx_node *node) {
    if (!sx_is(node, SX_LIST))
        return datum_hash(node);
    uint64_t hash = SX_LIST;
    for (size_t i = 0; i < node->length; i++) {
        const sx_node *item = node->items[i];
        const unit *starting = unit_starting_with(module, item);
        if (starting && starting->is_body)
            break;
        if (!start_of_submodule(item) || !sx_is_symbol(item->items[1], "test"))
            hash = hash_add(hash, interface_hash(module, item));
    }
    return hash;
}

static uint64_t header_hash(const sx_source *source) {
    const sx_node *first = sx_item(source->forms, 0);
    const char *at = source->text.bytes, *end = at + (first ? first->start : source->text.length);
    uint64_t hash = source->language ? datum_hash(source->language) : 0;
    for (bool is_in_string = false; at < end; at++) {
        is_in_string ^= *at == '"';
        if (!is_in_string && *at == ';')
            at = strchrnul(at, '\n');
        else if (!is_in_string && at[0] == '#' && at[1] == '|' && strstr(at + 2, "|#"))
            at = strstr(at + 2, "|#") + 1;
        else if (is_in_string || (uint8_t)*at > ' ')
            hash = hash_add(hash, (uint8_t)*at);
    }
    return hash;
}

const module_units *units_of(const project_file *file) {
    if (file->units)
        return file->units;
    module_units *module = ((project_file *)file)->units = NEW(module_units);
    const sx_source *source = file->source;
    module->interface = module->header = source ? header_hash(source) : file->hash;
    if (!source)
        return module;
    const analysis *analysis = analyse(source);
    module->is_typed = is_typed(analysis);
    module->is_test_file = is_test_file(analysis);
    if (source->language && is_known_language(source->language))
        find_units(module, source->forms, 0);
    module->interface = hash_add(module->header, interface_hash(module, source->forms));
    return module;
}
