#include "racket/worker_program.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/embed.h"
#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "racket/script.h"

#define WORKER "src/racket/worker/"
EMBED(boot_module, WORKER "boot.rkt")
EMBED(install_module, WORKER "install.rkt")
EMBED(system_module, WORKER "system.rkt")
EMBED(setting_module, WORKER "setting.rkt")
EMBED(project_module, WORKER "project.rkt")
EMBED(switch_module, WORKER "switch.rkt")
EMBED(schemata_module, WORKER "schemata.rkt")
EMBED(observer_module, WORKER "observer.rkt")
EMBED(rackunit_module, WORKER "rackunit.rkt")
EMBED(text_ui_module, WORKER "text-ui.rkt")
EMBED(test_engine_module, WORKER "test-engine.rkt")
EMBED(profile_module, WORKER "profile.rkt")
EMBED(steps_module, WORKER "steps.rkt")
EMBED(testing_module, WORKER "testing.rkt")
EMBED(plan_module, WORKER "plan.rkt")
EMBED(server_module, WORKER "server.rkt")

/* The first two compile the others. */
enum { FIRST_COMPILED = 2 };
static const struct {
    const char *name;
    sx_text (*text)(void);
} modules[] = {
    {"boot", boot_module},
    {"install", install_module},
    {"system", system_module},
    {"setting", setting_module},
    {"project", project_module},
    {"switch", switch_module},
    {"schemata", schemata_module},
    {"observer", observer_module},
    {"rackunit", rackunit_module},
    {"text-ui", text_ui_module},
    {"test-engine", test_engine_module},
    {"profile", profile_module},
    {"steps", steps_module},
    {"testing", testing_module},
    {"plan", plan_module},
    {"server", server_module},
};

/* NULL if the user has none that can be written to. */
static const char *cache_folder(uint64_t hash) {
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!caches || *caches != '/')
        caches = home && *home == '/' ? format("%s/.cache", home) : NULL;
    const char *folder = caches ? format("%s/sxmut/%016" PRIx64, caches, hash) : NULL;
    sx_error error;
    return folder && make_folders(folder, &error) && access(folder, W_OK) == 0 ? folder : NULL;
}

static const char *module_path(const worker_program *program, size_t number) {
    return format("%s/%s.rkt", program->folder, modules[number].name);
}

/* The tests get a copy, so that they cannot change the cache, and nobody can take it from them. */
static bool copy_cache(const worker_program *program, sx_error *error) {
    name_list builds = names_in(program->cache);
    for (size_t i = 0; i < builds.count; i++) {
        const char *copy = format("%s/cache/%s", program->folder, builds.items[i]);
        if (builds.items[i][0] != '.' && !is_folder(copy) &&
            !mirror_tree(path_in(program->cache, builds.items[i]), copy, (struct timespec){0},
                         error))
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
    return make_folders(copy, error) && copy_cache(program, error);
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
            set_error(error, SX_E_IO, NULL, "its own code does not compile (%.*s)",
                      (int)strcspn(outcome.log.bytes, "\n"), outcome.log.bytes));
}

bool compile_worker(worker_program *program, sx_error *error) {
    pthread_mutex_lock(&program->lock);
    bool is_compiled = program->is_compiled =
        program->is_compiled || (run_compiler(program, error) && copy_cache(program, error));
    pthread_mutex_unlock(&program->lock);
    return is_compiled;
}

const char *const *worker_arguments(const worker_program *program, const char *setting_file) {
    name_list arguments = {0};
    PUSH(arguments, path_for_tests(program->snapshot, setting_file));
    PUSH(arguments, path_for_tests(program->snapshot, path_in(program->folder, "cache")));
    return script_command(path_for_tests(program->snapshot, module_path(program, 0)), arguments);
}
