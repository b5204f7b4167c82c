/* How datums are spelled: the tables that the reader and the printer share. */
#ifndef DATUM_NOTATION_H
#define DATUM_NOTATION_H

#include "datum/number.h"

/* A dialect, and what a file's header adds to it. */
typedef struct notation {
    sx_dialect dialect;
    bool at_expressions;   /* @f{text} */
    bool type_annotations; /* #{x : T} */
    bool exact_decimals;   /* 1.5 is 3/2 */
    bool fold_case;
    bool r7rs; /* a bytevector is written #u8(), not #vu8() */
} notation;

/* What a byte does in or next to a symbol. */
enum byte_class {
    BYTE_PLAIN,
    BYTE_CAREFUL, /* it quotes, is NUL or is not ASCII */
    BYTE_SPACE,   /* this class and those after it end a symbol */
    BYTE_OPEN,
    BYTE_CLOSE,
    BYTE_DELIMITER
};

typedef struct {
    const char *name;
    uint32_t character;
} named_character;

typedef struct {
    uint8_t classes[256];
    const named_character *character_names; /* up to a {0} row; the first for each is written */
    const char *string_escapes;             /* pairs: what follows a backslash, and its meaning */
} dialect_table;

const dialect_table *table_of(sx_dialect dialect);

/* Racket's, for the command of an @-expression and inside @|...|, where a bar ends a symbol. */
extern const dialect_table at_command_table;

static inline enum byte_class class_of(const dialect_table *table, char byte) {
    return (enum byte_class)table->classes[(uint8_t)byte];
}

static inline number_syntax numbers_in(notation notation) {
    return (number_syntax){notation.dialect, notation.exact_decimals};
}

#endif
