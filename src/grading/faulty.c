#include "grading/faulty.h"

#include "base/error.h"
#include "base/hash.h"

/* Gives the first definition of the solution that the other file lacks as it stands, or NULL. */
static const sx_node *first_changed(const sx_source *solution, const sx_source *other) {
    node_map forms = {0};
    for (size_t i = 0; i < other->forms->length; i++)
        node_map_add(&forms, other->forms->items[i]);
    for (size_t i = 0; i < solution->forms->length; i++) {
        const sx_node *form = solution->forms->items[i];
        if (looks_like_definition(form) && !node_map_find(&forms, form))
            return form;
    }
    return NULL;
}

/* The lines that both have at their start and at their end stay as they are. */
static sx_edit edit_between(sx_text old, sx_text new) {
    size_t shorter = old.length < new.length ? old.length : new.length, start = 0, tail = 0;
    for (size_t i = 0; i < shorter && old.bytes[i] == new.bytes[i]; i++)
        start = old.bytes[i] == '\n' ? i + 1 : start;
    for (size_t i = 1;
         i <= shorter - start && old.bytes[old.length - i] == new.bytes[new.length - i]; i++)
        tail = old.bytes[old.length - i] == '\n' ? i : tail;
    return (sx_edit){start, old.length - tail, {new.bytes + start, new.length - tail - start}};
}

static bool add_one(chosen_mutants *chosen, const sx_plan *plan, const sx_source *wrong,
                    mutant_list *all, sx_error *error) {
    size_t at = 0, count = chosen->sources.count;
    while (count > 1 && at < count &&
           strcmp(file_name_of(chosen->sources.items[at]->name), file_name_of(wrong->name)) != 0)
        at++;
    if (at == count)
        return set_error(error, SX_E_IO, wrong->name, "no file of the solution has this name");
    const sx_source *source = chosen->sources.items[at];
    const sx_node *form = first_changed(source, wrong);
    if (!form)
        return set_error(error, SX_E_IO, wrong->name, "it changes no definition of the solution");
    file_results *file = &chosen->results.files.items[at];
    result *made = NEW(result);
    made->record = (record){text_of(file->path),
                            text_of(FAULTY_MUTATOR),
                            form_name(form),
                            text_of(wrong->name),
                            text_of(""),
                            text_of(""),
                            sx_count(plan, source),
                            hash_add(hash_text(text_of(wrong->name)), hash_text(wrong->text)),
                            .place = sx_place_of(source, form->start)};
    for (size_t i = 0; i < file->mutants.count; i++)
        made->record.index += text_is(file->mutants.items[i].record.mutator, FAULTY_MUTATOR);
    PUSH(made->record.edits, edit_between(source->text, wrong->text));
    PUSH(file->mutants, *made);
    PUSH(*all, (mutant){source, .file = file, made, all->count});
    return true;
}

bool add_faulty(chosen_mutants *chosen, const sx_plan *plan, name_list paths, mutant_list *all,
                sx_error *error) {
    for (size_t i = 0; i < paths.count; i++) {
        const sx_source *wrong = read_source_file(paths.items[i], SX_DETECT, error);
        if (!wrong || !add_one(chosen, plan, wrong, all, error))
            return false;
    }
    return true;
}
