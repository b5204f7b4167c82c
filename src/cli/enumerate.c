#include "cli/numbering.h"
#include "datum/write.h"
#include "engine/cursor.h"
#include "engine/mutation.h"

static enum status run(const invocation *call) {
    const sx_plan *plan = plan_from(call);
    const sx_source *source = read_or_quit(call, call->operands.items[0]);
    sx_cursor *cursor = sx_mutants(plan, source);
    buffer out = {0};
    for (sx_mutant mutant; sx_next(cursor, &mutant);) {
        const sx_node *program = program_of(source, with_mutation(source->forms, mutant.mutation));
        put_datum(&out, mutated_result(program, mutant.index + 1), plain_notation(source));
        put_byte(&out, '\n');
        print_buffer(&out);
    }
    return STATUS_DONE;
}

const command enumerate_command = {
    "enumerate",
    "FILE",
    "print each mutant whole, as (mutated stx n)",
    1,
    1,
    {numbering_options, dialect_options},
    "sxmut enumerate main.rkt\n"
    "echo '(+ 1 x)' | sxmut enumerate -m code -",
    run,
};
