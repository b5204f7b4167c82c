/* The pattern parser and its mutators. An input's first byte chooses the syntax and a mutator. */
#include "fuzz/fuzz.h"
#include "regex/mutator.h"

static const regex kinds[] = {
    {.syntax = REGEX_RX},   {.syntax = REGEX_RX, .is_bytes = true},
    {.syntax = REGEX_PX},   {.syntax = REGEX_PX, .is_bytes = true},
    {.syntax = REGEX_PCRE},
};

FUZZ(input) {
    if (input.length == 0)
        return;
    size_t choice = (uint8_t)input.bytes[0];
    regex pattern = kinds[choice % COUNT_OF(kinds)];
    pattern.text = (sx_text){input.bytes + 1, input.length - 1};
    regex_problem problem;
    bool is_valid = regex_is_valid(pattern, &problem);
    require(is_valid || (*problem.message && problem.offset <= pattern.text.length),
            "a problem with no place");
    regex_mutants mutants =
        regex_mutate(&regex_mutators[choice / COUNT_OF(kinds) % regex_mutator_count], pattern);
    require(is_valid || mutants.count == 0, "mutants of an invalid pattern");
    for (size_t i = 0; i < mutants.count; i++) {
        regex mutant = {mutants.items[i], pattern.syntax, pattern.is_bytes};
        require(regex_is_valid(mutant, &problem) && !text_equal(mutant.text, pattern.text),
                "%s is no mutant", string_of(mutant.text));
    }
}
