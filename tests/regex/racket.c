/* Racket judges generated patterns, and their mutants. */
#include "regex/mutator.h"
#include "support/shell.h"

#define PICK(seed, choices) ((choices)[random_below(seed, COUNT_OF(choices))])

static const char *const atoms[] = {"a",   "b",   "0",   "λ",   ".",       "^",        "$",
                                    "-",   "\\d", "\\W", "\\b", ",",       "\\0",      "\\1",
                                    "\\1", "\\2", "\\.", "\\λ", "\\p{Lu}", "\\P{^L&}", "(?:)"};
static const char *const members[] = {"a", "z",   "0-9", "b-y", "A-z", "λ",   "é-λ",      "^",
                                      "-", "\\d", "\\]", "\\1", "[",   "+-/", "[:alpha:]"};
static const char *const openers[] = {
    "(",   "(",      "(",    "(?:",  "(?:",   "(?m:",  "(?i:",  "(?>",     "(?=",
    "(?!", "(?-sm:", "(?<=", "(?<!", "(?(1)", "(?(2)", "(?(0)", "(?(?=a)", "(?(?<!(b))"};
static const char *const quantifiers[] = {"?",   "?",   "*",    "+",    "+",     "??",    "+?",
                                          "{2}", "{0}", "{1,}", "{,2}", "{1,3}", "{3,2}", "{}"};
static const char *const strays[] = {"(", ")", "[", "]",  "{", "}", "\\", "|", "?",
                                     "*", "-", ":", "[:", "<", "^", "p",  "i", "1"};

static void put_branches(buffer *out, uint64_t *seed, int depth);

static void put_atom(buffer *out, uint64_t *seed, int depth) {
    uint64_t choice = random_below(seed, 10);
    if (choice < 4 && depth > 0) {
        put_string(out, PICK(seed, openers));
        put_branches(out, seed, depth - 1);
        put_byte(out, ')');
    } else if (choice == 4) {
        put_string(out, random_below(seed, 3) ? "[" : "[^");
        for (uint64_t count = 1 + random_below(seed, 3); count > 0; count--)
            put_string(out, random_below(seed, 8) ? PICK(seed, members) : PICK(seed, strays));
        put_byte(out, ']');
    } else {
        put_string(out, random_below(seed, 12) ? PICK(seed, atoms) : PICK(seed, strays));
    }
}

static void put_branches(buffer *out, uint64_t *seed, int depth) {
    for (uint64_t count = random_below(seed, 4); count > 0; count--) {
        put_atom(out, seed, depth);
        if (random_below(seed, 3) == 0)
            put_string(out, PICK(seed, quantifiers));
        if (random_below(seed, 8) == 0)
            put_byte(out, '|');
    }
}

static regex random_pattern(uint64_t *seed) {
    buffer text = {0};
    put_branches(&text, seed, 3);
    regex pattern = {.text = buffer_text(&text)};
    pattern.syntax = random_below(seed, 2) ? REGEX_RX : REGEX_PX;
    /* Racket 8.7 corrupts its heap when it folds the case of byte 0xB5, as a range may ask. */
    pattern.is_bytes = random_below(seed, 4) == 0 && !text_contains(pattern.text, "(?i:");
    return pattern;
}

typedef ARRAY(regex) regex_array;

static const char *line_of(regex pattern) {
    return format("%s%s\t%s\n", regex_syntaxes[pattern.syntax].name, pattern.is_bytes ? "#" : "",
                  pattern.text.bytes);
}

/* For each pattern, '1' if Racket compiles it. */
static const char *verdicts_on(regex_array patterns) {
    buffer lines = {0};
    for (size_t i = 0; i < patterns.count; i++)
        put_string(&lines, line_of(patterns.items[i]));
    write_scratch_bytes("patterns", buffer_text(&lines));
    const char *verdicts =
        output_of("racket \"$ROOT\"/tests/judges/compile-patterns.rkt <patterns");
    ck_assert_uint_eq(strlen(verdicts), patterns.count);
    return verdicts;
}

/* Racket lets a lookbehind hold anything under {0}; and it ends a range with the [ of [:alpha:]. */
static bool is_known_strictness(regex pattern, regex_problem problem) {
    return (strstr(problem.message, "lookbehind") &&
            (text_contains(pattern.text, "{0}") || text_contains(pattern.text, "{}"))) ||
           text_contains(pattern.text, "-[:");
}

TEST(validity_is_rackets) {
    uint64_t seed = 1;
    regex_array patterns = {0};
    while (patterns.count < 40000)
        PUSH(patterns, random_pattern(&seed));
    const char *verdicts = verdicts_on(patterns);
    size_t valid_count = 0;
    for (size_t i = 0; i < patterns.count; i++) {
        regex pattern = patterns.items[i];
        regex_problem problem;
        bool valid = regex_is_valid(pattern, &problem);
        valid_count += valid;
        if (valid)
            require(verdicts[i] == '1', "Racket refuses %s", line_of(pattern));
        else
            require(verdicts[i] == '0' || is_known_strictness(pattern, problem),
                    "Racket compiles %s%s", line_of(pattern), problem.message);
    }
    ck_assert_uint_gt(valid_count, patterns.count / 4);
    ck_assert_uint_lt(valid_count, patterns.count * 3 / 4);
}

TEST(every_mutant_compiles) {
    uint64_t seed = 2;
    regex_array mutants = {0};
    while (mutants.count < 40000) {
        regex pattern = random_pattern(&seed);
        for (size_t i = 0; i < regex_mutator_count; i++) {
            regex_mutants texts = regex_mutate(&regex_mutators[i], pattern);
            for (size_t k = 0; k < texts.count; k++)
                PUSH(mutants, (regex){texts.items[k], pattern.syntax, pattern.is_bytes});
        }
    }
    const char *verdicts = verdicts_on(mutants);
    for (size_t i = 0; i < mutants.count; i++)
        require(verdicts[i] == '1', "Racket refuses %s", line_of(mutants.items[i]));
}
