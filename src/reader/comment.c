/* What stands between datums: white space, comments and directives. */
#include "base/unicode.h"
#include "reader/reader.h"

sx_text take_rest_of_line(reader *r) {
    const char *start = r->at, *newline = memchr(start, '\n', r->end - start);
    r->at = newline ? newline + 1 : r->end;
    return text_between(start, newline ? newline : r->end);
}

static void skip_block_comment(reader *r) {
    const char *start = r->at;
    r->at += 2;
    for (size_t depth = 1; depth > 0;) {
        if (r->at == r->end)
            syntax_error(r, start, "this `#|` comment is never closed: expected `|#`");
        int step = r->at[0] == '#' && r->at[1] == '|' ? 1 : -(r->at[0] == '|' && r->at[1] == '#');
        depth += step;
        r->at += step ? 2 : 1;
    }
}

/* In Racket a backslash continues a #! line. */
static void skip_racket_script_line(reader *r) {
    do
        take_rest_of_line(r);
    while (r->at < r->end && r->at[-2] == '\\');
}

/* Outside Guile's dialect, a !# counts only at the end of a line and after a blank. */
static const char *find_script_end(const reader *r) {
    const char *end = r->at;
    do
        end = memmem(end + 2, r->end - (end + 2), "!#", 2);
    while (end && r->notation.dialect != SX_GUILE &&
           !(class_of(r->table, end[-1]) == BYTE_SPACE && strchr("\r\n", end[2])));
    return end;
}

/* Guile's script header runs to !#, that of other Schemes to the end of its line. */
static void skip_scheme_script_header(reader *r) {
    const char *end = r->lacks_script_end ? NULL : find_script_end(r);
    if (r->notation.dialect == SX_GUILE && !end)
        syntax_error(r, r->at, "this `#!` comment is never closed: expected `!#`");
    r->lacks_script_end = !end;
    if (end)
        r->at = end + 2;
    else
        take_rest_of_line(r);
}

static bool skip_scheme_directive(reader *r) {
    const char *start = r->at;
    sx_text word = take_word(r);
    if (text_is_one_of(word, "#!fold-case #!no-fold-case")) {
        r->notation.fold_case = text_is(word, "#!fold-case");
        note_switch(r, start);
        return true;
    }
    if (text_is_one_of(word, "#!r6rs #!r7rs #!chezscheme"))
        return true;
    r->at = start;
    bool is_script = r->notation.dialect == SX_GUILE || word.length == 2 || word.bytes[2] == '/';
    if (is_script)
        skip_scheme_script_header(r);
    return is_script;
}

static bool skip_hash_comment(reader *r) {
    const char *start = r->at;
    switch (start[1]) {
    case '|':
        skip_block_comment(r);
        return true;
    case ';':
        r->at += 2;
        read_operand(r, start);
        return true;
    case '!':
        if (r->notation.dialect != SX_RACKET)
            return skip_scheme_directive(r);
        if (start[2] != ' ' && start[2] != '/')
            return false;
        skip_racket_script_line(r);
        return true;
    default:
        return false;
    }
}

static bool skip_wide_space(reader *r) {
    const char *next = r->at;
    if ((uint8_t)*next < 0x80 || !is_whitespace(take_character(&next, r->end)))
        return false;
    r->at = next;
    return true;
}

/* Only LF ends a comment, so in a file with none the first would swallow the program. */
static void skip_line_comment(reader *r) {
    sx_text comment = take_rest_of_line(r), text = r->source->text;
    if (r->at < r->end || memchr(text.bytes, '\n', text.length))
        return;
    const char *line_end = memchr(comment.bytes, '\r', comment.length);
    if (line_end && line_end + strspn(line_end, "\r \t") < r->end)
        syntax_error(r, comment.bytes,
                     "this comment never ends, as lines end in CR alone; save the file with LF");
}

void skip_comments(reader *r) {
    for (;;) {
        while (class_of(r->table, *r->at) == BYTE_SPACE)
            r->at++;
        if (*r->at == ';')
            skip_line_comment(r);
        else if (*r->at == '@' && r->at[1] == ';' && r->notation.at_expressions)
            skip_at_comment(r);
        else if (*r->at == '#' ? !skip_hash_comment(r) : !skip_wide_space(r))
            return;
    }
}
