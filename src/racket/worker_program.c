/* Unpacks and compiles the worker's Racket modules, which are built into the binary. */
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/embed.h"
#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "racket/racket.h"
#include "racket/worker.h"

/* Each has a name in C, and a file in worker/. The first two compile the others. */
#define MODULES(X)                                                                                 \
    X(boot, "boot.rkt")                                                                            \
    X(install, "install.rkt")                                                                      \
    X(system, "system.rkt")                                                                        \
    X(setting, "setting.rkt")                                                                      \
    X(project, "project.rkt")                                                                      \
    X(switch, "switch.rkt")                                                                        \
    X(schemata, "schemata.rkt")                                                                    \
    X(observer, "observer.rkt")                                                                    \
    X(rackunit, "rackunit.rkt")                                                                    \
    X(text_ui, "text-ui.rkt")                                                                      \
    X(raco_testing, "raco-testing.rkt")                                                            \
    X(test_engine, "test-engine.rkt")                                                              \
    X(profile, "profile.rkt")                                                                      \
    X(steps, "steps.rkt")                                                                          \
    X(testing, "testing.rkt")                                                                      \
    X(plan, "plan.rkt")                                                                            \
    X(server, "server.rkt")
enum { FIRST_COMPILED = 2 };

#define EMBED_MODULE(name, file) EMBED(name##_module, "src/racket/worker/" file)
#define MODULE_ROW(name, file) {file, name##_module},
MODULES(EMBED_MODULE)

static const struct {
    const char *file;
    sx_text (*text)(void);
} modules[] = {MODULES(MODULE_ROW)};

/* Returns NULL if the user has no cache folder that can be written to. */
static const char *cache_folder(uint64_t hash) {
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!caches || *caches != '/')
        caches = home && *home == '/' ? format("%s/.cache", home) : NULL;
    const char *folder = caches ? format("%s/sxmut/%016" PRIx64, caches, hash) : NULL;
    sx_error error;
    return folder && make_folders(folder, &error) && access(folder, W_OK) == 0 ? folder : NULL;
}

static const char *module_path(const worker_program *program, size_t number) {
    return path_in(program->folder, modules[number].file);
}

/* A link will do, unless the cache lies in the project, whose copy has no bytecode. */
static bool share_cache(const worker_program *program, sx_error *error) {
    name_list builds = names_in(program->cache);
    for (size_t i = 0; i < builds.count; i++) {
        const char *build = real_path(path_in(program->cache, builds.items[i]));
        const char *shared = format("%s/cache/%s", program->folder, builds.items[i]);
        if (!build || builds.items[i][0] == '.' || is_folder(shared))
            continue;
        if (path_within(program->snapshot->root, build)
                ? !mirror_tree(build, shared, (struct timespec){0}, error)
                : symlink(build, shared) != 0 && !io_error(error, shared))
            return false;
    }
    return true;
}

bool unpack_worker(const snapshot *snapshot, const char *folder, worker_program *program,
                   sx_error *error) {
    uint64_t hash = 0;
    *program = (worker_program){snapshot, folder, .lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        if (!write_file(module_path(program, i), modules[i].text(), error))
            return false;
        hash = hash_add(hash, hash_text(modules[i].text()));
    }
    const char *cache = cache_folder(hash), *copy = path_in(folder, "cache");
    program->cache = cache ? cache : copy;
    return make_folders(copy, error) && share_cache(program, error);
}

static bool run_compiler(const worker_program *program, sx_error *error) {
    name_list arguments = {0};
    PUSH(arguments, "compile");
    PUSH(arguments, program->cache);
    for (size_t i = FIRST_COMPILED; i < COUNT_OF(modules); i++)
        PUSH(arguments, module_path(program, i));
    struct program compiler = {.arguments = script_command(module_path(program, 0), arguments)};
    process_outcome outcome;
    return run_program(&compiler, (caps){0}, &outcome, NULL, error) &&
           (outcome.status == 0 ||
            set_error(error, SX_E_IO, NULL, "its own code does not compile (%s)",
                      first_line(outcome.log.bytes)));
}

bool compile_worker(worker_program *program, sx_error *error) {
    pthread_mutex_lock(&program->lock);
    bool is_compiled = program->is_compiled =
        program->is_compiled || (run_compiler(program, error) && share_cache(program, error));
    pthread_mutex_unlock(&program->lock);
    return is_compiled;
}

const char *const *worker_arguments(const worker_program *program, const char *setting_file) {
    name_list arguments = {0};
    PUSH(arguments, path_for_tests(program->snapshot, setting_file));
    PUSH(arguments, path_for_tests(program->snapshot, path_in(program->folder, "cache")));
    return script_command(path_for_tests(program->snapshot, module_path(program, 0)), arguments);
}
