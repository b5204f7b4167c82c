/* Puts sxmut's own Racket modules, and the adapted test frameworks, where the tests find them. They
 * are built into the binary as source. A cache keeps their bytecode for as long as all that the
 * compiler was seen to use stays the same. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/embed.h"
#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "os/progress.h"
#include "os/tree.h"
#include "process/inputs.h"
#include "racket/racket.h"

#define OLDEST_RACKET "8.0"

/* Each comes after those that it requires. The first two compile the others. */
/* clang-format off */
#define MODULES(W, S)                                                                              \
    W(install) W(adapters) W(raco) W(events) W(images) W(universe) W(substitutes) W(drive)         \
    W(system) W(messages) W(setting) W(project) W(stale) W(names) W(slots) W(switch) W(sites)      \
    W(expanded) W(observe) W(instrument) W(schemata) W(placements) W(accesses) W(build) W(clock)   \
    W(compare) W(profile) W(testing) W(plan) W(checkpoint) W(screen) W(trial) W(measure) W(server) \
    W(definitions) W(submission) W(graded) W(grader)                                               \
    S(limits) S(helper) S(turns) S(chance) S(expressions) S(values) S(hazards) S(layout) S(host)   \
    S(target) S(seeds) S(literals) S(scope) S(interpret) S(outcome) S(constants) S(vary) S(stock)  \
    S(calls) S(change) S(shrink) S(corpus) S(witness) S(search) S(passes) S(checks) S(supervise)   \
    S(verify) S(suggest) S(preview)
/* clang-format on */
enum { FIRST_COMPILED = 2 };

#define EMBED_WORKER(name) EMBED(name##_module, "src/racket/worker/" #name ".rkt")
#define EMBED_SEARCH(name) EMBED(name##_module, "src/racket/search/" #name ".rkt")
#define WORKER_ROW(name) {"worker/" #name ".rkt", name##_module},
#define SEARCH_ROW(name) {"search/" #name ".rkt", name##_module},
MODULES(EMBED_WORKER, EMBED_SEARCH)

static const struct {
    const char *file;
    sx_text (*text)(void);
} modules[] = {MODULES(WORKER_ROW, SEARCH_ROW)};

static const char *worker_folder(const snapshot *snapshot) {
    return shared_path(snapshot, "racket");
}

program worker_module_in(const workspace *workspace, const char *file, name_list arguments) {
    const snapshot *snapshot = workspace->snapshot;
    const char *script =
        path_for_tests(snapshot, format("%s/worker/%s", worker_folder(snapshot), file));
    program made = program_in(workspace, script_command(script, arguments));
    made.talks = made.reads_by_getenv = true;
    return made;
}

/* ---- The cache --------------------------------------------------------------------------- */

uint64_t worker_version(void) {
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(modules); i++)
        hash = hash_add(hash, hash_text(modules[i].text()));
    return hash;
}

/* Returns NULL if the user has no cache folder. Each sxmut and each `racket` has its own. */
static const char *cache_folder(void) {
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME"), *search = getenv("PATH");
    const char *racket = NULL;
    if (!caches || *caches != '/')
        caches = home && *home == '/' ? format("%s/.cache", home) : NULL;
    for (char *rest = format("%s", search ? search : ""); rest && !racket;)
        racket = real_path(format("%s/racket", strsep(&rest, ":")));
    uint64_t hash = hash_add(hash_text(text_of(racket ? racket : "")), worker_version());
    return caches ? format("%s/sxmut/%016" PRIx64, caches, hash) : NULL;
}

/* A build is named after its inputs and their state. Returns NULL if that is not known. */
static const char *build_name(dependencies *dependencies, sx_text inputs) {
    uint64_t state;
    return state_of_inputs(dependencies, inputs, &state)
               ? format("%016" PRIx64, hash_add(hash_text(inputs), state))
               : NULL;
}

static const char *current_build(const char *cache, dependencies *dependencies) {
    name_list builds = names_in(cache);
    for (size_t i = 0; i < builds.count; i++) {
        const char *build = path_in(cache, builds.items[i]), *name;
        sx_text inputs;
        if (read_file(path_in(build, "inputs"), SOURCE_SIZE_LIMIT, &inputs, &(sx_error){0}) &&
            (name = build_name(dependencies, inputs)) && strcmp(name, builds.items[i]) == 0)
            return build;
    }
    return NULL;
}

