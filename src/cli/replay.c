/* Reads a manifest, and makes its mutants again. */
#include <jansson.h>
#include <stdio.h>

#include "cli/filters.h"
#include "cli/manifest.h"
#include "engine/id.h"
#include "report/json.h"

#define RECORDED_NAMES "mutators top-level expressions dialect"

typedef struct {
    sx_error place;
    const char *file, *id, *source_hash, *mutators, *top_level, *expressions, *dialect;
    const char *edits;                      /* This is JSON. */
    const char *seed, *filters, *toolchain; /* These may be NULL. */
    pick pick;
    uint64_t stratum_size;
} entry;

typedef ARRAY(entry) manifest_entries;

/* ---- Reading ----------------------------------------------------------------------------- */

static _Noreturn void refuse(const entry *entry, const char *message) {
    sx_error error = entry->place;
    error.message = message;
    quit_with(&error);
}

static const char *name_from_bytes(const entry *e, const json_t *bytes) {
    buffer name = {0};
    do {
        json_int_t byte = json_integer_value(json_array_get(bytes, name.length));
        if (byte < 1 || byte > UINT8_MAX)
            refuse(e, "not a line of a manifest: file_bytes is no array of bytes");
        put_byte(&name, (char)byte);
    } while (name.length < json_array_size(bytes));
    return buffer_text(&name).bytes;
}

static const char *text_in(const json_t *json, const char *key) {
    const char *value = json_string_value(json_object_get(json, key));
    return value ? format("%s", value) : NULL;
}

static const char *required_text(const entry *e, const json_t *json, const char *key) {
    if (!text_in(json, key))
        refuse(e, format("not a line of a manifest: it has no `%s`", key));
    return text_in(json, key);
}

static const char *edits_in(const json_t *json) {
    char *dumped = json_dumps(json_object_get(json, "edits"), JSON_COMPACT | JSON_SORT_KEYS);
    const char *copy = format("%s", dumped ? dumped : "");
    free(dumped);
    return copy;
}

static const char *joined_names(const json_t *names) {
    buffer all = {0};
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        put_format(&all, "%s%s", i > 0 ? "," : "", name ? name : "?");
    }
    return buffer_text(&all).bytes;
}

static void read_fields(const json_t *json, entry *e) {
    const json_t *bytes = json_object_get(json, "file_bytes"),
                 *index = json_object_get(json, "index");
    e->file = bytes ? name_from_bytes(e, bytes) : required_text(e, json, "file");
    e->id = required_text(e, json, "id");
    e->source_hash = required_text(e, json, "source_hash");
    e->top_level = required_text(e, json, "top_level");
    e->expressions = required_text(e, json, "expressions");
    e->dialect = required_text(e, json, "dialect");
    e->mutators = joined_names(json_object_get(json, "mutators"));
    e->edits = edits_in(json);
    e->seed = text_in(json, "seed");
    e->filters = text_in(json, "filters");
    e->toolchain = text_in(json, "toolchain");
    e->pick.stratum = text_in(json, "stratum");
    e->stratum_size = json_integer_value(json_object_get(json, "stratum_size"));
    if (!parse_indexes(json_is_integer(index)
                           ? format("%" JSON_INTEGER_FORMAT, json_integer_value(index))
                           : required_text(e, json, "index"),
                       &e->pick.indexes))
        refuse(e, "not a line of a manifest: `index` is no index");
}

static void read_entry(const char *line, entry *e) {
    json_error_t problem;
    json_int_t version;
    json_t *json = json_loads(line, JSON_ALLOW_NUL, &problem);
    if (!json || json_unpack_ex(json, &problem, 0, "{s:I}", "format", &version) != 0)
        refuse(e, format("not a line of a manifest: %s", problem.text));
    if (version > MANIFEST_FORMAT)
        refuse(e, format("this manifest has format %lld, which needs a later sxmut", version));
    read_fields(json, e);
    json_decref(json);
}

