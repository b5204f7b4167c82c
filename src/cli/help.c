/* Prints --help from the command table. */
#include "cli/command.h"

static void put_examples(buffer *out, const char *examples) {
    put_string(out, "\nExamples:\n");
    char *rest = string_of(text_of(examples));
    for (const char *line; (line = strsep(&rest, "\n"));)
        put_format(out, "  %s\n", line);
}

void print_overview(void) {
    buffer out = {0};
    put_string(&out, "sxmut makes mutants of Racket and Scheme programs.\n\n"
                     "Usage: sxmut COMMAND [OPTION]... [OPERAND]...\n\nCommands:\n");
    for (const command *const *command = commands; *command; command++)
        put_format(&out, "  %-10s %s\n", (*command)->name, (*command)->summary);
    put_examples(&out, "sxmut list main.rkt\nsxmut show main.rkt 3 --diff\n"
                       "sxmut mutators swap-arguments");
    put_string(&out, "\n`sxmut COMMAND --help` tells more, and `sxmut --version` the version.\n");
    print_buffer(&out);
}

const char *option_help(const option *option) {
    return option->is_repeatable ? format("%s; may be repeated", option->help) : option->help;
}

static void put_option(buffer *out, const option *option) {
    enum { COLUMN = 24 };
    const char *usage =
        format("%s--%s%s%s", option->letter ? format("-%c, ", option->letter) : "", option->name,
               option->argument ? " " : "", option->argument ? option->argument : "");
    if (strlen(usage) >= COLUMN) {
        put_format(out, "  %s\n", usage);
        usage = "";
    }
    put_format(out, "  %-*s%s\n", COLUMN, usage, option_help(option));
}

void print_help(const command *command) {
    buffer out = {0};
    put_format(&out, "Usage: sxmut %s [OPTION]... %s\n\n%c%s.\n\nOptions:\n", command->name,
               command->operands, command->summary[0] - 'a' + 'A', command->summary + 1);
    for (const option *const *row = options_of(command); *row; row++)
        put_option(&out, *row);
    put_examples(&out, command->examples);
    print_buffer(&out);
}
