/* Names the packages that bring a missing library. */
#include "racket/racket.h"
#include "report/quote.h"

/* In Racket's main distribution, these collections come from a package of another name. */
static const struct {
    const char *collections, *package;
} known[] = {{"lang htdp 2htdp test-engine teachpack", "htdp-lib"},
             {"typed typed-racket", "typed-racket-lib"},
             {"mzlib", "compatibility-lib"},
             {"scheme mzscheme", "scheme-lib"},
             {"scriblib", "scribble-lib"},
             {"mred framework", "gui-lib"},
             {"rnrs", "r6rs-lib"}};

#define SPLIT_PACKAGES                                                                             \
    "rackunit scribble srfi math data plai plot pict redex db web-server parser-tools r5rs r6rs "  \
    "at-exp errortrace profile html images slideshow"

/* Gives a string in the datum that is this name, perhaps with "-lib", or NULL. */
static const char *dependency_in(const sx_node *node, const char *name) {
    for (size_t i = 0; i < sx_length(node); i++) {
        const char *found = dependency_in(sx_item(node, i), name);
        if (found)
            return found;
    }
    return node->kind == SX_STRING &&
                   text_is_one_of(sx_text_of(node), format("%s %s-lib", name, name))
               ? string_of(sx_text_of(node))
               : NULL;
}

static const char *package_for(const project *project, const char *library) {
    const char *name = string_of((sx_text){library, strcspn(library, "/")});
    const project_file *info = file_at(project, "info.rkt");
    if (path_within("typed/rackunit", library))
        return "rackunit-typed";
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (text_is_one_of(text_of(name), known[i].collections))
            return known[i].package;
    const char *declared = info && info->source ? dependency_in(info->source->forms, name) : NULL;
    return declared                                        ? declared
           : text_is_one_of(text_of(name), SPLIT_PACKAGES) ? format("%s-lib", name)
                                                           : name;
}

const char *advice_to_install(const project *project, name_list libraries) {
    name_list packages = {0};
    buffer line = {0};
    put_string(&line, "To install what is missing: raco pkg install --auto");
    for (size_t i = 0; i < libraries.count; i++) {
        const char *package = package_for(project, libraries.items[i]);
        if (!has_name(packages, package))
            put_format(&line, " %s", shell_word(package));
        PUSH(packages, package);
    }
    put_byte(&line, '\n');
    return buffer_text(&line).bytes;
}
