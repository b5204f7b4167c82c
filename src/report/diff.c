#include "report/diff.h"

#include <ctype.h>
#include <sys/param.h>

#include "os/colour.h"

enum { CONTEXT = 3, TAB_WIDTH = 8, BRIEF_LINES = 12 };

/* Whole lines of the source, and the lines that take their place. */
typedef struct {
    sx_text old, new;
} change;

typedef ARRAY(change) changes;

static const char *end_of(sx_text text) { return text.bytes + text.length; }

static const char *line_start(sx_text all, const char *at) {
    const char *newline = memrchr(all.bytes, '\n', at - all.bytes);
    return newline ? newline + 1 : all.bytes;
}

static const char *next_line(sx_text all, const char *at) {
    const char *newline = memchr(at, '\n', end_of(all) - at);
    return newline ? newline + 1 : end_of(all);
}

static size_t count_lines(sx_text text) {
    size_t count = 0;
    for (const char *at = text.bytes; at < end_of(text); at = next_line(text, at))
        count++;
    return count;
}

static sx_text first_line(sx_text text) {
    return text_between(text.bytes, next_line(text, text.bytes));
}

static sx_text last_line(sx_text text) {
    return text_between(line_start(text, end_of(text) - 1), end_of(text));
}

static change without_common_lines(change c) {
    while (c.old.length > 0 && c.new.length > 0 &&
           text_equal(first_line(c.old), first_line(c.new))) {
        c.old = text_between(end_of(first_line(c.old)), end_of(c.old));
        c.new = text_between(end_of(first_line(c.new)), end_of(c.new));
    }
    while (c.old.length > 0 && c.new.length > 0 && text_equal(last_line(c.old), last_line(c.new))) {
        c.old.length -= last_line(c.old).length;
        c.new.length -= last_line(c.new).length;
    }
    return c;
}

static changes changes_of(const sx_source *source, const edit_list *edits) {
    sx_text all = source->text;
    changes found = {0};
    for (size_t first = 0, next; first < edits->count; first = next) {
        const char *start = line_start(all, all.bytes + edits->items[first].start), *end = start;
        for (next = first; next < edits->count && (next == first || end == end_of(all) ||
                                                   all.bytes + edits->items[next].start < end);)
            end = next_line(all, all.bytes + edits->items[next++].end);
        buffer new = {0};
        put_edited(&new, source, (sx_span){start - all.bytes, end - all.bytes},
                   &(edit_list){edits->items + first, next - first, 0});
        PUSH(found, without_common_lines((change){text_between(start, end), buffer_text(&new)}));
    }
    return found;
}

static void put_lines(buffer *out, char mark, sx_text lines, diff_style style) {
    colour colour = !style.in_colour || mark == ' ' ? PLAIN : mark == '-' ? RED : GREEN;
    for (const char *at = lines.bytes; at < end_of(lines); at = next_line(lines, at)) {
        sx_text line = text_between(at, next_line(lines, at));
        bool has_end = end_of(line)[-1] == '\n';
        put_coloured(out, colour, (sx_text){&mark, 1});
        put_coloured(out, colour, (sx_text){line.bytes, line.length - has_end});
        put_string(out, has_end || style.is_brief ? "\n" : "\n\\ No newline at end of file\n");
    }
}

/* `growth` is how many lines the earlier hunks added. */
static void put_hunk(buffer *out, sx_text all, changes hunk, size_t *growth, diff_style style) {
    const char *start = hunk.items[0].old.bytes, *end = end_of(hunk.items[hunk.count - 1].old);
    for (int i = 0; i < CONTEXT; i++) {
        start = start > all.bytes ? line_start(all, start - 1) : start;
        end = next_line(all, end);
    }
    size_t line = count_lines(text_between(all.bytes, start)) + 1;
    size_t old_count = count_lines(text_between(start, end)), new_count = old_count;
    for (size_t i = 0; i < hunk.count; i++)
        new_count += count_lines(hunk.items[i].new) - count_lines(hunk.items[i].old);
    const char *range = format("@@ -%zu,%zu +%zu,%zu @@", line, old_count,
                               line + *growth - (new_count == 0), new_count);
    *growth += new_count - old_count;
    put_coloured(out, style.in_colour ? CYAN : PLAIN, text_of(range));
    put_byte(out, '\n');
    for (size_t i = 0; i < hunk.count; i++) {
        put_lines(out, ' ', text_between(start, hunk.items[i].old.bytes), style);
        put_lines(out, '-', hunk.items[i].old, style);
        put_lines(out, '+', hunk.items[i].new, style);
        start = end_of(hunk.items[i].old);
    }
    put_lines(out, ' ', text_between(start, end), style);
}

