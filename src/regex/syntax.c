/* What sets the three syntaxes apart. */
#include "regex/pattern.h"

#define POSIX_CLASSES                                                                              \
    "alpha upper lower digit xdigit alnum word blank space graph print cntrl ascii"

const syntax_table regex_syntaxes[] = {
    [REGEX_RX] = {.name = "rx", .posix_classes = ""},
    [REGEX_PX] = {.name = "px",
                  .escapes = true,
                  .counts = true,
                  .predefined = "dDwWsS",
                  .boundaries = "bB",
                  .posix_classes = POSIX_CLASSES},
    [REGEX_PCRE] = {.name = "pcre",
                    .escapes = true,
                    .counts = true,
                    .perl = true,
                    .predefined = "dDwWsShHvV",
                    .boundaries = "bBAZzG",
                    .posix_classes = POSIX_CLASSES " punct"},
};
