/* Reads and writes the file of accepted mutants. Each entry has a line, so that git merges it. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/unicode.h"
#include "results/accepted.h"
#include "select/patch.h"

#define HEADER ";; Undetected mutants that this project accepts. `sxmut accept` writes this file.\n"

/* ---- Writing ----------------------------------------------------------------------------- */

static void put_item(buffer *out, const sx_node *datum) {
    put_byte(out, ' ');
    put_text(out, sx_write(datum, SX_RACKET));
}

static void put_field(buffer *out, const char *name, const sx_node *list) {
    put_format(out, " (%s", name);
    for (size_t i = 0; i < list->length; i++)
        put_item(out, list->items[i]);
    put_byte(out, ')');
}

/* A name that is not UTF-8 is written as a byte string. */
static const sx_node *name_datum(const char *name) {
    return is_utf8(text_of(name)) ? sx_string(text_of(name)) : sx_bytes(text_of(name));
}

const char *entry_key(const accepted_entry *entry) {
    buffer out = {0};
    put_string(&out, "(accepted");
    put_item(&out, name_datum(entry->file));
    put_item(&out, name_datum(entry->site.function));
    put_item(&out, sx_symbol(entry->mutator));
    put_field(&out, "from", entry->site.from);
    put_field(&out, "to", entry->site.to);
    if (entry->site.in->length > 0)
        put_field(&out, "in", sx_list(&entry->site.in, 1));
    if (entry->site.within)
        put_field(&out, "within", sx_list(&entry->site.within, 1));
    if (entry->site.twins > 1)
        put_format(&out, " (nth %zu %zu)", entry->site.nth, entry->site.twins);
    return buffer_text(&out).bytes;
}

typedef struct {
    const char *key;
    const accepted_entry *entry;
} line;

static int by_key(const void *a, const void *b) {
    return strcmp(((const line *)a)->key, ((const line *)b)->key);
}

static sx_text text_of_list(accepted_list list) {
    ARRAY(line) lines = {0};
    buffer out = {0};
    for (size_t i = 0; i < list.entries.count; i++)
        PUSH(lines, (line){entry_key(&list.entries.items[i]), &list.entries.items[i]});
    SORT(lines, by_key);
    put_format(&out, "%s(version 1)\n", list.header);
    for (size_t i = 0; i < lines.count; i++) {
        const accepted_entry *entry = lines.items[i].entry;
        const sx_node *why = name_datum(entry->why);
        put_format(&out, "%s%s", entry->above, lines.items[i].key);
        if (*entry->why)
            put_field(&out, "why", sx_list(&why, 1));
        put_format(&out, ")%s\n", entry->beside);
    }
    put_string(&out, list.footer);
    return buffer_text(&out);
}

bool write_accepted(const char *path, accepted_list list, sx_error *error) {
    const char *real = real_path(path) ? real_path(path) : path;
    const char *next = format("%s.%d", real, (int)getpid());
    if (write_file(next, text_of_list(list), error) &&
        (rename(next, real) == 0 || io_error(error, path)))
        return true;
    unlink(next);
    return false;
}

/* ---- Reading ----------------------------------------------------------------------------- */

/* Gives the lines that are not blank, each with a plain end. */
static const char *comment_lines(sx_text text) {
    buffer out = {0};
    while (text.length > 0) {
        sx_text next = take_line(&text);
        put_text(&out, next);
        put_string(&out, next.length > 0 ? "\n" : "");
    }
    return buffer_text(&out).bytes;
}

static const char *name_in(const sx_node *node) {
    return sx_is(node, SX_STRING) || sx_is(node, SX_BYTES) ? string_of(node_text(node)) : NULL;
}

static size_t count_in(const sx_node *node) {
    return sx_is(node, SX_NUMBER) && node->style == NUMBER_FIXNUM && node->fixnum > 0
               ? (size_t)node->fixnum
               : 0;
}

