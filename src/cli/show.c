#include <inttypes.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/numbering.h"
#include "engine/id.h"
#include "engine/splice.h"
#include "report/colour.h"
#include "report/diff.h"

static const option options[] = {
    {"diff", NULL, "print a diff that `git apply` takes, not the whole source", 0},
    {0},
};

static bool find_mutant(const invocation *call, sx_cursor *cursor, sx_mutant *mutant) {
    const char *name = call->operands.items[1];
    uint64_t id;
    if (parse_id(name, &id))
        return find_id(cursor, id, mutant);
    if (name[0] == 'm')
        usage_error(call, "an ID is `m` and 16 hexadecimal digits, not `%s`", name);
    sx_seek(cursor, whole_number(call, "INDEX", name + (name[0] == '#')));
    return sx_next(cursor, mutant);
}

static enum status run(const invocation *call) {
    const sx_plan *plan = plan_from(call);
    const sx_source *source = read_or_quit(call, call->operands.items[0]);
    sx_mutant mutant;
    if (!find_mutant(call, sx_mutants(plan, source), &mutant)) {
        sx_error error;
        set_error(&error, SX_E_NAME, source->name,
                  "no mutant %s: there are %" PRIu64 ", numbered from 0", call->operands.items[1],
                  sx_count(plan, source));
        print_error(&error);
        return STATUS_NO;
    }
    splicer s = {.source = source};
    buffer out = {0};
    splice_mutation(&s, mutant.mutation);
    if (option_value(call, "diff"))
        put_diff(&out, source, &s.edits, (diff_style){.in_colour = wants_colour(STDOUT_FILENO)});
    else
        put_edited(&out, source, whole_text(source), &s.edits);
    print_buffer(&out);
    return STATUS_DONE;
}

const command show_command = {
    "show",
    "FILE INDEX|ID",
    "print one mutant's source",
    2,
    2,
    {options, numbering_options, dialect_options},
    "sxmut show main.rkt 3\n"
    "sxmut show main.rkt m9f2c41d07b3a55e0 --diff | git apply",
    run,
};
