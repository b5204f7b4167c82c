/* describe man|bash|zsh */
#include "packaging/describe.h"

void put_up_to_gap(buffer *out, sx_text *template) {
    const char *gap = strstr(template->bytes, "@@\n");
    put_text(out, text_between(template->bytes, gap));
    *template = text_of(gap + strlen("@@\n"));
}

int main(int count, char **arguments) {
    static const struct {
        const char *name;
        void (*put)(buffer *);
    } writers[] = {
        {"man", put_man_page}, {"bash", put_bash_completion}, {"zsh", put_zsh_completion}};
    buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(writers); i++)
        if (count == 2 && strcmp(arguments[1], writers[i].name) == 0)
            writers[i].put(&out);
    if (out.length == 0)
        quit_with(&(sx_error){.message = "expected man, bash or zsh"});
    print_buffer(&out);
    return STATUS_DONE;
}
