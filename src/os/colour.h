/* Colours text that goes to a terminal. */
#ifndef OS_COLOUR_H
#define OS_COLOUR_H

#include "base/text.h"

typedef enum { PLAIN = 0, BOLD = 1, DIM = 2, RED = 31, GREEN = 32, YELLOW = 33, CYAN = 36 } colour;

/* Tells whether the descriptor is a terminal that can do more than print lines. */
bool is_terminal(int descriptor);

/* Tells whether the descriptor is such a terminal and NO_COLOR is not set. */
bool wants_colour(int descriptor);

void put_coloured(buffer *out, colour colour, sx_text text);

#endif
