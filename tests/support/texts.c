#include "support/texts.h"

/* Each list of choices is one string, with ~ between them. */
typedef struct {
    const char *atoms, *prefixes, *openers, *gaps, *strays;
} grammar;

#define ATOMS                                                                                      \
    "a~Bc~if~+~<~and~car~λ~...~->x~0~1~-12~1.5~1/2~1e3~#xFF~#t~#f~\"\"~\"s "                      \
    "t\"~\"\\n\"~#\\a~#\\(~#\\space~"
#define PREFIXES "'~`~,~,@~#'~#,@~#;a ~"
#define GAPS " ~ ~ ~ ~ ~ ~\n~\n  ~\t~\r\n~ ;c\n~ #|c|# ~"

static const grammar racket = {
    ATOMS
    "|a b|~a|B|c~\\(~a#~#%x~#:k~#:|a b|~1+~+i~1t2~#e1.5~#true~#\\u3BB~#\\101~\"\\u3bb\\101\\\n\"~"
    "#\"b\\377\"~#rx\"a+\"~#px#\"\\\\d\"~#<<E\n) \"\nE\n~#hash((a . 1) [b . 2])~#s(p 1)~#3(a)",
    PREFIXES "#&~#ci~#cs ", "(~(~(~(~[~{~#(~(if ~(begin ~(a . ~(a . < . ", GAPS "~~\u00a0",
    "(~)~]~}~\"~|~\\~#~.~ . ~;~'~#;~#|~\r~@~e~1"};

static const grammar guile = {
    ATOMS "a|b~a'b~a\\b~#:k~#{a b}#~#nil~1+~1/0~#true~#\\x41~#\\nul~#\\101~\"\\x41;\\0\\\n x\"~"
          "#vu8(1 2)~#u8(1)~#f32(1.5)~#2((1) (2))~#*101~{a}~#e1.5",
    PREFIXES "'", "(~(~(~[~#(~(if ~(begin ~(a . ", GAPS "~ #! c !# ", "(~)~]~\"~;~'~#;~e~1"};

static const grammar r6rs = {
    ATOMS "a\\x41;~|a b|~#\\x41~#\\nul~\"\\x41;\\ \n x\"~#vu8(1 2)~1.5|53~1e2|24~#e1.5~#!eof",
    PREFIXES "'", "(~(~(~[~#(~(if ~(begin ~(a . ", GAPS " #!fold-case ~ #!no-fold-case ",
    "(~)~]~\"~;~#;"};

typedef struct {
    buffer out;
    uint64_t *seed;
    const grammar *grammar;
    bool has_at_expressions;
} writer;

static uint64_t roll(writer *w, uint64_t sides) { return random_below(w->seed, sides); }

static sx_text put_one_of(writer *w, const char *choices) {
    size_t count = 1;
    for (const char *at = choices; *at; at++)
        count += *at == '~';
    for (uint64_t skipped = roll(w, count); skipped > 0; skipped--)
        choices = strchr(choices, '~') + 1;
    sx_text choice = text_between(choices, strchrnul(choices, '~'));
    put_text(&w->out, choice);
    return choice;
}

static void put_form(writer *w, int depth);
static void put_at_expression(writer *w, int depth);

static void put_forms(writer *w, int depth, uint64_t count) {
    for (; count > 0; count--) {
        put_form(w, depth);
        if (count > 1)
            put_one_of(w, w->grammar->gaps);
    }
}

static void put_body(writer *w, int depth) {
    bool is_barred = roll(w, 6) == 0;
    put_string(&w->out, is_barred ? "|<{" : "{");
    for (uint64_t count = roll(w, 7); count > 0; count--) {
        if (depth > 0 && roll(w, 3) == 0) {
            put_string(&w->out, is_barred ? "|<" : "");
            put_at_expression(w, depth - 1);
            put_one_of(w, " ~ ~~,");
        } else {
            put_one_of(w,
                       "text~a b~λ~ ~\n~\n ~ \n   ~\n      ~\n\t~\r\n  ~\r~{x}~[~|~\"~@\"}\"~@||~"
                       "@;c\n ~@;{c}~@|a 1|");
        }
    }
    put_string(&w->out, is_barred ? "}>|" : "}");
}

static void put_at_expression(writer *w, int depth) {
    put_one_of(w, "@~@~@~@~@~@~@~@'~@#`,");
    uint64_t parts = roll(w, 10);
    if (parts == 0) {
        put_byte(&w->out, '|');
        put_form(w, depth);
        put_byte(&w->out, '|');
    } else if (parts < 4) {
        put_form(w, depth);
    } else if (parts < 9) {
        put_one_of(w, "f~+~begin");
    }
    if (parts > 2 && roll(w, 3) == 0) {
        put_byte(&w->out, '[');
        put_forms(w, depth, roll(w, 3));
        put_byte(&w->out, ']');
    }
    if (parts > 2 && roll(w, 6) > 0)
        put_body(w, depth);
}

static void put_form(writer *w, int depth) {
    if (roll(w, 8) == 0)
        put_one_of(w, w->has_at_expressions ? PREFIXES "#&" : w->grammar->prefixes);
    if (roll(w, 40) == 0)
        put_one_of(w, w->grammar->strays);
    if (depth > 0 && w->has_at_expressions && roll(w, 2) == 0) {
        put_at_expression(w, depth - 1);
    } else if (depth > 0 && roll(w, 3) > 0) {
        sx_text opener = put_one_of(w, w->grammar->openers);
        put_forms(w, depth - 1, text_ends_with(opener, ". ") ? 1 : roll(w, 4));
        put_byte(&w->out, *opener.bytes == '[' ? ']' : *opener.bytes == '{' ? '}' : ')');
    } else {
        put_one_of(w, w->grammar->atoms);
    }
}

/* One body of loose pieces, in which brackets and comments meet as they may. */
static void put_loose_body(writer *w) {
    bool is_barred = roll(w, 4) == 0;
    put_one_of(w, "(z @f~(z @f[p]");
    put_string(&w->out, is_barred ? "|{" : "{");
    for (uint64_t count = roll(w, 12); count > 0; count--)
        put_one_of(w,
                   roll(w, 4) > 0
                       ? "a~ ~\n~\n~\n  ~\n    ~\n\t~\r\n ~{~}~|~[~@x~@f[a b]~@(g)~@|y|~@|a b|~@||"
                       : "@\" \"~@\"\\n\"~@;c\n  ~@;{c}~@f{~@f[1 \"s\"]{~@f|{~}|~|@x~|@|y|~}~@'q~"
                         "@#\\a~@|\"{\"|~@|@h|~@1~(~)~\r~\"~@|(k)|~@{");
    put_string(&w->out, is_barred ? "}| w)" : "} w)");
}

sx_text random_text(uint64_t *seed, text_kind kind) {
    static const grammar *const grammars[] = {&racket, &racket, &racket, &guile, &r6rs};
    writer w = {.seed = seed, .grammar = grammars[kind], .has_at_expressions = kind == AT_TEXT};
    if (kind == BODY_TEXT)
        put_loose_body(&w);
    else
        put_forms(&w, 3, 1 + roll(&w, 2));
    return buffer_text(&w.out);
}
