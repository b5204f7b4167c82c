/* `sxmut regex` lists the mutants of a bare regular expression. */
#include "regex/regex.h"
#include "base/unicode.h"
#include "cli/numbering.h"
#include "report/json.h"

static const option options[] = {
    {"syntax", "px|rx|pcre", .help = "that of Racket's pregexp, of its regexp, or of PCRE2"},
    {"mutators", "LIST", .help = "names and sets, in order; by default the set regex",
     .letter = 'm'},
    {"format", "text|jsonl", .help = "a line a mutant"},
    {0},
};

static _Noreturn void quit_with_problem(sx_text pattern, regex_problem problem) {
    sx_error error = {SX_E_SYNTAX, "PATTERN", 1, 0, problem.message};
    const char *line = pattern.bytes, *place = pattern.bytes + problem.offset;
    for (const char *end; (end = memchr(line, '\n', (size_t)(place - line))); line = end + 1)
        error.line++;
    error.column = count_characters(text_between(line, place)) + 1;
    quit_with(&error);
}

static regex pattern_from(const invocation *call) {
    static const regex_syntax choices[] = {REGEX_PX, REGEX_RX, REGEX_PCRE};
    regex pattern = {.text = text_of(call->operands.items[0]),
                     .syntax = choices[option_choice(call, "syntax")]};
    regex_problem problem;
    if (!regex_is_valid(pattern, &problem))
        quit_with_problem(pattern.text, problem);
    return pattern;
}

static enum status run(const invocation *call) {
    sx_mutators mutators = mutators_from(call, "regex");
    regex pattern = pattern_from(call);
    bool is_json = option_choice(call, "format") == 1;
    buffer out = {0};
    bool any_is_regex = false;
    for (size_t i = 0; i < mutators.count; i++) { /* a set such as `default` holds others too */
        const char *name = mutators.items[i]->name;
        const regex_mutator *mutator = regex_mutator_named(name);
        if (!mutator)
            continue;
        any_is_regex = true;
        regex_mutants mutants = regex_mutate(mutator, pattern);
        for (size_t k = 0; k < mutants.count; k++)
            if (is_json)
                put_json(&out, "{mutator: %s, pattern: %.*s}\n", name, JSON_TEXT(mutants.items[k]));
            else
                put_format(&out, "%s: %s\n", name, string_of(mutants.items[k]));
    }
    if (!any_is_regex)
        usage_error(call, "none of those mutators is for regular expressions");
    print_buffer(&out);
    return STATUS_DONE;
}

const command regex_command = {
    "regex",
    "PATTERN",
    "list the mutants of a bare regular expression",
    1,
    1,
    {options},
    "sxmut regex '^\\d+[a-f]?$'\n"
    "sxmut regex --syntax pcre -m regex-1 --format jsonl '\\Aa++'",
    run,
};
