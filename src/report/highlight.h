/* Highlights syntax, from the tree that the reader makes. */
#ifndef REPORT_HIGHLIGHT_H
#define REPORT_HIGHLIGHT_H

#include "base/text.h"

/* The page's style sheet knows these letters. */
enum shade {
    SHADE_PUNCTUATION = 'p', /* White space has this shade too. */
    SHADE_NAME = 'n',
    SHADE_FORM = 'f',    /* the head of a special form; a keyword; a #lang line */
    SHADE_DEFINED = 'd', /* the name in a definition */
    SHADE_CONSTANT = 'k',
    SHADE_STRING = 's',
    SHADE_COMMENT = 'c',
};

/* Gives a shade for each byte of the text. A text that cannot be read is all SHADE_NAME. */
const char *shades_of(const char *path, sx_text text, sx_dialect dialect);

#endif