/* Reads the entries until the function returns true. */
static bool find_entry(const char *manifest, bool (*is_wanted)(const entry *, void *),
                       void *context, entry *e) {
    FILE *lines = fopen(manifest, "re");
    char *line = NULL;
    bool is_found = false;
    *e = (entry){.place = {SX_E_SYNTAX, manifest, 0, 1, NULL}};
    for (size_t size = 0; lines && !is_found && getline(&line, &size, lines) >= 0;) {
        const char *text = line + strspn(line, " \t\r\n\xEF\xBB\xBF");
        e->place.line++;
        if (!*text)
            continue;
        read_entry(text, e);
        is_found = is_wanted(e, context);
    }
    if (!lines || ferror(lines))
        quit_with_errno(manifest);
    free(line);
    fclose(lines);
    return is_found;
}

/* ---- Making mutants again ---------------------------------------------------------------- */

static void refuse_typed(const invocation *call, const char *names) {
    for (sx_text name; next_word(&names, &name);)
        if (option_value(call, string_of(name)))
            usage_error(call, "the manifest settles --%s", string_of(name));
}

/* Gives the call with the numbering options that wrote the entry. */
static invocation numbered_as(const invocation *call, const entry *e) {
    const char *words[] = {
        format("--mutators=%s", e->mutators), format("--top-level=%s", e->top_level),
        format("--expressions=%s", e->expressions), format("--dialect=%s", e->dialect), "FILE"};
    invocation recorded = parse_arguments(call->command, words, COUNT_OF(words));
    invocation all = without_options(call, RECORDED_NAMES);
    for (size_t i = 0; i < recorded.options.count; i++)
        PUSH(all.options, recorded.options.items[i]);
    return all;
}

static const sx_source *unchanged_source(const invocation *call, const entry *e) {
    invocation recorded = numbered_as(call, e);
    const sx_source *source =
        read_or_quit(&recorded, strcmp(e->file, STDIN_NAME) == 0 ? "-" : e->file);
    if (strcmp(source_hash_of(source), e->source_hash) != 0)
        refuse(e, format("%s has changed since this manifest was written", e->file));
    return source;
}

static bool has_users_mutator(const invocation *call, const picked *made) {
    sx_mutators own = load_extensions(call);
    for (size_t i = 0; i < own.count; i++)
        for (size_t k = 0; k < made->parts.count; k++)
            if (strcmp(own.items[i]->name, made->parts.items[k].mutator->name) == 0)
                return true;
    return false;
}

static bool has_recorded_edits(const picked *made, const entry *e) {
    buffer line = {0};
    put_record_json(&line, &(record){.edits = made->edits});
    end_json_line(&line);
    json_t *json = json_loadb(line.bytes, line.length, JSON_ALLOW_NUL, NULL);
    bool is_same = strcmp(edits_in(json), e->edits) == 0;
    json_decref(json);
    return is_same;
}

/* An id tells where a mutator acts, and not what it puts there, which a user can change. */
static void check_same(const invocation *call, const picked *made, const entry *e) {
    if (made->fate != PICK_FOUND || strcmp(id_string(made->id), e->id) != 0 ||
        (has_users_mutator(call, made) && !has_recorded_edits(made, e)))
        refuse(e, "that index now names another mutant; have the rule files or plug-ins changed?");
}

static bool is_named(const entry *e, void *names) {
    const char *file = ((const char **)names)[0], *name = ((const char **)names)[1];
    return (!file || strcmp(tidy_path(file), e->file) == 0) &&
           (strcmp(name, e->id) == 0 || strcmp(name, indexes_text(e->pick.indexes)) == 0);
}

bool replay_mutant(const invocation *call, const char *manifest, const char *file,
                   const char *index_or_id, replay *found) {
    entry e;
    refuse_typed(call, RECORDED_NAMES);
    load_extensions(call);
    if (!find_entry(manifest, is_named, (const char *[]){file, index_or_id}, &e))
        return false;
    invocation recorded = numbered_as(call, &e);
    found->source = unchanged_source(call, &e);
    found->mutant = *find_picks(plan_from(&recorded), found->source, (pick_list){&e.pick, 1, 1});
    check_same(call, &found->mutant, &e);
    return true;
}

/* ---- A run ------------------------------------------------------------------------------- */

static bool add_entry(const entry *e, void *context) {
    manifest_entries *all = context;
    const entry *first = all->count > 0 ? all->items : e;
    if (strcmp(e->mutators, first->mutators) != 0 || strcmp(e->top_level, first->top_level) != 0 ||
        strcmp(e->expressions, first->expressions) != 0)
        refuse(e, "this line numbers its mutants unlike the first, and a run has one numbering");
    PUSH(*all, *e);
    all->items[all->count - 1].mutators = all->items[0].mutators;
    return false;
}

