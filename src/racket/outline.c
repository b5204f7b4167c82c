/* Makes the outlines of a Racket project. A form of a module counts in up to three ways: as a step,
 * if it runs; by name, wherever what it defines or exports is mentioned; and in the skeleton, if it
 * may change the meaning of any other form. */
#include "analysis/analysis.h"
#include "analysis/scope.h"
#include "base/hash.h"
#include "racket/names.h"
#include "racket/racket.h"
#include "racket/reflection.h"
#include "racket/units.h"

#define DEFINERS                                                                                   \
    "define define/match define/contract define-check define-simple-check define-binary-check "    \
    "define-test-suite"

/* A hash is finished once all the names in the project are known. It then takes in what its symbols
 * refer to, and the finished hash at the place `after`. */
typedef struct {
    hash_list *hashes;
    size_t place, after;
    node_array symbols;
    const name_scope *scope;
} unfinished;

typedef struct {
    sequence *made;
    uint64_t so_far; /* This covers the datums of its steps. */
    size_t latest;   /* This is the place of the latest step's hash. */
} open_sequence;

typedef struct module module;
struct module {
    const sx_node *name;
    name_scope *scope;
    bool is_private; /* No other module can use its definitions. */
    open_sequence steps, deferred_checks;
    ARRAY(module *) submodules;
};

typedef struct {
    const project *project;
    reflection reflection;
    name_scope *everywhere;
    ARRAY(unfinished) unfinished;

    /* These are about the file at hand. */
    const project_file *file;
    const module_units *units;
    outline *outline;
} outliner;

/* What a file keeps for its mutants. */
typedef struct {
    const name_scope *scope;
    const sx_node *form; /* This top-level form held the latest, and its names have this hash. */
    uint64_t of_form;
} file_names;

/* A form, less the units inside it. */
typedef struct {
    uint64_t hash;
    node_array symbols;
    ARRAY(const unit *) bodies;
    sequence_list groups;
} shell;

static void finish_later(outliner *o, const module *m, size_t place, size_t after,
                         node_array symbols) {
    PUSH(o->unfinished, (unfinished){&o->outline->hashes, place, after, symbols, m->scope});
}

static size_t add_hash(outliner *o, const module *m, uint64_t hash, size_t after,
                       node_array symbols) {
    PUSH(o->outline->hashes, hash);
    finish_later(o, m, o->outline->hashes.count - 1, after, symbols);
    return o->outline->hashes.count - 1;
}

static void add_to(outliner *o, size_t place, uint64_t hash) {
    o->outline->hashes.items[place] = hash_add(o->outline->hashes.items[place], hash);
}

static void add_to_skeleton(outliner *o, const module *m, uint64_t hash, node_array symbols) {
    add_to(o, OF_SKELETON, hash);
    finish_later(o, m, OF_SKELETON, OF_PATH, symbols);
}

/* ---- Datums ------------------------------------------------------------------------------ */

static uint64_t start_hash(const outliner *o, const sx_node *node) {
    if (!o->reflection.shows_layout[o->file->number])
        return o->reflection.shows_brackets ? (uint8_t)o->file->text.bytes[node->start] : 0;
    sx_place place = sx_place_of(o->file->source, node->start);
    return hash_add(hash_add(hash_add(node->start, place.line), place.column),
                    (uint8_t)o->file->text.bytes[node->start]);
}

static uint64_t code_hash(const outliner *o, const sx_node *node) {
    if (o->reflection.shows_layout[o->file->number])
        return hash_add(start_hash(o, node), hash_text(text_at(o->file->source, node)));
    if (!has_items(node))
        return datum_hash(node);
    uint64_t hash = hash_add(hash_add(node->kind, node->style), start_hash(o, node));
    for (size_t i = 0; i < slot_count(node); i++)
        hash = hash_add(hash, code_hash(o, node->items[i]));
    return hash;
}

static size_t number_of(const outliner *o, const unit *found) {
    return found ? (size_t)(found - o->units->units.items) : NO_UNIT;
}

/* ---- Steps ------------------------------------------------------------------------------- */

static open_sequence start_sequence(uint64_t identity) {
    return (open_sequence){NEW(sequence), identity, OF_PATH};
}

static const sequence *end_sequence(outliner *o, const module *m, open_sequence *steps) {
    steps->made->end = add_hash(o, m, hash_add(steps->so_far, 0), steps->latest, (node_array){0});
    return steps->made;
}

