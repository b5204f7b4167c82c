/* Writes scores and counts as a table for people. */
#include "report/formats.h"

#include <inttypes.h>
#include <math.h>

#include "base/unicode.h"
#include "os/colour.h"

static const mutant_status columns[] = {MUTANT_KILLED,   MUTANT_TIMEOUT,     MUTANT_OUT_OF_MEMORY,
                                        MUTANT_SURVIVED, MUTANT_NO_COVERAGE, MUTANT_COMPILE_ERROR,
                                        MUTANT_PENDING};

typedef struct {
    buffer *out;
    size_t name_width;
    bool is_shown[MUTANT_STATUS_COUNT], in_colour, shows_checks;
} score_table;

const char *score_digits(const status_counts *counts) {
    double percent = percent_detected(counts);
    return format("%.1f",
                  percent == 0 || percent == 100 ? percent : fmin(fmax(percent, 0.1), 99.9));
}

static void put_cell(const score_table *table, colour colour, const char *text) {
    put_coloured(table->out, table->in_colour ? colour : PLAIN, text_of(text));
}

static const char *padded(const score_table *table, const char *name) {
    return format("%s%*s", name, (int)(table->name_width - count_characters(text_of(name))), "");
}

static void put_heading(const score_table *table, const char *heading) {
    buffer line = {0};
    put_format(&line, "%s   score", padded(table, heading));
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        if (table->is_shown[columns[i]])
            put_format(&line, "  %s", status_name(columns[i]));
    put_string(&line, table->shows_checks ? "  checks  set-aside" : "");
    put_cell(table, BOLD, buffer_text(&line).bytes);
    put_byte(table->out, '\n');
}

static void put_figures(const score_table *table, const status_counts *counts) {
    enum { GOOD = 80, POOR = 60 };
    if (scored_in(counts) > 0) {
        double percent = percent_detected(counts);
        put_cell(table,
                 percent >= GOOD   ? GREEN
                 : percent >= POOR ? YELLOW
                                   : RED,
                 format("  %5s%%", score_digits(counts)));
    } else {
        put_cell(table, DIM, "       -");
    }
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        uint64_t count = counts->of[columns[i]];
        if (table->is_shown[columns[i]])
            put_cell(table, count > 0 ? PLAIN : DIM,
                     format("  %*" PRIu64, (int)strlen(status_name(columns[i])), count));
    }
}

void put_score_table(buffer *out, const char *heading, score_rows rows, bool in_colour) {
    score_table table = {out,
                         strlen(heading),
                         {[MUTANT_KILLED] = true, [MUTANT_SURVIVED] = true},
                         .in_colour = in_colour};
    for (size_t i = 0; i < rows.count; i++) {
        size_t width = count_characters(text_of(rows.items[i].name));
        table.shows_checks |= rows.items[i].checks > 0;
        table.name_width = width > table.name_width ? width : table.name_width;
        for (int status = 0; status < MUTANT_STATUS_COUNT; status++)
            table.is_shown[status] |= rows.items[i].counts.of[status] > 0;
    }
    put_heading(&table, heading);
    for (size_t i = 0; i < rows.count; i++) {
        put_string(out, padded(&table, rows.items[i].name));
        if (rows.items[i].problem)
            put_cell(&table, RED, format("       -  %s", rows.items[i].problem));
        else
            put_figures(&table, &rows.items[i].counts);
        if (table.shows_checks && !rows.items[i].problem)
            put_format(out, "  %6" PRIu64 "  %9" PRIu64, rows.items[i].checks,
                       rows.items[i].set_aside);
        put_byte(out, '\n');
    }
}
