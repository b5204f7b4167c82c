#include "select/chooser.h"

#include "analysis/analysis.h"
#include "base/error.h"
#include "base/hash.h"
#include "select/changes.h"
#include "select/index_range.h"

typedef struct {
    uint64_t passed; /* the mutants before the range that could be drawn */
    size_t taken;    /* the draws that have been given */
} stratum_progress;

struct chooser {
    const choice *choice;
    range_cursor ranges;
    pruner *pruner;      /* NULL unless the filters prune or explain */
    prune_reason reason; /* of the mutant that came last */
    uint64_t at;         /* the next index of the range to look at */
    uint64_t turn; /* mutants are dealt to the shards in turn, from a start that the path sets */

    const ranks *draws;
    stratum_progress *strata;
    uint64_t drawable, kept_before; /* in the range, and in its offer before it */

    const source_file *file;
    uint64_t *turns; /* by kind_of_chosen; NULL unless the shards are balanced */
    pick_list picks;
    const picked *picked, *last_picked; /* the latter is NULL until the picks have their turn */
    size_t picks_taken;
};

static size_t count_strata(const choice *choice, const sx_source *source) {
    return choice->stratified == PER_MUTATOR ? choice->plan->mutators.count
           : choice->stratified == PER_FORM  ? source->forms->length + 1
                                             : 1;
}

static size_t stratum_reached(const chooser *c) {
    const range_cursor *s = &c->ranges;
    return !s->offer                              ? 0
           : c->choice->stratified == PER_MUTATOR ? offering_mutator(s->cursor)
           : c->choice->stratified == PER_FORM    ? s->cursor->walk.forms_begun - 1
                                                  : 0;
}

chooser *choose_in(const choice *choice, const source_file *file, const sx_source *source) {
    chooser *c = NEW(chooser);
    c->choice = choice;
    c->ranges = (range_cursor){.filters = &choice->filters,
                               .changes = file->changes,
                               .lines = spans_of_lines(file, source),
                               .also = file->also,
                               .cursor = sx_mutants(choice->plan, source)};
    if (choice->filters.prunes || choice->filters.explains)
        c->pruner = start_pruning(c->ranges.cursor);
    c->turn = (uint32_t)hash_text(text_of(source->name));
    c->draws = file->draws;
    c->strata = c->draws ? NEW_ARRAY(stratum_progress, count_strata(choice, source)) : NULL;
    c->file = file;
    c->picks = file->picks.count > 0 ? file->picks : choice->filters.picks;
    c->picked = c->picks.count > 0 ? find_picks(choice->plan, source, c->picks) : NULL;
    size_t size = COST_CLASSES * choice->plan->mutators.count * sizeof *c->turns;
    c->turns = file->turns ? memcpy(alloc_bytes(size), file->turns, size) : NULL;
    if (c->turns && !c->pruner)
        analyse(source);
    return c;
}

uint64_t chosen_id(chooser *c) {
    return c->last_picked ? c->last_picked->id : sx_mutant_id(c->ranges.cursor);
}

static size_t chosen_mutator(const chooser *c) {
    return c->last_picked ? c->last_picked->mutator : offering_mutator(c->ranges.cursor);
}

size_t kind_of_chosen(chooser *c, const chosen *last) {
    sx_mutation mutation = last->mutant.mutation;
    bool is_compiled = is_in_macro(mutation.node) || !switchable_for(mutation);
    return (is_compiled ? 0 : c->choice->plan->mutators.count) + chosen_mutator(c);
}

static uint64_t take_turn(chooser *c, const chosen *last) {
    return c->turns ? c->turns[kind_of_chosen(c, last)]++ : c->turn++;
}

static const sx_error *error_in(const chooser *c) {
    for (size_t i = 0; i < c->picks.count; i++)
        if (c->picked[i].fate == PICK_OVERLAPS) {
            sx_error *error = NEW(sx_error);
            set_error(error, SX_E_NAME, c->ranges.cursor->source->name, OVERLAP_MESSAGE,
                      indexes_text(c->picks.items[i].indexes));
            return error;
        }
    return c->pruner ? comment_error(c->pruner) : NULL;
}

chooser *open_chooser(const choice *choice, const source_file *file, const sx_source **source,
                      const char **complaint, bool *is_error) {
    sx_error unread;
    chooser *c = (*source = read_found(file, choice->dialect, &unread))
                     ? choose_in(choice, file, *source)
                     : NULL;
    const sx_error *error = c ? error_in(c) : &unread;
    if (!error)
        return c;
    *is_error = error->kind != SX_E_NOT_SEXP || file->is_named;
    *complaint = *is_error ? format("%s\n", error_text(error))
                           : format("%s: skipped: %s\n", error->file, error->message);
    return NULL;
}

static bool is_in_shard(const chooser *c, uint64_t turn) {
    const filters *filters = &c->choice->filters;
    return filters->shard.count == 0 || turn % filters->shard.count == filters->shard.number;
}

/* Hands `count` mutants to the shards in turn, and gives how many fall to this shard. */
static uint64_t deal(chooser *c, uint64_t count) {
    uint64_t shards = c->choice->filters.shard.count, number = c->choice->filters.shard.number;
    if (shards == 0)
        return count;
    uint64_t first = (number + shards - c->turn % shards) % shards;
    c->turn += count;
    return count > first ? (count - first - 1) / shards + 1 : 0;
}

static chosen chosen_at(chooser *c, uint64_t index) {
    sx_seek(c->ranges.cursor, index);
    ruling found = c->choice->filters.explains ? judge_next(c->pruner) : (ruling){KEPT, NULL};
    c->reason = found.reason;
    return (chosen){mutant_at(&c->ranges, index), prune_reason_names[found.reason],
                    .why = found.why};
}

