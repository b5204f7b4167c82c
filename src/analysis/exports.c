/* Finds the names of the table to which a project's own module gives another meaning. */
#include <pthread.h>
#include <sys/stat.h>

#include "analysis/scope.h"

/* A module may pass on what another exports, but no further than this. */
enum { MOST_STEPS = 4 };

static const sx_node *defined_by(const sx_node *form) {
    const sx_node *name = sx_item(form, 1);
    if (!looks_like_definition(form) && !sx_is_form(form, "struct"))
        return NULL;
    while (sx_is_pair(name))
        name = name->items[0];
    return sx_is_symbol(name, NULL) ? name : NULL;
}

typedef struct {
    const sx_source *source;
    node_map defined;
    node_array *names;
    int steps;
} module;

static node_array exports_of(const char *requirer, const sx_node *path, int steps);

static void add_name(const module *m, const sx_node *name) {
    if (sx_is_symbol(name, NULL) && find_known(name))
        PUSH(*m->names, sx_symbol(string_of(sx_text_of(name))));
}

static void add_provided(const module *m, const sx_node *spec) {
    const sx_node *head = sx_item(spec, 0);
    if (spec->kind == SX_SYMBOL && node_map_find(&m->defined, spec))
        add_name(m, spec);
    for (size_t i = 0; sx_is_symbol(head, "all-defined-out") && i < m->source->forms->length; i++)
        add_name(m, defined_by(m->source->forms->items[i]));
    for (size_t i = 1; i < sx_length(spec); i++) {
        const sx_node *item = spec->items[i];
        if (sx_is_one_of(head, "provide combine-out protect-out") ||
            (i == 1 && sx_is_symbol(head, "except-out")))
            add_provided(m, item);
        else if (sx_is_symbol(head, "rename-out"))
            add_name(m, sx_item(item, 1));
        else if (sx_is_one_of(head, "contract-out provide/contract") && sx_is_pair(item))
            sx_is_form(item, "rename") ? add_name(m, sx_item(item, 2))
                                       : add_provided(m, item->items[0]);
        node_array passed = sx_is_symbol(head, "all-from-out")
                                ? exports_of(m->source->name, item, m->steps + 1)
                                : (node_array){0};
        for (size_t k = 0; k < passed.count; k++)
            add_name(m, passed.items[k]);
    }
}

static node_array *read_exports(const char *path, int steps) {
    module m = {sx_read_file(path, SX_DETECT, &(sx_error){0}), .names = NEW(node_array),
                .steps = steps};
    if (!m.source)
        return m.names;
    const sx_node *forms = m.source->forms;
    for (size_t i = 0; i < sx_length(forms); i++)
        if (defined_by(forms->items[i]))
            node_map_add(&m.defined, defined_by(forms->items[i]));
    for (size_t i = 0; i < sx_length(forms); i++)
        if (sx_is_one_of(sx_item(forms->items[i], 0), "provide provide/contract"))
            add_provided(&m, forms->items[i]);
    return m.names;
}

/* Many files require one module, so each is read once for as long as it is unchanged. */
static node_array exports_of(const char *requirer, const sx_node *name, int steps) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static node_map known;
    const char *slash = strrchr(requirer, '/');
    struct stat file;
    if (!sx_is(name, SX_STRING) || steps > MOST_STEPS)
        return (node_array){0};
    const char *path = format("%.*s%s", slash ? (int)(slash + 1 - requirer) : 0, requirer,
                              string_of(sx_text_of(name)));
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return (node_array){0};
    const sx_node *key = sx_symbol(format("%d %ju %ju %jd.%ld", steps, (uintmax_t)file.st_dev,
                                          (uintmax_t)file.st_ino, (intmax_t)file.st_ctim.tv_sec,
                                          file.st_ctim.tv_nsec));
    pthread_mutex_lock(&lock);
    node_array *names = node_map_add(&known, key)->pointer;
    pthread_mutex_unlock(&lock);
    if (!names) {
        names = read_exports(path, steps);
        pthread_mutex_lock(&lock);
        node_map_add(&known, key)->pointer = names;
        pthread_mutex_unlock(&lock);
    }
    return *names;
}

void import_own_module(scope *scope, const sx_node *path, sx_span span) {
    node_array names = exports_of(scope->file, path, 0);
    for (size_t i = 0; i < names.count; i++)
        bind_name(scope, names.items[i],
                  (binding){span.start, span.end, BINDS_UNKNOWN, .binder = path});
}
