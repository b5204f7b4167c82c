#include "results/missed.h"

#include <stdlib.h>

#include "datum/node_map.h"
#include "reader/source.h"
#include "select/choice.h"

static bool replaces_body(const result *mutant) {
    return text_is(mutant->record.mutator, "function-body-constant");
}

size_t position_at(const sx_node *list, size_t offset) {
    size_t low = 0;
    for (size_t high = list->length; low + 1 < high;) {
        size_t middle = low + (high - low) / 2;
        if (list->items[middle]->start <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

bool defines_function(const sx_node *node) {
    if (!sx_is(node, SX_LIST) || node->length < 3 || !looks_like_definition(node))
        return false;
    const sx_node *value_head = sx_item(node->items[node->length - 1], 0);
    return !text_ends_with(node_text(node->items[0]), "-values") &&
           (sx_is_pair(node->items[1]) ||
            sx_is_one_of(value_head, "lambda λ lambda: λ: lambda* case-lambda"));
}

sx_text function_at(const sx_node *node, size_t offset, sx_text name) {
    while (has_items(node) && node->length > 0) {
        node = node->items[position_at(node, offset)];
        if (node->start >= offset || node->end <= offset)
            break;
        if (defines_function(node))
            name = form_name(node);
    }
    return name;
}

/* Gives the offsets of the bodies of which some replacement is scored, and did not survive. */
static node_map noticed_bodies(const file_results *file, const sx_source *source) {
    node_map offsets = {0};
    for (size_t i = 0; i < file->mutants.count; i++) {
        const result *mutant = &file->mutants.items[i];
        if (replaces_body(mutant) &&
            (is_detected(mutant->status) || mutant->status == MUTANT_NO_COVERAGE))
            node_map_add(&offsets,
                         sx_integer((int64_t)offset_of_place(source, mutant->record.place)));
    }
    return offsets;
}

int compare_places(const void *a, const void *b) {
    const missed_mutant *x = a, *y = b;
    return x->file == y->file && x->offset != y->offset ? compare_sizes(&x->offset, &y->offset)
                                                        : compare_sizes(&x->number, &y->number);
}

/* A text that no longer reads counts as one form. */
static void locate(missed_list missed, const file_results *file) {
    const sx_source *tree = sx_read_text(file->path, file->text, file->dialect, &(sx_error){0});
    const sx_node *forms = tree ? sx_source_forms(tree) : sx_list(NULL, 0);
    sx_source source = {.text = file->text};
    node_map noticed = noticed_bodies(file, &source);
    for (missed_mutant *next = missed.items; next < missed.items + missed.count; next++) {
        const record *record = &next->mutant->record;
        next->offset = offset_of_place(&source, record->place);
        next->form = position_at(forms, next->offset);
        next->function = string_of(function_at(forms, next->offset, record->form));
        next->is_unnoticed_body = replaces_body(next->mutant) &&
                                  !node_map_find(&noticed, sx_integer((int64_t)next->offset));
    }
}

missed_list missed_in(const file_results *file, size_t first_number) {
    missed_list missed = {0};
    for (size_t i = 0; i < file->mutants.count; i++)
        if (is_undetected(file->mutants.items[i].status))
            PUSH(missed,
                 (missed_mutant){file, &file->mutants.items[i], .number = first_number + i});
    if (missed.count > 0)
        locate(missed, file);
    SORT(missed, compare_places);
    return missed;
}
