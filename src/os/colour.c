#include "os/colour.h"

#include <stdlib.h>
#include <unistd.h>

bool is_terminal(int descriptor) {
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

bool wants_colour(int descriptor) {
    const char *refusal = getenv("NO_COLOR");
    return is_terminal(descriptor) && !(refusal && *refusal);
}

void put_coloured(buffer *out, colour colour, sx_text text) {
    if (colour != PLAIN)
        put_format(out, "\033[%dm", colour);
    put_text(out, text);
    put_string(out, colour != PLAIN ? "\033[0m" : "");
}
