#include "run/cache_key.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"

/* People leave such files in a project's root, often as the reports of earlier runs. */
#define CLUTTER_EXTENSIONS ".log .out .err .txt .md .json .jsonl .csv .html .xml .diff .patch .rktd"

struct key_maker {
    const project *project;
    const test_suite *tests;
    bool may_slice;
    uint64_t context;     /* This is a hash of all but the sources. */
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

static bool is_backup(const char *path) {
    return has_extension(path, ".bak .swp") || strchr("~#", path[strlen(path) - 1]);
}

static bool may_be_clutter(const char *path) {
    return !strchr(path, '/') && has_extension(path, CLUTTER_EXTENSIONS);
}

/* This goes by the extension, since a test may put a name together or match a pattern. */
static bool is_spoken_of(const key_maker *keys, const char *path) {
    const char *extension = strrchr(path, '.');
    for (const char *const *word = keys->tests->command; word && *word; word++)
        if (strstr(*word, extension))
            return true;
    for (size_t i = 0; i < keys->project->files.count; i++) {
        const project_file *file = keys->project->files.items[i];
        if (file->path[0] != '.' && !may_be_clutter(file->path) &&
            text_contains(file->text, extension))
            return true;
    }
    return false;
}

static bool is_own_output(const key_maker *keys, const char *path) {
    const char *place = path_in(keys->project->root, path);
    const char *out = link_target("/proc/self/fd/1"), *err = link_target("/proc/self/fd/2");
    return (out && strcmp(out, place) == 0) || (err && strcmp(err, place) == 0);
}

static uint64_t add_data_files(uint64_t hash, const key_maker *keys) {
    for (size_t i = 0; i < keys->project->files.count; i++) {
        const project_file *file = keys->project->files.items[i];
        if (!file->is_source && !is_backup(file->path) && !is_own_output(keys, file->path) &&
            (!may_be_clutter(file->path) || is_spoken_of(keys, file->path)))
            hash = hash_add(hash, file->hash);
    }
    return hash;
}

static uint64_t add_stamp(uint64_t hash, const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode)
               ? hash_add(hash_add(hash, status.st_size), status.st_mtim.tv_sec)
               : hash;
}

/* A word of the command may be a program on the PATH, or a file outside the project. */
static uint64_t add_word(uint64_t hash, const key_maker *keys, const char *word) {
    const char *search = getenv("PATH"), *place = path_in(keys->project->root, word);
    for (char *rest = format("%s", search ? search : ""); rest && !strchr(word, '/');)
        hash = add_stamp(hash, format("%s/%s", strsep(&rest, ":"), word));
    return add_string(path_within(keys->project->root, place) ? hash : add_stamp(hash, place),
                      word);
}

/* A sum does not depend on the order of the variables. */
static uint64_t hash_of_variables(void) {
    uint64_t sum = 0;
    for (char **entry = environ; *entry; entry++)
        if (!strncmp(*entry, "PLT", 3) || !strncmp(*entry, "GUILE", 5) ||
            !strncmp(*entry, "CHEZ", 4))
            sum += hash_text(text_of(*entry));
    return sum;
}

/* A matrix has every test's name and line, so it goes by whole files. */
key_maker *start_keys(const project *project, const test_suite *tests,
                      const trial_options *options) {
    key_maker *keys = NEW(key_maker);
    *keys = (key_maker){project, tests,
                        !tests->command && !options->wants_matrix && tests->language->start_slicing,
                        .by_test = NEW_ARRAY(const bool *, tests->files.count)};
    for (size_t i = 0; i < tests->files.count; i++)
        keys->by_test[i] = files_loaded_by(project, tests->files.items[i]);
    uint64_t hash =
        add_string(hash_of_variables(),
                   format(SX_VERSION " %s %a %zu %d", tests->runners[0]->name,
                          options->caps.seconds, options->caps.megabytes, options->wants_matrix));
    const char *const *word =
        tests->command ? tests->command : (const char *[]){tests->language->program, NULL};
    while (*word)
        hash = add_word(hash, keys, *word++);
    const snapshot *snapshot = project->snapshot;
    hash = hash_add(hash_add(hash, snapshot->stamp), snapshot->isolation.method);
    for (size_t i = 0; i < snapshot->isolation.writable.count; i++)
        hash = add_string(hash, snapshot->isolation.writable.items[i]);
    keys->context = add_data_files(hash, keys);
    return keys;
}

/* Gives the sources that the tests of this file may load, and adds those tests to the hash. */
static file_list sources_that_matter(const key_maker *keys, const project_file *mutated,
                                     uint64_t *hash) {
    const file_list *files = &keys->project->files;
    bool *matters = NEW_ARRAY(bool, files->count);
    for (size_t test = 0; test < keys->tests->files.count; test++) {
        if (mutated && !keys->by_test[test][mutated->number])
            continue;
        *hash = add_string(*hash, keys->tests->files.items[test]);
        for (size_t i = 0; i < files->count; i++)
            matters[i] |= keys->by_test[test][i];
    }
    file_list sources = {0};
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i]->is_source && (matters[i] || keys->tests->command))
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
