/* What the parts of the compiler share. */
#include "rules/rule.h"

#include "base/unicode.h"

void refuse(const compiler *c, const sx_node *place, const char *message, ...) {
    va_list arguments;
    va_start(arguments, message);
    error_at(c->error, c->source, place->start, "%s", format_list(message, arguments));
    va_end(arguments);
    longjmp(*c->refused, 1);
}

const char *shown(const sx_node *datum) {
    enum { WIDTH = 40 };
    sx_text text = sx_write(datum, SX_RACKET);
    const char *at = text.bytes, *end = at + text.length;
    buffer out = {0};
    for (size_t width = 0; at < end && width < WIDTH; width++) {
        uint32_t character = take_character(&at, end);
        put_character(&out, is_graphic(character) ? character : ' ');
    }
    put_string(&out, at < end ? "..." : "");
    return buffer_text(&out).bytes;
}

const sx_node *only_operand(const compiler *c, const sx_node *form) {
    if (form->length != 2)
        refuse(c, form, "`%s` takes one operand", shown(form->items[0]));
    return form->items[1];
}

variable *find_variable(const compiler *c, const sx_node *name) {
    for (size_t i = 0; i < c->variables.count; i++)
        if (same_datum(c->variables.items[i].name, name))
            return &c->variables.items[i];
    return NULL;
}
