/* `sxmut show` prints one mutant, as source or as a diff. */
#include <inttypes.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/manifest.h"
#include "engine/id.h"
#include "engine/splice.h"
#include "os/colour.h"
#include "report/diff.h"
#include "select/changes.h"

static const option options[] = {
    {"diff", NULL, .help = "print a diff that `git apply` takes, not the whole source"},
    {"manifest", "FILE", .help = "take the mutators and selectors from export's manifest"},
    {0},
};

/* Gives an id, or an index without the # that a listing puts before it. */
static const char *mutant_name(const invocation *call) {
    const char *name = call->operands.items[call->operands.count - 1];
    uint64_t id;
    if (parse_id(name, &id))
        return name;
    if (call->operands.count == 1)
        usage_error(call, "expected FILE INDEX|ID");
    if (name[0] == 'm')
        usage_error(call, "an ID is `m` and 16 hexadecimal digits, not `%s`", name);
    return format("%" PRIu64, whole_number(call, "INDEX", name + (name[0] == '#')));
}

static bool find_in_source(const invocation *call, const char *name, replay *found,
                           sx_error *error) {
    if (call->operands.count == 1)
        usage_error(call, "expected FILE INDEX|ID");
    const sx_plan *plan = plan_from(call);
    found->source = read_or_quit(call, call->operands.items[0]);
    sx_cursor *cursor = sx_mutants(plan, found->source);
    uint64_t id;
    bool is_id = parse_id(name, &id);
    sx_seek(cursor, is_id ? 0 : whole_number(call, "INDEX", name));
    return (is_id ? find_id(cursor, id, &found->mutant) : sx_next(cursor, &found->mutant)) ||
           set_error(error, SX_E_NAME, found->source->name,
                     "no mutant %s: there are %" PRIu64 ", numbered from 0", name,
                     sx_count(plan, found->source));
}

static bool find_in_manifest(const invocation *call, const char *name, replay *found,
                             sx_error *error) {
    const char *manifest = option_value(call, "manifest");
    const char *file = call->operands.count == 2 ? call->operands.items[0] : NULL;
    const char *recorded[] = {"mutators", "top-level", "expressions", "dialect"};
    for (size_t i = 0; i < COUNT_OF(recorded); i++)
        if (option_value(call, recorded[i]))
            usage_error(call, "the manifest settles --%s", recorded[i]);
    return replay_mutant(call, manifest, file, name, found) ||
           set_error(error, SX_E_NAME, manifest, "lists no mutant %s%s%s", name, file ? " of " : "",
                     file ? file : "");
}

static void put_patch(buffer *out, const sx_source *source, const edit_list *edits) {
    diff_path name = diff_path_of(source);
    put_diff(out, source, edits, (diff_style){name.path, .in_colour = wants_colour(STDOUT_FILENO)});
    if (name.folder)
        print_error(&(sx_error){.message = format("apply this diff in %s", name.folder)});
}

static enum status run(const invocation *call) {
    replay found;
    sx_error error;
    if (!(option_value(call, "manifest") ? find_in_manifest : find_in_source)(
            call, mutant_name(call), &found, &error)) {
        print_error(&error);
        return STATUS_NO;
    }
    const sx_source *source = found.source;
    splicer s = {.source = source};
    buffer out = {0};
    splice_mutation(&s, found.mutant.mutation);
    if (option_value(call, "diff"))
        put_patch(&out, source, &s.edits);
    else
        put_edited(&out, source, whole_text(source), &s.edits);
    print_buffer(&out);
    return STATUS_DONE;
}

const command show_command = {
    "show",
    "FILE INDEX|ID",
    "print one mutant's source",
    1,
    2,
    {options, NUMBERING_OPTIONS},
    "sxmut show main.rkt 3\n"
    "sxmut show main.rkt m9f2c41d07b3a55e0 --diff | git apply\n"
    "sxmut show --manifest mutants/manifest.jsonl m9f2c41d07b3a55e0",
    run,
};
