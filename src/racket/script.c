/* Starts sxmut's own Racket scripts. */
#include "racket/racket.h"

const char *byte_string(const char *bytes) {
    return sx_write(sx_bytes(text_of(bytes)), SX_RACKET).bytes;
}

const char *byte_strings(name_list names) {
    buffer out = {0};
    for (size_t i = 0; i < names.count; i++)
        put_format(&out, " %s", byte_string(names.items[i]));
    return buffer_text(&out).bytes;
}

const char *const *script_command(const char *script, name_list arguments) {
    buffer call = {0};
    put_string(&call, "(parameterize ([current-command-line-arguments (vector");
    for (size_t i = 0; i < arguments.count; i++)
        put_format(&call, " %s", byte_string(arguments.items[i]) + strlen("#"));
    put_format(&call, ")]) (dynamic-require (bytes->path %s) #f))", byte_string(script));
    const char *words[] = {"racket", "-l", "racket/base", "-e", call.bytes, NULL};
    return memcpy(sx_alloc(sizeof words), words, sizeof words);
}
