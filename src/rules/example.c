/* An example for `sxmut mutators NAME`: the pattern, with its variables' names for their values. */
#include "rules/pattern.h"

/* For patterns that demand a kind of constant, and guards that demand more of a variable. */
#define SAMPLES                                                                                    \
    "(5 #t \"text\" x 0 1 2 -3 2.5 100 #f \"\" #\\a #\"bytes\" #:key #(1 2) (f x) () (a . b))"

typedef struct {
    const sx_node *samples;
    const sx_node *for_names; /* NULL, or what every name stands for */
} sampler;

static const sx_node *sample_of(const sampler *s, const pattern *p);

static const sx_node *sample_satisfying(const sampler *s, const pattern *p) {
    for (size_t i = 0; i < s->samples->length; i++)
        if (satisfies(p, s->samples->items[i]))
            return s->samples->items[i];
    return NULL;
}

/* That of the part which demands the most. */
static const sx_node *sample_of_all(const sampler *s, const pattern *p) {
    const pattern *variable = NULL;
    for (size_t i = 0; i < p->parts.count; i++) {
        const pattern *part = p->parts.items[i];
        if (part->kind == MATCH_VARIABLE)
            variable = part;
        else if (part->kind == MATCH_PREDICATE && satisfies(part, sx_symbol("x")))
            continue;
        else if (part->kind != MATCH_ANY && part->kind != MATCH_GUARD && part->kind != MATCH_NOT)
            return sample_of(s, part);
    }
    return variable ? sample_of(s, variable) : NULL;
}

static void add_sample(const sampler *s, const pattern *p, const char *suffix, node_array *items) {
    const sx_node *sample = sample_of(s, p);
    if (!sample)
        sample = sx_symbol("x");
    if (*suffix && sx_is(sample, SX_SYMBOL) && p->kind != MATCH_DATUM)
        sample = sx_symbol(format("%s%s", string_of(node_text(sample)), suffix));
    PUSH(*items, sample);
}

static const sx_node *sample_of_list(const sampler *s, const pattern *p) {
    node_array items = {0};
    for (size_t i = 0; i < p->parts.count; i++) {
        const pattern *part = p->parts.items[i], *each = part;
        if (part->kind == MATCH_REPEAT)
            each = part->parts.items[0];
        bool twice = each != part && each->kind == MATCH_VARIABLE;
        add_sample(s, each, twice ? "1" : "", &items);
        if (twice)
            add_sample(s, each, "2", &items);
    }
    if (p->tail)
        add_sample(s, p->tail, "", &items);
    return new_sequence(SX_LIST, items.items, items.count);
}

/* NULL where anything will do. */
static const sx_node *sample_of(const sampler *s, const pattern *p) {
    switch (p->kind) {
    case MATCH_DATUM:
        return p->written;
    case MATCH_VARIABLE:
        return s->for_names ? s->for_names : p->written;
    case MATCH_PREDICATE:
        return sample_satisfying(s, p);
    case MATCH_ALL:
        return sample_of_all(s, p);
    case MATCH_EITHER:
        return p->parts.count > 0 ? sample_of(s, p->parts.items[0]) : NULL;
    case MATCH_LIST:
        return sample_of_list(s, p);
    default:
        return NULL;
    }
}

static const char *if_changed(const sx_mutator *mutator, const sx_node *sample) {
    bool works = sample && sx_applies(mutator, sample) && changes_readily(mutator->data, sample);
    return works ? sx_write(sample, SX_RACKET).bytes : NULL;
}

const char *example_for(const sx_mutator *mutator) {
    const rule *rule = mutator->data;
    const sx_node *samples = sx_datum(SAMPLES);
    const char *found = NULL;
    for (size_t i = 0; !found && rule->clauses.count > 0 && i <= samples->length; i++) {
        sampler s = {samples, i > 0 ? samples->items[i - 1] : NULL};
        found = if_changed(mutator, sample_of(&s, rule->clauses.items[0].pattern));
        found = found ? found : if_changed(mutator, s.for_names);
    }
    return found;
}
