/* Reads failures from the output of test frameworks, many of which exit 0, and of compilers. */
#include "runner/cold.h"

#include <regex.h>

#define RULE "--------------------\n"

static const char *const failure_texts[] = {
    /* rackunit */
    "\nFAILURE\nname: ", "\nERROR\nname: ", "\nERROR\n\n",
    /* check-expect */
    "\nCheck failures:",
    /* SRFI 64 */
    "# of unexpected failures  ", "# of unexpected successes ", ": FAIL ", ": FAIL\n",
    /* SRFI 78 */
    "; *** failed ***"};

static const char *const syntax_error_texts[] = {
    /* Guile */
    "Syntax error:\n",
    /* Chez Scheme */
    "Exception: invalid syntax", "Exception: invalid parameter list", "Exception: misplaced aux",
    "Exception: invalid context for definition", "Exception: no expressions in body",
    "Exception: multiple definitions for", "Exception: missing definition for export",
    "Exception: attempt to reference unbound identifier", "Exception: attempt to assign"};

static const struct {
    const char *pattern;
    int group, line_group; /* that hold the name, and any line to add to it */
} naming_patterns[] = {
    {RULE "([^\n]*)\n(FAILURE|ERROR)\n", 1, 0},
    {RULE "[A-Z]+\nname: [^\n]*\nlocation: +([^\n]*/)?([^\n/]*:[0-9]+):[0-9]+\n", 2, 0},
    {"\nin ([^\n]*/)?([^\n/]*), line ([0-9]+), column", 2, 3},
    {": (FAIL|XPASS) ([^\n]+)\n", 2, 0},
    {"([^\n/]+:[0-9]+): (FAIL|XPASS)\n", 1, 0},
};

bool shows_failure(sx_text output) {
    for (size_t i = 0; i < COUNT_OF(failure_texts); i++)
        if (text_contains(output, failure_texts[i]))
            return true;
    return false;
}

/* A text that is a whole line only announces the message. */
const char *syntax_error_in(sx_text output) {
    for (size_t i = 0; i < COUNT_OF(syntax_error_texts); i++) {
        const char *text = syntax_error_texts[i],
                   *found = memmem(output.bytes, output.length, text, strlen(text));
        if (found)
            return first_line(strchr(text, '\n') ? found + strlen(text) : found);
    }
    return NULL;
}

static regex_t compiled[COUNT_OF(naming_patterns)];

static void compile_patterns(void) {
    for (size_t i = 0; i < COUNT_OF(compiled); i++)
        regcomp(&compiled[i], naming_patterns[i].pattern, REG_EXTENDED);
}

static const char *group_text(const char *output, regmatch_t group) {
    return string_of(text_between(output + group.rm_so, output + group.rm_eo));
}

/* Takes the first name off the output. */
static const char *next_name(const char **output) {
    regmatch_t first = {0}, groups[4];
    const char *name = NULL;
    for (size_t i = 0; i < COUNT_OF(compiled); i++) {
        int group = naming_patterns[i].group, line_group = naming_patterns[i].line_group;
        if (regexec(&compiled[i], *output, COUNT_OF(groups), groups, 0) != 0 ||
            (name && groups[group].rm_so >= first.rm_so))
            continue;
        name = group_text(*output, first = groups[group]);
        if (line_group)
            name = format("%s:%s", name, group_text(*output, groups[line_group]));
    }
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
