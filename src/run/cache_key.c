#include "run/cache_key.h"

#include "base/hash.h"

static uint64_t add_string(uint64_t hash, const char *string) {
    return hash_add(hash, hash_text(text_of(string)));
}

uint64_t hash_of_options(const snapshot *snapshot, const char *const *command, const char *runner,
                         const trial_options *options) {
    uint64_t hash =
        add_string(snapshot->isolation.method,
                   format(SX_VERSION " %s %a %zu %d", runner ? runner : "", options->caps.seconds,
                          options->caps.megabytes, options->wants_matrix));
    for (const char *const *word = command; word && *word; word++)
        hash = add_string(hash, *word);
    for (size_t i = 0; i < snapshot->isolation.writable.count; i++)
        hash = add_string(hash, snapshot->isolation.writable.items[i]);
    return hash;
}

static uint64_t add_place(uint64_t hash, const sx_node *node) {
    for (; node && node->parent && node->parent->parent; node = node->parent)
        hash = hash_add(hash, node->position + 1);
    return hash_add(hash, 0);
}

uint64_t hash_of_mutant(const mutant *mutant) {
    sx_mutation mutation = mutant->mutation;
    uint64_t hash = hash_add(hash_text(mutant->result->record.mutator), mutation.operation);
    hash = add_place(add_place(hash, mutation.node), mutation.other);
    return hash_add(hash, mutation.datum ? stable_hash(mutation.datum) : 0);
}

static void mark_loadable(const project *project, name_list tests, bool *is_keyed) {
    for (size_t test = 0; test < tests.count; test++) {
        const bool *is_loaded = files_loaded_by(project, tests.items[test]);
        for (size_t i = 0; i < project->files.count; i++)
            is_keyed[i] |= is_loaded[i] && project->files.items[i]->outline;
    }
}

/* A runner looks at a mutated file even if no test can load it. */
const bool *keyed_files(const test_suite *tests, source_list mutated) {
    bool *is_keyed = NEW_ARRAY(bool, tests->project->files.count);
    mark_loadable(tests->project, tests->files, is_keyed);
    mark_loadable(tests->project, tests->possible, is_keyed);
    for (size_t i = 0; !tests->command && i < mutated.count; i++) {
        const project_file *file = file_at(tests->project, mutated.items[i]->name);
        if (file && file->outline)
            is_keyed[file->number] = true;
    }
    return is_keyed;
}
