/* `sxmut read` prints a file's top-level forms. */
#include "cli/numbering.h"
#include "datum/write.h"

static enum status run(const invocation *call) {
    const sx_source *source = read_or_quit(call, call->operands.items[0]);
    buffer out = {0};
    for (size_t i = 0; i < source->forms->length; i++) {
        put_datum(&out, source->forms->items[i], plain_notation(source));
        put_byte(&out, '\n');
    }
    print_buffer(&out);
    return STATUS_DONE;
}

const command read_command = {
    "read",
    "FILE",
    "print a file's top-level forms as sxmut reads them",
    1,
    1,
    {dialect_options},
    "sxmut read main.rkt\n"
    "sxmut read --dialect guile boot.scm",
    run,
};
