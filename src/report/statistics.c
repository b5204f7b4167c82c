#include "report/statistics.h"

#include <inttypes.h>

#include "os/colour.h"
#include "report/json.h"
#include "report/quote.h"

enum { BAR_WIDTH = 20 };

/* The bar is solid for the mutants that are kept, and shaded for the rest. */
static void put_bar(buffer *out, statistics_row row, uint64_t largest, bool in_colour) {
    double scale = largest > 0 ? BAR_WIDTH / (double)largest : 0;
    int solid = (int)((double)row.kept * scale + 0.5),
        all = (int)((double)row.mutants * scale + 0.5);
    buffer bar = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        put_string(&bar, i < solid ? "█" : i < all ? "░" : " ");
    put_coloured(out, in_colour ? CYAN : PLAIN, buffer_text(&bar));
    put_string(out, "  ");
}

/* Names come last, as paths may be of any length. */
static void put_table(buffer *out, statistics_table table, bool with_bars, bool in_colour) {
    uint64_t largest = 0;
    for (size_t i = 0; i < table.count; i++)
        largest = table.rows[i].mutants > largest ? table.rows[i].mutants : largest;
    if (largest == 0)
        return;
    put_coloured(out, in_colour ? BOLD : PLAIN,
                 text_of(format("%10s %10s  %*s%s", "mutants", "kept",
                                with_bars ? BAR_WIDTH + 2 : 0, "", table.name)));
    put_byte(out, '\n');
    for (size_t i = 0; i < table.count; i++) {
        statistics_row row = table.rows[i];
        if (!row.name || row.mutants == 0)
            continue;
        put_format(out, "%10" PRIu64 " %10" PRIu64 "  ", row.mutants, row.kept);
        if (with_bars)
            put_bar(out, row, largest, in_colour);
        put_format(out, "%s\n", row.name);
    }
    put_byte(out, '\n');
}

void put_statistics_text(buffer *out, const statistics *s, bool with_bars, bool in_colour) {
    for (size_t i = 0; i < COUNT_OF(s->tables); i++)
        put_table(out, s->tables[i], with_bars, in_colour);
    put_format(out, "%10" PRIu64 " %10" PRIu64 "  in all\n", s->total.mutants, s->total.kept);
}

static void put_csv_row(buffer *out, const char *table, statistics_row row) {
    put_format(out, "%s,", table);
    put_csv_cell(out, text_of(row.name));
    put_format(out, ",%" PRIu64 ",%" PRIu64 "\n", row.mutants, row.kept);
}

void put_statistics_csv(buffer *out, const statistics *s) {
    put_string(out, "by,name,mutants,kept\n");
    for (size_t i = 0; i < COUNT_OF(s->tables); i++)
        for (size_t k = 0; k < s->tables[i].count; k++)
            if (s->tables[i].rows[k].name)
                put_csv_row(out, s->tables[i].name, s->tables[i].rows[k]);
    put_csv_row(out, "total", s->total);
}

void put_statistics_json(buffer *out, const statistics *s) {
    put_json(out, "{mutants:%ju,kept:%ju", s->total.mutants, s->total.kept);
    for (size_t i = 0; i < COUNT_OF(s->tables); i++) {
        statistics_table table = s->tables[i];
        put_json(out, "%s:[", format("by_%s", table.name));
        for (const statistics_row *row = table.rows; row < table.rows + table.count; row++)
            if (row->name)
                put_json(out, "{name:%s,mutants:%ju,kept:%ju}", row->name, row->mutants, row->kept);
        put_json(out, "]");
    }
    end_json_line(out);
}
