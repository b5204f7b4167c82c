/* Parses the command line. getopt would take the operands -5 and -> for options. */
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/command.h"
#include "report/quote.h"

void usage_error(const invocation *call, const char *template, ...) {
    va_list arguments;
    va_start(arguments, template);
    const char *name = call->command->name;
    fprintf(stderr, "sxmut %s: %s\n", name, format_list(template, arguments));
    if (call->settings_file)
        fprintf(stderr, "Some options come from %s. ", call->settings_file);
    fprintf(stderr, "Try `sxmut %s --help`.\n", name);
    va_end(arguments);
    exit(STATUS_BAD_INPUT);
}

const option *const *options_of(const command *command) {
    ARRAY(const option *) all = {0};
    for (const option *const *group = command->options; *group; group++)
        for (const option *row = *group; row->name; row++)
            PUSH(all, row);
    PUSH(all, NULL);
    return all.items;
}

static const option *find_option(const command *command, sx_text name, char letter) {
    for (const option *const *row = options_of(command); *row; row++)
        if (letter ? (*row)->letter == letter : text_is(name, (*row)->name))
            return *row;
    return NULL;
}

static _Noreturn void unknown_option(const invocation *call, const char *typed) {
    name_list names = {0};
    PUSH(names, "--help");
    for (const option *const *row = options_of(call->command); *row; row++)
        PUSH(names, format("--%s", (*row)->name));
    PUSH(names, NULL);
    usage_error(call, "unknown option `%s`; the nearest is `%s`", typed,
                nearest_name(typed, names.items));
}

/* Takes --name, --name=value, --name value, -x, -xvalue or -x value. Tells if it used `next`. */
static bool add_option(invocation *call, const char *typed, const char *next) {
    bool is_long = typed[1] == '-';
    const char *rest = is_long ? strchrnul(typed, '=') : typed + 2;
    const option *option =
        find_option(call->command, text_between(typed + 2, rest), is_long ? 0 : typed[1]);
    if (!option)
        unknown_option(call, is_long ? string_of(text_between(typed, rest)) : typed);
    if (!option->argument && *rest)
        usage_error(call, "--%s takes no value", option->name);
    bool uses_next = option->argument && !*rest;
    if (uses_next && !next)
        usage_error(call, "--%s needs a value: %s", option->name, option->argument);
    PUSH(call->options, (given_option){option, uses_next ? next : rest + (is_long && *rest)});
    return uses_next;
}

static bool is_option(const char *argument) {
    return argument[0] == '-' && (argument[1] == '-' || isalpha((unsigned char)argument[1]));
}

static void check_operands(const invocation *call) {
    const command *command = call->command;
    if (call->operands.count < command->fewest_operands)
        usage_error(call, "expected %s", command->operands);
    if (call->operands.count > command->most_operands)
        usage_error(call, "unexpected `%s`", call->operands.items[command->most_operands]);
}

invocation parse_arguments(const command *command, const char *const *arguments, size_t count) {
    invocation call = {.command = command};
    size_t i = 0;
    for (; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (text_is_one_of(text_of(arguments[i]), "--help -h")) {
            print_help(command);
            exit(STATUS_DONE);
        }
        if (is_option(arguments[i]))
            i += add_option(&call, arguments[i], i + 1 < count ? arguments[i + 1] : NULL);
        else
            PUSH(call.operands, arguments[i]);
    }
    call.operands_before_dashes = call.operands.count;
    while (++i < count)
        PUSH(call.operands, arguments[i]);
    check_operands(&call);
    return call;
}

name_list option_values(const invocation *call, const char *name) {
    name_list values = {0};
    for (size_t i = 0; i < call->options.count; i++)
        if (strcmp(call->options.items[i].option->name, name) == 0)
            PUSH(values, call->options.items[i].value);
    return values;
}

const char *option_value(const invocation *call, const char *name) {
    name_list values = option_values(call, name);
    return values.count > 0 ? values.items[values.count - 1] : NULL;
}

size_t option_choice(const invocation *call, const char *name) {
    const char *value = option_value(call, name);
    if (!value)
        return 0;
    const char *choices = find_option(call->command, text_of(name), 0)->argument;
    char *rest = string_of(text_of(choices));
    for (size_t position = 0; rest; position++)
        if (strcmp(strsep(&rest, "|"), value) == 0)
            return position;
    usage_error(call, "--%s takes one of %s, not `%s`", name, choices, value);
}

const char *choice_name(const invocation *call, const char *name, size_t position) {
    const char *choice = find_option(call->command, text_of(name), 0)->argument;
    while (position-- > 0)
        choice = strchr(choice, '|') + 1;
    return string_of(text_between(choice, strchrnul(choice, '|')));
}

uint64_t whole_number(const invocation *call, const char *what, const char *text) {
    char *end;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end || errno)
        usage_error(call, "%s must be a whole number below 2^64, not `%s`", what, text);
    return number;
}

uint64_t option_number(const invocation *call, const char *name, uint64_t otherwise) {
    const char *value = option_value(call, name);
    return value ? whole_number(call, format("--%s", name), value) : otherwise;
}

void put_next_word(buffer *out, const char *word) {
    put_format(out, "%s%s", out->length > 0 ? " " : "", shell_word(word));
}

const char *options_text(const invocation *call, const char *names) {
    buffer text = {0};
    for (sx_text name; next_word(&names, &name);)
        for (size_t i = 0; i < call->options.count; i++) {
            given_option given = call->options.items[i];
            if (!text_is(name, given.option->name))
                continue;
            put_next_word(&text, format("--%s", given.option->name));
            if (given.option->argument)
                put_next_word(&text, given.value);
        }
    return buffer_text(&text).bytes;
}

invocation without_options(const invocation *call, const char *names) {
    invocation rest = *call;
    rest.options = (typeof(rest.options)){0};
    for (size_t i = 0; i < call->options.count; i++)
        if (!text_is_one_of(text_of(call->options.items[i].option->name), names))
            PUSH(rest.options, call->options.items[i]);
    return rest;
}
