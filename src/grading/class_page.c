/* Writes the teacher's page: the spread of scores, the lessons most missed, and who missed them. */
#include <ctype.h>
#include <stdlib.h>

#include "grading/lessons.h"
#include "grading/markup.h"
#include "grading/pages.h"
#include "grading/students.h"
#include "report/formats.h"

enum { MOST_LESSONS = 12 };

/* A kind of test that a function lacks. */
typedef struct {
    const char *function;
    size_t kind, order;
    uint64_t students, mutants;
    uint64_t *missed; /* This counts each entry's undetected mutants. */
} lesson;

typedef ARRAY(lesson) lesson_list;

static lesson *lesson_of(lesson_list *all, const char *function, size_t kind, size_t entries) {
    for (lesson *known = all->items; known < all->items + all->count; known++)
        if (known->kind == kind && strcmp(known->function, function) == 0)
            return known;
    PUSH(*all, (lesson){function, kind, all->count, .missed = NEW_ARRAY(uint64_t, entries)});
    return &all->items[all->count - 1];
}

static int by_students(const void *a, const void *b) {
    const lesson *x = a, *y = b;
    return x->students != y->students ? (x->students > y->students ? -1 : 1)
           : x->mutants != y->mutants ? (x->mutants > y->mutants ? -1 : 1)
                                      : compare_sizes(&x->order, &y->order);
}

static lesson_list most_missed(entry_list entries) {
    lesson_list all = {0};
    for (size_t i = 0; i < entries.count; i++) {
        share_list shares = shares_of(&entries.items[i].results);
        for (const function_share *share = shares.items; share < shares.items + shares.count;
             share++)
            for (size_t kind = 0; kind < TEST_KIND_COUNT; kind++) {
                if (share->missed[kind] == 0)
                    continue;
                lesson *missed = lesson_of(&all, share->name, kind, entries.count);
                missed->students++;
                missed->mutants += missed->missed[i] = share->missed[kind];
            }
    }
    SORT(all, by_students);
    all.count = all.count < MOST_LESSONS ? all.count : MOST_LESSONS;
    return all;
}

static int by_score(const void *a, const void *b) {
    double x = percent_detected(a), y = percent_detected(b);
    return (x > y) - (x < y);
}

/* Returns how many have a score. */
static size_t put_spread(buffer *out, entry_list entries) {
    enum { BANDS = 10, HEIGHT_IN_REM = 6 };
    ARRAY(status_counts) scores = {0};
    size_t in_band[BANDS] = {0}, most = 0;
    for (size_t i = 0; i < entries.count; i++) {
        status_counts counts = count_statuses(&entries.items[i].results);
        if (scored_in(&counts) == 0)
            continue;
        PUSH(scores, counts);
        size_t band = detected_in(&counts) * BANDS / scored_in(&counts);
        size_t count = ++in_band[band - (band == BANDS)];
        most = count > most ? count : most;
    }
    put_format(out, "<p class=\"result\"><b>%zu of %zu</b> have a score.", scores.count,
               entries.count);
    if (scores.count == 0) {
        put_string(out, "</p>\n");
        return 0;
    }
    SORT(scores, by_score);
    put_format(out,
               " The median is %.1f%%, the lowest %s%% and the highest %s%%.</p>\n"
               "<h2>Spread of scores</h2>\n<ol class=\"spread\">\n",
               (percent_detected(&scores.items[(scores.count - 1) / 2]) +
                percent_detected(&scores.items[scores.count / 2])) /
                   2,
               score_digits(scores.items), score_digits(&scores.items[scores.count - 1]));
    for (size_t band = 0; band < BANDS; band++)
        put_format(out,
                   "<li>%zu<span style=\"height:%.2frem\"></span><small>%zu–%zu%%</small></li>\n",
                   in_band[band], (double)(HEIGHT_IN_REM * in_band[band]) / (double)most,
                   band * BANDS, band * BANDS + BANDS - (band + 1 < BANDS));
    put_string(out, "</ol>\n");
    return scores.count;
}

static void put_lessons(buffer *out, lesson_list lessons, size_t scored) {
    if (lessons.count == 0)
        return;
    start_table(out, "Most missed",
                "<th class=\"gap\">Gap</th><th>Function</th><th>What is not tested</th>"
                "<th class=\"figure\">Missed by</th>");
    for (size_t i = 0; i < lessons.count; i++) {
        const lesson *next = &lessons.items[i];
        put_format(
            out,
            "<tr><td class=\"figure\">%zu</td><th scope=\"row\"><code>%s</code></th><td>%s</td>"
            "<td class=\"figure\">%ju of %zu %s</td></tr>\n",
            i + 1, escaped(next->function), test_kinds[next->kind].title, next->students, scored,
            bar((double)next->students / (double)scored, "missed"));
    }
    end_table(out);
}

