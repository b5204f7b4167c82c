#include "scheme/switches.h"

#include <stdlib.h>

#include "base/unicode.h"
#include "runner/sites.h"

const char *string_literal(const char *text) {
    buffer out = {0};
    put_byte(&out, '"');
    for (; *text; text++)
        put_format(&out, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
    put_byte(&out, '"');
    return buffer_text(&out).bytes;
}

/* A mutant's site or region, and where its number goes. */
typedef struct {
    sx_span span;
    const char *word; /* This comes before the number, and is "" for a site. */
    size_t *number;
} wrapping;

typedef ARRAY(wrapping) wrapping_list;

static sx_span span_of_site(switch_site site) {
    const sx_node *node = site.node;
    return site.skip == 0
               ? sx_span_of(node)
               : (sx_span){node->items[site.skip]->start, node->items[node->length - 1]->end};
}

/* Two parameters change places if the body sees each under the other's name. */
static const char *alternative_of(const mutant *mutant, switch_site site) {
    const sx_source *source = mutant->source;
    const edit_list *edits = &mutant->result->record.edits;
    sx_span span = site.skip == 0
                       ? sx_span_of(site.node)
                       : (sx_span){site.node->items[site.skip - 1]->end, site.node->end - 1};
    buffer out = {0};
    put_string(&out, text_contains(source->text, "#!r6rs") ? "#!r6rs ((" : "((");
    if (edits->items[0].start < span.start) {
        put_format(&out, "(%1$s %2$s) (%2$s %1$s)",
                   string_of(text_at(source, mutant->mutation.node)),
                   string_of(text_at(source, mutant->mutation.other)));
        edits = NEW(edit_list);
    }
    put_string(&out, ") ");
    put_edited(&out, source, span, edits);
    put_string(&out, "\n)");
    return string_literal(buffer_text(&out).bytes);
}

/* The worker reads an alternative as UTF-8, and with no directive but #!r6rs. */
static bool can_switch(const sx_source *source) {
    return is_utf8(source->text) && !memchr(source->text.bytes, '\0', source->text.length) &&
           !text_contains(source->text, "#!curly-infix");
}

/* Such a transformer or rule does nothing until its macro is used. Its name stays as it is. */
static const sx_node *macro_around(const mutant *mutant) {
    const edit_list *edits = &mutant->result->record.edits;
    const sx_node *found = NULL;
    for (const sx_node *node = mutant->mutation.node; edits->count > 0 && node->parent;
         node = node->parent) {
        bool is_rule = role_of(node) == ROLE_MACRO && sx_is_form(node, "define-syntax-rule");
        bool is_transformer = role_of(node->parent) == ROLE_MACRO && node->position == 2 &&
                              sx_is_form(node->parent, "define-syntax") &&
                              sx_is_one_of(sx_item(node, 0), "syntax-rules lambda");
        if ((is_rule || is_transformer) &&
            edits->items[0].start > (is_rule ? node->items[1] : node)->items[0]->end &&
            edits->items[edits->count - 1].end < node->end)
            found = node;
    }
    return found;
}

static void add_wrappings(wrapping_list *all, const analysis *analysis, const mutant *mutant,
                          switched_mutant *switched) {
    switch_site site =
        mutant->result->record.edits.count > 0 ? known_site(mutant) : (switch_site){0};
    const sx_node *macro = site.node ? NULL : macro_around(mutant);
    if (macro)
        PUSH(*all, (wrapping){sx_span_of(macro),
                              sx_is_form(macro, "define-syntax-rule") ? "\"rule\" " : "\"macro\" ",
                              &switched->macro});
    if (!site.node)
        return;
    switched->alternative = alternative_of(mutant, site);
    PUSH(*all, (wrapping){span_of_site(site), "", &switched->site});
    switch_site region = region_around(analysis, site);
    if (region.node)
        PUSH(*all, (wrapping){span_of_site(region), "\"region\" ", &switched->region});
}

static int outer_first(const void *left, const void *right) {
    const wrapping *a = left, *b = right;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    if (a->span.end != b->span.end)
        return a->span.end > b->span.end ? -1 : 1;
    return strcmp(b->word, a->word);
}

/* At one place, what closes comes first, and then each in the order in which it was added. */
typedef struct {
    size_t offset, order;
    const char *text;
} addition;

typedef ARRAY(addition) addition_list;

static int by_offset(const void *left, const void *right) {
    const addition *a = left, *b = right;
    return a->offset != b->offset ? compare_sizes(&a->offset, &b->offset)
                                  : compare_sizes(&a->order, &b->order);
}

static void add(addition_list *all, size_t offset, const char *text) {
    size_t order = *text == ')' ? 0 : all->count + 1;
    PUSH(*all, (addition){offset, order, text});
}

static addition_list number_sites(switch_plan *plan, wrapping_list all) {
    addition_list additions = {0};
    SORT(all, outer_first);
    for (size_t i = 0; i < all.count; i++) {
        wrapping next = all.items[i];
        if (i == 0 || outer_first(&all.items[i - 1], &next) != 0) {
            add(&additions, next.span.start,
                format("(sxmut-switch %s%zu ", next.word, plan->site_count++));
            add(&additions, next.span.end, ")");
        }
        *next.number = plan->site_count - 1;
    }
    return additions;
}

static sx_text with_additions(const sx_source *source, addition_list additions) {
    edit_list edits = {0};
    SORT(additions, by_offset);
    for (size_t i = 0; i < additions.count; i++) {
        addition next = additions.items[i];
        PUSH(edits, (sx_edit){next.offset, next.offset, text_of(next.text)});
    }
    return text_with_edits(source, &edits);
}

/* Through a link, the tests must find the switches of the file behind it. */
static bool is_own_file(const project *project, const project_file *file) {
    const char *place = path_in(project->snapshot->copy, file->path), *real = real_path(place);
    return file->path[0] != '/' && real && strcmp(real, place) == 0;
}

/* Any library may include a file with switches, so all import them. */
static void add_file(switch_plan *plan, const project_file *file, addition_list additions) {
    form_list imports = import_forms(file->source);
    for (size_t i = 0; i < imports.count; i++)
        add(&additions, imports.items[i]->end - 1, " (sxmut switch)");
    if (additions.count > 0)
        PUSH(plan->files, (switched_file){file->path, with_additions(file->source, additions)});
}

switch_plan plan_switches(const run_setting *setting, const insertion *added) {
    const project *project = setting->tests.project;
    const mutant_list mutants = setting->mutants;
    switch_plan plan = {0, mutants.count, .mutants = NEW_ARRAY(switched_mutant, mutants.count)};
    addition_list *additions = NEW_ARRAY(addition_list, project->files.count);
    for (size_t i = 0; i < mutants.count;) {
        const sx_source *source = mutants.items[i].source;
        const project_file *file = file_at(project, source->name);
        bool is_fit = file && is_scheme(file) && is_own_file(project, file) && can_switch(source);
        const analysis *analysis = analyse(source);
        wrapping_list wrappings = {0};
        for (; i < mutants.count && mutants.items[i].source == source; i++) {
            plan.mutants[i] = NOT_SWITCHED;
            if (is_fit)
                add_wrappings(&wrappings, analysis, &mutants.items[i], &plan.mutants[i]);
        }
        if (is_fit)
            additions[file->number] = number_sites(&plan, wrappings);
    }
    if (added)
        add(&additions[file_at(project, added->path)->number], added->edit.start,
            added->edit.text.bytes);
    for (size_t i = 0; i < project->files.count; i++)
        if (is_scheme(project->files.items[i]) && is_own_file(project, project->files.items[i]))
            add_file(&plan, project->files.items[i], additions[i]);
    return plan;
}

bool put_switches(const switch_plan *plan, workspace *workspace, sx_error *error) {
    bool is_put = workspace_restore(workspace, error);
    for (size_t i = 0; is_put && i < plan->files.count; i++)
        is_put =
            workspace_put(workspace, plan->files.items[i].path, plan->files.items[i].text, error);
    return is_put;
}

void put_alternatives(buffer *out, const switch_plan *plan, const bool *is_chosen) {
    buffer *of_site = NEW_ARRAY(buffer, plan->site_count);
    for (size_t i = 0; i < plan->mutant_count; i++)
        if (is_chosen[i] && plan->mutants[i].site != NO_SITE)
            put_format(&of_site[plan->mutants[i].site], " (%zu %s)", i,
                       plan->mutants[i].alternative);
    for (size_t site = 0; site < plan->site_count; site++)
        if (of_site[site].length > 0)
            put_format(out, "\n(%zu%s)", site, of_site[site].bytes);
}
