/* `sxmut mutators` lists the mutators and sets, or explains one. */
#include "cli/numbering.h"
#include "engine/registry.h"
#include "report/formats.h"

static const option options[] = {
    {"format", "text|markdown", .help = "markdown writes the whole reference page"},
    {0},
};

static enum status run(const invocation *call) {
    load_extensions(call);
    buffer out = {0};
    const char *name = call->operands.count > 0 ? call->operands.items[0] : NULL;
    sx_mutators named;
    sx_error error;
    if (option_choice(call, "format") == 1) {
        if (name)
            usage_error(call, "--format markdown takes no NAME");
        put_reference_page(&out);
    } else if (!name) {
        put_catalogue(&out);
    } else if (!sx_mutators_parse(name, &named, &error)) {
        quit_with(&error);
    } else if (find_mutator(name)) {
        put_explanation(&out, named.items[0]);
    } else {
        put_summaries(&out, named);
    }
    print_buffer(&out);
    return STATUS_DONE;
}

const command mutators_command = {
    "mutators",
    "[NAME]",
    "list the mutators and sets, or explain one",
    0,
    1,
    {options, extension_options},
    "sxmut mutators\n"
    "sxmut mutators swap-arguments\n"
    "sxmut mutators default",
    run,
};
