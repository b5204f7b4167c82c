#include "support/runs.h"

#define LESS "(define (less? a b) (< a b))\n"
#define CHECK "(unless (less? 1 2) (error \"one is less than two\"))\n"

void write_guile_project(const char *folder) {
    write_scratch(format("%sless.scm", folder), LESS);
    write_scratch(format("%stest.scm", folder), "(load-from-path \"less.scm\")\n" CHECK);
}

void write_racket_project(const char *folder) {
    write_scratch(format("%sless.rkt", folder), "#lang racket/base\n(provide less?)\n" LESS);
    write_scratch(format("%stest.rkt", folder),
                  "#lang racket/base\n(require \"less.rkt\")\n" CHECK);
}

const char *verdicts(const char *options) {
    return output_of("sxmut report --format jsonl %s | grep -o '\"status\":\"[a-z-]*' |"
                     "cut -d'\"' -f4 | grep -v pruned | xargs echo -n",
                     options);
}

const char *notes_of(int status, const char *template, ...) {
    va_list arguments;
    va_start(arguments, template);
    const char *command = format_list(template, arguments);
    va_end(arguments);
    outcome result = shell("%s", command);
    require(result.status == status, "status %d, not %d, from: %s\n%.1200s\n%.1200s", result.status,
            status, command, result.err, result.out);
    return result.err;
}
