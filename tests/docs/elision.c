#include "docs/elision.h"

#define DOTS "..."

lines lines_of(const char *text) {
    lines all = {0};
    for (const char *end; *text; text = end + (*end == '\n')) {
        end = strchrnul(text, '\n');
        PUSH(all, string_of(text_between(text, end)));
    }
    return all;
}

static bool is_gap(const char *line) { return strcmp(line + strspn(line, " "), DOTS) == 0; }

static bool fits(const char *pattern, const char *line) {
    if (text_starts_with(text_of(pattern), DOTS))
        return fits(pattern + strlen(DOTS), line) || (*line && fits(pattern, line + 1));
    return *pattern == *line && (!*line || fits(pattern + 1, line + 1));
}

/* From 0 for a line that fits to 1 for one that has no word in common with the pattern. */
static double distance(const char *pattern, const char *line) {
    if (fits(pattern, line))
        return 0;
    double count = 1, missing = 1;
    for (sx_text word; next_word(&pattern, &word); count++)
        missing += !text_is_one_of(word, line);
    return missing / count;
}

/* The cheapest way to make the shown lines from one on fit the actual lines from one on. */
typedef struct way {
    double cost;
    const char *line; /* the first to show, or NULL */
    const struct way *rest;
} way;

static void consider(way *best, double cost, const char *line, const way *rest) {
    if (!best->rest || cost + rest->cost < best->cost)
        *best = (way){cost + rest->cost, line, rest};
}

/* `below` is this way's neighbour for the next shown line. A line past its end is NULL. */
static void choose(way *best, const way *below, const char *shown, const char *actual) {
    bool has_gap = shown && is_gap(shown);
    if (shown && actual && !has_gap)
        consider(best, distance(shown, actual), fits(shown, actual) ? shown : actual, below + 1);
    if (shown)
        consider(best, !has_gap, has_gap ? shown : NULL, below);
    if (actual)
        consider(best, !has_gap, has_gap ? NULL : actual, best + 1);
}

const char *brought_up_to_date(const char *shown, const char *actual) {
    lines old = lines_of(shown), new = lines_of(actual);
    size_t width = new.count + 1;
    way *ways = NEW_ARRAY(way, (old.count + 1) * width);
    for (size_t i = old.count + 1; i-- > 0;)
        for (size_t k = width; k-- > 0;)
            choose(&ways[i * width + k], i < old.count ? &ways[(i + 1) * width + k] : NULL,
                   i < old.count ? old.items[i] : NULL, k < new.count ? new.items[k] : NULL);
    buffer out = {0};
    for (const way *step = ways; step; step = step->rest)
        if (step->line)
            put_format(&out, "%s\n", step->line);
    return buffer_text(&out).bytes;
}

TEST(output_that_fits_is_left_as_it_is) {
    const char *shown = "a\n  ...\ntook ... s\n...\n";
    ck_assert_str_eq(brought_up_to_date(shown, "a\nb\nc\ntook 1.5 s\n"), shown);
}

TEST(every_difference_shows) {
    ck_assert_str_eq(brought_up_to_date("a\nb\n", "a\n"), "a\n");
    ck_assert_str_eq(brought_up_to_date("", "a\n\nb"), "a\n\nb\n");
    ck_assert_str_eq(brought_up_to_date("a ... c\n", "a b\nc\n"), "a b\nc\n");
    ck_assert_str_eq(brought_up_to_date("...\ngone\n", ""), "...\n");
}

TEST(elisions_outlast_a_change) {
    ck_assert_str_eq(brought_up_to_date("...\nscore: 5 of 9\n...\ntook ... s\n",
                                        "x\ny\nscore: 6 of 9\nz\ntook 2 s\nnew\n"),
                     "...\nscore: 6 of 9\n...\ntook ... s\nnew\n");
}
