/* Lists the mutants of a run, before any has a verdict. */
#include <unistd.h>

#include "os/progress.h"
#include "run/stages.h"

/* One quoted table can have millions of pruned swaps, which nobody would look at. */
enum { MOST_PRUNED_IN_FILE = 5000 };

/* Adds the mutants from the index `from` on. Returns the index at which it gave up, or 0. */
static uint64_t add_mutants(mutant_list *kept, file_results *file, chooser *chooser,
                            const sx_source *source, uint64_t from, retest retest) {
    recorder recorder = {.splicer.source = source};
    size_t pruned = 0;
    for (chosen next; next_chosen(chooser, &next);) {
        if (next.pruned && retest.roles && role_in(retest, chosen_id(chooser)) > STAYS_PRUNED)
            next.pruned = next.why = NULL;
        if (next.pruned && ++pruned > MOST_PRUNED_IN_FILE)
            return next.mutant.index;
        if (next.mutant.index < from)
            continue;
        PUSH(file->mutants, untested_result(&recorder, &next, chosen_id(chooser)));
        if (!next.pruned)
            PUSH(*kept, (mutant){.mutation = next.mutant.mutation});
    }
    return 0;
}

static file_results mutants_of(mutant_list *kept, const choice *all, const source_file *file,
                               const sx_source *source, chooser *chooser, retest retest) {
    file_results found = {source->name, source->text, sx_source_dialect(source), {0}};
    uint64_t rest = add_mutants(kept, &found, chooser, source, 0, retest);
    if (rest == 0)
        return found;
    note("%s: only its first %d pruned mutants are recorded", source->name, MOST_PRUNED_IN_FILE);
    choice only_kept = *all;
    only_kept.filters.explains = false;
    add_mutants(kept, &found, choose_in(&only_kept, file, source), source, rest, retest);
    return found;
}

/* The results no longer move, so each mutant can now point to its own. */
static void link_mutants(chosen_mutants *chosen) {
    mutant *next = chosen->mutants.items;
    for (size_t i = 0; next && i < chosen->sources.count; i++) {
        const file_results *file = &chosen->results.files.items[i];
        for (size_t k = 0; k < file->mutants.count; k++)
            if (file->mutants.items[k].status != MUTANT_PRUNED) {
                *next = (mutant){chosen->sources.items[i], next->mutation, file,
                                 &file->mutants.items[k], .number = next - chosen->mutants.items};
                next++;
            }
    }
}

chosen_mutants select_mutants(const char *root, const choice *all, retest retest) {
    chosen_mutants chosen = {.results = {.population = all->population,
                                         .strata = all->strata,
                                         .by_mutator = all->by_mutator,
                                         .seed = all->seed,
                                         .filters = all->filter_words,
                                         .is_of_change = all->is_of_change}};
    buffer unread = {0};
    for (size_t i = 0; i < all->files.count; i++) {
        const source_file *file = &all->files.items[i];
        const sx_source *source;
        const char *complaint;
        bool is_error;
        chooser *chooser = open_chooser(all, file, &source, &complaint, &is_error);
        if (!chooser) {
            put_string(&unread, is_error ? complaint : "");
            print_above_progress(STDERR_FILENO, text_of(complaint));
            continue;
        }
        PUSH(chosen.sources, renamed_source(source, path_from_root(root, file->path)));
        PUSH(chosen.results.files, mutants_of(&chosen.mutants, all, file, source, chooser, retest));
    }
    chosen.results.unread = buffer_text(&unread);
    link_mutants(&chosen);
    return chosen;
}
