/* Prints the first mutant of its argument, after a collection: a user of the installed library. */
#include <stdio.h>
#include <string.h>

#include <sxmut.h>

int main(int count, char **arguments) {
    sx_error error;
    sx_mutators mutators;
    sx_mutant mutant;
    sx_text text = {arguments[count - 1], strlen(arguments[count - 1])};
    const sx_source *source = sx_read_text("a.rkt", text, SX_DETECT, &error);
    for (int i = 0; i < 100000; i++)
        sx_alloc(200);
    if (!source || !sx_mutators_parse("code", &mutators, &error) ||
        !sx_next(sx_mutants(sx_plan_new(mutators, SX_ALL_FORMS, SX_ANY_EXPRESSION), source),
                 &mutant))
        return 1;
    puts(sx_edited_text(source, mutant.mutation).bytes);
    return 0;
}
