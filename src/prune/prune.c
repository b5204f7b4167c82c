/* The pruner judges every offer in order, also those that its cursor passes over, since a later
 * mutant may be a duplicate of one of theirs. */
#include <inttypes.h>

#include "prune/pairs.h"
#include "prune/reasons.h"

const char *const prune_reason_names[] = {NULL,        "syntax",  "test",    "equivalent",
                                          "duplicate", "message", "comment", "redundant"};

/* A family of more nodes or names than this is not listed. But for the exchanges of neighbours, its
 * mutants are judged by roles alone. */
enum { MOST_LISTED = 24 };

static const char ONE_SWAP_EACH[] = "each item takes part in one swap only";

typedef struct {
    ruling ruling;
    const sx_node *node;
    uint64_t index, original; /* A duplicate repeats the original. */
} listed_verdict;

struct pruner {
    sx_cursor *cursor, *follower; /* the second goes through what the first passed over */
    const analysis *analysis;
    skip_list skips;
    bool has_idle_expressions; /* Its language has no effects, so these only start the program. */
    seen_mutants seen;
    bool is_metadata;

    /* The offer that was judged last. */
    uint64_t start, end;
    const sx_plan *round;
    const sx_mutator *mutator;
    bool edits_types;
    uint64_t tally[PRUNE_REASON_COUNT];
    ARRAY(listed_verdict) listed; /* one for each mutant, or one for all */
    judged_pairs *pairs;          /* For a large family, this has all that are not listed. */
    const sx_node *first_node;
};

static sx_mutators type_mutators;

static void find_type_mutators(void) {
    sx_error error;
    sx_mutators_parse("types", &type_mutators, &error);
}

pruner *start_pruning(sx_cursor *cursor) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_type_mutators);
    const sx_source *source = cursor->source;
    pruner *p = NEW(pruner);
    p->cursor = cursor;
    p->analysis = analyse(source);
    p->skips = source->ignores_skips ? (skip_list){0} : find_skips(source);
    p->has_idle_expressions =
        source->is_graded && sx_is_symbol(source->language, NULL) &&
        matches_one_of(string_of(node_text(source->language)),
                       "htdp/[bi]sl* lang/htdp-beginner* lang/htdp-intermediate*");
    p->is_metadata = sx_is_one_of(source->language, "info setup/infotab") ||
                     matches_one_of(format("/%s", source->name),
                                    "*/hall.scm */guix.scm */manifest.scm */build-aux/*");
    return p;
}

const sx_error *comment_error(const pruner *p) { return p->skips.error; }

/* Checks the reasons that hold of every mutation at this node. */
static ruling judge_place(const pruner *p, const sx_node *node) {
    const char *why = p->skips.skips.count > 0 ? is_skipped(&p->skips, node, p->mutator) : NULL;
    if (why)
        return (ruling){PRUNED_COMMENT, why};
    if (is_test_code(p->analysis, node))
        return (ruling){PRUNED_TEST,
                        is_test_file(p->analysis) ? "this is a test file" : "this is test code"};
    if (p->has_idle_expressions && node->parent && role_of(form_of(node)) == ROLE_EXPRESSION)
        return (ruling){PRUNED_TEST, "no check can see a top-level expression"};
    if (p->is_metadata)
        return (ruling){PRUNED_SYNTAX, "only a package's description changes"};
    return (ruling){KEPT, NULL};
}

static ruling judge_places(const pruner *p, sx_mutation mutation) {
    ruling first = judge_place(p, mutation.node);
    return first.reason || mutation.operation != SX_EXCHANGE ? first
                                                             : judge_place(p, mutation.other);
}

static bool is_message(const analysis *a, const sx_node *node) {
    if (names_culprit(a, node))
        return true;
    for (int level = 0; level < MOST_LEVELS && presumed_role(node) == ROLE_DATA; level++)
        node = node->parent;
    return presumed_role(node) == ROLE_MESSAGE;
}

static ruling judge_change(const pruner *p, const char *fault, sx_mutation mutation) {
    if (fault)
        return (ruling){PRUNED_SYNTAX, fault};
    if (is_message(p->analysis, mutation.node) &&
        (!mutation.other || is_message(p->analysis, mutation.other)))
        return (ruling){PRUNED_MESSAGE, "only the text of an error or a log line changes"};
    return (ruling){KEPT, NULL};
}

/* Macros and submodules may be untyped. */
static bool is_type_checked(const pruner *p) {
    const sx_node *form = p->seen.form;
    return is_typed(p->analysis) && presumed_role(form) != ROLE_MACRO &&
           !sx_is_one_of(sx_item(form, 0), "module module*");
}

static ruling judge_alone(const pruner *p, sx_mutation narrow) {
    const char *fault = breaks_syntax(p->analysis, narrow, p->edits_types);
    if (!fault && is_type_checked(p))
        fault = breaks_types(p->analysis, narrow);
    ruling found = judge_change(p, fault, narrow);
    const char *why = found.reason ? NULL : is_equivalent(p->analysis, narrow);
    return why ? (ruling){PRUNED_EQUIVALENT, why} : found;
}