/* The cache's own name stands for the PATH. The locale and the time zone do not affect compiling.
 */
static sx_text inputs_of_build(dependencies *dependencies, name_list observed) {
    name_list kept = {0};
    for (size_t i = 0; i < observed.count; i++) {
        const char *input = observed.items[i];
        if (input[0] != INPUT_VARIABLE || !matches_one_of(input + 1, "PATH TZ* LANG* LC_*"))
            PUSH(kept, input);
    }
    return other_inputs(dependencies, kept);
}

/* Several runs may do this at once, and the first to finish wins. */
static void keep_build(const char *folder, const char *cache, dependencies *dependencies,
                       sx_text inputs) {
    const char *name = build_name(dependencies, inputs);
    char *draft = format("%s/.draft-XXXXXX", cache);
    sx_error ignored;
    if (!name || !make_folders(cache, &ignored) || !mkdtemp(draft))
        return;
    if (!mirror_tree(folder, draft, (struct timespec){0}, &ignored) ||
        !write_file(path_in(draft, "inputs"), inputs, &ignored) ||
        rename(draft, path_in(cache, name)) != 0)
        remove_tree(draft);
}

/* ---- Compiling --------------------------------------------------------------------------- */

static bool run_racket(const char *const *arguments, process_outcome *outcome, sx_error *error) {
    program racket = {arguments, .folder = "/", .is_observed = true, .reads_by_getenv = true};
    return run_program(&racket, (caps){0}, outcome, NULL, error);
}

/* A Racket that cannot be started is reported when the tests need it. */
static bool is_recent_or_absent(sx_error *error) {
    process_outcome outcome;
    if (!run_racket((const char *[]){"racket", "-n", "--version", NULL}, &outcome, error))
        return false;
    const char *mark = strstr(outcome.log.bytes, " v");
    const char *version =
        mark ? string_of((sx_text){mark + 2, strspn(mark + 2, "0123456789.")}) : "";
    return !*version || strverscmp(version, OLDEST_RACKET) >= 0 ||
           set_error(error, SX_E_IO, NULL,
                     "this is Racket %s, and sxmut needs " OLDEST_RACKET " or later", version);
}

/* Only sxmut's own code and the frameworks run for this, so it is not confined. */
static bool build(const char *folder, const char *cache, dependencies *dependencies,
                  sx_error *error) {
    name_list sources = {0};
    process_outcome outcome;
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        const char *path = path_in(folder, modules[i].file);
        if (!make_folders(folder_of(path), error) || !write_file(path, modules[i].text(), error))
            return false;
        if (i >= FIRST_COMPILED)
            PUSH(sources, path);
    }
    show_stage("Preparing this Racket, once");
    if (!is_recent_or_absent(error) ||
        !run_racket(script_command(path_in(folder, modules[0].file), sources), &outcome, error))
        return false;
    if (outcome.status == 0 && cache)
        keep_build(folder, cache, dependencies, inputs_of_build(dependencies, outcome.inputs));
    return true;
}

/* Racket looks for a module's bytecode in the first root before it looks beside the module. */
bool instrument(project *project, sx_error *error) {
    snapshot *snapshot = project->snapshot;
    dependencies *dependencies = start_dependencies(project, NULL);
    const char *folder = worker_folder(snapshot), *cache = cache_folder();
    const char *known = cache ? current_build(cache, dependencies) : NULL;
    if (!(known ? mirror_tree(known, folder, (struct timespec){0}, error)
                : build(folder, cache, dependencies, error)))
        return false;
    const char *roots = getenv("PLTCOMPILEDROOTS");
    if (rename(path_in(folder, "worker/bytecode"), path_in(snapshot->folder, "bytecode")) == 0)
        PUSH(snapshot->private_folders,
             (private_folder){"PLTCOMPILEDROOTS", "bytecode",
                              .after = format(":%s", roots ? roots : "")});
    return true;
}