static shell shell_of(outliner *o, const module *m, const sx_node *form, uint64_t position);

static void add_step(outliner *o, const module *m, open_sequence *steps, const sx_node *form,
                     const shell *made) {
    steps->so_far = hash_add(steps->so_far, made->hash);
    steps->latest = add_hash(o, m, steps->so_far, steps->latest, made->symbols);
    PUSH(steps->made->steps,
         (step){steps->latest, number_of(o, unit_starting_with(o->units, form)), made->groups});
}

/* A form of a group that is no unit may define a name for the others, so it is in the shell too. */
static void add_group(outliner *o, const module *m, const sx_node *group, uint64_t position,
                      shell *outer) {
    open_sequence steps = start_sequence(hash_add(position, outer->hash));
    for (size_t i = start_of_group(group); i < group->length; i++) {
        shell inner = shell_of(o, m, group->items[i], steps.so_far);
        add_step(o, m, &steps, group->items[i], &inner);
        if (unit_starting_with(o->units, group->items[i]))
            continue;
        outer->hash = hash_add(outer->hash, inner.hash);
        for (size_t k = 0; k < inner.symbols.count; k++)
            PUSH(outer->symbols, inner.symbols.items[k]);
    }
    PUSH(outer->groups, end_sequence(o, m, &steps));
}

static void add_to_shell(outliner *o, const module *m, const sx_node *node, uint64_t position,
                         shell *made) {
    if (!sx_is(node, SX_LIST)) {
        made->hash = hash_add(made->hash, code_hash(o, node));
        add_symbols(&made->symbols, node);
        return;
    }
    size_t group = start_of_group(node);
    made->hash = hash_add(hash_add(made->hash, '('), start_hash(o, node));
    for (size_t i = 0; i < (group ? group : node->length); i++) {
        const unit *starting = unit_starting_with(o->units, node->items[i]);
        if (starting && starting->is_body) {
            PUSH(made->bodies, starting);
            break;
        }
        add_to_shell(o, m, node->items[i], position, made);
    }
    if (group)
        add_group(o, m, node, position, made);
    made->hash = hash_add(made->hash, ')');
}

static void add_body(outliner *o, const module *m, const unit *body, uint64_t identity) {
    const sx_node *list = body->first->parent;
    node_array symbols = {0};
    add_symbols(&symbols, list);
    uint64_t hash = hash_add(identity, code_hash(o, list));
    PUSH(o->outline->bodies,
         (function_body){add_hash(o, m, hash, OF_PATH, symbols), number_of(o, body)});
}

/* Also adds the form's bodies to the outline. `position` covers the steps before the form. */
static shell shell_of(outliner *o, const module *m, const sx_node *form, uint64_t position) {
    shell made = {0};
    add_to_shell(o, m, form, position, &made);
    for (size_t i = 0; i < made.bodies.count; i++)
        add_body(o, m, made.bodies.items[i], hash_add(hash_add(position, made.hash), i));
    return made;
}

/* ---- Modules ----------------------------------------------------------------------------- */

/* Racket uses a name such as `#%app` where no one writes it. */
static void add_name(outliner *o, const module *m, const sx_node *name, uint64_t hash,
                     node_array symbols) {
    declare_name(m->is_private ? m->scope : o->everywhere, name, hash, symbols, m->scope);
    add_to(o, OF_NAMES, hash);
    if (text_starts_with(node_text(name), "#%"))
        add_to_skeleton(o, m, hash, symbols);
}

static void add_exports(outliner *o, const module *m, const sx_node *form, uint64_t identity) {
    for (size_t i = 1; i < form->length; i++) {
        uint64_t hash = hash_add(identity, datum_hash(form->items[i]));
        add_name(o, m, form->items[i], hash, (node_array){0});
        if (o->reflection.computes_names)
            add_to_skeleton(o, m, hash, (node_array){0});
    }
}

static bool exports_only_names(const sx_node *form) {
    for (size_t i = 1; i < sx_length(form); i++)
        if (!sx_is_symbol(form->items[i], NULL))
            return false;
    return sx_is(form, SX_LIST) && sx_is_form(form, "provide") && role_of(form) == ROLE_INTERFACE;
}

static const sx_node *name_defined_by(const sx_node *form) {
    if (role_of(form) != ROLE_DEFINITION || !sx_is_one_of(sx_item(form, 0), DEFINERS))
        return NULL;
    const sx_node *name = sx_item(form, 1);
    while (sx_is_pair(name))
        name = name->items[0];
    return sx_is_symbol(name, NULL) ? name : NULL;
}