static int by_file_and_indexes(const void *a, const void *b) {
    const entry *x = a, *y = b;
    int order = strcmp(x->file, y->file);
    return order ? order : strverscmp(indexes_text(x->pick.indexes), indexes_text(y->pick.indexes));
}

/* The manifest is read only once, as it may be a pipe. */
static manifest_entries entries_of_call(const invocation *call) {
    static manifest_entries all;
    const char *path = option_value(call, "manifest");
    if (all.count > 0)
        return all;
    find_entry(path, add_entry, &all, &(entry){0});
    if (all.count == 0)
        quit_with(&(sx_error){.file = path, .message = "lists no mutant"});
    SORT(all, by_file_and_indexes);
    return all;
}

invocation with_manifest(const invocation *call, const invocation *typed) {
    if (!option_value(call, "manifest"))
        return *call;
    refuse_typed(typed, RECORDED_NAMES " " FILTER_NAMES);
    entry first = entries_of_call(call).items[0];
    const sx_source *detected = sx_read_file(first.file, SX_DETECT, &(sx_error){0});
    if (detected &&
        strcmp(choice_name(call, "dialect", sx_source_dialect(detected)), first.dialect) == 0)
        first.dialect = "auto";
    invocation numbered = numbered_as(call, &first);
    return without_options(&numbered, FILTER_NAMES);
}

/* A line that is repeated counts once. */
static source_file file_of_entries(const invocation *call, const sx_plan *plan, const entry *first,
                                   const entry *end) {
    source_file file = {first->file, true, .has_only_picks = true,
                        .source = unchanged_source(call, first)};
    ARRAY(const entry *) kept = {0};
    for (const entry *e = first; e < end; e++) {
        if (strcmp(e->source_hash, first->source_hash) != 0)
            unchanged_source(call, e);
        if (e == first || by_file_and_indexes(e - 1, e) != 0) {
            PUSH(file.picks, e->pick);
            PUSH(kept, e);
        }
    }
    const picked *made = find_picks(plan, file.source, file.picks);
    for (size_t i = 0; i < kept.count; i++)
        check_same(call, &made[i], kept.items[i]);
    return file;
}

/* Lines of several samples, or of a sample and of none, have no weights. */
static void add_strata(choice *choice, manifest_entries all) {
    node_map seen = {0};
    for (const entry *e = all.items; e < all.items + all.count; e++) {
        size_t *size = e->pick.stratum
                           ? &node_map_add(&seen, sx_bytes(text_of(e->pick.stratum)))->number
                           : NULL;
        if (!size || (*size > 0 && *size != e->stratum_size) ||
            !*e->pick.stratum != !*all.items->pick.stratum) {
            choice->strata.count = choice->population = 0;
            return;
        }
        if (!*e->pick.stratum)
            choice->population = e->stratum_size;
        else if (*size == 0)
            PUSH(choice->strata, (stratum){e->pick.stratum, e->stratum_size});
        *size = e->stratum_size;
    }
}

choice manifest_choice(const invocation *call, name_list paths, const char **toolchain) {
    manifest_entries all = entries_of_call(call);
    choice choice = {.dialect = dialect_from(call),
                     .plan = plan_from(call),
                     .filters.is_for_run = true,
                     .seed = all.items->seed,
                     .filter_words = all.items->filters};
    const char *here = real_path(".");
    name_list folders = {0};
    bool has_all = true;
    for (size_t i = 0; i < paths.count; i++)
        PUSH(folders, path_in(here, paths.items[i]));
    for (const entry *first = all.items, *end; first < all.items + all.count; first = end) {
        for (end = first; end < all.items + all.count && strcmp(end->file, first->file) == 0;)
            end++;
        bool is_wanted = is_within_any(folders, path_in(here, first->file));
        if (!is_wanted && call->operands_before_dashes == 0)
            refuse(first,
                   format("%s lies outside the project, which is the current folder", first->file));
        if (is_wanted)
            PUSH(choice.files, file_of_entries(call, choice.plan, first, end));
        has_all &= is_wanted;
    }
    if (has_all)
        add_strata(&choice, all);
    *toolchain = all.items->toolchain;
    return choice;
}
