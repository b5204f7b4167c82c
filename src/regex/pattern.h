/* A parsed pattern: a flat row of tokens, linked where they nest. Parsing allocates nothing. */
#ifndef REGEX_PATTERN_H
#define REGEX_PATTERN_H

#include "regex/regex.h"

typedef struct {
    const char *name;
    bool escapes; /* \ before a letter or digit has a meaning, and \ quotes in a class too */
    bool counts;  /* {n,m} */
    bool perl;    /* PCRE's further constructs, and its rules in place of Racket's */
    /* The letters that may follow a backslash, by what they then mean. */
    const char *predefined, *boundaries;
    const char *posix_classes; /* "name name ..." */
} syntax_table;

extern const syntax_table regex_syntaxes[];

typedef enum {
    TOKEN_END,
    TOKEN_PLAIN, /* what no mutator looks into: a character, a dot, [:alpha:], \Q..\E */
    TOKEN_BOL,
    TOKEN_EOL,
    TOKEN_BOUNDARY,
    TOKEN_PREDEFINED, /* \d */
    TOKEN_PROPERTY,   /* \p{Lu} */
    TOKEN_REFERENCE,
    TOKEN_NAMED_REFERENCE,
    TOKEN_SWITCH, /* (?i) */
    TOKEN_BAR,
    TOKEN_CLASS, /* [ or [^ */
    TOKEN_RANGE,
    TOKEN_CLASS_CLOSE,
    TOKEN_GROUP,
    TOKEN_NAMED_GROUP,
    TOKEN_MODE_GROUP, /* (?: too */
    TOKEN_ATOMIC_GROUP,
    TOKEN_LOOKAHEAD,
    TOKEN_LOOKBEHIND,
    TOKEN_IF_GROUP, /* (?(1) */
    TOKEN_IF_LOOK,  /* the (? before a lookaround */
    TOKEN_CLOSE,
    TOKEN_OPTIONAL, /* this kind and those after it are quantifiers */
    TOKEN_STAR,
    TOKEN_PLUS,
    TOKEN_EXACTLY,
    TOKEN_AT_LEAST,
    TOKEN_BETWEEN
} token_kind;

#define TOKENS(kind) (1U << TOKEN_##kind)
#define QUANTIFIERS (~0U << TOKEN_OPTIONAL)

enum { MAX_COUNT = 65535, NO_MAXIMUM = INT32_MAX };

typedef struct {
    uint8_t kind;    /* token_kind */
    bool in_class;   /* it is a member */
    bool has_suffix; /* a quantifier that is lazy or possessive */
    bool multi;      /* it stands in Racket's multi mode */
    uint16_t start, end;
    uint16_t length;         /* of the atom that it begins, in tokens; 0 if it begins none */
    uint16_t operand_length; /* of a quantifier, in tokens */
    union {
        int32_t min;   /* of a quantifier; counts far past MAX_COUNT are not exact */
        int32_t group; /* that a reference or a test names */
    };
    int32_t max;
} token;

/* Large, so it is never zeroed or copied. */
typedef struct {
    regex source;
    const syntax_table *syntax;
    regex_problem problem;
    size_t count; /* less the TOKEN_END that follows them */
    token tokens[REGEX_MAX_BYTES + 1];
} parsed_pattern;

/* Both give false and fill `problem` on failure. Scanning is the first half of parsing. */
bool scan_pattern(parsed_pattern *pattern);
bool parse_pattern(parsed_pattern *pattern, regex source);

static inline bool refuse_pattern(parsed_pattern *pattern, size_t offset, const char *message) {
    pattern->problem = (regex_problem){message, offset};
    return false;
}

static inline bool token_is(const token *token, unsigned kinds) {
    return (1U << token->kind) & kinds;
}

static inline sx_text text_of_tokens(const parsed_pattern *pattern, const token *first,
                                     const token *last) {
    return text_between(pattern->source.text.bytes + first->start,
                        pattern->source.text.bytes + last->end);
}

/* The quantifier of the atom that this token begins, or NULL. */
static inline const token *quantifier_of(const token *atom) {
    const token *next = atom + atom->length;
    return atom->length > 0 && token_is(next, QUANTIFIERS) ? next : NULL;
}

#endif
