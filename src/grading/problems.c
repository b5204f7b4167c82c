#include "grading/problems.h"

#include <stdlib.h>

#include "base/error.h"
#include "report/formats.h"
#include "select/wxme.h"

#define DOES_NOT_COMPILE "does not compile"

static own_line line_of(const source_file *file, size_t line) {
    enum { MOST_BYTES = 200 };
    sx_text text = file->source ? file->source->text : text_of("");
    if (!file->source &&
        (!read_file(file->path, SOURCE_SIZE_LIMIT, &text, &(sx_error){0}) || is_wxme(text)))
        text = text_of("");
    const char *start = text.bytes;
    for (size_t i = 1; i < line && *start; i++)
        start = strchrnul(start, '\n') + (strchr(start, '\n') != NULL);
    start += strspn(start, " \t");
    int length = (int)strcspn(start, "\r\n");
    return (own_line){file_name_of(file->path), line, editor_line(text, line),
                      format("%.*s%s", length < MOST_BYTES ? length : MOST_BYTES, start,
                             length > MOST_BYTES ? "…" : "")};
}

/* Takes a place as "NAME:LINE" out of a text, and gives what follows it, or NULL. A grader's copy
 * of a file has ".rkt" after its name. */
static const char *take_place(submission *outcome, source_files own, const char *text) {
    for (size_t i = 0; i < own.count * 2; i++) {
        const source_file *file = &own.items[i / 2];
        const char *name = format("/%s%s:", file_name_of(file->path), i % 2 ? ".rkt" : "");
        const char *found = strstr(format("/%s", text), name);
        char *rest;
        size_t line = found ? strtoul(found + strlen(name), &rest, 10) : 0;
        if (line > 0) {
            PUSH(outcome->lines, line_of(file, line));
            return rest + strspn(rest, ":0123456789 ");
        }
    }
    return NULL;
}

bool add_own_line(submission *outcome, source_files own, test_identity test) {
    return take_place(outcome, own, test.name) != NULL;
}

bool is_outside_tests(test_identity test) {
    return !*test.name || strcmp(test.name, "(top level)") == 0;
}

bool blame_unread(submission *outcome, source_files own) {
    for (const source_file *file = own.items; file < own.items + own.count; file++) {
        if (!file->error || (file->error->kind == SX_E_NOT_SEXP && !file->is_named))
            continue;
        outcome->problem = file->error->kind == SX_E_IO ? "cannot be read" : DOES_NOT_COMPILE;
        outcome->detail = outcome->hint = file->error->message;
        if (file->error->line > 0)
            PUSH(outcome->lines, line_of(file, file->error->line));
        return true;
    }
    return false;
}

/* A student's macro could put any text into a message. So beside a solution a message is passed on
 * only if it has the compiler's own words, about a name on the student's line. */
static bool is_harmless(const submission *outcome, const char *message) {
    const char *words = strstr(message, ": ");
    return outcome->lines.count > 0 && words &&
           strstr(outcome->lines.items[0].code, string_of(text_between(message, words))) &&
           matches_one_of(words + 2, "this?function?is?not?defined this?variable?is?not?defined "
                                     "unbound?identifier") &&
           strspn(words + 2, "abcdefghijklmnopqrstuvwxyz ") == strlen(words + 2);
}

void blame_verdict(submission *outcome, source_files own, const verdict *unmutated) {
    test_identity test =
        unmutated->killed_by.count > 0 ? unmutated->killed_by.items[0] : unmutated->running;
    bool is_in_test = test.file && !is_outside_tests(test);
    if (unmutated->reason && own.count == 1 && own.items->source && !own.items->source->language &&
        !sx_is_form(sx_item(own.items->source->forms, 0), "module")) {
        outcome->problem = DOES_NOT_COMPILE;
        outcome->detail = outcome->hint = "it has no #lang line";
    } else if (unmutated->reason) {
        const char *rest = take_place(outcome, own, unmutated->reason);
        outcome->problem = DOES_NOT_COMPILE;
        outcome->detail = rest ? rest : *unmutated->reason ? unmutated->reason : NULL;
    } else if (is_in_test && !add_own_line(outcome, own, test)) {
        outcome->detail = test_title(test);
    } else if (!is_in_test && unmutated->status == MUTANT_KILLED && *unmutated->log.bytes) {
        outcome->detail = first_line(unmutated->log.bytes);
    }
    if (!unmutated->reason)
        outcome->problem = unmutated->status == MUTANT_TIMEOUT ? "never ends"
                           : unmutated->status == MUTANT_OUT_OF_MEMORY
                               ? "never ends, and runs out of memory"
                           : is_in_test ? "a test fails"
                                        : "fails outside any known test";
    if (outcome->detail && (!outcome->has_solution || is_harmless(outcome, outcome->detail)))
        outcome->hint = outcome->detail;
}
