#include "cli/numbering.h"

/* The choices are in the order of their enums in sxmut.h. */
const option numbering_options[] = {
    {"mutators", "LIST", .help = "names and sets, in order; -name takes one out", .letter = 'm'},
    {"top-level", "all|define-body|define/contract-body|any-define-body",
     .help = "which part of each top-level form to mutate"},
    {"expressions", "any|untyped", .help = "untyped hides Typed Racket's annotations"},
    {0},
};

const option dialect_options[] = {
    {"dialect", "auto|racket|scheme|guile", .help = "auto goes by the file's name and header"},
    {0},
};

sx_mutators mutators_from(const invocation *call, const char *otherwise) {
    name_list lists = option_values(call, "mutators");
    sx_mutators own = load_extensions(call);
    buffer list = {0};
    /* A list that starts by taking one out starts from what would be used without it. */
    if (lists.count == 0 || lists.items[0][0] == '-') {
        put_format(&list, "%s,", otherwise);
        for (size_t i = 0; i < own.count; i++)
            put_format(&list, "%s,", own.items[i]->name);
    }
    for (size_t i = 0; i < lists.count; i++)
        put_format(&list, "%s,", lists.items[i]);
    sx_mutators mutators;
    sx_error error;
    if (!sx_mutators_parse(list.bytes, &mutators, &error))
        quit_with(&error);
    return mutators;
}

const sx_plan *plan_from(const invocation *call) {
    return sx_plan_new(mutators_from(call, "default,idioms"),
                       (sx_top_level)option_choice(call, "top-level"),
                       (sx_expressions)option_choice(call, "expressions"));
}

sx_dialect dialect_from(const invocation *call) {
    return (sx_dialect)option_choice(call, "dialect");
}

sx_source *read_or_quit(const invocation *call, const char *path) {
    sx_error error;
    const char *tidy = tidy_path(path);
    bool keeps_meaning = *tidy && strcmp(tidy, "-") != 0;
    sx_source *source = read_source_file(keeps_meaning ? tidy : path, dialect_from(call), &error);
    if (!source)
        quit_with(&error);
    return source;
}

ranks indexes_from(const invocation *call, const char *text) {
    ranks indexes;
    text += text[0] == '#';
    if (parse_indexes(text, &indexes))
        return indexes;
    if (!strchr(text, '+'))
        whole_number(call, "INDEX", text);
    usage_error(call, "expected different indexes joined by +, as in 3+17, not `%s`", text);
}
