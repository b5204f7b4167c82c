/* Starts the program, and runs the command that its first argument names. */
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "cli/command.h"

extern const command accept_command;
extern const command apply_command;
extern const command count_command;
extern const command enumerate_command;
extern const command export_command;
extern const command list_command;
extern const command merge_command;
extern const command mutators_command;
extern const command read_command;
extern const command regex_command;
extern const command report_command;
extern const command retest_command;
extern const command run_command;
extern const command show_command;
extern const command stats_command;
extern const command suggest_command;
extern const command watch_command;

const command *const commands[] = {
    &run_command,       &suggest_command,  &watch_command,
    &retest_command,    &accept_command,   &report_command,
    &merge_command,     &list_command,     &show_command,
    &count_command,     &stats_command,    &export_command,
    &enumerate_command, &mutators_command, &apply_command,
    &regex_command,     &read_command,     NULL,
};

static const command *command_named(const char *name) {
    name_list names = {0};
    for (const command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
        PUSH(names, (*command)->name);
    }
    PUSH(names, NULL);
    sx_error error;
    set_error(&error, SX_E_NAME, NULL,
              "unknown command `%s`; the nearest is `%s`\nTry `sxmut --help`.", name,
              nearest_name(name, names.items));
    quit_with(&error);
}

static void quit_for_memory(void) {
    write_all(STDERR_FILENO, text_of("sxmut: out of memory\n"));
    _exit(STATUS_BAD_INPUT);
}

int main(int count, char **arguments) {
    memory_on_exhaustion(quit_for_memory);
    memory_collect_after(8 << 20);
    if (count < 2)
        quit_with(&(sx_error){.message = "expected a command\nTry `sxmut --help`."});
    if (strcmp(arguments[1], "--version") == 0) {
        print(text_of("sxmut " SX_VERSION "\n"));
    } else if (text_is_one_of(text_of(arguments[1]), "--help -h help")) {
        if (count > 2)
            print_help(command_named(arguments[2]));
        else
            print_overview();
    } else {
        const command *command = command_named(arguments[1]);
        invocation call = parse_arguments(command, (const char *const *)arguments + 2, count - 2);
        return command->run(&call);
    }
    return STATUS_DONE;
}
