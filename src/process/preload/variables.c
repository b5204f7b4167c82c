/* A library that the supervisor preloads into a program, to note the variables that it reads. It
 * takes itself out of the environment, so the programs that this one starts do not load it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <errno.h>
#include <fcntl.h>

#include "process/inputs.h"

/* This stands in the place of LD_PRELOAD. Whoever copies its value is copying every variable. */
static char marker[] = "SXMUT=1";

/* The loader and the C library read these without calling getenv. */
static const char *const system_variables[] = {
    "PATH",        "LD_LIBRARY_PATH", "TZ",     "TZDIR",      "LOCPATH",  "GCONV_PATH",
    "LANG",        "LANGUAGE",        "LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MESSAGES",
    "LC_MONETARY", "LC_NUMERIC",      "LC_TIME"};

static void note(char kind, const char *name) {
    char path[512];
    int earlier = errno;
    if (snprintf(path, sizeof path, INPUT_NOTE "%c%s", kind, name) >= (int)sizeof path)
        note(INPUT_ALL_VARIABLES, "");
    else
        syscall(SYS_faccessat, AT_FDCWD, path, F_OK);
    errno = earlier;
}

static char **entry_of(const char *name) {
    size_t length = strlen(name);
    for (char **entry = environ; entry && *entry; entry++)
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return entry;
    return NULL;
}

char *getenv(const char *name) {
    char **entry = entry_of(name);
    note(INPUT_VARIABLE, name);
    return entry ? *entry + strlen(name) + 1 : NULL;
}

char *strdup(const char *string) {
    if (string >= marker && string < marker + sizeof marker)
        note(INPUT_ALL_VARIABLES, "");
    size_t size = strlen(string) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, string, size) : NULL;
}

__attribute__((constructor)) static void start(void) {
    char **entry = entry_of("LD_PRELOAD");
    if (!entry)
        return;
    close((int)strtol(strrchr(*entry, '/') + 1, NULL, 10));
    *entry = marker;
    note(HINT_NAMES_VARIABLES, "");
    for (size_t i = 0; i < sizeof system_variables / sizeof *system_variables; i++)
        note(INPUT_VARIABLE, system_variables[i]);
}
