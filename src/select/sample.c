/* Draws mutants at random, in the same way on every machine and in every release. */
#include <stdlib.h>

#include "base/hash.h"
#include "os/pool.h"
#include "os/progress.h"
#include "select/chooser.h"

typedef struct {
    source_file *file;
    uint64_t *counts; /* by stratum */
} surveyed_file;

typedef struct {
    choice choice;
    size_t strata;
    surveyed_file *files;
} survey;

static bool count_mutants(void *context, size_t worker, size_t number) {
    (void)worker;
    survey *s = context;
    source_file *file = &s->choice.files.items[number];
    surveyed_file *surveyed = &s->files[number];
    sx_error error;
    if (file->is_named)
        keep_source(file, s->choice.dialect);
    const sx_source *source = read_found(file, s->choice.dialect, &error);
    surveyed->file = file;
    surveyed->counts = NEW_ARRAY(uint64_t, s->strata);
    advance_bar(0, 0);
    if (!source) { /* With draws the file stays in the choice, so that its error is reported. */
        file->draws = NEW_ARRAY(ranks, s->strata);
        return true;
    }
    const tally *tallies = tally_chosen(choose_in(&s->choice, file, source));
    for (size_t i = 0; i < s->choice.plan->mutators.count; i++)
        surveyed->counts[i % s->strata] += tallies[i].chosen;
    return true;
}

static uint64_t uniform_below(uint64_t *state, uint64_t bound) {
    uint64_t number;
    do /* the top few would favour small results */
        number = hash_add(++*state, 0);
    while (number >= UINT64_MAX - UINT64_MAX % bound);
    return number % bound;
}

/* Gives a slot of a shuffled array that is too large to make. Once set, it holds a number + 1. */
static size_t *slot_of(node_map *slots, uint64_t place) {
    size_t *slot = &node_map_add(slots, sx_integer((int64_t)place))->number;
    *slot = *slot ? *slot : place + 1;
    return slot;
}

/* Gives the start of a Fisher-Yates shuffle, sorted. So a larger sample holds each smaller one. */
static ranks draw(uint64_t size, uint64_t population, uint64_t state) {
    ranks drawn = {0};
    node_map slots = {0};
    for (uint64_t i = 0; i < size && i < population; i++) {
        size_t displaced = *slot_of(&slots, i);
        size_t *slot = slot_of(&slots, i + uniform_below(&state, population - i));
        PUSH(drawn, *slot - 1);
        *slot = displaced;
    }
    SORT(drawn, by_leading_number);
    return drawn;
}

/* Gives the stratum's population. */
static uint64_t draw_stratum(survey *s, size_t stratum, sample_request request) {
    const char *name = request.is_per_mutator ? s->choice.plan->mutators.items[stratum]->name : "";
    uint64_t population = 0, passed = 0;
    for (size_t i = 0; i < s->choice.files.count; i++)
        population += s->files[i].counts[stratum];
    ranks drawn = draw(request.size, population, hash_add(hash_text(text_of(name)), request.seed));
    const surveyed_file *at = s->files;
    for (size_t i = 0; i < drawn.count; i++) {
        for (; drawn.items[i] - passed >= at->counts[stratum]; at++)
            passed += at->counts[stratum];
        if (!at->file->draws)
            at->file->draws = NEW_ARRAY(ranks, s->strata);
        PUSH(at->file->draws[stratum], drawn.items[i] - passed);
    }
    return population;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const surveyed_file *)a)->file->path, ((const surveyed_file *)b)->file->path);
}

void draw_sample(choice *choice, sample_request request, size_t jobs) {
    size_t count = choice->files.count;
    survey s = {*choice, request.is_per_mutator ? choice->plan->mutators.count : 1,
                NEW_ARRAY(surveyed_file, count)};
    s.choice.filters.explains = false;
    show_file_bar("sampling", count);
    run_tasks(count_mutants, &s, count, jobs);
    hide_progress();
    qsort(s.files, count, sizeof *s.files, by_path); /* so the operands' order does not matter */
    for (size_t stratum = 0; stratum < s.strata; stratum++)
        choice->population += draw_stratum(&s, stratum, request);
    choice->samples_each_mutator = request.is_per_mutator;
    choice->files.count = 0;
    for (size_t i = 0; i < count; i++)
        if (choice->files.items[i].draws)
            choice->files.items[choice->files.count++] = choice->files.items[i];
}
