/* Writes the man page. */
#include <ctype.h>

#include "base/embed.h"
#include "base/unicode.h"
#include "engine/registry.h"
#include "packaging/describe.h"

EMBED(page, "src/packaging/sxmut.1")

/* So that roff keeps each character as typed, and takes no line for a request. */
static const char *escaped(const char *text) {
    static const char *const spellings[128] = {
        ['\\'] = "\\e",  ['-'] = "\\-",   ['\''] = "\\(aq", ['`'] = "\\(ga", ['"'] = "\\(dq",
        ['^'] = "\\(ha", ['~'] = "\\(ti", ['.'] = "\\&.",   ['|'] = "|\\:"};
    buffer out = {0};
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character = take_character(&text, end);
        if (character >= COUNT_OF(spellings))
            put_format(&out, "\\[u%04X]", character);
        else if (spellings[character])
            put_string(&out, spellings[character]);
        else
            put_byte(&out, (char)character);
    }
    return buffer_text(&out).bytes;
}

static void put_option(buffer *out, const option *option) {
    put_string(out, ".TP\n");
    if (option->letter)
        put_format(out, "\\fB\\-%c\\fR, ", option->letter);
    put_format(out, "\\fB\\-\\-%s\\fR", escaped(option->name));
    if (option->argument)
        put_format(out, " \\fI%s\\fR", escaped(option->argument));
    put_format(out, "\n%s\n", escaped(option_help(option)));
}

/* The commands that take a group of options, as "list, count". */
static const char *users_of(const option *group) {
    buffer names = {0};
    for (const command *const *command = commands; *command; command++)
        for (const option *const *other = (*command)->options; *other; other++)
            if (*other == group)
                put_format(&names, "%s%s", names.length > 0 ? ", " : "", (*command)->name);
    return names.bytes;
}

static bool is_shared(const option *group) { return strchr(users_of(group), ','); }

static void put_command(buffer *out, const command *command) {
    put_format(out, ".SS \"sxmut %s %s\"\n%c%s.\n", command->name, escaped(command->operands),
               toupper(command->summary[0]), escaped(command->summary + 1));
    put_format(out, ".PP\n.RS\n.EX\n%s\n.EE\n.RE\n", escaped(command->examples));
    for (const option *const *group = command->options; *group; group++)
        for (const option *row = *group; row->name && !is_shared(*group); row++)
            put_option(out, row);
}

/* Those of which this command is the first user. */
static void put_shared_options(buffer *out, const command *command) {
    const char *heading = "";
    for (const option *const *group = command->options; *group; group++) {
        const char *users = users_of(*group);
        if (!text_starts_with(text_of(users), format("%s,", command->name)))
            continue;
        if (strcmp(users, heading) != 0)
            put_format(out, ".SS \"For %s\"\n", heading = users);
        for (const option *row = *group; row->name; row++)
            put_option(out, row);
    }
}

void put_man_page(buffer *out) {
    sx_text rest = page();
    put_string(out, ".TH SXMUT 1 \"\" \"sxmut " SX_VERSION "\"\n");
    put_up_to_gap(out, &rest);
    for (const command *const *command = commands; *command; command++)
        put_command(out, *command);
    put_up_to_gap(out, &rest);
    for (const command *const *command = commands; *command; command++)
        put_shared_options(out, *command);
    put_up_to_gap(out, &rest);
    for (const mutator_set *set = mutator_sets; set->name; set++)
        put_format(out, ".TP\n.B %s\n%s\n", escaped(set->name), escaped(set->summary));
    put_text(out, rest);
}
