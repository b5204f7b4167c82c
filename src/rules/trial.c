/* Trying a rule at a node. */
#include "engine/mutation.h"
#include "engine/selector.h"
#include "engine/sink.h"
#include "rules/pattern.h"

static _Noreturn void give_up(trial *t, struct failure failure) {
    *t->failure = failure;
    longjmp(*t->failed, 1);
}

void fail_trial(trial *t, const sx_node *place, const char *message, ...) {
    va_list arguments;
    va_start(arguments, message);
    const char *text = format_list(message, arguments);
    va_end(arguments);
    give_up(t, (struct failure){SX_E_SYNTAX, place, text});
}

void spend(trial *t, const sx_node *place, size_t steps) {
    if (steps > t->steps_left)
        give_up(t, (struct failure){SX_E_LIMIT, place,
                                    format("it needs more than the limit of %d million steps",
                                           RULE_STEP_LIMIT / 1000000)});
    t->steps_left -= steps;
}

static void add_variants(trial *t, const clause *clause, node_array *variants) {
    if (!matches(t, clause->pattern, t->node))
        return;
    if (clause->value)
        PUSH(*variants, evaluate(t, clause->value));
    for (size_t i = 0; i < clause->templates.count; i++)
        PUSH(*variants, fill_template(t, clause->templates.items[i]));
}

static bool try_rule(const rule *rule, const sx_node *node, size_t steps, node_array *variants,
                     struct failure *failure) {
    binding bindings[rule->slot_count + 1];
    jmp_buf failed;
    if (setjmp(failed))
        return false;
    trial t = {node, bindings, steps, &failed, failure};
    for (size_t i = 0; i < rule->clauses.count; i++)
        add_variants(&t, &rule->clauses.items[i], variants);
    return true;
}

bool changes_readily(const rule *rule, const sx_node *node) {
    enum { FEW_STEPS = 5000 };
    node_array variants = {0};
    bool works = try_rule(rule, node, FEW_STEPS, &variants, &(struct failure){0});
    for (size_t i = 0; works && i < variants.count; i++)
        if (!same_datum(node, variants.items[i]))
            return true;
    return false;
}

/* Where a variant only changes, drops or exchanges items, the mutation is of those items, as that
 * of a built-in mutator would be. */
static sx_mutation narrowed(const sx_node *node, const sx_node *variant) {
    if (node->kind != SX_LIST || variant->kind != SX_LIST || variant->flags & NODE_HAS_TEXT ||
        node->flags & (NODE_IRREGULAR | NODE_VIEW))
        return sx_replace(node, variant);
    list_change change = change_between(node, variant);
    size_t first = change.first;
    if (change.removed == 1 && change.added == 0)
        return sx_delete(node->items[first]);
    if (change.removed == 1 && change.added == 1)
        return sx_replace(node->items[first], variant->items[first]);
    if (change.is_exchange)
        return sx_exchange(node->items[first], node->items[first + change.removed - 1]);
    return sx_replace(node, variant);
}

static void report(const rule *rule, const sx_sink *out, struct failure failure) {
    sx_place place = sx_place_of(out->source, behind_view(out->node)->start);
    sx_error error;
    error_at(&error, rule->source, failure.place->start, "`%s` fails at %s:%zu:%zu: %s",
             out->mutator->name, out->source->name, place.line, place.column, failure.message);
    error.kind = failure.kind;
    rule->on_failure(&error);
}

void mutate_by_rule(const sx_node *node, sx_sink *out) {
    const rule *rule = sx_sink_data(out);
    node_array variants = {0};
    struct failure failure;
    if (!try_rule(rule, node, RULE_STEP_LIMIT, &variants, &failure)) {
        report(rule, out, failure);
        return;
    }
    for (size_t i = 0; i < variants.count; i++)
        sx_offer(out, narrowed(node, variants.items[i]));
}
