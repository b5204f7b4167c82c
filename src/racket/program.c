#include "racket/program.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/embed.h"
#include "base/file.h"
#include "base/hash.h"
#include "run/script.h"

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

bool unpack_worker(const char *folder, worker_program *program, sx_error *error) {
    uint64_t hash = 0;
    *program = (worker_program){.boot = format("%s/%s.rkt", folder, modules[0].name)};
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        const char *path = format("%s/%s.rkt", folder, modules[i].name);
        if (!write_file(path, modules[i].text(), error))
            return false;
        hash = hash_add(hash, hash_text(modules[i].text()));
        if (i >= FIRST_COMPILED)
            PUSH(program->modules, path);
    }
    const char *cache = cache_folder(hash);
    program->cache = cache ? cache : folder;
    return true;
}

const char *const *worker_arguments(const worker_program *program, const char *setting_file) {
    name_list arguments = {0};
    PUSH(arguments, setting_file);
    PUSH(arguments, program->cache);
    for (size_t i = 0; i < program->modules.count; i++)
        PUSH(arguments, program->modules.items[i]);
    return script_command(program->boot, arguments);
}
