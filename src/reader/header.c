/* The start of a file: what its name, #lang and #reader lines say about how to read it. */
#include "base/file.h"
#include "reader/reader.h"

/* Any other #lang is taken for plain Racket. */
static const struct {
    const char *patterns;
    notation notation;
    const char *other_kind; /* what the file is, if it is no s-expression text */
} languages[] = {
    {"typed/* typed-scheme typed-scheme/*", {.dialect = SX_RACKET, .type_annotations = true}, NULL},
    {"htdp/* deinprogramm/*", {.dialect = SX_RACKET, .exact_decimals = true}, NULL},
    {"r5rs", {.dialect = SX_SCHEME, .fold_case = true}, NULL},
    {"r6rs", {.dialect = SX_SCHEME}, NULL},
    {"r7rs", {.dialect = SX_SCHEME, .r7rs = true}, NULL},
    {"scribble/* scribble", {0}, "a Scribble document"},
    {"pollen pollen/*", {0}, "a Pollen document"},
    {"datalog racklog", {0}, "a Datalog program"},
    {"algol60", {0}, "an Algol 60 program"},
    {"rhombus rhombus/* shrubbery", {0}, "a Rhombus program"},
    {"brag ragg", {0}, "a grammar"},
    {"2d", {0}, "a program with two-dimensional tables"},
    {"reader sweet-exp honu", {0}, "a program with a reader of its own"},
};

static void use_dialect(reader *r, sx_dialect dialect) {
    r->notation.dialect = dialect;
    r->table = table_of(dialect);
}

static _Noreturn void refuse(reader *r, const char *place, const char *kind) {
    reader_fail(r, SX_E_NOT_SEXP, place, "this is %s, not s-expression text", kind);
}

static void use_language(reader *r, const char *name, const char *place) {
    r->source->language = sx_symbol(name);
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (!matches_one_of(name, languages[i].patterns))
            continue;
        if (languages[i].other_kind)
            refuse(r, place, format("%s (#lang %s)", languages[i].other_kind, name));
        bool at_expressions = r->notation.at_expressions;
        r->notation = languages[i].notation;
        r->notation.at_expressions = at_expressions;
        use_dialect(r, r->notation.dialect);
    }
}

/* After "#lang" or "#!". */
static void read_language(reader *r, const char *start) {
    use_dialect(r, SX_RACKET);
    sx_text name;
    do {
        r->at += strspn(r->at, " \t");
        name = take_word(r);
        r->notation.at_expressions |= text_is(name, "at-exp");
    } while (text_is_one_of(name, "at-exp errortrace"));
    if (name.length == 0)
        syntax_error(r, start, "expected the name of a language after `#lang`");
    if (text_is(name, "s-exp"))
        r->source->language = read_operand(r, name.bytes);
    else
        use_language(r, string_of(name), start);
}

/* After #reader(lib "htdp-beginner-reader.ss" "lang"), DrRacket saves a list of settings. */
static void read_teaching_settings(reader *r, const sx_node *path, const char *start) {
    sx_text file = node_text(path->items[1]);
    file.length -= strlen("-reader.ss");
    r->source->language =
        sx_symbol(format("%s/%s", string_of(node_text(path->items[2])), string_of(file)));
    skip_blanks(r);
    if (*r->at != '(')
        syntax_error(r, start, "expected DrRacket's settings after this `#reader`");
    const sx_node *settings = read_datum(r);
    for (size_t i = 0; i < settings->length; i++) {
        const sx_node *setting = settings->items[i], *value = sx_item(setting, 1);
        if (sx_is_form(setting, "modname") && value)
            r->source->module_name = value;
        r->notation.fold_case |= sx_is_form(setting, "read-case-sensitive") && sx_is_false(value);
    }
    r->notation.exact_decimals = true;
}

static bool is_library_file(const sx_node *path, const char *file, const char *collections) {
    return sx_is_form(path, "lib") && path->length == 3 && sx_is(path->items[1], SX_STRING) &&
           sx_is(path->items[2], SX_STRING) &&
           matches_one_of(string_of(node_text(path->items[2])), collections) &&
           matches_one_of(string_of(node_text(path->items[1])), file);
}

static _Noreturn void refuse_wxme(reader *r, const char *start) {
    reader_fail(r, SX_E_NOT_SEXP, start,
                "DrRacket saved this file with images or boxes in it, in its binary WXME format; "
                "remove them, or use File > Save Other > Save Definitions As Text");
}

/* After "#reader". */
static void read_reader(reader *r, const char *start) {
    use_dialect(r, SX_RACKET);
    const sx_node *path = read_operand(r, start);
    if (sx_is_symbol(path, "scribble/reader") || is_library_file(path, "reader.*", "scribble"))
        r->notation.at_expressions = true;
    else if (is_library_file(path, "*-reader.ss", "lang deinprogramm deinprogramm/*"))
        read_teaching_settings(r, path, start);
    else if (is_library_file(path, "read.ss", "wxme"))
        refuse_wxme(r, start);
    else
        refuse(r, start, "a program with a reader of its own");
}

static void refuse_other_encodings(reader *r) {
    const char *at = r->at;
    bool has_nul = r->end - at >= 4 && (at[0] == 0 ? at[2] == 0 : at[1] == 0 && at[3] == 0);
    if (has_nul || take(r, "\xFF\xFE") || take(r, "\xFE\xFF"))
        syntax_error(r, at, "this file is encoded as UTF-16 or UTF-32; save it as UTF-8");
    if (take(r, "WXME01"))
        refuse_wxme(r, at);
}

static bool take_language_mark(reader *r) {
    if (r->notation.dialect == SX_RACKET && take(r, "#!"))
        return true;
    return strncmp(r->at, "#lang", 5) == 0 && is_delimiter_at(r, r->at + 5) && take(r, "#lang");
}

static const sx_node *stem_of(const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return new_atom(SX_SYMBOL, dot && dot > name ? text_between(name, dot) : text_of(name));
}

void read_header(reader *r, sx_dialect requested) {
    sx_source *source = r->source;
    bool is_racket =
        has_extension(source->name, ".rkt .rktl .rktd") || strcmp(source->name, STDIN_NAME) == 0;
    use_dialect(r, requested ? requested : is_racket ? SX_RACKET : SX_SCHEME);
    r->notation.r7rs = has_extension(source->name, ".sld");
    refuse_other_encodings(r);
    while (!source->language) {
        skip_blanks(r);
        const char *start = r->at;
        if (take(r, "#reader"))
            read_reader(r, start);
        else if (take_language_mark(r))
            read_language(r, start);
        else
            break;
    }
    if (requested)
        use_dialect(r, requested);
    if (r->notation.at_expressions && r->notation.dialect != SX_RACKET)
        syntax_error(r, r->at, "sxmut reads @-expressions only in Racket's dialect");
    if (source->language && !source->module_name)
        source->module_name = stem_of(source->name);
}
