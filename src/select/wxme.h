/* Reads the format in which DrRacket saves a file with images or boxes. Racket decodes it. */
#ifndef SELECT_WXME_H
#define SELECT_WXME_H

#include "base/text.h"

bool is_wxme(sx_text contents);

/* Gives the program as text, on the lines that it has in the editor. wxme.rkt describes it. */
bool text_of_wxme(const char *path, sx_text *text, sx_error *error);

#endif