/* Checks every reason but `duplicate`. The mutation is narrowed on the way. */
static ruling judge_mutation(const pruner *p, sx_mutation *mutation) {
    ruling found = judge_places(p, *mutation);
    if (found.reason)
        return found;
    sx_mutation offered = *mutation;
    *mutation = narrowed(offered);
    found = judge_alone(p, *mutation);
    if (found.reason)
        return found;
    const char *why = is_left_out_of_table(offered.node);
    if (!why)
        why = is_other_hash_code(*mutation);
    if (!why)
        why = mistakes_procedure(p->analysis, offered);
    if (!why)
        why = is_unshared_operand(p->analysis, offered);
    if (!why && offered.operation == SX_EXCHANGE)
        why = are_spliced_options(offered.node, offered.other);
    if (!why && offered.operation == SX_EXCHANGE)
        why = is_redundant_swap(p->analysis, offered.node, offered.other);
    return why ? (ruling){PRUNED_REDUNDANT, why} : found;
}

static void list_verdict(pruner *p, uint64_t index, sx_mutation mutation, bool is_spare) {
    listed_verdict found = {.node = mutation.node, .index = index, .original = index};
    found.ruling = judge_mutation(p, &mutation);
    if (!found.ruling.reason && is_spare)
        found.ruling = (ruling){PRUNED_REDUNDANT, ONE_SWAP_EACH};
    if (!found.ruling.reason)
        found.original = first_with_program(&p->seen, mutation, index);
    if (found.original != index)
        found.ruling.reason = PRUNED_DUPLICATE;
    p->tally[found.ruling.reason]++;
    PUSH(p->listed, found);
}

static void list_next(pruner *p, sx_mutation mutation) {
    list_verdict(p, p->start + p->listed.count, mutation, false);
}

static unsigned class_of_node(const void *context, const sx_node *node) {
    return exchange_class(node) << 3 | judge_place(context, node).reason;
}

static ruling judge_classes(const void *context, const sx_node *a, const sx_node *b) {
    const pruner *p = context;
    ruling found = judge_places(p, sx_exchange(a, b));
    if (!found.reason)
        found = judge_change(p, breaks_by_class(a, b, p->edits_types), sx_exchange(a, b));
    if (!found.reason && a->parent == b->parent && is_quoted_set(p->analysis, a->parent))
        return (ruling){PRUNED_EQUIVALENT, SET_ORDER};
    return found.reason ? found : (ruling){PRUNED_REDUNDANT, ONE_SWAP_EACH};
}

/* Pairs each node with the nearest like it, looking back at most `reach` nodes, where that swap is
 * worth testing. It starts from the end, since a first operand is often of another type than the
 * rest. Gives for each node the later one that it is paired with, or 0. */
static const size_t *pair_up(const pruner *p, const offer *family, size_t reach) {
    const sx_node *const *nodes = family->nodes;
    size_t *partners = NEW_ARRAY(size_t, family->node_count);
    for (size_t k = family->node_count; k-- > 1;) {
        for (size_t i = k; !partners[k] && i-- > 0 && k - i <= reach;) {
            if (partners[i] || same_datum(nodes[i], nodes[k]) ||
                !are_alike(p->analysis, nodes[i], nodes[k]))
                continue;
            sx_mutation exchange = sx_exchange(nodes[i], nodes[k]);
            partners[i] = judge_mutation(p, &exchange).reason ? 0 : k;
            break;
        }
    }
    return partners;
}

static void judge_large_family(pruner *p, const offer *family) {
    p->pairs = judge_pairs(family, (pair_judge){class_of_node, judge_classes, p}, p->tally);
    p->first_node = family->nodes[0];
    const size_t *partners = pair_up(p, family, 1);
    for (size_t i = 0; i + 1 < family->node_count; i++) {
        uint64_t pair;
        ruling by_class;
        if (!neighbours_at(p->pairs, i, &pair, &by_class) || by_class.reason != PRUNED_REDUNDANT)
            continue;
        p->tally[PRUNED_REDUNDANT]--;
        list_verdict(p, p->start + pair, sx_exchange(family->nodes[i], family->nodes[i + 1]),
                     !partners[i]);
    }
}

static void judge_exchanges(pruner *p, const offer *family) {
    if (family->node_count > MOST_LISTED) {
        judge_large_family(p, family);
        return;
    }
    const size_t *partners = family->node_count > 2 ? pair_up(p, family, MOST_LISTED) : NULL;
    for (size_t i = 0; i < family->node_count; i++)
        for (size_t k = i + 1; k < family->node_count; k++)
            if (!same_datum(family->nodes[i], family->nodes[k]))
                list_verdict(p, p->start + p->listed.count,
                             sx_exchange(family->nodes[i], family->nodes[k]),
                             partners && partners[i] != k);
}

