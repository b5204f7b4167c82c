#include "run/cache_key.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/hash.h"

struct key_maker {
    const project *project;
    const test_suite *tests;
    bool may_slice;
    uint64_t context;     /* This is a hash of the options. */
    const bool **by_test; /* For each test file, these are the files that it may load. */

    /* These are about the latest mutant and its file. */
    const sx_source *file;
    uint64_t of_tests, of_sources;
    void *slicer; /* This is NULL where whole files count. */
    slice slice;
};

static uint64_t add_string(uint64_t hash, const char *string) {
    return hash_add(hash, hash_text(text_of(string)));
}

static uint64_t add_test(uint64_t hash, const test_suite *tests, const char *path) {
    test_settings settings = settings_of(tests, path);
    for (size_t i = 0; i < settings.arguments.count; i++)
        hash = add_string(hash, settings.arguments.items[i]);
    return add_string(hash, format("%s %a", path, settings.seconds));
}

/* A matrix has every test's name and line, so it goes by whole files. */
key_maker *start_keys(const project *project, const test_suite *tests,
                      const trial_options *options) {
    key_maker *keys = NEW(key_maker);
    *keys = (key_maker){project, tests,
                        !tests->command && !options->wants_matrix && tests->language->start_slicing,
                        .by_test = NEW_ARRAY(const bool *, tests->files.count)};
    for (size_t i = 0; i < tests->files.count; i++) {
        const project_file *file = file_at(project, tests->files.items[i]);
        keys->by_test[i] = files_loaded_by(project, tests->files.items[i]);
        keys->may_slice &= file && file->source;
    }
    uint64_t hash = hash_text(
        text_of(format(SX_VERSION " %s %a %zu %d", tests->runners[0]->name, options->caps.seconds,
                       options->caps.megabytes, options->wants_matrix)));
    for (const char *const *word = tests->command; word && *word; word++)
        hash = add_string(hash, *word);
    const snapshot *snapshot = project->snapshot;
    hash = hash_add(hash, snapshot->isolation.method);
    for (size_t i = 0; i < snapshot->isolation.writable.count; i++)
        hash = add_string(hash, snapshot->isolation.writable.items[i]);
    keys->context = hash;
    return keys;
}

const bool *keyed_files(const project *project, const test_suite *tests) {
    bool *is_keyed = NEW_ARRAY(bool, project->files.count);
    for (size_t test = 0; test < tests->files.count; test++) {
        const bool *is_loaded = files_loaded_by(project, tests->files.items[test]);
        for (size_t i = 0; i < project->files.count; i++)
            is_keyed[i] |= is_loaded[i] && project->files.items[i]->is_source;
    }
    return is_keyed;
}

/* Gives the sources that the tests of this file may load, and adds those tests to the hash. */
static file_list sources_that_matter(const key_maker *keys, const project_file *mutated,
                                     uint64_t *hash) {
    const file_list *files = &keys->project->files;
    bool *matters = NEW_ARRAY(bool, files->count);
    for (size_t test = 0; test < keys->tests->files.count; test++) {
        if (mutated && !keys->by_test[test][mutated->number])
            continue;
        *hash = add_test(*hash, keys->tests, keys->tests->files.items[test]);
        for (size_t i = 0; i < files->count; i++)
            matters[i] |= keys->by_test[test][i];
    }
    file_list sources = {0};
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i]->is_source && matters[i])
            PUSH(sources, files->items[i]);
    return sources;
}

static void start_file(key_maker *keys, const sx_source *source) {
    keys->file = source;
    keys->of_tests = keys->context;
    file_list sources =
        sources_that_matter(keys, file_at(keys->project, source->name), &keys->of_tests);
    keys->of_sources = hash_text(source->text);
    for (size_t i = 0; i < sources.count; i++)
        keys->of_sources = hash_add(keys->of_sources, sources.items[i]->hash);
    keys->slicer =
        keys->may_slice ? keys->tests->language->start_slicing(keys->project, sources) : NULL;
}

const char *cache_key(key_maker *keys, const mutant *mutant) {
    if (keys->file != mutant->source)
        start_file(keys, mutant->source);
    const edit_list *edits = &mutant->result->record.edits;
    size_t start = edits->count > 0 ? edits->items[0].start : 0;
    if (!keys->slicer || !keys->tests->language->slice_for(keys->slicer, mutant, &keys->slice))
        keys->slice = (slice){hash_add(keys->of_sources, start), {0}};
    /* An id does not tell what a user's mutator now makes of that place. */
    uint64_t hash = hash_add(keys->of_tests, keys->slice.hash);
    for (size_t i = 0; i < edits->count; i++) {
        const sx_edit *edit = &edits->items[i];
        hash = hash_add(hash_add(hash, edit->start - start), edit->end - start);
        hash = hash_add(hash, hash_text(edit->text));
    }
    buffer key = {0};
    put_format(&key, "%016" PRIx64, hash);
    for (size_t i = 0; i < keys->slice.forms.count; i++) {
        put_byte(&key, ' ');
        put_unsigned(&key, keys->slice.forms.items[i].first);
    }
    return buffer_text(&key).bytes;
}

bool has_same_inputs(const char *earlier_key, const char *key) {
    size_t length = strcspn(key, " ");
    return strcspn(earlier_key, " ") == length && strncmp(earlier_key, key, length) == 0;
}

/* A check is named as "a.rkt:12". Of two files with that name, the test's own is meant. Returns
 * false for a check outside the slice, whose line is not known. */
static bool follow_check(const key_maker *keys, const char *earlier_key, test_identity *test) {
    const char *colon = strrchr(test->name, ':'), *name = test->name;
    char *lines = strchrnul(earlier_key, ' ');
    size_t line = colon ? strtoul(colon + 1, NULL, 10) : 0;
    for (size_t i = 0; line > 0 && i < keys->slice.forms.count; i++) {
        form_lines form = keys->slice.forms.items[i];
        size_t before = strtoul(lines, &lines, 10);
        if (text_is(text_between(name, colon), file_name_of(form.file)) && line >= before &&
            line - before <= form.last - form.first &&
            (test->name == name || strcmp(form.file, test->file) == 0))
            test->name = format("%s:%zu", file_name_of(form.file), form.first + line - before);
    }
    return line == 0 || test->name != name || !is_source_name(string_of(text_between(name, colon)));
}

void follow_moved_lines(const key_maker *keys, verdict *earlier, const char *key) {
    test_list reaching = {0};
    for (size_t i = 0; i < earlier->killed_by.count; i++)
        follow_check(keys, earlier->cache_key, &earlier->killed_by.items[i]);
    for (size_t i = 0; i < earlier->reached_by.count; i++)
        if (follow_check(keys, earlier->cache_key, &earlier->reached_by.items[i]))
            PUSH(reaching, earlier->reached_by.items[i]);
    earlier->reached_by = reaching;
    earlier->cache_key = key;
}
