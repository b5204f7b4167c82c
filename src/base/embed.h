/* Files built into the binary. An object is rebuilt when any file below its own folder changes that
 * is not C. */
#ifndef BASE_EMBED_H
#define BASE_EMBED_H

#include "base/text.h"

/* Defines `static sx_text name(void)`. The path is from the project's root. A NUL follows. */
#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n" #name "_start:\n.incbin \"" path "\"\n" #name                 \
            "_end:\n.byte 0\n.popsection");                                                        \
    extern const char name##_start[] __attribute__((visibility("hidden")));                        \
    extern const char name##_end[] __attribute__((visibility("hidden")));                          \
    static sx_text name(void) { return text_between(name##_start, name##_end); }

#endif