/* A large pool is judged by what becomes of the node if it is replaced by a name like itself. */
static void judge_pool(pruner *p, const offer *family) {
    const sx_node *node = family->node;
    if (family->pool->count <= MOST_LISTED) {
        for (size_t i = 0; i < family->pool->count; i++)
            if (!same_datum(node, family->pool->datums[i]))
                list_next(p, sx_replace(node, family->pool->datums[i]));
        return;
    }
    sx_mutation same = sx_replace(node, node);
    ruling found = judge_place(p, node);
    if (!found.reason)
        found = judge_change(p, breaks_syntax(p->analysis, same, p->edits_types), same);
    p->tally[found.reason] = family->count;
    PUSH(p->listed, (listed_verdict){found, node, p->start, 0});
}

static bool edits_types(const sx_mutator *mutator) {
    for (size_t i = 0; i < type_mutators.count; i++)
        if (type_mutators.items[i] == mutator)
            return true;
    return false;
}

static void judge_offer(pruner *p, const sx_cursor *cursor, const offer *reached) {
    if (p->seen.form != walk_form(&cursor->walk) || p->round != cursor->walk.plan)
        start_form(&p->seen, walk_form(&cursor->walk));
    p->round = cursor->walk.plan;
    p->start = cursor->offer_start;
    p->end = p->start + reached->count;
    p->mutator = cursor->sink.mutator;
    p->edits_types = edits_types(p->mutator);
    p->listed.count = 0;
    p->pairs = NULL;
    memset(p->tally, 0, sizeof p->tally);
    if (reached->kind == OFFER_ONE)
        list_next(p, reached->mutation);
    else if (reached->kind == OFFER_EXCHANGES)
        judge_exchanges(p, reached);
    else
        judge_pool(p, reached);
}

/* Only the same top-level form, in the same round, can hold the original of a duplicate. */
static void catch_up(pruner *p) {
    if (!p->follower)
        p->follower = sx_mutants(p->cursor->plan, p->cursor->source);
    for (uint64_t at = p->end; at < p->cursor->offer_start;) {
        sx_seek(p->follower, at);
        const offer *passed = next_offer(p->follower);
        if (walk_form(&p->follower->walk) == walk_form(&p->cursor->walk) &&
            p->follower->walk.plan == p->cursor->walk.plan)
            judge_offer(p, p->follower, passed);
        at += passed->count;
    }
}

/* Judges the cursor's offer if that is still to do. False if it has none. */
static bool arrive(pruner *p) {
    const offer *reached = next_offer(p->cursor);
    if (reached && p->cursor->offer_start > p->end)
        catch_up(p);
    if (reached && p->cursor->offer_start >= p->end)
        judge_offer(p, p->cursor, reached);
    return reached != NULL;
}

/* Gives the place in `listed` of the first verdict that is at this index or after it. */
static size_t first_listed_from(const pruner *p, uint64_t index) {
    size_t low = 0, high = p->listed.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (p->listed.items[middle].index < index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_one_for_all(const pruner *p) { return !p->pairs && p->listed.count == 1; }

static listed_verdict verdict_at(const pruner *p, uint64_t index) {
    size_t at = has_one_for_all(p) ? 0 : first_listed_from(p, index);
    if (p->pairs && (at == p->listed.count || p->listed.items[at].index != index))
        return (listed_verdict){pair_ruling(p->pairs, index - p->start), .node = p->first_node};
    return p->listed.items[at];
}

static uint64_t next_kept(const pruner *p, uint64_t index) {
    if (p->tally[KEPT] == 0 || has_one_for_all(p))
        return p->tally[KEPT] == 0 ? p->end : index;
    size_t at = first_listed_from(p, index);
    while (at < p->listed.count && p->listed.items[at].ruling.reason != KEPT)
        at++;
    return at < p->listed.count ? p->listed.items[at].index : p->end;
}

bool skip_pruned(pruner *p) {
    while (arrive(p)) {
        sx_seek(p->cursor, next_kept(p, p->cursor->index));
        if (p->cursor->index < p->end)
            return true;
    }
    return false;
}

static const char *with_owner(const char *why, const sx_node *node) {
    const sx_node *owner = owner_of(node);
    if (!owner || !sx_is(sx_item(owner, 0), SX_SYMBOL))
        return why;
    return format("%s, in `%s`", why, sx_write(owner->items[0], SX_RACKET).bytes);
}

ruling judge_next(pruner *p) {
    arrive(p);
    listed_verdict listed = verdict_at(p, p->cursor->index);
    ruling found = listed.ruling;
    if (found.reason == PRUNED_DUPLICATE)
        found.why = format("the same program as #%" PRIu64, listed.original);
    else if (found.reason == PRUNED_SYNTAX)
        found.why = with_owner(found.why, listed.node);
    return found;
}

const uint64_t *tally_offer(pruner *p) {
    arrive(p);
    return p->tally;
}

uint64_t nth_kept(pruner *p, uint64_t k) {
    arrive(p);
    if (has_one_for_all(p))
        return p->start + k;
    const listed_verdict *next = p->listed.items;
    while (next->ruling.reason != KEPT || k-- > 0)
        next++;
    return next->index;
}
