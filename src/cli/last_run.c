#include "cli/last_run.h"

#include <wordexp.h>

#include "cli/numbering.h"
#include "cli/settings.h"
#include "engine/id.h"
#include "report/quote.h"

extern const command run_command;

const option from_options[] = {
    {"from", "DIR", .help = "the run's output folder (default: " DEFAULT_OUT ")"},
    {0},
};

accepted_list accepted_here(void) {
    accepted_list list;
    sx_error error;
    if (!read_accepted(ACCEPTED_NAME, &list, &error))
        quit_with(&error);
    return list;
}

static stored_run load_unmarked(const char *folder) {
    stored_run found;
    sx_error error;
    if (!load_folder(folder, &found, &error))
        quit_with(&error);
    bool is_usual = strcmp(folder, results_folder(&(invocation){0}, "from")) == 0;
    found.results.from = is_usual ? "" : format(" --from %s", shell_word(folder));
    return found;
}

stored_run load_results(const char *folder) {
    stored_run found = load_unmarked(folder);
    if (found.entries.count == 0)
        apply_accepted(accepted_here(), &found.results);
    return found;
}

stored_run load_last_run(const invocation *call) {
    stored_run found = load_unmarked(results_folder(call, "from"));
    if (found.entries.count > 0)
        usage_error(call, "this needs the run of one project, not one with --each or --each-test");
    bool is_here = found.results.files.count == 0;
    for (size_t i = 0; i < found.results.files.count; i++)
        is_here |= real_path(found.results.files.items[i].path) != NULL;
    if (!is_here)
        usage_error(call, "`%s` is not in this folder; go to the one in which `sxmut run` ran",
                    found.results.files.items[0].path);
    return found;
}

const result *mutant_named(const invocation *call, const file_results *file, const char *name) {
    uint64_t id;
    const char *index = parse_id(name, &id) ? NULL : indexes_text(indexes_from(call, name));
    for (size_t i = 0; i < file->mutants.count; i++) {
        const result *mutant = &file->mutants.items[i];
        if (index ? strcmp(index, index_text(&mutant->record)) == 0 : id == mutant->record.id)
            return mutant;
    }
    return NULL;
}

static bool names_mutant(const char *word) {
    return parse_id(word, &(uint64_t){0}) || parse_indexes(word + (word[0] == '#'), &(ranks){0});
}

static bool lies_in(const char *path, const file_results *file) {
    const char *here = real_path(".");
    return path_within(path_in(here, path), path_in(here, file->path)) != NULL;
}

static void add_undetected(missed_list *all, const file_results *file, line_range lines) {
    for (size_t i = 0; i < file->mutants.count; i++) {
        const result *mutant = &file->mutants.items[i];
        if (is_undetected(mutant->status) && mutant->record.place.line >= lines.first &&
            mutant->record.place.line <= lines.last)
            PUSH(*all, (missed_mutant){.file = file, .mutant = mutant});
    }
}

static void add_named(const invocation *call, const results *run, const char *operand,
                      name_list names, missed_list *all) {
    line_range lines;
    const char *path = split_lines(operand, &lines);
    const file_results *file = NULL;
    for (size_t i = 0; i < run->files.count; i++)
        if (lies_in(path, &run->files.items[i])) {
            if (file && names.count > 0)
                usage_error(call, "expected a file before `%s`, not `%s`", names.items[0], path);
            file = &run->files.items[i];
            if (names.count == 0)
                add_undetected(all, file, lines);
        }
    if (!file)
        usage_error(call, "the run has no mutants of `%s`", path);
    for (size_t i = 0; i < names.count; i++) {
        const result *mutant = mutant_named(call, file, names.items[i]);
        if (!mutant)
            usage_error(call, "the run has no mutant %s of %s", names.items[i], file->path);
        PUSH(*all, (missed_mutant){.file = file, .mutant = mutant});
    }
}

missed_list named_mutants(const invocation *call, const results *run) {
    missed_list all = {0};
    for (size_t i = 0; call->operands.count == 0 && i < run->files.count; i++)
        add_undetected(&all, &run->files.items[i], ALL_LINES);
    for (size_t i = 0; i < call->operands.count;) {
        const char *path = call->operands.items[i++];
        name_list names = {0};
        for (; i < call->operands.count && names_mutant(call->operands.items[i]); i++)
            PUSH(names, call->operands.items[i]);
        add_named(call, run, path, names, &all);
    }
    return all;
}

invocation call_of_run(const invocation *call, const results *run, const char *dropped) {
    name_list words = {0};
    wordexp_t split;
    if (wordexp(run->arguments, &split, WRDE_NOCMD) != 0)
        usage_error(call, "the run's options cannot be read; use `sxmut run` again");
    for (size_t i = 0; i < split.we_wordc; i++)
        PUSH(words, format("%s", split.we_wordv[i]));
    wordfree(&split);
    invocation whole = parse_arguments(&run_command, words.items, words.count);
    return without_options(&whole, dropped);
}
