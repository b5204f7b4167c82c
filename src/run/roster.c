#include "run/roster.h"

#include <unistd.h>

#include "run/progress.h"

/* One quoted table can have millions of pruned swaps, which nobody would look at. */
enum { MOST_PRUNED_IN_FILE = 5000 };

/* To the last file. */
static void add_mutant(roster *roster, const chosen *next, const record *record) {
    size_t number = roster->results.files.count - 1;
    file_results *file = &roster->results.files.items[number];
    result mutant = {.record = lasting_record(record),
                     .status = next->pruned ? MUTANT_PRUNED : MUTANT_PENDING,
                     .reason = next->pruned,
                     .why = next->why};
    subject subject = {roster->sources.items[number], next->mutant.mutation, mutant.record.edits};
    if (!next->pruned)
        PUSH(roster->entrants, (entrant){subject, number, file->mutants.count});
    PUSH(file->mutants, mutant);
}

/* Those from the index `from` on. Gives where it gave up, or 0. */
static uint64_t add_mutants(roster *roster, chooser *chooser, const sx_source *source,
                            uint64_t from) {
    recorder recorder = {.splicer.source = source};
    size_t pruned = 0;
    for (chosen next; next_chosen(chooser, &next);) {
        if (next.pruned && ++pruned > MOST_PRUNED_IN_FILE)
            return next.mutant.index;
        if (next.mutant.index >= from)
            add_mutant(roster, &next, record_of(&recorder, &next.mutant, chosen_id(chooser)));
    }
    return 0;
}

static void complain(roster *roster, const source_file *file, const sx_error *error) {
    const char *line;
    if (!is_passed_over(file, error, &line))
        put_string(&roster->unread, line);
    print_above_progress(STDERR_FILENO, text_of(line));
}

static void add_file(roster *roster, const choice *all, const source_file *file,
                     const sx_source *source, const char *path) {
    chooser *chooser = choose_in(all, file, source);
    if (choice_problem(chooser)) {
        complain(roster, file, choice_problem(chooser));
        return;
    }
    sx_source *renamed = NEW(sx_source);
    *renamed = *source;
    renamed->name = path;
    PUSH(roster->sources, renamed);
    PUSH(roster->results.files,
         (file_results){source->name, source->text, sx_source_dialect(source), {0}});
    uint64_t rest = add_mutants(roster, chooser, source, 0);
    if (rest == 0)
        return;
    note("%s: only its first %d pruned mutants are recorded", source->name, MOST_PRUNED_IN_FILE);
    choice *only_kept = NEW(choice);
    *only_kept = *all;
    only_kept->filters.explains = false;
    add_mutants(roster, choose_in(only_kept, file, source), source, rest);
}

roster draw_up_roster(const run_request *request) {
    const choice *all = &request->choice;
    roster roster = {.results = {.has_matrix = request->wants_matrix,
                                 .numbering = request->numbering,
                                 .rerun = request->rerun,
                                 .population = all->samples_each_mutator ? 0 : all->population}};
    for (size_t i = 0; i < all->files.count; i++) {
        const source_file *file = &all->files.items[i];
        sx_error error;
        const sx_source *source = read_found(file, all->dialect, &error);
        if (source)
            add_file(&roster, all, file, source, path_from_root(request->root, file->path));
        else
            complain(&roster, file, &error);
    }
    roster.results.unread = buffer_text(&roster.unread);
    return roster;
}
