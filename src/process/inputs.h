/* What a program takes from its surroundings, as its supervisor sees it. An input is a string: a
 * letter for its kind, and then a name. */
#ifndef PROCESS_INPUTS_H
#define PROCESS_INPUTS_H

/* A program adds an input of its own, or gives a hint, by looking for a file that has this prefix
 * and then the letter and the name. */
#define INPUT_NOTE "/.sxmut-note/"

enum {
    INPUT_FILE = 'f',     /* It opened or ran this file. */
    INPUT_SOURCE = 's',   /* It looked for this file, or opened it while it compiled. */
    INPUT_LISTING = 'l',  /* It listed this folder. */
    INPUT_VARIABLE = 'v', /* It read this variable. */
    INPUT_ALL_VARIABLES = 'V',
    INPUT_UNKNOWN = '?', /* It may depend on something that cannot be seen. */

    HINT_COMPILING = 'c',
    HINT_TESTING = 't',
    HINT_NAMES_VARIABLES = 'n', /* The program will note each variable that it reads. */
    /* A signal broke off a call while that waited for the supervisor, so it may have failed. */
    HINT_INTERRUPTED = '!'
};

#endif
