/* Helper processes: each is this very program, started under another name. A helper holds one end
 * of a socket to sxmut, and cleans up when that closes, however sxmut ends. */
#ifndef PROCESS_HELPER_H
#define PROCESS_HELPER_H

#include <string.h>
#include <sys/prctl.h>

#define OWN_PROGRAM "/proc/self/exe"

enum { CHANNEL_DESCRIPTOR = 3, PARENT_DESCRIPTOR = 4, INPUTS_DESCRIPTOR = 5 };

/* Runs `function(arguments)` in place of main, in a process that was started under this name. So
 * any program that links the helper's file can be that helper. The function does not return. */
#define HELPER(name, function)                                                                     \
    __attribute__((constructor(102))) static void function##_if_named(int count, char **words) {   \
        if (count > 1 && strcmp(words[0], name) == 0 && prctl(PR_SET_NAME, name) == 0)             \
            function(words + 1);                                                                   \
    }

#endif
