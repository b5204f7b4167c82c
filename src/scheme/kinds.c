/* Tells which Schemes a project's files are written for. */
#include <stdlib.h>
#include <unistd.h>

#include "analysis/analysis.h"
#include "scheme/scheme.h"

/* These are dependencies, descriptions of the package, and a library's variants for each Scheme. */
#define SAYS_NOTHING "*/.* */guix.scm */manifest.scm */build-aux/* *.guile.sls *.chezscheme.sls"

static bool has_match(name_list names, const char *patterns) {
    for (size_t i = 0; i < names.count; i++)
        if (matches_one_of(names.items[i], patterns))
            return true;
    return false;
}

scheme_kinds kinds_in(const project *project) {
    scheme_kinds kinds = {0};
    for (size_t i = 0; i < project->files.count; i++) {
        const project_file *file = project->files.items[i];
        if (!is_scheme(file))
            continue;
        kinds.all++;
        kinds.sld += has_extension(file->path, ".sld");
        kinds.sls += has_extension(file->path, ".sls");
        if (matches_one_of(format("/%s", file->path), SAYS_NOTHING))
            continue;
        name_list imports = imported_names(file->source);
        kinds.guile +=
            has_form_headed(file->source->forms, "define-module use-modules hall-description") ||
            has_match(imports, "guile ice-9/*");
        kinds.chez += has_match(imports, "chezscheme");
        kinds.r6rs += has_form_headed(file->source->forms, "library") ||
                      has_match(imports, "rnrs rnrs/*") ||
                      has_extension(file->path, ".ss .sls .sps");
        kinds.r7rs += has_form_headed(file->source->forms, "define-library") ||
                      has_match(imports, "scheme/*");
    }
    return kinds;
}

bool is_installed(const char *program) {
    const char *path = getenv("PATH");
    char *rest = string_of(text_of(path ? path : ""));
    for (const char *folder; (folder = strsep(&rest, ":"));)
        if (access(format("%s/%s", *folder ? folder : ".", program), X_OK) == 0)
            return true;
    return false;
}
