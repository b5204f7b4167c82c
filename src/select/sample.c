#include "select/sample.h"

#include <stdlib.h>

#include "base/hash.h"
#include "select/survey.h"

uint64_t uniform_below(uint64_t *state, uint64_t bound) {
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

static const char *stratum_name(const choice *choice, const sx_source *source, size_t number) {
    if (choice->stratified == PER_MUTATOR)
        return choice->plan->mutators.items[number]->name;
    if (choice->stratified != PER_FORM)
        return choice->stratified == PER_FILE ? source->name : "";
    sx_place place = sx_place_of(source, source->forms->items[number]->start);
    return format("%s:%zu:%zu", source->name, place.line, place.column);
}

static void count_mutants(const choice *choice, const sx_source *source, chooser *chooser,
                          surveyed_file *found) {
    found->counts = count_by_stratum(chooser);
    for (size_t i = 0; i < found->counts.count; i++)
        PUSH(found->names, found->counts.items[i] > 0 ? stratum_name(choice, source, i) : NULL);
}

static uint64_t size_in(const surveyed_file *file, size_t number) {
    return file->is_read ? file->counts.items[number] : 0;
}

/* The stratum has this number in each of so many files. */
static void draw_stratum(choice *choice, const surveyed_file *at, size_t files, size_t number,
                         sample_request request) {
    stratum found = {0};
    uint64_t passed = 0;
    for (size_t i = 0; i < files; i++) {
        found.size += size_in(&at[i], number);
        found.name = size_in(&at[i], number) > 0 ? at[i].names.items[number] : found.name;
    }
    if (found.size == 0)
        return;
    ranks drawn =
        draw(request.size, found.size, hash_add(hash_text(text_of(found.name)), request.seed));
    for (size_t i = 0; i < drawn.count; i++) {
        for (; drawn.items[i] - passed >= size_in(at, number); at++)
            passed += size_in(at, number);
        if (!at->file->draws)
            at->file->draws = NEW_ARRAY(ranks, at->counts.count);
        at->file->strata = at->names.items;
        PUSH(at->file->draws[number], drawn.items[i] - passed);
    }
    if (request.strata == UNSTRATIFIED)
        choice->population = found.size;
    else
        PUSH(choice->strata, found);
}

void keep_sampled(choice *choice) {
    size_t count = choice->files.count;
    choice->files.count = 0;
    for (size_t i = 0; i < count; i++)
        if (choice->files.items[i].draws || choice->files.items[i].has_only_picks)
            choice->files.items[choice->files.count++] = choice->files.items[i];
}

/* A file that cannot be read stays in the choice, so that its error is reported. */
void draw_sample(choice *choice, sample_request request, size_t jobs) {
    size_t count = choice->files.count, shared = request.strata == UNSTRATIFIED;
    choice->stratified = request.strata;
    const surveyed_file *files = survey_files(choice, count_mutants, jobs);
    if (request.strata == PER_MUTATOR)
        shared = choice->plan->mutators.count;
    for (size_t number = 0; number < shared; number++)
        draw_stratum(choice, files, count, number, request);
    for (const surveyed_file *file = files; file < files + count; file++) {
        file->file->has_only_picks = !file->is_read;
        for (size_t number = 0; shared == 0 && number < file->counts.count; number++)
            draw_stratum(choice, file, 1, number, request);
    }
    keep_sampled(choice);
}
