/* Defines commands and their options as tables, which the parser and the help both read. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "os/path.h"

enum status { STATUS_DONE, STATUS_NO, STATUS_BAD_INPUT, STATUS_CANNOT_JUDGE };

typedef struct {
    const char *name;     /* without the dashes */
    const char *argument; /* NULL for a flag; "a|b|c" for a choice, whose default is the first */
    const char *help;
    char letter;
    bool is_repeatable; /* every value counts, not only the last */
} option;

typedef struct invocation invocation;

typedef struct {
    const char *name, *operands, *summary;
    size_t fewest_operands, most_operands;
    const option *options[8]; /* groups, each up to a {0} row */
    const char *examples;     /* a line each; one that starts with # explains the next */
    enum status (*run)(const invocation *call);
} command;

/* A NULL ends this list. */
extern const command *const commands[];

typedef struct {
    const option *option;
    const char *value; /* "" for a flag */
} given_option;

struct invocation {
    const command *command;
    ARRAY(given_option) options;
    name_list operands;
    size_t operands_before_dashes; /* how many came before any `--` */
    const char *settings_file;     /* the file that some options came from, or NULL */
};

/* arguments.c. These end the program on bad usage. */

/* Gives a command's options from all its groups, followed by a NULL. */
const option *const *options_of(const command *command);

invocation parse_arguments(const command *command, const char *const *arguments, size_t count);
/* Gives the option's last value, or NULL if it was not given. */
const char *option_value(const invocation *call, const char *name);
name_list option_values(const invocation *call, const char *name);
/* Gives the position of the value among the option's choices. */
size_t option_choice(const invocation *call, const char *name);
/* Gives the option's choice at a position. */
const char *choice_name(const invocation *call, const char *name, size_t position);
uint64_t option_number(const invocation *call, const char *name, uint64_t otherwise);
uint64_t whole_number(const invocation *call, const char *what, const char *text);
/* Adds a word for a shell. */
void put_next_word(buffer *out, const char *word);
/* Quotes these options for a shell, in the order of `names` and not as they were typed. */
const char *options_text(const invocation *call, const char *names);
/* Gives the call less the options of these names. */
invocation without_options(const invocation *call, const char *names);
_Noreturn void usage_error(const invocation *call, const char *template, ...) PRINTF_LIKE(2);

/* help.c */

const char *option_help(const option *option);
void print_overview(void);
void print_help(const command *command);

/* output.c */

/* A failed write ends the program: quietly for a closed pipe, else with a message. */
void write_or_quit(int descriptor, const char *name, sx_text text);
void print(sx_text text);
void print_buffer(buffer *out); /* It empties the buffer too. */
void print_error(const sx_error *error);
_Noreturn void quit_with(const sx_error *error);
_Noreturn void quit_with_errno(const char *path);

#endif