static const char *link_to(const char *name) {
    buffer out = {0};
    for (const char *at = page_folder(name); *at; at++)
        put_format(&out, isalnum((unsigned char)*at) || strchr("/._-", *at) ? "%c" : "%%%02X",
                   (unsigned char)*at);
    return format("<a href=\"%s/" PAGE_NAME "\">%s</a>", out.bytes, escaped(name));
}

static void put_student(buffer *out, const run_entry *entry, size_t number, lesson_list lessons,
                        bool shows_checks) {
    const submission *own = entry->results.submission;
    status_counts counts = count_statuses(&entry->results);
    put_format(out, "<tr><th scope=\"row\">%s</th>", link_to(entry->name));
    if (scored_in(&counts) == 0) {
        put_format(out, "<td class=\"problem\" colspan=\"%zu\">%s</td></tr>\n",
                   1 + 2 * shows_checks + lessons.count,
                   escaped(entry->problem ? entry->problem : "no score"));
        return;
    }
    put_format(out, "<td class=\"figure\">%s%%</td>", score_digits(&counts));
    if (shows_checks)
        put_format(out, "<td class=\"figure\">%ju</td><td class=\"figure\">%zu</td>", own->checks,
                   own->lines.count);
    for (size_t i = 0; i < lessons.count; i++) {
        uint64_t missed = lessons.items[i].missed[number];
        put_format(out, "<td class=\"gap\">%s</td>", missed > 0 ? format("%ju", missed) : "");
    }
    put_string(out, "</tr>\n");
}

static void put_students(buffer *out, entry_list entries, lesson_list lessons) {
    bool shows_checks = false;
    buffer headings = {0};
    for (size_t i = 0; i < entries.count; i++)
        shows_checks |= entries.items[i].results.submission->checks > 0;
    put_format(&headings, "<th>Name</th><th class=\"figure\">Score</th>%s",
               shows_checks ? "<th class=\"figure\">Checks</th><th class=\"figure\">Set aside</th>"
                            : "");
    for (size_t i = 0; i < lessons.count; i++)
        put_format(&headings, "<th class=\"gap\"><abbr title=\"%s: %s\">%zu</abbr></th>",
                   escaped(lessons.items[i].function), test_kinds[lessons.items[i].kind].title,
                   i + 1);
    start_table(out, "Undetected mutants, by name and gap", buffer_text(&headings).bytes);
    for (size_t i = 0; i < entries.count; i++)
        put_student(out, &entries.items[i], i, lessons, shows_checks);
    end_table(out);
}

/* Every student with a score has faced the same mutants, in the same order. */
static bool is_missed_by_all(entry_list entries, size_t file, size_t mutant) {
    for (size_t i = 0; i < entries.count; i++) {
        const results *own = &entries.items[i].results;
        if (file < own->files.count && mutant < own->files.items[file].mutants.count &&
            !is_undetected(own->files.items[file].mutants.items[mutant].status))
            return false;
    }
    return true;
}

static void put_missed_by_all(buffer *out, entry_list entries) {
    const run_entry *first = entries.items;
    while (first->results.files.count == 0)
        first++;
    buffer lines = {0};
    for (size_t i = 0; i < first->results.files.count && first->results.submission->has_solution;
         i++) {
        const file_results *file = &first->results.files.items[i];
        for (size_t k = 0; k < file->mutants.count; k++)
            if (is_missed_by_all(entries, i, k)) {
                put_record_text(&lines, &file->mutants.items[k].record);
                put_byte(&lines, '\n');
            }
    }
    if (lines.length > 0)
        put_format(
            out,
            "<h2>Detected by nobody</h2>\n<p>Some of these may be equivalent to the solution. A "
            "comment <code>; sxmut: skip</code> there takes a mutant out of every "
            "score.</p>\n<pre>%s</pre>\n",
            escaped(buffer_text(&lines).bytes));
}

bool write_class_pages(const char *out, entry_list entries, sx_error *error) {
    for (const run_entry *entry = entries.items; entry < entries.items + entries.count; entry++)
        if (!write_entry_pages(format("%s/%s", out, page_folder(entry->name)), &entry->results,
                               error))
            return false;
    const submission *first = entries.items[0].results.submission;
    lesson_list lessons = most_missed(entries);
    buffer page = {0};
    start_page(&page, "The tests of the class");
    if (first->has_solution)
        put_string(&page, "<p class=\"lead\">This page is for the teacher: it shows parts of the "
                          "solution.</p>\n");
    if (*first->scope)
        put_format(&page, "<p class=\"lead\">What was scored: <code>%s</code></p>\n",
                   escaped(first->scope));
    size_t scored = put_spread(&page, entries);
    put_lessons(&page, lessons, scored);
    put_students(&page, entries, lessons);
    if (scored > 0)
        put_missed_by_all(&page, entries);
    return finish_page(&page, format("%s/" PAGE_NAME, out), error);
}
