#include "datum/notation.h"

#define COMMON_CLASSES                                                                             \
    [0] = BYTE_CAREFUL, [0x80 ... 0xFF] = BYTE_CAREFUL,                                            \
    ['\t' ... '\r'] = BYTE_SPACE, [' '] = BYTE_SPACE, ['('] = BYTE_OPEN, ['['] = BYTE_OPEN,        \
    [')'] = BYTE_CLOSE, [']'] = BYTE_CLOSE, ['"'] = BYTE_DELIMITER, [';'] = BYTE_DELIMITER

#define QUOTING_CLASSES(bar)                                                                       \
    ['|'] = (bar), ['\\'] = BYTE_CAREFUL, [','] = BYTE_DELIMITER, ['`'] = BYTE_DELIMITER

#define COMMON_ESCAPES "a\ab\bt\tn\nv\vf\fr\r\"\"\\\\"

static const named_character racket_names[] = {
    {"space", ' '}, {"newline", '\n'}, {"tab", '\t'},    {"return", '\r'},
    {"nul", 0},     {"null", 0},       {"backspace", 8}, {"vtab", 11},
    {"page", 12},   {"rubout", 127},   {"linefeed", 10}, {0},
};

static const named_character scheme_names[] = {
    {"space", ' '},
    {"newline", '\n'},
    {"tab", '\t'},
    {"return", '\r'},
    {"alarm", 7},
    {"backspace", 8},
    {"delete", 127},
    {"nul", 0},
    {"null", 0},
    {"esc", 27},
    {"escape", 27},
    {"altmode", 27},
    {"vtab", 11},
    {"page", 12},
    {"linefeed", 10},
    {"rubout", 127},
    {"nel", 0x85},
    {"ls", 0x2028},
    /* Guile also knows the names that ASCII gives. */
    {"soh", 1},
    {"stx", 2},
    {"etx", 3},
    {"eot", 4},
    {"enq", 5},
    {"ack", 6},
    {"bel", 7},
    {"bs", 8},
    {"ht", 9},
    {"lf", 10},
    {"nl", 10},
    {"vt", 11},
    {"ff", 12},
    {"np", 12},
    {"cr", 13},
    {"so", 14},
    {"si", 15},
    {"dle", 16},
    {"dc1", 17},
    {"dc2", 18},
    {"dc3", 19},
    {"dc4", 20},
    {"nak", 21},
    {"syn", 22},
    {"etb", 23},
    {"can", 24},
    {"em", 25},
    {"sub", 26},
    {"fs", 28},
    {"gs", 29},
    {"rs", 30},
    {"us", 31},
    {"sp", 32},
    {"del", 127},
    {0},
};

#define RACKET_TABLE(bar)                                                                          \
    {                                                                                              \
        {COMMON_CLASSES,                                                                           \
         QUOTING_CLASSES(bar), ['\''] = BYTE_DELIMITER, ['{'] = BYTE_OPEN, ['}'] = BYTE_CLOSE},    \
            racket_names, COMMON_ESCAPES "e\033''"                                                 \
    }

const dialect_table at_command_table = RACKET_TABLE(BYTE_DELIMITER);

static const dialect_table tables[] = {
    [SX_RACKET] = RACKET_TABLE(BYTE_CAREFUL),
    [SX_SCHEME] = {{COMMON_CLASSES, QUOTING_CLASSES(BYTE_CAREFUL)},
                   scheme_names,
                   COMMON_ESCAPES "||''(("},
    [SX_GUILE] = {{COMMON_CLASSES}, scheme_names, COMMON_ESCAPES "||(("},
};

const dialect_table *table_of(sx_dialect dialect) {
    return &tables[dialect == SX_DETECT ? SX_RACKET : dialect];
}
