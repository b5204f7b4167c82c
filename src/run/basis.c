#include "run/basis.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"

/* What people tend to leave in a project's root, such as the reports of earlier runs. */
#define CLUTTER_EXTENSIONS ".log .out .err .txt .md .json .jsonl .csv .html .xml .diff .patch .rktd"

struct groundwork {
    const project *project;
    const run_setting *setting;
    uint64_t context;      /* all but the sources */
    const bool **by_test;  /* the files that each may load */
    const sx_source *file; /* the latest, and its basis */
    uint64_t of_file;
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

groundwork *start_groundwork(const project *project, const run_setting *setting, caps caps) {
    groundwork *g = NEW(groundwork);
    *g = (groundwork){project, setting, .by_test = NEW_ARRAY(const bool *, setting->tests.count)};
    for (size_t i = 0; i < setting->tests.count; i++)
        g->by_test[i] = files_loaded_by(project, setting->tests.items[i]);
    uint64_t hash = add_string(hash_of_variables(), format(SX_VERSION " %a %zu %d", caps.seconds,
                                                           caps.megabytes, setting->wants_matrix));
    const char *const *word =
        setting->command ? setting->command : (const char *[]){"racket", NULL};
    while (*word)
        hash = add_word(hash, g, *word++);
    g->context = add_data_files(hash, g);
    return g;
}

/* The tests that may load the file, and all else that those may load. */
static uint64_t basis_of_file(const groundwork *g, const project_file *mutated) {
    const file_list *files = &g->project->files;
    bool *matters = NEW_ARRAY(bool, files->count);
    uint64_t hash = g->context;
    for (size_t test = 0; test < g->setting->tests.count; test++) {
        if (mutated && !g->by_test[test][mutated->number])
            continue;
        hash = add_string(hash, g->setting->tests.items[test]);
        for (size_t i = 0; i < files->count; i++)
            matters[i] |= g->by_test[test][i];
    }
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i]->is_source && (matters[i] || g->setting->command))
            hash = hash_add(hash, files->items[i]->hash);
    return hash;
}

const char *basis_of(groundwork *g, const subject *mutant) {
    if (g->file != mutant->source) {
        g->file = mutant->source;
        g->of_file = hash_add(basis_of_file(g, file_at(g->project, g->file->name)),
                              hash_text(g->file->text));
    }
    /* An id does not tell what a user's mutator now makes of that place. */
    uint64_t hash = g->of_file;
    for (size_t i = 0; i < mutant->edits.count; i++) {
        const sx_edit *edit = &mutant->edits.items[i];
        hash = hash_add(hash_add(hash_add(hash, edit->start), edit->end), hash_text(edit->text));
    }
    return format("%016" PRIx64, hash);
}
