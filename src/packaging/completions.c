/* Each shell's script is a template with the logic, and gaps for the tables. */
#include <ctype.h>

#include "base/embed.h"
#include "engine/registry.h"
#include "packaging/describe.h"

EMBED(bash_script, "src/packaging/completion.bash")
EMBED(zsh_script, "src/packaging/completion.zsh")

/* What may be typed as a value: "files", "folders", "mutators", "nothing" or "choices A B ...". */
static const char *kind_of_value(const char *placeholder) {
    if (islower((unsigned char)placeholder[0])) {
        char *choices = format("choices %s", placeholder);
        for (char *bar; (bar = strchr(choices, '|'));)
            *bar = ' ';
        return choices;
    }
    if (strstr(placeholder, "FILE") || strstr(placeholder, "PATH") || strstr(placeholder, "GLOB"))
        return "files";
    return strstr(placeholder, "DIR") ? "folders" : "nothing";
}

static const char *kind_of_argument(const option *option) {
    bool names_mutators = text_is_one_of(text_of(option->name), "mutators only");
    return names_mutators ? "mutators" : kind_of_value(option->argument);
}

static const char *kind_of_operands(const command *command) {
    bool names_mutators = text_is_one_of(text_of(command->name), "mutators apply");
    return names_mutators ? "mutators" : kind_of_value(command->operands);
}

/* In single quotes, with a backslash before each of the `special` characters. */
static const char *quoted(const char *text, const char *special) {
    buffer out = {0};
    for (; *text; text++)
        put_format(&out, *text == '\'' ? "'\\'%c" : strchr(special, *text) ? "\\%c" : "%c", *text);
    return format("'%s'", buffer_text(&out).bytes);
}

static void put_mutator_names(buffer *out) {
    for (const mutator_set *set = mutator_sets; set->name; set++)
        put_format(out, "    %s\n", set->name);
    for (const char *const *name = sx_mutator_names(); *name; name++)
        put_format(out, "    %s\n", quoted(*name, ""));
}

static void put_bash_command(buffer *out, const command *command) {
    put_format(out, "    %s:--) _sxmut_choices --help", command->name);
    for (const option *const *row = options_of(command); *row; row++)
        put_format(out, " --%s", (*row)->name);
    put_string(out, " ;;\n");
    for (const option *const *row = options_of(command); *row; row++) {
        if (!(*row)->argument)
            continue;
        put_format(out, "    %s:--%s", command->name, (*row)->name);
        if ((*row)->letter)
            put_format(out, " | %s:-%c", command->name, (*row)->letter);
        put_format(out, ") _sxmut_%s ;;\n", kind_of_argument(*row));
    }
    put_format(out, "    %s:*) _sxmut_%s ;;\n", command->name, kind_of_operands(command));
}

void put_bash_completion(buffer *out) {
    sx_text rest = bash_script();
    put_up_to_gap(out, &rest);
    put_mutator_names(out);
    put_up_to_gap(out, &rest);
    for (const command *const *command = commands; *command; command++)
        put_format(out, "    %s\n", (*command)->name);
    put_up_to_gap(out, &rest);
    for (const command *const *command = commands; *command; command++)
        put_bash_command(out, *command);
    put_text(out, rest);
}

/* Every option may be repeated, hence the stars. A leading blank stops _arguments from passing
 * options of its own to the function. */
static void put_zsh_option(buffer *out, const option *option) {
    const char *help = quoted(option_help(option), "[]:\\");
    const char *value =
        option->argument ? format("':value: _sxmut_%s'", kind_of_argument(option)) : "";
    put_format(out, "        '*--%s%s['%s']'%s \\\n", option->name, *value ? "=" : "", help, value);
    if (option->letter)
        put_format(out, "        '*-%c%s['%s']'%s \\\n", option->letter, *value ? "+" : "", help,
                   value);
}

void put_zsh_completion(buffer *out) {
    sx_text rest = zsh_script();
    put_up_to_gap(out, &rest);
    put_mutator_names(out);
    put_up_to_gap(out, &rest);
    for (const command *const *command = commands; *command; command++)
        put_format(out, "    %s:%s\n", (*command)->name, quoted((*command)->summary, ""));
    put_up_to_gap(out, &rest);
    for (const command *const *command = commands; *command; command++) {
        put_format(out, "    %s) _arguments -S '--help[explain this command]' \\\n",
                   (*command)->name);
        for (const option *const *row = options_of(*command); *row; row++)
            put_zsh_option(out, *row);
        put_format(out, "        '*:operand: _sxmut_%s' ;;\n", kind_of_operands(*command));
    }
    put_text(out, rest);
}
