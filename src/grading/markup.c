#include "grading/markup.h"

#include "base/embed.h"
#include "base/unicode.h"

EMBED(shared_css, "src/report/html/page.css")
EMBED(grading_css, "src/grading/pages.css")

const char *escaped(const char *text) {
    buffer out = {0};
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character = take_character(&text, end);
        if (character < 0x80 && strchr("<>&\"'", (int)character))
            put_format(&out, "&#%u;", character);
        else
            put_character(&out, character);
    }
    return buffer_text(&out).bytes;
}

void start_page(buffer *out, const char *title) {
    put_format(out,
               "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
               "style-src 'unsafe-inline'; img-src data:\">\n<link rel=\"icon\" href=\"data:,\">\n"
               "<title>%1$s – sxmut</title>\n<style>\n%2$s%3$s</style>\n</head>\n"
               "<body class=\"grading\">\n<main>\n<h1>%1$s</h1>\n",
               escaped(title), shared_css().bytes, grading_css().bytes);
}

bool finish_page(buffer *out, const char *path, sx_error *error) {
    put_string(out, "</main>\n</body>\n</html>\n");
    return write_file(path, buffer_text(out), error);
}

void start_table(buffer *out, const char *label, const char *headings) {
    put_format(out,
               "<h2>%1$s</h2>\n<div class=\"scroller\" role=\"region\" aria-label=\"%1$s\" "
               "tabindex=\"0\">\n<table>\n<thead><tr>%2$s</tr></thead>\n<tbody>\n",
               label, headings);
}

void end_table(buffer *out) { put_string(out, "</tbody>\n</table>\n</div>\n"); }

const char *bar(double share, const char *class_name) {
    return format("<span class=\"share %s\"><span style=\"width:%.1f%%\"></span></span>",
                  class_name, 100 * share);
}

const char *counted(uint64_t count, const char *noun) {
    return format("%ju %s%s", count, noun, count == 1 ? "" : "s");
}

const char *place_words(own_line at) {
    return format("%s, line %ju%s", at.file, at.editor_line,
                  at.editor_line != at.line ? " in DrRacket" : "");
}
