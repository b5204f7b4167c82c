/* Asks the installed Racket or Scheme for its version. */
#include "runner/language.h"

static const char *version_of(const char *name) {
    enum { SECONDS = 10 };
    process_outcome said;
    program asked = {.arguments = (const char *[]){name, "--version", NULL}};
    if (!run_program(&asked, (caps){.seconds = SECONDS}, &said, NULL, &(sx_error){0}) ||
        said.status != 0)
        return NULL;
    const char *line = first_line(said.log.bytes), *version = line + strcspn(line, "0123456789");
    return format("%.*s", (int)strlen(version) - text_ends_with(text_of(version), "."), version);
}

const char *toolchain_of(const language *language, const char *const *command) {
    if (!language)
        return NULL;
    const char *names = language->programs, *version = NULL;
    for (sx_text name; !version && next_word(&names, &name);)
        if (!command || text_is_one_of(text_of(file_name_of(command[0])), language->programs))
            version = version_of(string_of(name));
    return version ? format("%s %s", language->name, version) : NULL;
}
