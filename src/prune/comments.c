/* Reads the comments `; sxmut: skip [MUTATORS] [-- why]` and `skip-file`, also in `#| |#`. The tree
 * has no comments, so they are found in the text, between its nodes. */
#include <stdlib.h>

#include "prune/reasons.h"

struct skip {
    size_t start, end;
    size_t longer;        /* the nearest earlier skip that ends later, from 1 */
    sx_mutators mutators; /* An empty list means all mutators. */
    const char *why;
};

/* The items of a list on either side of an offset that is in none of them. */
typedef struct {
    const sx_node *list, *before, *after;
} gap;

static const sx_node *first_ending_after(const sx_node *list, size_t offset, size_t *position) {
    size_t low = 0, high = slot_count(list);
    /* Only an irregular list, which is short, may have its items out of order. */
    while (list->flags & NODE_IRREGULAR && low < high && list->items[low]->end <= offset)
        low++;
    while (!(list->flags & NODE_IRREGULAR) && low < high) {
        size_t middle = (low + high) / 2;
        if (list->items[middle]->end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    *position = low;
    return low < slot_count(list) ? list->items[low] : NULL;
}

/* The gap's `list` is NULL if the offset is inside an atom, such as a string. */
static gap gap_at(const sx_node *list, size_t offset) {
    if (!list || !has_items(list))
        return (gap){0};
    size_t position;
    const sx_node *after = first_ending_after(list, offset, &position);
    if (after && after->start <= offset)
        return gap_at(after, offset);
    return (gap){list, position > 0 ? list->items[position - 1] : NULL, after};
}

/* Tells whether the comment's start is not itself in a #| |# or #; comment, which would still be
 * open there. `previous` is an earlier one of which that holds. */
static bool starts_comment(const sx_source *source, gap place, size_t previous, size_t offset) {
    const char *text = source->text.bytes;
    size_t start = place.before ? place.before->end : place.list->parent ? place.list->start : 0;
    start = previous > start ? previous : start;
    for (; start + 1 < offset && !(text[start] == '#' && strchr("|;", text[start + 1])); start++)
        if (text[start] == ';')
            start += strcspn(text + start, "\n");
    if (start + 1 >= offset)
        return start <= offset;
    sx_error error;
    sx_text before = text_of(format("%.*s end", (int)(offset - start), text + start));
    const sx_source *read = read_fragment("", before, plain_notation(source), &error);
    return read && read->forms->length > 0;
}

static sx_text trimmed(const char *start, const char *end) {
    start += strspn(start, " \t");
    while (end > start && strchr(" \t\r", end[-1]))
        end--;
    return text_between(start, end < start ? start : end);
}

static void refuse(skip_list *found, const sx_source *source, size_t offset, const char *problem) {
    if (found->error)
        return;
    sx_error *error = NEW(sx_error);
    error_at(error, source, offset, "%s", problem);
    found->error = error;
}

static sx_span span_covered(const sx_source *source, gap place, size_t offset) {
    size_t line = offset;
    while (line > 0 && source->text.bytes[line - 1] != '\n')
        line--;
    bool follows_code =
        place.before ? place.before->end > line : place.list->parent && place.list->start >= line;
    if (follows_code)
        return (sx_span){line, offset};
    return place.after ? sx_span_of(place.after) : (sx_span){0};
}

/* `words` follows "sxmut:", and the comment starts at `offset`. */
static void read_comment(skip_list *found, const sx_source *source, gap place, size_t offset,
                         const char *words) {
    const char *end = words + strcspn(words, "\n");
    const char *closer =
        source->text.bytes[offset] == '#' ? memmem(words, end - words, "|#", 2) : NULL;
    end = closer ? closer : end;
    const char *dashes = memmem(words, end - words, " --", 3);
    const char *rest = string_of(trimmed(words, dashes ? dashes : end));
    sx_text verb = {rest, strcspn(rest, " \t")}, why = trimmed(dashes ? dashes + 3 : end, end);
    sx_text names = trimmed(rest + verb.length, rest + strlen(rest));
    sx_span span = text_is(verb, "skip") ? span_covered(source, place, offset)
                                         : (sx_span){0, source->text.length + 1};
    struct skip skip = {span.start, span.end,
                        .why = why.length ? string_of(why) : "a comment asks for it"};
    sx_error error;
    if (!text_is_one_of(verb, "skip skip-file"))
        refuse(found, source, offset, "expected `skip` or `skip-file` after `sxmut:`");
    else if (names.length > 0 && !sx_mutators_parse(string_of(names), &skip.mutators, &error))
        refuse(found, source, offset, error.message);
    else if (span.end == 0)
        refuse(found, source, offset, "no form follows");
    else if (names.length == 0 || skip.mutators.count > 0)
        PUSH(found->skips, skip);
}

static int by_start(const void *a, const void *b) {
    const struct skip *x = a, *y = b;
    return x->start != y->start ? (x->start > y->start) - (x->start < y->start)
           : x->end != y->end   ? (x->end < y->end) - (x->end > y->end)
                                : strcmp(x->why, y->why);
}

/* Gives the last of the first `count` skips that ends after the offset, from 1, or else 0. */
static size_t last_reaching(const struct skip *skips, size_t count, size_t offset) {
    while (count > 0 && skips[count - 1].end <= offset)
        count = skips[count - 1].longer;
    return count;
}

static void put_in_order(struct skip *skips, size_t count) {
    qsort(skips, count, sizeof *skips, by_start);
    for (size_t i = 0; i < count; i++)
        skips[i].longer = last_reaching(skips, i, skips[i].end);
}

/* Tells where the semicolons or the `#|` before a marker start, or NULL if there are none. */
static const char *opener_before(const char *text, const char *at) {
    const char *opener = at;
    while (opener > text && strchr(" \t\r\n", opener[-1]))
        opener--;
    if (opener - text >= 2 && strncmp(opener - 2, "#|", 2) == 0)
        return opener - 2;
    while (at > text && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    const char *end = at;
    while (at > text && at[-1] == ';' && (at - 1 == text || at[-2] != '\\'))
        at--;
    return at < end ? at : NULL;
}

skip_list find_skips(const sx_source *source) {
    static const char marker[] = "sxmut:";
    skip_list found = {0};
    const char *text = source->text.bytes, *end = text + source->text.length;
    size_t previous = 0;
    for (const char *at = text; (at = memmem(at, end - at, marker, strlen(marker))); at++) {
        const char *start = opener_before(text, at);
        gap place = start ? gap_at(source->forms, start - text) : (gap){0};
        if (!place.list || !starts_comment(source, place, previous, start - text))
            continue;
        previous = start - text;
        read_comment(&found, source, place, previous, at + strlen(marker));
    }
    if (found.skips.count > 0)
        put_in_order(found.skips.items, found.skips.count);
    return found;
}

static bool concerns(const struct skip *skip, const sx_mutator *mutator) {
    for (size_t i = 0; i < skip->mutators.count; i++)
        if (strcmp(skip->mutators.items[i]->name, mutator->name) == 0)
            return true;
    return skip->mutators.count == 0;
}

const char *is_skipped(const skip_list *comments, const sx_node *node, const sx_mutator *mutator) {
    const struct skip *skips = comments->skips.items;
    size_t low = 0, high = comments->skips.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (skips[middle].start <= node->start)
            low = middle + 1;
        else
            high = middle;
    }
    while ((low = last_reaching(skips, low, node->start)) > 0)
        if (concerns(&skips[--low], mutator))
            return skips[low].why;
    return NULL;
}
