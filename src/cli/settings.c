#include "cli/settings.h"

#include <unistd.h>

#include "reader/source.h"

extern const command run_command;

/* These settings have no option on the command line. */
static const option paths = {"paths", "PATH", .is_repeatable = true};
static const option test_command = {"command", "WORD", .is_repeatable = true};
static const option version = {"version", .argument = "1"};

static _Noreturn void refuse(const sx_source *file, const sx_node *node, const char *message) {
    sx_error error;
    error_at(&error, file, node->start, "%s", message);
    quit_with(&error);
}

static const option *setting_named(const sx_source *file, const sx_node *name) {
    ARRAY(const option *) known = {0};
    PUSH(known, &paths);
    PUSH(known, &test_command);
    PUSH(known, &version);
    for (const option *const *row = options_of(&run_command); *row; row++)
        PUSH(known, *row);
    const char **names = NEW_ARRAY(const char *, known.count + 1);
    for (size_t i = 0; i < known.count; i++)
        if (sx_is_symbol(name, names[i] = known.items[i]->name))
            return known.items[i];
    const char *typed = string_of(sx_text_of(name));
    refuse(file, name,
           format("unknown setting `%s`; the nearest is `%s`", typed, nearest_name(typed, names)));
}

static const char *word_of(const sx_source *file, const sx_node *value) {
    if (sx_is(value, SX_NUMBER)) /* as written, so that 2/4 is still a shard */
        return string_of(text_at(file, value));
    if (!sx_is(value, SX_STRING) && !sx_is(value, SX_SYMBOL))
        refuse(file, value, "expected a string, a symbol or a number");
    return string_of(sx_text_of(value));
}

static bool takes_many(const option *option) {
    return option->is_repeatable || strcmp(option->argument, "LIST") == 0;
}

static void add_setting(invocation *settings, const sx_source *file, const sx_node *form) {
    if (!sx_is(form, SX_LIST) || !sx_is_symbol(sx_item(form, 0), NULL))
        refuse(file, form, "expected a setting such as (timeout 10)");
    const option *option = setting_named(file, sx_item(form, 0));
    if ((sx_length(form) > 1) != (option->argument != NULL))
        refuse(
            file, form,
            format(option->argument ? "`%s` needs a value" : "`%s` takes no value", option->name));
    if (option == &version && !sx_equal(form, sx_datum("(version 1)")))
        refuse(file, form, "this version of the settings needs a newer sxmut");
    if (!option->argument)
        PUSH(settings->options, (given_option){option, ""});
    else if (sx_length(form) > 2 && !takes_many(option))
        refuse(file, sx_item(form, 2), format("`%s` takes one value", option->name));
    for (size_t i = 1; i < sx_length(form); i++)
        PUSH(settings->options, (given_option){option, word_of(file, sx_item(form, i))});
}

static invocation read_settings(void) {
    invocation settings = {.command = &run_command};
    sx_error error;
    if (access(SETTINGS_NAME, F_OK) != 0)
        return settings;
    const sx_source *file = sx_read_file(SETTINGS_NAME, SX_RACKET, &error);
    if (!file)
        quit_with(&error);
    const sx_node *forms = sx_source_forms(file);
    if (sx_length(forms) == 1 && sx_is_pair(sx_item(sx_item(forms, 0), 0)))
        forms = sx_item(forms, 0); /* one list of them all, as `write` would save them */
    for (size_t i = 0; i < sx_length(forms); i++)
        add_setting(&settings, file, sx_item(forms, i));
    return settings;
}

static void add_operands(invocation *call, const name_list *words, size_t from, size_t to) {
    for (size_t i = from; i < to; i++)
        PUSH(call->operands, words->items[i]);
}

invocation with_settings(const invocation *call) {
    invocation settings = read_settings(), merged = {.command = call->command};
    name_list set_paths = option_values(&settings, paths.name);
    name_list set_command = option_values(&settings, test_command.name);
    size_t dashes = call->operands_before_dashes;
    add_operands(&merged, &set_paths, 0, dashes == 0 ? set_paths.count : 0);
    add_operands(&merged, &call->operands, 0, dashes);
    merged.operands_before_dashes = merged.operands.count;
    add_operands(&merged, &set_command, 0, dashes == call->operands.count ? set_command.count : 0);
    add_operands(&merged, &call->operands, dashes, call->operands.count);
    for (size_t i = 0; i < settings.options.count; i++) {
        const option *option = settings.options.items[i].option;
        if (option->help && !option_value(call, option->name))
            PUSH(merged.options, settings.options.items[i]);
    }
    merged.settings_file = merged.options.count > 0 ? SETTINGS_NAME : NULL;
    for (size_t i = 0; i < call->options.count; i++)
        PUSH(merged.options, call->options.items[i]);
    return merged;
}

const char *results_folder(const invocation *call, const char *name) {
    const char *folder = option_value(call, name);
    if (!folder) {
        invocation settings = read_settings();
        folder = option_value(&settings, "out");
    }
    if (folder && !*folder)
        usage_error(call, "the name of the folder of results is empty");
    return folder ? folder : DEFAULT_OUT;
}
