/* Runs the commands that the manual shows, and compares their output with the page.
 * `make examples` rewrites the pages instead.
 *
 * A page is one bash session, in a folder that holds copies of corpus/ and docs/. In a ```console
 * block a command follows `$ `, and goes on after a line that ends in a backslash. Then comes its
 * output, standard error included, elided as elision.h says, and `[exit status N]` unless N is 0.
 * These comments concern the block that follows them:
 *
 *     <!-- not run -->         leave it alone
 *     <!-- save FILE -->       its text becomes the file
 *     <!-- append FILE -->     its text is added to the file */
#include <stdlib.h>

#include "base/file.h"
#include "docs/elision.h"
#include "support/shell.h"

#define END_OF_OUTPUT "\f"

typedef struct {
    buffer lead; /* the page since the previous output, up to the end of this command */
    buffer shown;
    size_t line;
} step;

typedef struct {
    lines lines;
    size_t next;
    buffer script, lead;
    ARRAY(step) steps;
} page;

static bool next_is(const page *p, const char *prefix) {
    return p->next < p->lines.count && text_starts_with(text_of(p->lines.items[p->next]), prefix);
}

static bool is_in_block(const page *p) { return p->next < p->lines.count && !next_is(p, "```"); }

static const char *take_line(page *p, buffer *out) {
    require(p->next < p->lines.count, "the page ends inside a block");
    put_format(out, "%s\n", p->lines.items[p->next]);
    return p->lines.items[p->next++];
}

static void read_step(page *p) {
    require(next_is(p, "$ "), "line %zu: a console block starts with a command", p->next + 1);
    step step = {.line = p->next + 1};
    const char *line = take_line(p, &p->lead) + strlen("$ ");
    for (; text_ends_with(text_of(line), "\\"); line = take_line(p, &p->lead))
        put_format(&p->script, "%s\n", line);
    put_format(&p->script, "%s\nend_of_output $?\n", line);
    while (is_in_block(p) && !next_is(p, "$ "))
        take_line(p, &step.shown);
    step.lead = p->lead;
    p->lead = (buffer){0};
    PUSH(p->steps, step);
}

/* What stands between `<!-- verb ` and ` -->`, or NULL. */
static const char *operand_of(const char *comment, const char *verb) {
    const char *start = format("<!-- %s ", verb), *end = strstr(comment, " -->");
    bool fits = end && text_starts_with(text_of(comment), start);
    return fits ? string_of(text_between(comment + strlen(start), end)) : NULL;
}

static void read_block(page *p, const char *comment) {
    const char *saved = operand_of(comment, "save"), *appended = operand_of(comment, "append");
    bool is_run = next_is(p, "```console") && strcmp(comment, "<!-- not run -->") != 0;
    buffer text = {0};
    for (take_line(p, &p->lead); is_in_block(p);) {
        if (is_run)
            read_step(p);
        else
            put_format(&text, "%s\n", take_line(p, &p->lead));
    }
    take_line(p, &p->lead);
    if (saved || appended)
        put_format(&p->script, "cat %s %s <<'END OF BLOCK'\n%sEND OF BLOCK\n", saved ? ">" : ">>",
                   saved ? saved : appended, buffer_text(&text).bytes);
}

static page read_page(const char *text) {
    page p = {.lines = lines_of(text)};
    put_string(&p.script, "exec 2>&1; set -o pipefail; export LC_ALL=C.UTF-8\n"
                          "cp -r \"$ROOT/corpus\" \"$ROOT/docs\" .\n"
                          "end_of_output() { [ $1 = 0 ] || echo \"[exit status $1]\"; "
                          "printf '" END_OF_OUTPUT "'; }\n");
    for (const char *previous = ""; p.next < p.lines.count;) {
        if (next_is(&p, "```")) {
            read_block(&p, previous);
            previous = "";
        } else {
            const char *line = take_line(&p, &p.lead);
            previous = *line ? line : previous;
        }
    }
    return p;
}

/* Gives the page with the output that its commands have now, and notes each difference. */
static sx_text run_page(const char *name, const char *text, buffer *differences) {
    page p = read_page(text);
    require(p.steps.count > 0, "%s shows no command", name);
    const char *output = output_of("bash %s", write_scratch(".page", buffer_text(&p.script).bytes));
    buffer fresh = {0};
    for (step *s = p.steps.items; s < p.steps.items + p.steps.count; s++) {
        const char *end = strstr(output, END_OF_OUTPUT), *shown = buffer_text(&s->shown).bytes;
        require(end, "%s:%zu: the session ended here\n%s", name, s->line, output);
        const char *now = brought_up_to_date(shown, string_of(text_between(output, end)));
        if (strcmp(now, shown) != 0)
            put_format(differences, "%s:%zu: the page has\n%sbut the command gives\n%s", name,
                       s->line, shown, now);
        put_format(&fresh, "%s%s", buffer_text(&s->lead).bytes, now);
        output = end + strlen(END_OF_OUTPUT);
    }
    put_text(&fresh, buffer_text(&p.lead));
    return buffer_text(&fresh);
}

static void check_page(const char *path) {
    buffer differences = {0};
    sx_text fresh = run_page(path, read_whole(path).bytes, &differences);
    sx_error error;
    if (getenv("REWRITE_EXAMPLES"))
        require(write_file(path, fresh, &error), "%s", error.message);
    else
        require(differences.length == 0, "%s`make examples` rewrites the page.",
                buffer_text(&differences).bytes);
}

TEST(a_stale_page_is_noticed_and_rewritten) {
    const char *start = "<!-- save a -->\n\n```\n$HOME\n```\n<!-- append a -->\n```\nb\n```\n"
                        "<!-- not run -->\n```console\n$ exit\n```\n"
                        "```console\n$ cd corpus\n$ cat \\\n  ../a; false\n";
    buffer differences = {0};
    sx_text fresh = run_page("x.md", format("%sold\n```\nEnd.\n", start), &differences);
    assert_text(fresh, format("%s$HOME\nb\n[exit status 1]\n```\nEnd.\n", start));
    assert_contains(buffer_text(&differences).bytes, "x.md:16: the page has\nold\n");
}

TEST(regex) { check_page("docs/regex.md"); }
TEST(source_files) { check_page("docs/source-files.md"); }
TEST(commands) { check_page("docs/commands.md"); }
TEST(pruning) { check_page("docs/pruning.md"); }
SLOW_TEST(readme) { check_page("README.md"); }
SLOW_TEST(ci) { check_page("docs/ci.md"); }
SLOW_TEST(studies) { check_page("docs/studies.md"); }
SLOW_TEST(reports) { check_page("docs/reports.md"); }
SLOW_TEST(tutorial) { check_page("docs/tutorial.md"); }
SLOW_TEST(instructors) { check_page("docs/instructors.md"); }
SLOW_TEST(running) { check_page("docs/running.md"); }
SLOW_TEST(results) { check_page("docs/results.md"); }
SLOW_TEST(scaling) { check_page("docs/scaling.md"); }
