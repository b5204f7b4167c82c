/* Loads the user's own mutators, which --rules and --plugin name. */
#include <dlfcn.h>
#include <unistd.h>

#include "analysis/analysis.h"
#include "cli/numbering.h"
#include "engine/registry.h"
#include "rules/rules.h"

const option extension_options[] = {
    {"rules", "FILE", .help = "add the mutators of a rule file", .is_repeatable = true},
    {"plugin", "FILE.so", .help = "add the mutators of a plug-in", .is_repeatable = true},
    {0},
};

/* Going on would renumber the mutants. If several threads fail, only one reports it. */
static void quit_for_rule(const sx_error *error) {
    static pthread_mutex_t first = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&first);
    quit_with(error);
}

static void add_rules(const char *path) {
    sx_error error;
    rule_file file;
    const sx_source *source = sx_read_file(path, SX_RACKET, &error);
    if (!source || !load_rules(source, quit_for_rule, &file, &error))
        quit_with(&error);
    for (size_t i = 0; i < file.mutators.count; i++)
        sx_register(file.mutators.items[i]);
    for (size_t i = 0; i < file.form_rows.count; i++)
        if (!add_form_row(source, file.form_rows.items[i], &error))
            quit_with(&error);
}

static const char *latest_plugin;

static void refuse_plugin(const char *problem) {
    quit_with(&(sx_error){SX_E_NAME, latest_plugin, .message = problem});
}

static void add_plugin(const char *path) {
    latest_plugin = path;
    if (access(path, R_OK) != 0)
        quit_with_errno(path);
    size_t known = registered_mutators().count;
    on_bad_registration(refuse_plugin);
    /* Without a slash, dlopen would search the system's folders instead. */
    void *plugin = dlopen(strchr(path, '/') ? path : format("./%s", path), RTLD_NOW);
    if (!plugin)
        refuse_plugin(format("cannot be loaded as a plug-in (%s)", dlerror()));
    void (*start)(void) = (void (*)(void))dlsym(plugin, "sx_plugin");
    if (start)
        start();
    if (registered_mutators().count == known)
        refuse_plugin("registers no mutator; a plug-in defines sx_plugin, which calls sx_register");
}

sx_mutators load_extensions(const invocation *call) {
    static sx_mutators loaded;
    static bool is_loaded;
    if (is_loaded)
        return loaded;
    is_loaded = true;
    size_t built_in = registered_mutators().count;
    for (size_t i = 0; i < call->options.count; i++) {
        const given_option *given = &call->options.items[i];
        if (strcmp(given->option->name, "rules") == 0)
            add_rules(given->value);
        else if (strcmp(given->option->name, "plugin") == 0)
            add_plugin(given->value);
    }
    sx_mutators all = registered_mutators();
    loaded = (sx_mutators){all.items + built_in, all.count - built_in};
    return loaded;
}
