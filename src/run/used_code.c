#include "run/used_code.h"

#include "analysis/analysis.h"
#include "base/hash.h"
#include "runner/language.h"

static uint64_t hash_of_test(const test_suite *tests, const char *path) {
    test_settings settings = settings_of(tests, path);
    uint64_t hash = hash_text(text_of(format(
        "%s %a %d%s", path, settings.seconds, settings.needs_submodule,
        tests->language->command_line ? tests->language->command_line(tests->project, path, NULL)
                                      : "")));
    for (size_t i = 0; i < settings.arguments.count; i++)
        hash = hash_add(hash, hash_text(text_of(settings.arguments.items[i])));
    return hash;
}

code_index index_code(const test_suite *tests) {
    const file_list *files = &tests->project->files;
    code_index made = {tests, .of_file = NEW_ARRAY(size_t, files->count),
                       .may_load = NEW_ARRAY(const bool *, tests->files.count)};
    for (size_t i = 0; i < files->count; i++) {
        const outline *outline = files->items[i]->outline;
        made.of_file[i] = made.hashes.count;
        for (size_t k = 0; outline && k < outline->hashes.count; k++)
            PUSH(made.hashes, outline->hashes.items[k]);
    }
    made.of_tests = made.hashes.count;
    uint64_t order = 0;
    for (size_t i = 0; i < tests->files.count; i++) {
        PUSH(made.hashes, hash_of_test(tests, tests->files.items[i]));
        order = hash_add(order, made.hashes.items[made.of_tests + i]);
        made.may_load[i] = files_loaded_by(tests->project, tests->files.items[i]);
    }
    made.of_order = made.hashes.count;
    PUSH(made.hashes, order);
    return made;
}

void add_file_code(const code_index *index, const project_file *file, size_t kind, bool *set) {
    if (file && file->outline)
        set[index->of_file[file->number] + kind] = true;
}

typedef struct {
    const project_file *file;
    sx_text idle;
} loaded_file;

typedef ARRAY(loaded_file) loaded_list;

/* Gives no files for a trace that cannot be read. */
static loaded_list files_in_trace(const project *project, const char *trace) {
    loaded_list loaded = {0};
    const sx_source *read =
        trace ? sx_read_text("trace", text_of(trace), SX_RACKET, &(sx_error){0}) : NULL;
    const sx_node *pairs = read ? sx_item(read->forms, 0) : NULL;
    for (size_t i = 0; pairs && i < sx_length(pairs); i++) {
        const sx_node *pair = pairs->items[i];
        if (!sx_is(pair, SX_DOTTED) || !sx_is(pair->items[0], SX_BYTES) ||
            !sx_is(pair->items[1], SX_STRING))
            return (loaded_list){0};
        const project_file *file = file_at(project, string_of(node_text(pair->items[0])));
        if (file && file->outline)
            PUSH(loaded, (loaded_file){file, node_text(pair->items[1])});
    }
    return loaded;
}

static const project_file *test_file_of(const code_index *index, test_run run) {
    return file_at(index->tests->project, index->tests->files.items[run.test]);
}

/* A file that was compiled with a far-reaching mutant may fail in a definition that nothing uses.
 */
static void add_loaded(const code_index *index, test_run run, loaded_file loaded, bool *set) {
    bool has_failed = run.has_failed && loaded.file == test_file_of(index, run);
    mark_run_code(loaded.file->outline, loaded.idle, has_failed,
                  set + index->of_file[loaded.file->number]);
    if (run.is_far_reaching && (!run.has_failed || loaded.idle.length == 0))
        add_file_code(index, loaded.file, run.has_failed ? OF_NAMES : OF_WHOLE, set);
}

/* Even then, what would have run after a failure does not count. */
static void add_untraced(const code_index *index, test_run run, bool *set) {
    const file_list *files = &index->tests->project->files;
    run.is_far_reaching = true;
    for (size_t i = 0; i < files->count; i++)
        if (index->may_load[run.test][i] && files->items[i]->outline)
            add_loaded(index, run, (loaded_file){files->items[i], text_of("")}, set);
}

/* An outline does not tell which definitions a file in another language refers to. A file that such
 * a one has not loaded may still have been looked for. */
static void add_unseen(const code_index *index, const project_file *file, const bool *is_traced,
                       bool *set) {
    const project *project = index->tests->project;
    const bool *may_use = file->outline->is_module ? NULL : files_loaded_by(project, file->path);
    for (size_t i = 0; (may_use || file->may_load_any) && i < project->files.count; i++) {
        const project_file *other = project->files.items[i];
        if (may_use && may_use[i])
            add_file_code(index, other, is_traced[i] ? OF_NAMES : OF_PATH, set);
        else if (file->may_load_any && (other->is_source || text_contains(file->text, "scrbl")))
            add_file_code(index, other,
                          other->outline && other->outline->is_module ? OF_PATH : OF_WHOLE, set);
    }
    for (size_t i = 0; !may_use && i < file->named.count; i++) {
        const project_file *named = file->named.items[i];
        if (is_traced[named->number] || !named->outline)
            continue;
        add_file_code(index, named, OF_WHOLE, set);
        if (!named->outline->is_module)
            add_unseen(index, named, is_traced, set);
    }
}

void add_run_code(const code_index *index, test_run run, bool *set) {
    const project *project = index->tests->project;
    const project_file *test = test_file_of(index, run);
    loaded_list loaded = files_in_trace(project, run.trace);
    bool *is_traced = NEW_ARRAY(bool, project->files.count);
    set[index->of_tests + run.test] = true;
    for (size_t i = 0; i < loaded.count; i++)
        is_traced[loaded.items[i].file->number] = true;
    if (!test || !is_traced[test->number]) {
        add_untraced(index, run, set);
        return;
    }
    for (size_t i = 0; i < loaded.count; i++) {
        add_loaded(index, run, loaded.items[i], set);
        add_unseen(index, loaded.items[i].file, is_traced, set);
    }
}

bool add_loading_code(const code_index *index, test_run run, const project_file *file, bool *set) {
    loaded_list loaded = files_in_trace(index->tests->project, run.trace);
    bool is_loaded = false;
    for (size_t i = 0; i < loaded.count; i++)
        is_loaded |= loaded.items[i].file == file;
    for (size_t i = 0; is_loaded && i < loaded.count; i++) {
        const project_file *next = loaded.items[i].file;
        add_file_code(index, next, next->may_load_any && next != file ? OF_WHOLE : OF_SKELETON,
                      set);
    }
    set[index->of_tests + run.test] |= is_loaded;
    return is_loaded;
}

/* A file that may load any other is not taken to be compiled with the tests or the manual. */
void add_imported_code(const code_index *index, const project_file *file, bool *set) {
    const project *project = index->tests->project;
    const bool *may_use = files_loaded_by(project, file->path);
    for (size_t i = 0; i < project->files.count; i++) {
        const project_file *other = project->files.items[i];
        if (may_use[i] && other != file && other->is_source &&
            (!has_test_name(other->path) || has_test_name(file->path)))
            add_file_code(index, other, OF_WHOLE, set);
    }
    for (size_t i = 0; i < file->named.count; i++)
        if (file->named.items[i] != file)
            add_file_code(index, file->named.items[i], OF_WHOLE, set);
}
