/* Draws sets of mutants to make together. A set that overlaps or has come before is drawn again. */
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/hash.h"
#include "select/sample.h"
#include "select/survey.h"

typedef struct {
    const choice *choice;
    sample_request request;
    surveyed_file *files;
    double *sets_through; /* For each file, this counts the sets of it and of those before it. */
    uint64_t state;
    node_map seen;
} drawing;

typedef struct {
    size_t file;
    ranks members; /* They are ranks at first, and then indexes. */
    bool is_sound;
} candidate_set;

typedef ARRAY(candidate_set) candidate_sets;

static void count_mutants(const choice *choice, const sx_source *source, chooser *chooser,
                          surveyed_file *found) {
    (void)choice, (void)source;
    found->counts = count_by_stratum(chooser);
}

/* Only products, quotients and sums are used, which round alike on every machine. */
static double count_sets(drawing *d) {
    double total = 0;
    for (size_t i = 0; i < d->choice->files.count; i++) {
        uint64_t mutants = d->files[i].is_read ? d->files[i].counts.items[0] : 0;
        double sets = mutants >= d->request.order;
        for (size_t k = 0; sets > 0 && k < d->request.order; k++)
            sets = sets * (double)(mutants - k) / (double)(k + 1);
        d->sets_through[i] = total += sets;
    }
    return total;
}

static bool has_rank(ranks all, uint64_t rank) {
    return all.count > 0 && bsearch(&rank, all.items, all.count, sizeof rank, by_leading_number);
}

static candidate_set next_candidate(drawing *d, double total) {
    const uint64_t steps = UINT64_C(1) << 52;
    double place = (double)uniform_below(&d->state, steps) / (double)steps * total;
    candidate_set next = {0};
    while (d->sets_through[next.file] <= place)
        next.file++;
    while (next.members.count < d->request.order) {
        uint64_t rank = uniform_below(&d->state, d->files[next.file].counts.items[0]);
        if (!has_rank(next.members, rank))
            PUSH(next.members, rank);
        SORT(next.members, by_leading_number);
    }
    return next;
}

static bool is_new(drawing *d, candidate_set next) {
    const char *key = format("%zu %s", next.file, indexes_text(next.members));
    return node_map_add(&d->seen, sx_bytes(text_of(key)))->number++ == 0;
}

/* Gives the index of each of these ranks, by the rank. */
static node_map indexes_at(const choice *choice, source_file file, const sx_source *source,
                           pick_list sets) {
    node_map indexes = {0};
    file.draws = NEW(ranks);
    for (size_t i = 0; i < sets.count; i++)
        for (size_t k = 0; k < sets.items[i].indexes.count; k++) {
            uint64_t rank = sets.items[i].indexes.items[k];
            if (node_map_add(&indexes, sx_integer((int64_t)rank))->number++ == 0)
                PUSH(*file.draws, rank);
        }
    SORT(*file.draws, by_leading_number);
    chooser *chooser = choose_in(choice, &file, source);
    chosen next;
    for (size_t i = 0; next_chosen(chooser, &next); i++)
        node_map_add(&indexes, sx_integer((int64_t)file.draws->items[i]))->number =
            next.mutant.index;
    return indexes;
}

static void try_candidates_of(const drawing *d, size_t number, candidate_sets all) {
    const source_file *file = d->files[number].file;
    pick_list sets = {0};
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].file == number)
            PUSH(sets, (pick){.indexes = all.items[i].members});
    const sx_source *source =
        sets.count > 0 ? read_found(file, d->choice->dialect, &(sx_error){0}) : NULL;
    if (!source)
        return;
    node_map indexes = indexes_at(d->choice, *file, source, sets);
    for (size_t i = 0; i < sets.count; i++)
        for (uint64_t *member = sets.items[i].indexes.items;
             member < sets.items[i].indexes.items + sets.items[i].indexes.count; member++)
            *member = node_map_find(&indexes, sx_integer((int64_t)*member))->number;
    const picked *found = find_picks(d->choice->plan, source, sets);
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].file == number)
            all.items[i].is_sound = found++->fate == PICK_FOUND;
}

static int by_indexes(const void *a, const void *b) {
    const ranks *x = &((const pick *)a)->indexes, *y = &((const pick *)b)->indexes;
    size_t i = 0;
    while (i + 1 < x->count && x->items[i] == y->items[i])
        i++;
    return by_leading_number(&x->items[i], &y->items[i]);
}

/* The candidates come in one order whatever the size, so a larger sample holds each smaller one. */
void draw_sets(choice *choice, sample_request request, size_t jobs) {
    enum { LEAST_BATCH = 64, TRIES_FOR_EACH = 30 };
    drawing d = {choice, request, survey_files(choice, count_mutants, jobs),
                 NEW_ARRAY(double, choice->files.count),
                 .state = hash_add(request.order, request.seed)};
    double total = count_sets(&d);
    uint64_t tries = TRIES_FOR_EACH * (uint64_t)fmin(total, (double)request.size + LEAST_BATCH);
    candidate_sets kept = {0};
    while (kept.count < request.size && tries > 0) {
        candidate_sets batch = {0};
        for (; tries > 0 && batch.count < request.size - kept.count + LEAST_BATCH; tries--) {
            candidate_set next = next_candidate(&d, total);
            if (is_new(&d, next))
                PUSH(batch, next);
        }
        for (size_t i = 0; i < choice->files.count; i++)
            try_candidates_of(&d, i, batch);
        for (size_t i = 0; i < batch.count && kept.count < request.size; i++)
            if (batch.items[i].is_sound)
                PUSH(kept, batch.items[i]);
    }
    for (size_t i = 0; i < kept.count; i++)
        PUSH(d.files[kept.items[i].file].file->picks, (pick){kept.items[i].members, ""});
    for (size_t i = 0; i < choice->files.count; i++) {
        SORT(d.files[i].file->picks, by_indexes);
        d.files[i].file->has_only_picks = d.files[i].file->picks.count > 0 || !d.files[i].is_read;
    }
    choice->population = kept.count < request.size ? kept.count : (uint64_t)fmin(total, 0x1p62);
    keep_sampled(choice);
}
