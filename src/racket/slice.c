/* Finds the part of a program that a mutant's verdict depends on: the units that may use the
 * mutated one, all that those may use, and whatever shares state with any of these. The other tests
 * run as they do unmutated, where they pass. */
#include "base/hash.h"
#include "racket/plain_units.h"

typedef ARRAY(size_t) unit_numbers;

/* Names are not told apart by scope or module, which can only make a slice larger. */
typedef struct {
    unit_numbers definers, users;
    bool is_shared;
} name_use;

typedef struct {
    ARRAY(const unit *) units;
    unit_numbers drivers;
    node_map names;
    uint64_t frame;
    const unit *latest; /* The latest mutant was in this unit, which has the slice below. */
    slice of_latest;
} slicer;

static name_use *use_of(const slicer *s, const sx_node *name) {
    const node_map_entry *entry = name ? node_map_find(&s->names, name) : NULL;
    return entry ? entry->pointer : NULL;
}

static void add_definer(slicer *s, const unit *unit) {
    if (unit->name && !use_of(s, unit->name))
        node_map_add(&s->names, unit->name)->pointer = NEW(name_use);
    name_use *use = use_of(s, unit->name);
    if (use) {
        PUSH(use->definers, s->units.count);
        use->is_shared |= unit->is_shared;
    }
    if (unit->is_driver)
        PUSH(s->drivers, s->units.count);
    PUSH(s->units, unit);
}

static void add_user(slicer *s, size_t number) {
    const node_array *symbols = &s->units.items[number]->symbols;
    for (size_t i = 0; i < symbols->count; i++) {
        name_use *use = use_of(s, symbols->items[i]);
        if (use && (use->users.count == 0 || use->users.items[use->users.count - 1] != number))
            PUSH(use->users, number);
    }
}

/* A module that cannot be split is kept with a frame of 0. */
static const module_units *plain_units_of(const project *project, project_file *file) {
    module_units *module = file->language_data;
    if (!module) {
        file->language_data = module = NEW(module_units);
        if (file->may_load_any || !split_module(project, file->source, module))
            module->frame = 0;
    }
    return module->frame ? module : NULL;
}

void *start_slicing(const project *project, file_list files) {
    slicer *s = NEW(slicer);
    for (size_t i = 0; i < files.count; i++) {
        const module_units *module = plain_units_of(project, files.items[i]);
        if (!module)
            return NULL;
        s->frame = hash_add(s->frame, module->frame);
        for (size_t k = 0; k < module->units.count; k++)
            add_definer(s, &module->units.items[k]);
    }
    for (size_t i = 0; i < files.count; i++) {
        const node_array *assigned = &plain_units_of(project, files.items[i])->assigned;
        for (size_t k = 0; k < assigned->count; k++)
            if (use_of(s, assigned->items[k]))
                use_of(s, assigned->items[k])->is_shared = true;
    }
    for (size_t i = 0; i < s->units.count; i++)
        add_user(s, i);
    return s;
}

/* An affected unit may behave differently under the mutant, or change what such a unit sees. A
 * needed one may be run by an affected one. */
typedef enum { OUTSIDE, NEEDED, AFFECTED } involvement;

typedef struct {
    involvement *of_unit;
    unit_numbers to_visit;
} search;

static void involve(search *found, unit_numbers units, involvement how) {
    for (size_t i = 0; i < units.count; i++)
        if (found->of_unit[units.items[i]] < how) {
            found->of_unit[units.items[i]] = how;
            PUSH(found->to_visit, units.items[i]);
        }
}

static void visit(const slicer *s, search *found, size_t number) {
    const unit *unit = s->units.items[number];
    const name_use *own = use_of(s, unit->name);
    if (own && (own->is_shared || found->of_unit[number] == AFFECTED))
        involve(found, own->users, AFFECTED);
    for (size_t i = 0; i < unit->symbols.count; i++) {
        const name_use *use = use_of(s, unit->symbols.items[i]);
        if (use)
            involve(found, use->definers, NEEDED);
    }
}

static slice slice_around(const slicer *s, size_t mutated) {
    search found = {NEW_ARRAY(involvement, s->units.count), {0}};
    involve(&found, (unit_numbers){&mutated, 1, 1}, AFFECTED);
    involve(&found, s->drivers, AFFECTED);
    while (found.to_visit.count > 0)
        visit(s, &found, found.to_visit.items[--found.to_visit.count]);
    slice made = {hash_add(s->frame, s->units.items[mutated]->hash), {0}};
    for (size_t i = 0; i < s->units.count; i++) {
        const unit *unit = s->units.items[i];
        if (found.of_unit[i] == OUTSIDE)
            continue;
        made.hash = hash_add(made.hash, unit->hash);
        PUSH(made.forms,
             (form_lines){unit->source->name, sx_place_of(unit->source, unit->form->start).line,
                          sx_place_of(unit->source, unit->form->end).line});
    }
    return made;
}

static bool holds(const unit *unit, const mutant *mutant) {
    const sx_node *header = unit->name ? sx_item(unit->form, 1) : NULL;
    const edit_list *edits = &mutant->result->record.edits;
    return header && edits->count > 0 && edits->items[0].start >= header->end &&
           edits->items[edits->count - 1].end < unit->form->end &&
           strcmp(unit->source->name, mutant->source->name) == 0;
}

static bool mentions(const unit *unit, const sx_node *symbol) {
    for (size_t i = 0; i < unit->symbols.count; i++)
        if (same_datum(unit->symbols.items[i], symbol))
            return true;
    return false;
}

static bool brings_in_nothing(const slicer *s, const unit *unit, const sx_node *datum) {
    node_array symbols = {0};
    if (datum)
        add_symbols(&symbols, datum);
    for (size_t i = 0; i < symbols.count; i++)
        if (!mentions(unit, symbols.items[i]) &&
            (use_of(s, symbols.items[i]) || !is_plain_symbol(symbols.items[i]) ||
             sx_is_one_of(symbols.items[i], "set! set!-values")))
            return false;
    return true;
}

bool slice_for(void *state, const mutant *mutant, slice *slice) {
    slicer *s = state;
    for (size_t i = 0; i < s->units.count && !(s->latest && holds(s->latest, mutant)); i++)
        if (holds(s->units.items[i], mutant)) {
            s->latest = s->units.items[i];
            s->of_latest = slice_around(s, i);
        }
    if (!s->latest || !holds(s->latest, mutant) ||
        !brings_in_nothing(s, s->latest, mutant->mutation.datum))
        return false;
    *slice = s->of_latest;
    slice->hash =
        hash_add(slice->hash, mutant->result->record.edits.items[0].start - s->latest->form->start);
    return true;
}
