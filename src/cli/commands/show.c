/* `sxmut show` prints one mutant, as source or as a diff. */
#include <inttypes.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/manifest.h"
#include "engine/id.h"
#include "os/colour.h"
#include "report/diff.h"
#include "select/changes.h"

static const option options[] = {
    {"diff", NULL, .help = "print a diff that `git apply` takes, not the whole source"},
    {"manifest", "FILE", .help = "take the mutators and selectors from a manifest"},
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
    return indexes_text(indexes_from(call, name));
}

static bool find_in_source(const invocation *call, const char *name, replay *found,
                           sx_error *error) {
    if (call->operands.count == 1)
        usage_error(call, "expected FILE INDEX|ID");
    const sx_plan *plan = plan_from(call);
    found->source = read_or_quit(call, call->operands.items[0]);
    pick wanted = {0};
    sx_mutant by_id;
    uint64_t id;
    if (!parse_id(name, &id))
        wanted.indexes = indexes_from(call, name);
    else if (find_id(sx_mutants(plan, found->source), id, &by_id))
        PUSH(wanted.indexes, by_id.index);
    found->mutant.fate = PICK_MISSING;
    if (wanted.indexes.count > 0)
        found->mutant = *find_picks(plan, found->source, (pick_list){&wanted, 1, 1});
    if (found->mutant.fate == PICK_OVERLAPS)
        return set_error(error, SX_E_NAME, found->source->name, OVERLAP_MESSAGE, name);
    return found->mutant.fate == PICK_FOUND ||
           set_error(error, SX_E_NAME, found->source->name,
                     "no mutant %s: there are %" PRIu64 ", numbered from 0", name,
                     sx_count(plan, found->source));
}

static bool find_in_manifest(const invocation *call, const char *name, replay *found,
                             sx_error *error) {
    const char *manifest = option_value(call, "manifest");
    const char *file = call->operands.count == 2 ? call->operands.items[0] : NULL;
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
    buffer out = {0};
    if (option_value(call, "diff"))
        put_patch(&out, source, &found.mutant.edits);
    else
        put_edited(&out, source, whole_text(source), &found.mutant.edits);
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