/* Writes a name as git does: quoted if it is odd, and followed by a tab if it holds a space. */
static void put_file_line(buffer *out, const char *mark, char side, const char *path) {
    const char *quote = "";
    for (const char *at = path; *at; at++)
        quote = (uint8_t)*at < ' ' || *at == '"' || *at == '\\' ? "\"" : quote;
    put_format(out, "%s %s%c/", mark, quote, side);
    for (const char *at = path; *at; at++) {
        if ((uint8_t)*at < ' ' || *at == '"' || *at == '\\')
            put_format(out, "\\%03o", *at);
        else
            put_byte(out, *at);
    }
    put_format(out, "%s%s\n", quote, strchr(path, ' ') ? "\t" : "");
}

static bool are_close(change a, change b) {
    return count_lines(text_between(end_of(a.old), b.old.bytes)) <= 2 * CONTEXT;
}

sx_edit shown_edit(sx_text text, sx_edit edit) {
    size_t start = edit.start, end = edit.end;
    while (start < end && isspace((uint8_t)text.bytes[start]))
        start++;
    while (start < end && isspace((uint8_t)text.bytes[end - 1]))
        end--;
    if (edit.text.length > 0 || start == end)
        return edit;
    if (memchr(text.bytes + edit.start, '\n', start - edit.start))
        edit.start = start;
    if (memchr(text.bytes + end, '\n', edit.end - end))
        edit.end = end;
    return edit;
}

/* Leaves out blank lines. Tabs become spaces, as the sign before a line would move their stops. */
static sx_text as_shown(sx_text lines) {
    buffer out = {0};
    for (const char *at = lines.bytes; at < end_of(lines);) {
        size_t start = out.length, column = 0;
        bool is_blank = true;
        for (const char *end = next_line(lines, at); at < end; at++) {
            size_t width = *at == '\t' ? TAB_WIDTH - column % TAB_WIDTH : (*at & 0xC0) != 0x80;
            put_text(&out, *at == '\t' ? (sx_text){"        ", width} : (sx_text){at, 1});
            column += width;
            is_blank &= isspace((uint8_t)*at) != 0;
        }
        out.length = is_blank ? start : out.length;
    }
    return buffer_text(&out);
}

static void put_first_lines(buffer *out, char mark, sx_text lines, size_t most, diff_style style) {
    size_t count = count_lines(lines), shown = count > most ? most - 1 : count;
    const char *end = lines.bytes;
    for (size_t i = 0; i < shown; i++)
        end = next_line(lines, end);
    put_lines(out, mark, text_between(lines.bytes, end), style);
    if (shown < count)
        put_lines(out, mark, text_of(format("... %zu more lines", count - shown)), style);
}

/* The sides share the lines, so that a long one does not hide the other. */
static void put_brief_diff(buffer *out, const sx_source *source, const edit_list *edits,
                           diff_style style) {
    edit_list shown = {0};
    for (size_t i = 0; i < edits->count; i++)
        PUSH(shown, shown_edit(source->text, edits->items[i]));
    changes all = changes_of(source, &shown);
    for (size_t i = 0; i < all.count; i++) {
        sx_text old = as_shown(all.items[i].old), new = as_shown(all.items[i].new);
        size_t room = MAX(BRIEF_LINES / all.count, 4);
        put_first_lines(out, '-', old, room - MIN(count_lines(new), room / 2), style);
        put_first_lines(out, '+', new, room - MIN(count_lines(old), room / 2), style);
    }
}

void put_diff(buffer *out, const sx_source *source, const edit_list *edits, diff_style style) {
    if (style.is_brief) {
        put_brief_diff(out, source, edits, style);
        return;
    }
    changes all = changes_of(source, edits);
    put_file_line(out, "---", 'a', style.path);
    put_file_line(out, "+++", 'b', style.path);
    for (size_t first = 0, next, growth = 0; first < all.count; first = next) {
        for (next = first + 1; next < all.count && are_close(all.items[next - 1], all.items[next]);)
            next++;
        put_hunk(out, source->text, (changes){all.items + first, next - first, 0}, &growth, style);
    }
}