static bool is_left_out(const chooser *c) { return c->choice->filters.prunes && c->reason != KEPT; }

/* Moves `at` to the next mutant of a range that is to be given. */
static bool find_listed(chooser *c) {
    const filters *filters = &c->choice->filters;
    range_cursor *s = &c->ranges;
    for (;; c->at = s->from) {
        if (c->at < s->to && filters->prunes && !filters->explains) {
            sx_seek(s->cursor, c->at);
            if (!skip_pruned(c->pruner))
                return false;
            c->at = s->cursor->index;
        }
        if (c->at < s->to)
            return true;
        s->to = c->at;
        if (!next_index_range(s))
            return false;
    }
}

/* A pruned mutant takes no turn, so that explaining moves no other to another shard. */
static bool next_listed(chooser *c, chosen *next) {
    while (find_listed(c)) {
        *next = chosen_at(c, c->at++);
        if (is_in_shard(c, is_left_out(c) ? next->mutant.index : take_turn(c, next)))
            return true;
    }
    return false;
}

/* Counts the offer's kept mutants before this index. */
static uint64_t kept_before(chooser *c, uint64_t index) {
    uint64_t low = 0, high = tally_offer(c->pruner)[KEPT];
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        if (nth_kept(c->pruner, middle) < index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Counts the range's mutants that the filters leave. */
static uint64_t measure_range(chooser *c) {
    const range_cursor *s = &c->ranges;
    c->kept_before = 0;
    if (!c->choice->filters.prunes)
        return s->to - s->from;
    if (is_whole_offer(s))
        return tally_offer(c->pruner)[KEPT];
    if (s->to - s->from == 1)
        return judge_next(c->pruner).reason == KEPT;
    c->kept_before = kept_before(c, s->from);
    return kept_before(c, s->to) - c->kept_before;
}

static uint64_t index_of_rank(chooser *c, uint64_t rank) {
    const range_cursor *s = &c->ranges;
    return c->drawable == s->to - s->from ? s->from + rank
                                          : nth_kept(c->pruner, c->kept_before + rank);
}

static bool next_drawn(chooser *c, chosen *next) {
    range_cursor *s = &c->ranges;
    for (;;) {
        size_t stratum = stratum_reached(c);
        stratum_progress *progress = &c->strata[stratum];
        const ranks *drawn = &c->draws[stratum];
        while (progress->taken < drawn->count &&
               drawn->items[progress->taken] - progress->passed < c->drawable) {
            *next =
                chosen_at(c, index_of_rank(c, drawn->items[progress->taken++] - progress->passed));
            next->stratum = c->file->strata ? c->file->strata[stratum] : NULL;
            if (is_in_shard(c, take_turn(c, next)))
                return true;
        }
        progress->passed += c->drawable;
        c->drawable = 0;
        if (!next_index_range(s))
            return false;
        c->drawable = measure_range(c);
    }
}

/* A pick is never pruned. A file that lacks its indexes has no such mutant. */
static bool next_picked(chooser *c, chosen *next) {
    while (c->picked && c->picks_taken < c->picks.count) {
        const char *stratum = c->picks.items[c->picks_taken].stratum;
        const picked *found = c->last_picked = &c->picked[c->picks_taken++];
        c->reason = KEPT;
        *next = (chosen){found->mutant, .stratum = stratum,
                         .combined = found->parts.count > 1 ? found : NULL};
        if (found->fate == PICK_FOUND && is_in_shard(c, take_turn(c, next)))
            return true;
    }
    return false;
}

bool next_chosen(chooser *c, chosen *next) {
    if (!c->file->has_only_picks && !c->last_picked &&
        (c->draws ? next_drawn(c, next) : next_listed(c, next)))
        return true;
    return next_picked(c, next);
}

ranks count_by_stratum(chooser *c) {
    size_t count = count_strata(c->choice, c->ranges.cursor->source);
    ranks counts = {NEW_ARRAY(uint64_t, count), count, count};
    while (next_index_range(&c->ranges))
        counts.items[stratum_reached(c)] += measure_range(c);
    return counts;
}

static void tally_reasons(chooser *c, tally *tally) {
    const range_cursor *s = &c->ranges;
    const uint64_t *whole = is_whole_offer(s) ? tally_offer(c->pruner) : NULL;
    for (size_t reason = 0; whole && reason < PRUNE_REASON_COUNT; reason++)
        tally->by_reason[reason] += whole[reason];
    for (uint64_t index = s->from; !whole && index < s->to; index++) {
        sx_seek(s->cursor, index);
        tally->by_reason[judge_next(c->pruner).reason]++;
    }
}

const tally *tally_chosen(chooser *c) {
    const filters *filters = &c->choice->filters;
    tally *tallies = NEW_ARRAY(tally, c->choice->plan->mutators.count);
    range_cursor *s = &c->ranges;
    if (c->draws || c->turns || c->picked || (filters->explains && filters->shard.count > 0)) {
        for (chosen next; next_chosen(c, &next);) {
            tallies[chosen_mutator(c)].chosen += !is_left_out(c);
            tallies[chosen_mutator(c)].by_reason[c->reason]++;
        }
        return tallies;
    }
    while (next_index_range(s)) {
        tally *tally = &tallies[offering_mutator(s->cursor)];
        tally->chosen += deal(c, measure_range(c));
        if (filters->explains)
            tally_reasons(c, tally);
    }
    return tallies;
}
