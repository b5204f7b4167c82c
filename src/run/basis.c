#include "run/basis.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"
#include "run/slice.h"

/* What people tend to leave in a project's root, such as the reports of earlier runs. */
#define CLUTTER_EXTENSIONS ".log .out .err .txt .md .json .jsonl .csv .html .xml .diff .patch .rktd"

struct groundwork {
    const project *project;
    const run_setting *setting;
    uint64_t context;       /* a hash of all but the sources */
    const bool **by_test;   /* the files that each may load */
    module_units **modules; /* for each file, once it is needed */
    bool *is_split;

    /* The latest mutated file. */
    const sx_source *file;
    uint64_t of_tests, of_sources;
    slicer *slicer; /* may be NULL */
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

/* By its extension, since a test may put a file's name together or match it with a pattern. */
static bool is_spoken_of(const groundwork *g, const char *path) {
    const char *extension = strrchr(path, '.');
    for (const char *const *word = g->setting->command; word && *word; word++)
        if (strstr(*word, extension))
            return true;
    for (size_t i = 0; i < g->project->files.count; i++) {
        const project_file *file = g->project->files.items[i];
        if (file->path[0] != '.' && !may_be_clutter(file->path) &&
            text_contains(file->text, extension))
            return true;
    }
    return false;
}

static bool is_own_output(const groundwork *g, const char *path) {
    const char *place = path_in(g->project->root, path);
    const char *out = link_target("/proc/self/fd/1"), *err = link_target("/proc/self/fd/2");
    return (out && strcmp(out, place) == 0) || (err && strcmp(err, place) == 0);
}

static uint64_t add_data_files(uint64_t hash, const groundwork *g) {
    for (size_t i = 0; i < g->project->files.count; i++) {
        const project_file *file = g->project->files.items[i];
        if (!file->is_source && !is_backup(file->path) && !is_own_output(g, file->path) &&
            (!may_be_clutter(file->path) || is_spoken_of(g, file->path)))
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
static uint64_t add_word(uint64_t hash, const groundwork *g, const char *word) {
    const char *search = getenv("PATH"), *place = path_in(g->project->root, word);
    for (char *rest = format("%s", search ? search : ""); rest && !strchr(word, '/');)
        hash = add_stamp(hash, format("%s/%s", strsep(&rest, ":"), word));
    return add_string(path_within(g->project->root, place) ? hash : add_stamp(hash, place), word);
}

/* In any order. */
static uint64_t hash_of_variables(void) {
    uint64_t sum = 0;
    for (char **entry = environ; *entry; entry++)
        if (!strncmp(*entry, "PLT", 3) || !strncmp(*entry, "GUILE", 5) ||
            !strncmp(*entry, "CHEZ", 4))
            sum += hash_text(text_of(*entry));
    return sum;
}

groundwork *start_groundwork(const project *project, const run_setting *setting,
                             const run_request *request) {
    caps caps = request->caps;
    groundwork *g = NEW(groundwork);
    *g = (groundwork){project, setting, .by_test = NEW_ARRAY(const bool *, setting->tests.count),
                      .modules = NEW_ARRAY(module_units *, project->files.count),
                      .is_split = NEW_ARRAY(bool, project->files.count)};
    for (size_t i = 0; i < setting->tests.count; i++)
        g->by_test[i] = files_loaded_by(project, setting->tests.items[i]);
    uint64_t hash = add_string(hash_of_variables(),
                               format(SX_VERSION " %s %a %zu %d", request->runners.items[0]->name,
                                      caps.seconds, caps.megabytes, setting->wants_matrix));
    const char *const *word =
        setting->command ? setting->command : (const char *[]){"racket", NULL};
    while (*word)
        hash = add_word(hash, g, *word++);
    const snapshot *snapshot = project->snapshot;
    hash = hash_add(hash_add(hash, snapshot->stamp), snapshot->isolation.method);
    for (size_t i = 0; i < snapshot->isolation.writable.count; i++)
        hash = add_string(hash, snapshot->isolation.writable.items[i]);
    g->context = add_data_files(hash, g);
    return g;
}

/* The sources that the tests of this file may load. Adds those tests to the hash. */
static file_list sources_that_matter(const groundwork *g, const project_file *mutated,
                                     uint64_t *hash) {
    const file_list *files = &g->project->files;
    bool *matters = NEW_ARRAY(bool, files->count);
    for (size_t test = 0; test < g->setting->tests.count; test++) {
        if (mutated && !g->by_test[test][mutated->number])
            continue;
        *hash = add_string(*hash, g->setting->tests.items[test]);
        for (size_t i = 0; i < files->count; i++)
            matters[i] |= g->by_test[test][i];
    }
    file_list sources = {0};
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i]->is_source && (matters[i] || g->setting->command))
            PUSH(sources, files->items[i]);
    return sources;
}

/* NULL if the file cannot be split. */
static const module_units *units_of(groundwork *g, const project_file *file) {
    module_units **known = &g->modules[file->number];
    if (!*known) {
        *known = NEW(module_units);
        g->is_split[file->number] =
            !file->may_load_any && split_module(g->project, file->source, *known);
    }
    return g->is_split[file->number] ? *known : NULL;
}

/* A matrix has every test's name and line, so it goes by whole files. */
static slicer *slicer_for(groundwork *g, file_list sources) {
    module_list modules = {0};
    if (g->setting->command || g->setting->wants_matrix)
        return NULL;
    for (size_t i = 0; i < sources.count; i++) {
        if (!units_of(g, sources.items[i]))
            return NULL;
        PUSH(modules, units_of(g, sources.items[i]));
    }
    return start_slicing(modules);
}

static void turn_to(groundwork *g, const sx_source *source) {
    g->file = source;
    g->of_tests = g->context;
    file_list sources = sources_that_matter(g, file_at(g->project, source->name), &g->of_tests);
    g->of_sources = hash_text(source->text);
    for (size_t i = 0; i < sources.count; i++)
        g->of_sources = hash_add(g->of_sources, sources.items[i]->hash);
    g->slicer = slicer_for(g, sources);
}

const char *basis_of(groundwork *g, const subject *mutant) {
    if (g->file != mutant->source)
        turn_to(g, mutant->source);
    size_t start = mutant->edits.count > 0 ? mutant->edits.items[0].start : 0;
    slice part;
    if (!g->slicer || !slice_for(g->slicer, mutant, &part))
        part = (slice){hash_add(g->of_sources, start), 0};
    /* An id does not tell what a user's mutator now makes of that place. */
    uint64_t hash = hash_add(g->of_tests, part.hash);
    for (size_t i = 0; i < mutant->edits.count; i++) {
        const sx_edit *edit = &mutant->edits.items[i];
        hash = hash_add(hash_add(hash, edit->start - start), edit->end - start);
        hash = hash_add(hash, hash_text(edit->text));
    }
    return format("%016" PRIx64 "-%016" PRIx64, hash, part.lines);
}

basis_change compare_bases(const char *earlier, const char *now) {
    if (strcmp(earlier, now) == 0)
        return BASIS_SAME;
    return strncmp(earlier, now, strcspn(now, "-") + 1) == 0 ? BASIS_MOVED : BASIS_CHANGED;
}
