#include "corpus/choice.h"

#include "base/hash.h"
#include "corpus/sample.h"
#include "corpus/stretch.h"

typedef struct {
    uint64_t passed; /* the mutants before the stretch that could be drawn */
    size_t taken;    /* the draws that have been given */
} stratum_progress;

struct chooser {
    const choice *choice;
    stretches stretches;
    uint64_t at;   /* the next index of the stretch to look at */
    uint64_t turn; /* mutants are dealt to the shards in turn, from a start that the path sets */

    const struct draws *draws;
    stratum_progress *strata;
    uint64_t drawable; /* in the stretch */
};

chooser *choose_in(const choice *choice, const source_file *file, const sx_source *source) {
    chooser *c = NEW(chooser);
    c->choice = choice;
    c->stretches = (stretches){.filters = &choice->filters,
                               .changes = file->changes,
                               .cursor = sx_mutants(choice->plan, source)};
    c->turn = (uint32_t)hash_text(text_of(source->name));
    c->draws = file->draws;
    c->strata = c->draws ? NEW_ARRAY(stratum_progress, choice->plan->mutators.count) : NULL;
    return c;
}

chooser *start_choosing(const choice *choice, const sx_source *source) {
    const source_file *file = choice->files.items, *last = file + choice->files.count - 1;
    while (file < last && strcmp(file->path, source->name) != 0)
        file++;
    return choose_in(choice, file, source);
}

uint64_t chosen_id(chooser *c) { return sx_mutant_id(c->stretches.cursor); }

static bool is_in_shard(const chooser *c, uint64_t turn) {
    const filters *filters = &c->choice->filters;
    return filters->shard.count == 0 || turn % filters->shard.count == filters->shard.number;
}

/* Deals so many mutants, and gives how many fall to this shard. */
static uint64_t deal(chooser *c, uint64_t count) {
    uint64_t shards = c->choice->filters.shard.count, number = c->choice->filters.shard.number;
    if (shards == 0)
        return count;
    uint64_t first = (number + shards - c->turn % shards) % shards;
    c->turn += count;
    return count > first ? (count - first - 1) / shards + 1 : 0;
}

static bool next_listed(chooser *c, chosen *next) {
    stretches *s = &c->stretches;
    for (;;) {
        if (c->at == s->to) {
            if (!next_stretch(s))
                return false;
            c->at = s->from;
        }
        *next = (chosen){.mutant = *mutant_at(s, c->at++)};
        if (is_in_shard(c, c->turn++))
            return true;
    }
}

static bool next_drawn(chooser *c, chosen *next) {
    stretches *s = &c->stretches;
    for (;;) {
        size_t stratum =
            c->choice->samples_each_mutator && s->offer ? offering_mutator(s->cursor) : 0;
        stratum_progress *progress = &c->strata[stratum];
        const ranks *drawn = &c->draws->by_stratum[stratum];
        if (progress->taken < drawn->count &&
            drawn->items[progress->taken] - progress->passed < c->drawable) {
            uint64_t rank = drawn->items[progress->taken++] - progress->passed;
            *next = (chosen){.mutant = *mutant_at(s, s->from + rank)};
            if (is_in_shard(c, c->turn++))
                return true;
            continue;
        }
        progress->passed += c->drawable;
        c->drawable = 0;
        if (!next_stretch(s))
            return false;
        c->drawable = s->to - s->from;
    }
}

bool next_chosen(chooser *c, chosen *next) {
    return c->draws ? next_drawn(c, next) : next_listed(c, next);
}

const tally *tally_chosen(chooser *c) {
    tally *tallies = NEW_ARRAY(tally, c->choice->plan->mutators.count);
    stretches *s = &c->stretches;
    if (c->draws) {
        for (chosen next; next_chosen(c, &next);)
            tallies[offering_mutator(s->cursor)].kept++;
        return tallies;
    }
    while (next_stretch(s))
        tallies[offering_mutator(s->cursor)].kept += deal(c, s->to - s->from);
    return tallies;
}
