#include "support/marked.h"

#include "engine/mutation.h"
#include "support/shell.h"

typedef struct {
    const char *name, *before, *inside, *after;
} pieces;

static pieces cut(const char *program) {
    const char *name = strstr(program, "(define-module ") ? "a.scm"
                       : strstr(program, "(import (")     ? "a.sls"
                                                          : "a.rkt";
    if (program[0] != '#' && strcmp(name, "a.rkt") == 0)
        program = format("#lang racket\n%s", program);
    const char *open = strstr(program, "<<"), *close = strstr(program, ">>");
    require(open && close, "no marks in %s", program);
    return (pieces){name, string_of(text_between(program, open)),
                    string_of(text_between(open + 2, close)), close + 2};
}

static const sx_source *source_with(pieces p, const char *inside) {
    return source_named(p.name, format("%s%s%s", p.before, inside, p.after));
}

static const sx_node *node_at(const sx_node *list, size_t start, size_t end) {
    for (size_t i = 0; has_items(list) && i < slot_count(list); i++) {
        const sx_node *item = list->items[i];
        if (item->start <= start && end <= item->end)
            return item->start == start && item->end == end ? item : node_at(item, start, end);
    }
    return NULL;
}

marked_node find_marked(const char *program) {
    pieces p = cut(program);
    const sx_source *source = source_with(p, p.inside);
    const sx_node *node =
        node_at(source->forms, strlen(p.before), strlen(p.before) + strlen(p.inside));
    require(node, "the marks hold no node in %s", program);
    return (marked_node){source, analyse(source), node};
}

marked_mutant judge_marked(const char *program) {
    pieces p = cut(program);
    const char *bar = strchr(p.inside, '|');
    const sx_source *source = source_with(p, string_of(text_between(p.inside, bar)));
    const sx_source *wanted = source_with(p, bar + 1);
    marked_mutant found = {.original = source->text.bytes};
    sx_cursor *cursor = sx_mutants(plan_with("default,idioms,ids,types"), source);
    pruner *pruner = start_pruning(cursor);
    for (sx_mutant mutant; next_offer(cursor);) {
        ruling verdict = judge_next(pruner);
        sx_next(cursor, &mutant);
        if (!sx_equal(with_mutation(source->forms, mutant.mutation), wanted->forms))
            continue;
        found.first = found.mutant ? found.first : verdict;
        found.last = verdict;
        found.mutant = wanted->text.bytes;
    }
    require(found.mutant, "no mutator gives %s", program);
    return found;
}

void assert_all_judged(prune_reason expected, const char *const *programs) {
    for (; *programs; programs++) {
        ruling found = judge_marked(*programs).first;
        require(found.reason == expected, "%s: %s", *programs, found.reason ? found.why : "kept");
    }
}

void assert_all_may_differ(const char *const *programs) {
    for (; *programs; programs++) {
        ruling found = judge_marked(*programs).first;
        require(found.reason == KEPT || found.reason == PRUNED_REDUNDANT, "%s: %s", *programs,
                found.why);
    }
}

void assert_compiles(const char *const *programs, bool expected) {
    buffer input = {0};
    for (const char *const *each = programs; *each; each++) {
        marked_mutant found = judge_marked(*each);
        put_format(&input, "a.rkt%c%s%ca.rkt%c%s%c", 0, found.original, 0, 0, found.mutant, 0);
    }
    char *answers = string_of(text_of(output_of("racket \"$ROOT\"/tests/judges/compiles.rkt <%s",
                                                write_scratch_bytes("in", buffer_text(&input)))));
    for (; *programs; programs++) {
        const char *original = strsep(&answers, "\n"), *mutant = strsep(&answers, "\n");
        require(mutant && strcmp(original, "ok") == 0, "%s: %s", *programs, original);
        require((strcmp(mutant, "ok") == 0) == expected, "%s: %s", *programs, mutant);
    }
}
