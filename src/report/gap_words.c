#include "report/gap_words.h"

#include "report/formats.h"

enum { MOST_NAMED = 3 };

const char *gap_place(const gap *gap) {
    const missed_mutant *lead = gap->lead;
    sx_place place = lead->mutant->record.place;
    if (gap->is_whole_file)
        return lead->file->path;
    return format("%s:%zu:%zu%s%s", lead->file->path, place.line, place.column,
                  *lead->function ? " in " : "", lead->function);
}

/* Gives "a, b and c", or "a, b, c and 4 more". Only the first names are read. */
static const char *listed(const char *const *names, size_t count, quoting *quote) {
    buffer out = {0};
    for (size_t i = 0; i < count && i < MOST_NAMED; i++)
        put_format(&out, "%s%s", i == 0 ? "" : i + 1 == count ? " and " : ", ", quote(names[i]));
    if (count > MOST_NAMED)
        put_format(&out, " and %zu more", count - MOST_NAMED);
    return buffer_text(&out).bytes;
}

static const char *listed_tests(test_numbers numbers, test_list tests, quoting *quote) {
    const char *titles[MOST_NAMED] = {0};
    for (size_t i = 0; i < numbers.count && i < MOST_NAMED; i++)
        titles[i] = test_title(tests.items[numbers.items[i]]);
    return numbers.count > 0 ? listed(titles, numbers.count, quote) : "the tests";
}

static const char *cause_sentence(const gap *gap, test_list tests, quoting *quote) {
    const char *part = gap->is_mixed ? "part of " : "",
               *titles = listed_tests(gap->tests, tests, quote);
    const char *changes = gap->mutants.count > 1 ? "each of these changes" : "this change";
    if (gap->cause == CAUSE_NOT_REACHED)
        return gap->is_whole_file ? "No test reaches any mutant of this file."
                                  : format("No test reaches %sthis code.", part);
    if (gap->cause == CAUSE_NOT_CHECKED)
        return format("The value differs from the original's in %s, but no check notices: a "
                      "stronger check is needed.",
                      titles);
    if (gap->cause == CAUSE_SAME_VALUE)
        return format("Tests reach this code, but %s never differs from the original's: a new "
                      "input is needed.",
                      gap->is_mixed ? "the value of part of it" : "its value");
    if (gap->tests.count > 0)
        return format("The tests that reach this code pass with %s: %s.", changes, titles);
    return format("The tests pass with %s.", changes);
}

const char *quoted_explanation(const gap *gap, test_list tests, quoting *quote) {
    name_list names = gap->unnoticed;
    if (names.count == 0)
        return cause_sentence(gap, tests, quote);
    return format("%s The whole %s of %s can be replaced unnoticed.",
                  cause_sentence(gap, tests, quote), names.count > 1 ? "bodies" : "body",
                  listed(names.items, names.count, quote));
}

static const char *as_it_is(const char *name) { return name; }

const char *gap_explanation(const gap *gap, test_list tests) {
    return quoted_explanation(gap, tests, as_it_is);
}