static bool read_field(const sx_node *field, accepted_entry *entry) {
    site *site = &entry->site;
    if (!sx_is_form(field, NULL))
        return false;
    const sx_node *rest = sx_list(field->items + 1, field->length - 1), *first = sx_item(rest, 0);
    if (sx_is_form(field, "from"))
        return (site->from = rest)->length > 0;
    if (sx_is_form(field, "to"))
        return (site->to = rest) != NULL;
    if (sx_is_form(field, "nth")) {
        site->nth = count_in(first);
        site->twins = count_in(sx_item(rest, 1));
        return rest->length == 2 && site->nth > 0 && site->nth <= site->twins;
    }
    if (sx_is_form(field, "in"))
        return rest->length == 1 && sx_is(site->in = first, SX_LIST);
    if (sx_is_form(field, "within"))
        return rest->length == 1 && sx_is(site->within = first, SX_LIST);
    return sx_is_form(field, "why") && rest->length == 1 && (entry->why = name_in(first));
}

static bool read_entry(const sx_source *file, const sx_node *form, accepted_entry *entry,
                       sx_error *error) {
    enum { FIRST_FIELD = 4 };
    *entry = (accepted_entry){
        name_in(sx_item(form, 1)), .why = "",
        .site = {name_in(sx_item(form, 2)), .in = sx_list(NULL, 0), .nth = 1, .twins = 1}};
    if (sx_is(form, SX_SYMBOL) && text_starts_with(node_text(form), "<<<<<<<"))
        return error_at(error, file, form->start,
                        "a merge conflict is unresolved; keep the entries of both sides");
    bool has_names = sx_is_form(form, "accepted") && entry->file && entry->site.function &&
                     sx_is(sx_item(form, 3), SX_SYMBOL);
    for (size_t i = FIRST_FIELD; has_names && i < form->length; i++)
        if (!read_field(form->items[i], entry))
            return error_at(
                error, file, form->items[i]->start,
                "expected (from ITEM...), (to ITEM...), (in LIST), (within LIST), (nth K N) or "
                "(why \"TEXT\")");
    if (!has_names || !entry->site.from || !entry->site.to)
        return error_at(error, file, form->start,
                        "expected (accepted \"FILE\" \"FUNCTION\" MUTATOR (from ...) (to ...))");
    entry->mutator = string_of(node_text(form->items[3]));
    return true;
}

/* Moves `rest` past the form. A line comment after it is its own. */
static const char *comment_beside(const sx_source *file, const sx_node *form, const char **rest) {
    const char *after = *rest = file->text.bytes + form->end;
    if (after[strspn(after, " \t")] != ';')
        return "";
    sx_text lines = text_between(after, file->text.bytes + file->text.length);
    const char *comment = string_of(take_line(&lines));
    *rest = lines.bytes;
    return comment;
}

static bool read_forms(const sx_source *file, accepted_list *list, sx_error *error) {
    const sx_node *forms = file->forms;
    if (forms->length > 0 && !sx_is_form(forms->items[0], "version"))
        return error_at(error, file, forms->items[0]->start, "expected (version 1)");
    const char *rest = file->text.bytes;
    for (size_t i = 0; i < forms->length; i++) {
        const sx_node *form = forms->items[i];
        const char *above = comment_lines(text_between(rest, file->text.bytes + form->start));
        accepted_entry entry;
        if (i == 0 && !sx_equal(form, sx_datum("(version 1)")))
            return error_at(error, file, form->start, "this version needs a newer sxmut");
        if (i == 0) {
            list->header = above;
            rest = file->text.bytes + form->end;
            continue;
        }
        if (!read_entry(file, form, &entry, error))
            return false;
        entry.above = above;
        entry.beside = comment_beside(file, form, &rest);
        PUSH(list->entries, entry);
    }
    list->footer = comment_lines(text_between(rest, file->text.bytes + file->text.length));
    return true;
}

bool read_accepted(const char *path, accepted_list *list, sx_error *error) {
    *list = (accepted_list){.exists = access(path, F_OK) == 0, .header = HEADER, .footer = ""};
    const sx_source *file = list->exists ? sx_read_file(path, SX_RACKET, error) : NULL;
    return !list->exists || (file && read_forms(file, list, error));
}
