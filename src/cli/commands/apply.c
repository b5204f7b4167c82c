/* `sxmut apply` applies one mutator to one expression. */
#include "cli/numbering.h"
#include "datum/write.h"
#include "engine/cursor.h"

static const option options[] = {
    {"scope", "FILE", .help = "the file whose names an id swap chooses among"},
    {0},
};

static const sx_source *read_expression(const invocation *call, const char *text) {
    sx_error error;
    sx_dialect dialect = dialect_from(call);
    const sx_source *source = read_fragment(
        "EXPR", text_of(text), (notation){.dialect = dialect ? dialect : SX_RACKET}, &error);
    if (!source)
        quit_with(&error);
    if (source->forms->length != 1)
        usage_error(call, "EXPR must be one datum, not %u", source->forms->length);
    return source;
}

static enum status run(const invocation *call) {
    load_extensions(call);
    sx_error error;
    const sx_mutator *mutator = sx_mutator_new(call->operands.items[0], &error);
    if (!mutator)
        quit_with(&error);
    const sx_source *source = read_expression(call, call->operands.items[1]);
    const char *scope_path = option_value(call, "scope");
    const sx_source *scope = scope_path ? read_or_quit(call, scope_path) : source;
    uint64_t index =
        call->operands.count > 2 ? whole_number(call, "INDEX", call->operands.items[2]) : 0;
    buffer out = {0};
    put_datum(&out, mutated_expression(mutator, source, scope->forms, index), source->notation);
    put_byte(&out, '\n');
    print_buffer(&out);
    return STATUS_DONE;
}

const command apply_command = {
    "apply",
    "MUTATOR EXPR [INDEX]",
    "apply one mutator to one expression",
    2,
    3,
    {options, extension_options, dialect_options},
    "sxmut apply swap-arguments '(f x 2 #t)' 1\n"
    "sxmut apply --scope main.rkt top-level-id-swap width",
    run,
};
