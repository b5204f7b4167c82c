#include "select/patch.h"

#include <ctype.h>
#include <stdlib.h>

#include "select/files.h"

typedef struct {
    const char *name;
    sx_text rest;
    size_t line; /* the number of the one taken last */
    sx_error *error;
} patch_reader;

sx_text take_line(sx_text *rest) {
    const char *end = rest->bytes + rest->length;
    const char *newline = memchr(rest->bytes, '\n', rest->length);
    sx_text line = text_between(rest->bytes, newline ? newline : end);
    *rest = text_between(newline ? newline + 1 : end, end);
    while (line.length > 0 && isspace((unsigned char)line.bytes[line.length - 1]))
        line.length--;
    return line;
}

static sx_text next_line(patch_reader *r) {
    r->line++;
    return take_line(&r->rest);
}

static bool fail(patch_reader *r, const char *message) {
    *r->error = (sx_error){SX_E_SYNTAX, r->name, r->line, 1, message};
    return false;
}

static char take_escape(const char **at) {
    static const char letters[] = "abtnvfr";
    const char *letter = strchr(letters, **at);
    if (!isdigit((unsigned char)**at)) {
        (*at)++;
        return letter ? (char)('\a' + (letter - letters)) : (*at)[-1];
    }
    unsigned byte = 0;
    for (int digits = 0; digits < 3 && isdigit((unsigned char)**at); digits++)
        byte = byte * 8 + (unsigned)(*(*at)++ - '0');
    return (char)byte;
}

/* An odd name is quoted as in C. A plain one runs to a tab, after which diff -u puts a time. */
static const char *path_of_header(const char *field) {
    if (*field != '"')
        return string_of(text_between(field, strchrnul(field, '\t')));
    buffer path = {0};
    for (const char *at = field + 1; *at && *at != '"';) {
        char byte = *at++;
        put_byte(&path, byte == '\\' && *at ? take_escape(&at) : byte);
    }
    return buffer_text(&path).bytes;
}

/* Takes "-3,4" or "+3", and the space before it. */
static bool take_range(char **at, char sign, size_t *start, size_t *count) {
    if ((*at)[0] != ' ' || (*at)[1] != sign || !isdigit((unsigned char)(*at)[2]))
        return false;
    *start = strtoull(*at + 2, at, 10);
    *count = **at == ',' ? strtoull(*at + 1, at, 10) : 1;
    return true;
}

static bool read_hunk(patch_reader *r, sx_text header, patched_file *file) {
    char *at = string_of(header) + strlen("@@");
    size_t number, old_count, new_count;
    if (*at == '@')
        return fail(r, "this is the combined diff of a merge; give a diff against one parent");
    if (!take_range(&at, '-', &number, &old_count) || !take_range(&at, '+', &number, &new_count))
        return fail(r, "expected a hunk header such as `@@ -3,4 +3,5 @@`");
    number += new_count == 0; /* an empty range names the line before it */
    while (old_count > 0 || new_count > 0) {
        if (r->rest.length == 0)
            return fail(r, "the diff ends in the middle of a hunk");
        sx_text line = next_line(r);
        char mark = line.length > 0 ? line.bytes[0] : ' '; /* editors trim a blank line's space */
        bool is_old = mark == ' ' || mark == '-', is_new = mark == ' ' || mark == '+';
        if ((is_old && old_count-- == 0) || (is_new && new_count-- == 0) ||
            (!is_old && !is_new && mark != '\\'))
            return fail(r, "this line does not fit the counts in its hunk's header");
        sx_text text = line.length > 0 ? (sx_text){line.bytes + 1, line.length - 1} : line;
        line_fate fate = !is_new ? LINE_DELETED : is_old ? LINE_KEPT : LINE_ADDED;
        if (is_old || is_new)
            PUSH(file->lines, (patched_line){number, text, fate, r->line});
        number += is_new;
    }
    return true;
}

static bool is_blank(sx_text text) {
    return strspn(string_of(text), " \t\r\n\xEF\xBB\xBF") == text.length;
}

static sx_text without_ending(sx_text text, const char *ending) {
    text.length -= text_ends_with(text, ending) ? strlen(ending) : 0;
    return text;
}

/* `header` is the latest line "diff --git OLD NEW". */
static bool hides_a_source(sx_text line, sx_text header) {
    sx_text names = text_starts_with(line, "Binary files ") ? without_ending(line, " differ")
                    : text_is(line, "GIT binary patch")     ? header
                                                            : text_of("");
    return is_source_name(string_of(without_ending(names, "\"")));
}

bool read_patch(const char *name, sx_text text, patch *patch, sx_error *error) {
    patch_reader r = {name, text, 0, error};
    patched_file deleted = {0}, *file = NULL;
    sx_text header = text_of("");
    bool is_diff = is_blank(text);
    size_t stray_hunk = 0; /* the line of a hunk that follows no file's header */
    *patch = (typeof(*patch)){0};
    while (r.rest.length > 0) {
        sx_text line = next_line(&r);
        header = text_contains(line, "diff --git ") ? line : header;
        is_diff |= header.length > 0 || text_starts_with(line, "Binary files ");
        if (text_starts_with(line, "\033["))
            return fail(&r, "this diff is coloured; make it with --no-color");
        if (hides_a_source(line, header))
            return fail(&r, "this diff takes a source for binary; make it with --text");
        if (text_starts_with(line, "+++ ")) {
            const char *path = path_of_header(string_of(line) + strlen("+++ "));
            bool is_deleted = strcmp(path, "/dev/null") == 0;
            if (r.rest.length == 0)
                return fail(&r, "the diff ends before this file's first hunk");
            if (!is_deleted)
                PUSH(*patch, (patched_file){.path = path});
            file = is_deleted ? &deleted : &patch->items[patch->count - 1];
        } else if (!file && !stray_hunk && text_contains(line, "@@ -")) {
            stray_hunk = r.line;
        } else if (file && text_starts_with(line, "@@") && !read_hunk(&r, line, file)) {
            return false;
        }
    }
    r.line = stray_hunk ? stray_hunk : 1;
    if (!file && stray_hunk)
        return fail(&r, "this hunk follows no `+++` line; is the diff indented, as by --graph?");
    return file || is_diff || fail(&r, "expected a unified diff in UTF-8, as `git diff` prints it");
}
