/* Sets, and lists of names. A set's order fixes the numbering, so a released set never changes. */
#include "base/error.h"
#include "base/memory.h"
#include "engine/registry.h"

const mutator_set mutator_sets[] = {
    {"all", "every mutator, by name; it grows from release to release", NULL},
    {"code", "the standard list of Racket's mutate library",
     "arithmetic-op-swap,boolean-op-swap,comparison-op-swap,negate-conditionals,"
     "force-conditionals,replace-constants/similar,swap-arguments,begin-drop,data-accessor-swap,"
     "nested-list-construction-swap,class-method-publicity-swap,delete-super-new,"
     "add-extra-class-method,replace-class-parent,swap-class-initializers"},
    {"default", "what every command uses unless told otherwise, with `idioms` after it",
     "code,-add-extra-class-method,extra,regex-1"},
    {"extra", "faults that the mutate library cannot express",
     "force-conditionals-false,negate-guards,not-removal,boolean-flip,integer-decrement,"
     "operand-drop,body-drop,clause-drop,function-body-constant,string-empty,"
     "call-swap,call-unwrap"},
    {"idioms", "Scheme's own operators and data; numbered after the other mutants of a file",
     "increment-swap,fixnum-flonum-swap,division-bitwise-swap,shift-reversal,equality-swap,"
     "membership-swap,fold-filter-swap,destructive-variant-swap,sort-unwrap,handler-clause-drop,"
     "character-successor,quoted-symbol-rename"},
    {"ids", "one name in place of another from the same file",
     "top-level-id-swap,method-id-swap,field-id-swap"},
    {"regex", "every change to a regular expression",
     "regex-bol-removal,regex-eol-removal,regex-boundary-removal,regex-bol-to-boi,"
     "regex-eol-to-eoi,regex-char-class-negation,regex-char-class-child-removal,"
     "regex-char-class-any-char,regex-char-class-range-modification,regex-predef-class-negation,"
     "regex-predef-class-nullification,regex-predef-class-any-char,regex-unicode-class-negation,"
     "regex-quantifier-removal,regex-quantifier-n-change,"
     "regex-quantifier-n-or-more-modification,regex-quantifier-n-or-more-change,"
     "regex-quantifier-n-m-modification,regex-quantifier-short-modification,"
     "regex-quantifier-short-change,regex-quantifier-reluctant-addition,"
     "regex-group-to-non-capturing,regex-lookaround-negation"},
    {"regex-1", "coarse changes to a regular expression",
     "regex-bol-removal,regex-eol-removal,regex-boundary-removal,regex-char-class-negation,"
     "regex-predef-class-negation,regex-unicode-class-negation,regex-quantifier-removal,"
     "regex-lookaround-negation"},
    {"regex-2", "finer changes to a regular expression",
     "regex-bol-removal,regex-eol-removal,regex-boundary-removal,regex-bol-to-boi,"
     "regex-eol-to-eoi,regex-char-class-child-removal,regex-char-class-any-char,"
     "regex-predef-class-nullification,regex-predef-class-any-char,regex-quantifier-n-change,"
     "regex-quantifier-n-or-more-modification,regex-quantifier-n-or-more-change,"
     "regex-quantifier-n-m-modification,regex-quantifier-short-modification,"
     "regex-quantifier-short-change,regex-group-to-non-capturing,regex-lookaround-negation"},
    {"regex-3", "regex-2, and the finest changes",
     "regex-bol-removal,regex-eol-removal,regex-boundary-removal,regex-bol-to-boi,"
     "regex-eol-to-eoi,regex-char-class-child-removal,regex-char-class-any-char,"
     "regex-char-class-range-modification,regex-predef-class-nullification,"
     "regex-predef-class-any-char,regex-quantifier-n-change,"
     "regex-quantifier-n-or-more-modification,regex-quantifier-n-or-more-change,"
     "regex-quantifier-n-m-modification,regex-quantifier-short-modification,"
     "regex-quantifier-short-change,regex-quantifier-reluctant-addition,"
     "regex-group-to-non-capturing,regex-lookaround-negation"},
    {"types", "changes to Typed Racket's types",
     "complex-type->Any,function-arg-swap,function-result-swap,struct-field-swap,class-field-swap,"
     "GTP-base-type->Any"},
    {0},
};

const mutator_set *find_set(const char *name) {
    for (const mutator_set *set = mutator_sets; set->name; set++)
        if (strcmp(set->name, name) == 0)
            return set;
    return NULL;
}

static bool fail_unknown(const char *name, sx_error *error) {
    ARRAY(const char *) names = {0};
    for (const char *const *known = sx_mutator_names(); *known; known++)
        PUSH(names, *known);
    for (const mutator_set *set = mutator_sets; set->name; set++)
        PUSH(names, set->name);
    PUSH(names, NULL);
    return set_error(error, SX_E_NAME, NULL, "no mutator or set is named `%s`; the nearest is `%s`",
                     name, nearest_name(name, names.items));
}

static bool resolve(const char *name, sx_mutators *found, sx_error *error) {
    const mutator_set *set = find_set(name);
    if (set && set->members)
        return sx_mutators_parse(set->members, found, error);
    if (set) {
        *found = sx_mutators_all();
        return true;
    }
    const sx_mutator **one = NEW(const sx_mutator *);
    *one = find_mutator(name);
    *found = (sx_mutators){one, *one != NULL};
    return *one || fail_unknown(name, error);
}

static bool has(sx_mutators list, const sx_mutator *mutator) {
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i] == mutator)
            return true;
    return false;
}

/* A mutator that is named again keeps its first place. */
static sx_mutators combined(sx_mutators list, sx_mutators named, bool is_removal) {
    ARRAY(const sx_mutator *) result = {0};
    for (size_t i = 0; i < list.count; i++)
        if (!is_removal || !has(named, list.items[i]))
            PUSH(result, list.items[i]);
    for (size_t i = 0; i < named.count && !is_removal; i++)
        if (!has(list, named.items[i]))
            PUSH(result, named.items[i]);
    return (sx_mutators){result.items, result.count};
}

bool sx_mutators_parse(const char *list, sx_mutators *mutators, sx_error *error) {
    sx_mutators result = {0}, named = {0};
    char *rest = string_of(text_of(list));
    bool is_first = true;
    for (const char *name; (name = strtok_r(rest, ", ", &rest)); is_first = false) {
        bool is_removal = name[0] == '-';
        /* "-begin-drop" alone can only mean the default set without it. */
        if (is_removal && is_first)
            resolve("default", &result, error);
        if (!resolve(name + is_removal, &named, error))
            return false;
        result = combined(result, named, is_removal);
    }
    *mutators = result;
    return !is_first || set_error(error, SX_E_NAME, NULL, "the list of mutators is empty");
}
