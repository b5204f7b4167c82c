/* Writes to standard output and standard error. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "cli/command.h"

void print_error(const sx_error *error) {
    fprintf(stderr, "%s%s\n", error->file ? "" : "sxmut: ", error_text(error));
}

void quit_with(const sx_error *error) {
    print_error(error);
    exit(STATUS_BAD_INPUT);
}

void quit_with_errno(const char *path) {
    sx_error error;
    io_error(&error, path);
    quit_with(&error);
}

void write_or_quit(int descriptor, const char *name, sx_text text) {
    if (write_all(descriptor, text))
        return;
    if (errno == EPIPE) /* the signal is ignored, but a score that fails must still not pass */
        _exit(128 + SIGPIPE);
    quit_with_errno(name);
}

void print(sx_text text) { write_or_quit(STDOUT_FILENO, "standard output", text); }

void print_buffer(buffer *out) {
    print(buffer_text(out));
    out->length = 0;
}
