/* Explains the mutators from their registry entries. The engine computes each example. */
#include "report/formats.h"

#include "engine/registry.h"
#include "rules/rules.h"

static const char *summary_of(const sx_mutator *mutator) {
    return mutator->summary ? mutator->summary : "";
}

void put_summaries(buffer *out, sx_mutators mutators) {
    int width = 0;
    for (size_t i = 0; i < mutators.count; i++)
        if ((int)strlen(mutators.items[i]->name) > width)
            width = (int)strlen(mutators.items[i]->name);
    for (size_t i = 0; i < mutators.count; i++)
        put_format(out, "%-*s  %s\n", width, mutators.items[i]->name,
                   summary_of(mutators.items[i]));
}

static sx_mutators members_of(const mutator_set *set) {
    sx_mutators members = {0};
    sx_error error;
    sx_mutators_parse(set->name, &members, &error);
    return members;
}

void put_catalogue(buffer *out) {
    put_summaries(out, sx_mutators_all());
    put_string(out, "\nSets:\n");
    for (const mutator_set *set = mutator_sets; set->name; set++)
        put_format(out, "%-8s %3zu  %s\n", set->name, members_of(set).count, set->summary);
}

/* Names the sets that hold the mutator. Gives NULL if there is none but `all`. */
static const char *sets_with(const sx_mutator *mutator) {
    buffer names = {0};
    for (const mutator_set *set = mutator_sets; set->name; set++) {
        sx_mutators members = set->members ? members_of(set) : (sx_mutators){0};
        for (size_t i = 0; i < members.count; i++)
            if (members.items[i] == mutator)
                put_format(&names, "%s%s", names.length > 0 ? ", " : "", set->name);
    }
    return names.bytes;
}

static name_list example_mutants(const sx_mutator *mutator) {
    const sx_source *source =
        sx_read_text("example", text_of(mutator->example), SX_RACKET, &(sx_error){0});
    name_list texts = {0};
    if (!source)
        return texts;
    const sx_plan *plan = sx_plan_new((sx_mutators){&mutator, 1}, SX_ALL_FORMS, SX_ANY_EXPRESSION);
    sx_cursor *cursor = sx_mutants(plan, source);
    for (sx_mutant mutant; sx_next(cursor, &mutant);)
        PUSH(texts, sx_edited_text(source, mutant.mutation).bytes);
    return texts;
}

static void put_example(buffer *out, const sx_mutator *mutator) {
    name_list texts = example_mutants(mutator);
    put_format(out, "       %s\n", mutator->example);
    for (size_t i = 0; i < texts.count; i++)
        put_format(out, "    => %s\n", texts.items[i]);
}

/* Writes a line for each run of rows, such as "< -> <=, >", filled to the page's width. */
static void put_swaps(buffer *out, const sx_swap *table) {
    enum { WIDTH = 76 };
    size_t line_start = out->length;
    for (const sx_swap *row = table; row->from;) {
        buffer entry = {0};
        const char *from = row->from;
        for (put_format(&entry, "%s ->", from); row->from && strcmp(row->from, from) == 0; row++)
            put_format(&entry, " %s", row->to);
        if (out->length > line_start && out->length - line_start + entry.length > WIDTH) {
            put_byte(out, '\n');
            line_start = out->length;
        }
        put_format(out, "    %s", entry.bytes);
    }
    put_byte(out, '\n');
}

static void put_definition(buffer *out, sx_text definition) {
    char *rest = string_of(definition);
    put_byte(out, '\n');
    for (const char *line; (line = strtok_r(rest, "\r\n", &rest));)
        put_format(out, "    %s\n", line);
}

static void put_details(buffer *out, const sx_mutator *mutator) {
    if (rule_definition(mutator).length > 0)
        put_definition(out, rule_definition(mutator));
    if (mutator->example) {
        put_byte(out, '\n');
        put_example(out, mutator);
    }
    if (mutator->swaps) {
        put_string(out, "\nIts table:\n\n");
        put_swaps(out, mutator->swaps);
    }
    if (mutator->survivor)
        put_format(out, "\nIf it survives: %s\n", mutator->survivor);
    if (sets_with(mutator))
        put_format(out, "\nIn the sets: %s.\n", sets_with(mutator));
}

void put_explanation(buffer *out, const sx_mutator *mutator) {
    put_format(out, "%s: %s\n", mutator->name, summary_of(mutator));
    put_details(out, mutator);
}

static void put_markdown_text(buffer *out, const char *text) {
    for (; *text; text++)
        put_format(out, "%s%c", strchr("\\*_<[$`", *text) ? "\\" : "", *text);
}

void put_reference_page(buffer *out) {
    put_string(out,
               "# Mutators\n\n"
               "`sxmut mutators NAME` shows more of a mutator's mutants, its table, and what its "
               "survivors mean.\n\n"
               "## Sets\n\n| Set | What it is | Members, in order |\n|---|---|---|\n");
    for (const mutator_set *set = mutator_sets; set->name; set++) {
        put_format(out, "| `%s` | %s |", set->name, set->summary);
        char *rest = set->members ? string_of(text_of(set->members)) : NULL;
        for (const char *name; (name = strsep(&rest, ","));)
            put_format(out, " `%s`", name);
        put_string(out, " |\n");
    }
    sx_mutators all = sx_mutators_all();
    put_string(out, "\n## Each mutator\n\n");
    for (size_t i = 0; i < all.count; i++) {
        put_format(out, "- `%s`: ", all.items[i]->name);
        put_markdown_text(out, summary_of(all.items[i]));
        name_list texts = all.items[i]->example ? example_mutants(all.items[i]) : (name_list){0};
        if (texts.count > 0)
            put_format(out, ".\n  ``%s`` → ``%s``", all.items[i]->example, texts.items[0]);
        put_byte(out, '\n');
    }
}