/* Such a definition runs no code until its function is called. */
static bool defines_function(const sx_node *form) {
    return sx_is_one_of(form->items[0], "define define/match") && sx_is_pair(form->items[1]);
}

static bool may_export(const sx_node *node) {
    for (size_t i = 0; i < sx_length(node); i++)
        if (may_export(node->items[i]))
            return true;
    return sx_is_symbol(node, NULL) && text_contains(node_text(node), "provide");
}

static module *start_module(name_scope *outer, const sx_node *name, uint64_t identity) {
    module *made = NEW(module);
    *made = (module){name, NEW(name_scope), .steps = start_sequence(identity),
                     .deferred_checks = start_sequence(hash_add(identity, 0))};
    made->scope->outer = outer;
    return made;
}

static module *submodule_named(const module *outer, const sx_node *name) {
    for (size_t i = 0; i < outer->submodules.count; i++)
        if (same_datum(outer->submodules.items[i]->name, name))
            return outer->submodules.items[i];
    return NULL;
}

static void add_forms(outliner *o, module *m, uint64_t identity, const sx_node *list, size_t from);

/* The parts of a `module+` are one module. */
static void add_submodule(outliner *o, module *outer, uint64_t identity, const sx_node *form) {
    const sx_node *name = form->items[1];
    module *m = submodule_named(outer, name);
    identity = hash_add(identity, datum_hash(name));
    if (!m) {
        PUSH(outer->submodules, m = start_module(outer->scope, name, identity));
        m->is_private = sx_is_symbol(name, "test") && !may_export(form);
        for (size_t i = 0; i < start_of_submodule(form) && i < form->length; i++)
            add_to(o, OF_SKELETON, hash_add(identity, datum_hash(form->items[i])));
    }
    if (m->is_private && may_export(form)) /* It may export what its earlier parts define. */
        add_to(o, OF_SKELETON, o->outline->hashes.items[OF_WHOLE]);
    add_forms(o, m, identity, form, start_of_submodule(form));
}

static void add_form(outliner *o, module *m, uint64_t identity, const sx_node *form) {
    uint64_t position = m->steps.so_far;
    const sx_node *name = name_defined_by(form);
    bool is_unit = unit_starting_with(o->units, form) != NULL;
    shell made = shell_of(o, m, form, position);
    if (name)
        add_name(o, m, name, hash_add(position, made.hash), made.symbols);
    if (name ? o->reflection.computes_names : !is_unit)
        add_to_skeleton(o, m, hash_add(name ? position : identity, made.hash), made.symbols);
    /* Its module is instantiated even if the code around it never runs. */
    if (mentions_any(form, "local-require"))
        add_to(o, OF_SKELETON, code_hash(o, form));
    if (is_unit && is_deferred_check(form)) {
        made.hash = hash_add(made.hash, position);
        add_step(o, m, &m->deferred_checks, form, &made);
    } else if (!name || !defines_function(form)) {
        add_step(o, m, &m->steps, form, &made);
    }
}

static void add_forms(outliner *o, module *m, uint64_t identity, const sx_node *list, size_t from) {
    for (size_t i = from; i < list->length; i++) {
        const sx_node *form = list->items[i];
        if (start_of_submodule(form))
            add_submodule(o, m, identity, form);
        else if (exports_only_names(form))
            add_exports(o, m, form, identity);
        else
            add_form(o, m, identity, form);
    }
}

static void end_module(outliner *o, module *m) {
    PUSH(o->outline->modules, end_sequence(o, m, &m->steps));
    PUSH(o->outline->modules, end_sequence(o, m, &m->deferred_checks));
    for (size_t i = 0; i < m->submodules.count; i++)
        end_module(o, m->submodules.items[i]);
}

/* Returns NULL if the checks of test-engine may run after a `test` submodule. */
static const sequence *last_to_run(const module *top) {
    const module *test = submodule_named(top, sx_symbol("test"));
    const module *tested = test ? test : top;
    if (test && top->deferred_checks.made->steps.count > 0)
        return NULL;
    return tested->deferred_checks.made->steps.count > 0 ? tested->deferred_checks.made
                                                         : tested->steps.made;
}

/* ---- Files ------------------------------------------------------------------------------- */

