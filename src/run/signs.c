#include "run/signs.h"

#include <regex.h>

#define RULE "--------------------\n"

static const char *const failure_signs[] = {
    /* rackunit */
    "\nFAILURE\nname: ", "\nERROR\nname: ", "\nERROR\n\n",
    /* check-expect */
    "\nCheck failures:",
    /* SRFI 64 */
    "# of unexpected failures  ", "# of unexpected successes ", ": FAIL ", ": FAIL\n",
    /* SRFI 78 */
    "; *** failed ***"};

static const char *const syntax_error_signs[] = {
    /* Guile */
    "Syntax error:\n",
    /* Chez Scheme */
    "Exception: invalid syntax", "Exception: invalid parameter list", "Exception: misplaced aux",
    "Exception: invalid context for definition", "Exception: no expressions in body",
    "Exception: multiple definitions for", "Exception: missing definition for export",
    "Exception: attempt to reference unbound identifier", "Exception: attempt to assign"};

static const struct {
    const char *pattern;
    int group; /* that holds the name */
} naming_patterns[] = {
    {RULE "([^\n]*)\n(FAILURE|ERROR)\n", 1},
    {RULE "[A-Z]+\nname: [^\n]*\nlocation: +([^\n]*:[0-9]+):[0-9]+\n", 1},
    {"\nin [^\n]*, (line [0-9]+), column", 1},
    {": (FAIL|XPASS) ([^\n]+)\n", 2},
    {"([^\n/]+:[0-9]+): (FAIL|XPASS)\n", 1},
};

static bool shows_any(sx_text output, const char *const *signs, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (text_contains(output, signs[i]))
            return true;
    return false;
}

bool shows_failure(sx_text output) {
    return shows_any(output, failure_signs, COUNT_OF(failure_signs));
}

bool shows_syntax_error(sx_text output) {
    return shows_any(output, syntax_error_signs, COUNT_OF(syntax_error_signs));
}

static regex_t compiled[COUNT_OF(naming_patterns)];

static void compile_patterns(void) {
    for (size_t i = 0; i < COUNT_OF(compiled); i++)
        regcomp(&compiled[i], naming_patterns[i].pattern, REG_EXTENDED);
}

/* Takes the first name off the output. */
static const char *next_name(const char **output) {
    regmatch_t first = {-1, -1}, groups[3];
    for (size_t i = 0; i < COUNT_OF(compiled); i++)
        if (regexec(&compiled[i], *output, COUNT_OF(groups), groups, 0) == 0 &&
            (first.rm_so < 0 || groups[naming_patterns[i].group].rm_so < first.rm_so))
            first = groups[naming_patterns[i].group];
    if (first.rm_so < 0)
        return NULL;
    const char *name = string_of(text_between(*output + first.rm_so, *output + first.rm_eo));
    *output += first.rm_eo;
    return name;
}

test_list failures_in(sx_text output, const char *file) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compile_patterns);
    test_list tests = {0};
    for (const char *rest = output.bytes, *name; (name = next_name(&rest));) {
        size_t i = 0;
        while (i < tests.count && strcmp(tests.items[i].name, name) != 0)
            i++;
        if (i == tests.count)
            PUSH(tests, (test_identity){file, name});
    }
    return tests;
}
