#include "cli/manifest.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/unicode.h"
#include "engine/id.h"
#include "engine/plan.h"
#include "report/json.h"

enum { MANIFEST_FORMAT = 1 };

static const char *hash_of(sx_text text) { return format("xxh3:%016" PRIx64, hash_text(text)); }

void put_name_bytes(buffer *out, const char *key, const char *name) {
    if (is_utf8(text_of(name)))
        return;
    put_json(out, "%s:[", key);
    for (const char *at = name; *at; at++)
        put_json(out, "%u", (uint8_t)*at);
    put_json(out, "]");
}

const char *recipe_fields(const invocation *call, const sx_plan *plan, const sx_source *source) {
    buffer out = {0};
    put_name_bytes(&out, "file_bytes", source->name);
    put_json(&out, "format:%u,version:%s,mutators:[", MANIFEST_FORMAT, SX_VERSION);
    for (size_t i = 0; i < plan->mutators.count; i++)
        put_json(&out, "%s", plan->mutators.items[i]->name);
    put_json(&out, "],top_level:%s,expressions:%s,dialect:%s,source_hash:%s",
             choice_name(call, "top-level", plan->top_level),
             choice_name(call, "expressions", plan->expressions),
             choice_name(call, "dialect", source->notation.dialect), hash_of(source->text));
    return buffer_text(&out).bytes;
}

typedef struct {
    sx_error place;
    const char *file, *id, *top_level, *expressions, *dialect, *source_hash;
    json_int_t index;
    json_t *mutators, *edits;
} entry;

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

/* The entry borrows from the JSON value. */
static json_t *read_entry(const char *line, entry *e) {
    json_error_t problem;
    int version = 0;
    json_t *json = json_loads(line, JSON_ALLOW_NUL, &problem);
    if (json && json_unpack(json, "{s:i}", "format", &version) == 0 && version > MANIFEST_FORMAT)
        refuse(e, format("this manifest has format %d, which needs a later sxmut", version));
    if (!json ||
        json_unpack_ex(json, &problem, 0, "{s:i s:s s:I s:s s:o s:s s:s s:s s:s}", "format",
                       &version, "file", &e->file, "index", &e->index, "id", &e->id, "mutators",
                       &e->mutators, "top_level", &e->top_level, "expressions", &e->expressions,
                       "dialect", &e->dialect, "source_hash", &e->source_hash) != 0)
        refuse(e, format("not a line of a manifest: %s", problem.text));
    e->edits = json_object_get(json, "edits");
    const json_t *bytes = json_object_get(json, "file_bytes");
    e->file = bytes ? name_from_bytes(e, bytes) : e->file;
    return json;
}

/* Rebuilds the numbering options of the export that wrote the entry. */
static invocation invocation_of(const invocation *call, const entry *e) {
    name_list words = {0};
    for (size_t i = 0; i < json_array_size(e->mutators); i++) {
        const char *name = json_string_value(json_array_get(e->mutators, i));
        PUSH(words, format("--mutators=%s", name ? name : "?"));
    }
    PUSH(words, format("--top-level=%s", e->top_level));
    PUSH(words, format("--expressions=%s", e->expressions));
    PUSH(words, format("--dialect=%s", e->dialect));
    PUSH(words, "FILE");
    return parse_arguments(call->command, words.items, words.count);
}

static bool is_users_own(const invocation *call, const sx_mutator *mutator) {
    sx_mutators own = load_extensions(call);
    for (size_t i = 0; i < own.count; i++)
        if (strcmp(own.items[i]->name, mutator->name) == 0)
            return true;
    return false;
}

/* An id tells where a mutator acts, and not what it puts there, which a user can change. */
static bool has_recorded_edits(const replay *made, const entry *e) {
    recorder recorder = {.splicer.source = made->source};
    buffer line = {0};
    put_record_json(&line, record_of(&recorder, &made->mutant, 0));
    end_json_line(&line);
    json_t *json = json_loadb(line.bytes, line.length, JSON_ALLOW_NUL, NULL);
    bool is_same = json_equal(json_object_get(json, "edits"), e->edits);
    json_decref(json);
    return is_same;
}

static replay replay_entry(const invocation *call, const entry *e) {
    invocation recorded = invocation_of(call, e);
    replay made = {.source =
                       read_or_quit(&recorded, strcmp(e->file, STDIN_NAME) == 0 ? "-" : e->file)};
    if (strcmp(hash_of(made.source->text), e->source_hash) != 0)
        refuse(e, format("%s has changed since this manifest was written", e->file));
    sx_cursor *cursor = sx_mutants(plan_from(&recorded), made.source);
    uint64_t id;
    sx_seek(cursor, (uint64_t)e->index);
    if (!sx_next(cursor, &made.mutant) || !parse_id(e->id, &id) || sx_mutant_id(cursor) != id ||
        (is_users_own(call, made.mutant.mutator) && !has_recorded_edits(&made, e)))
        refuse(e, "that index now names another mutant; have the rule files or plug-ins changed?");
    return made;
}

bool replay_mutant(const invocation *call, const char *manifest, const char *file,
                   const char *index_or_id, replay *found) {
    entry e = {.place = {SX_E_SYNTAX, manifest, 0, 1, NULL}};
    FILE *lines = fopen(manifest, "re");
    char *line = NULL;
    bool is_found = false;
    load_extensions(call);
    for (size_t size = 0; lines && !is_found && getline(&line, &size, lines) >= 0;) {
        const char *text = line + strspn(line, " \t\r\n\xEF\xBB\xBF");
        e.place.line++;
        if (!*text)
            continue;
        json_t *json = read_entry(text, &e);
        is_found = (!file || strcmp(tidy_path(file), e.file) == 0) &&
                   (strcmp(index_or_id, e.id) == 0 ||
                    strcmp(index_or_id, format("%" JSON_INTEGER_FORMAT, e.index)) == 0);
        if (is_found)
            *found = replay_entry(call, &e);
        json_decref(json);
    }
    if (!lines || ferror(lines))
        quit_with_errno(manifest);
    free(line);
    fclose(lines);
    return is_found;
}