static uint64_t contents_hash(const outliner *o) {
    const sx_node *forms = o->file->source->forms;
    uint64_t hash = o->units->header;
    for (size_t i = 0; i < forms->length; i++)
        hash = hash_add(hash, code_hash(o, forms->items[i]));
    return hash;
}

static void outline_module(outliner *o, project_file *file) {
    uint64_t whole = o->outline->hashes.items[OF_WHOLE];
    file->outline = o->outline = whole_outline(file->path, o->units->header);
    o->outline->hashes.items[OF_WHOLE] = whole;
    uint64_t identity = o->outline->hashes.items[OF_SKELETON];
    module *top = start_module(o->everywhere, NULL, identity);
    top->is_private = o->units->is_test_file && !may_export(file->source->forms);
    add_forms(o, top, identity, file->source->forms, 0);
    end_module(o, top);
    o->outline->last = last_to_run(top);
    file_names *names = file->names = NEW(file_names);
    names->scope = top->scope;
}

/* Its functions then decide whether a mutant compiles, and no trace tells which of them. */
static bool may_compile_with_submodule(const sx_node *forms) {
    for (size_t i = 0; i < forms->length; i++)
        if (sx_is_form(forms->items[i], "module") &&
            !sx_is_symbol(sx_item(forms->items[i], 1), "test"))
            return mentions_any(forms, "for-syntax begin-for-syntax");
    return false;
}

/* The reader of another language may see the comments too. */
static void outline_file(outliner *o, project_file *file) {
    const sx_source *source = file->source;
    if (has_extension(file->path, ".scrbl"))
        file->outline = whole_outline(file->path, hash_of_contents(o->project, file));
    if (!source || !source->language || !is_known_language(source->language))
        return;
    o->file = file;
    o->units = units_of(file);
    file->outline = o->outline = whole_outline(file->path, contents_hash(o));
    if (!o->reflection.has_stateful_macros && !may_compile_with_submodule(source->forms))
        outline_module(o, file);
    o->outline->is_module = true;
}

void outline_project(project *project) {
    outliner o = {project, find_reflection(project), .everywhere = NEW(name_scope)};
    for (size_t i = 0; i < project->files.count; i++)
        outline_file(&o, project->files.items[i]);
    for (size_t i = 0; i < o.unfinished.count; i++) {
        const unfinished *next = &o.unfinished.items[i];
        uint64_t *hashes = next->hashes->items;
        hashes[next->place] = hash_add(hash_add(hashes[next->place], hashes[next->after]),
                                       hash_of_names(next->scope, next->symbols));
    }
}

/* ---- Mutants ----------------------------------------------------------------------------- */

static size_t body_around(const module_units *units, const sx_node *node) {
    for (; node && node->parent; node = node->parent) {
        size_t first = node->position;
        while (first > 0 && is_in_body(node->parent->items[first - 1]))
            first--;
        const unit *body = unit_starting_with(units, node->parent->items[first]);
        if (is_in_body(node) && body && body->is_body)
            return body - units->units.items;
    }
    return NO_UNIT;
}

static uint64_t hash_of_body_around(const project_file *file, sx_mutation mutation) {
    size_t unit = body_around(units_of(file), mutation.node);
    if (mutation.other && body_around(units_of(file), mutation.other) != unit)
        return 0;
    for (size_t i = 0; i < file->outline->bodies.count; i++)
        if (file->outline->bodies.items[i].unit == unit)
            return file->outline->hashes.items[file->outline->bodies.items[i].place];
    return 0;
}

static uint64_t hash_of_names_in(const name_scope *scope, const sx_node *node) {
    node_array symbols = {0};
    add_symbols(&symbols, node);
    return hash_of_names(scope, symbols);
}

/* A form has many mutants, which come one after another. */
mutant_context context_of(const project_file *file, sx_mutation mutation) {
    file_names *names = file->names;
    if (!names)
        return (mutant_context){.extent = AFFECTS_ANY_FORM};
    mutant_context made = {hash_of_body_around(file, mutation),
                           hash_of_names_in(names->scope, mutation.datum), AFFECTS_OWN_FORM};
    if (made.body)
        return made;
    if (names->form != form_of(mutation.node)) {
        names->form = form_of(mutation.node);
        names->of_form = hash_of_names_in(names->scope, names->form);
    }
    made.names = hash_add(made.names, names->of_form);
    made.extent = is_in_macro(mutation.node) || units_of(file)->is_typed
                      ? AFFECTS_ANY_FORM
                      : AFFECTS_OWN_FORM_IF_SWITCHED;
    return made;
}
