/* The top-level forms of a rule file. */
#include "engine/registry.h"
#include "rules/pattern.h"

/* A definition, read from left to right, and what it is made into. */
typedef struct {
    compiler *c;
    const sx_node *form;
    size_t next;
    const sx_node *parameter;
    sx_mutator *mutator;
    rule *rule;
} parts;

static const sx_node *take(parts *in) { return sx_item(in->form, in->next++); }

/* What follows the keyword, or NULL if the keyword does not come next. */
static const sx_node *take_option(parts *in, const char *keyword) {
    if (!sx_is_keyword(sx_item(in->form, in->next), keyword))
        return NULL;
    const sx_node *place = take(in), *value = take(in);
    if (!value)
        refuse(in->c, place, "expected something after #:%s", keyword);
    return value;
}

static bool is_clause(const sx_node *row, const char *arrow) {
    return sx_is(row, SX_LIST) && row->length == 3 && sx_is_keyword(row->items[1], arrow);
}

static const char *name_of(const compiler *c, const sx_node *name) {
    if (!sx_is(name, SX_SYMBOL) || memchr(name->bytes, 0, name->length))
        refuse(c, name, "expected a name");
    return string_of(node_text(name));
}

/* As in the library, the one-way rows all come before the two-way ones. */
static void define_swaps(parts *in) {
    ARRAY(sx_swap) swaps = {0}, two_way = {0};
    for (const sx_node *row; (row = take(in));) {
        if (!is_clause(row, "->") && !is_clause(row, "<->"))
            refuse(in->c, row, "expected [NAME #:-> NAME] or [NAME #:<-> NAME]");
        sx_swap swap = {.from = name_of(in->c, row->items[0])};
        swap.to = name_of(in->c, row->items[2]);
        if (is_clause(row, "->")) {
            PUSH(swaps, swap);
        } else {
            PUSH(two_way, swap);
            PUSH(two_way, (sx_swap){swap.to, swap.from});
        }
    }
    for (size_t i = 0; i < two_way.count; i++)
        PUSH(swaps, two_way.items[i]);
    PUSH(swaps, (sx_swap){0});
    in->mutator->swaps = swaps.items;
}

static bool is_constant(const sx_node *node) { return node->kind != SX_LIST; }

static void define_constants(parts *in) {
    compiler *c = in->c;
    in->mutator->applies = is_constant;
    for (const sx_node *row; (row = take(in));) {
        if (!is_clause(row, "->"))
            refuse(c, row, "expected [PATTERN #:-> EXPRESSION]");
        c->value_names.count = 0;
        clause clause = {.pattern = compile_value_pattern(c, row->items[0])};
        PUSH(c->value_names, in->parameter);
        clause.value = compile_expression(c, row->items[2]);
        PUSH(in->rule->clauses, clause);
    }
}

static void add_template(compiler *c, const sx_node *form, clause *clause) {
    const template *template = compile_syntax(c, form);
    if (!template)
        refuse(c, form, "expected a template such as #'(f x), or a `stream` of them");
    PUSH(clause->templates, template);
}

static void define_shape(parts *in) {
    compiler *c = in->c;
    c->syntax_name = in->parameter;
    const sx_node *shape = take_option(in, "pattern"), *guard = take_option(in, "when");
    const sx_node *body = take(in), *more = take(in);
    if (!shape || !body)
        refuse(c, body ? body : in->form, "expected #:pattern PATTERN and then a template");
    clause clause = {.pattern = compile_syntax_pattern(c, shape, guard)};
    if (!sx_is_form(body, "stream"))
        add_template(c, body, &clause);
    for (size_t i = 1; sx_is_form(body, "stream") && i < body->length; i++)
        add_template(c, body->items[i], &clause);
    if (more)
        refuse(c, more, "expected nothing after the template; several go in a `stream`");
    PUSH(in->rule->clauses, clause);
}

typedef struct {
    const char *head;
    bool has_parameter;
    void (*define)(parts *in);
} definer;

static const definer definers[] = {
    {"define-id-mutator", false, define_swaps},
    {"define-constant-mutator", true, define_constants},
    {"define-simple-mutator", true, define_shape},
};

static const definer *definer_of(const compiler *c, const sx_node *form) {
    for (size_t i = 0; i < COUNT_OF(definers); i++)
        if (sx_is_form(form, definers[i].head))
            return &definers[i];
    refuse(c, form,
           "a rule file cannot have `%s`; it has define-id-mutator, define-constant-mutator, "
           "define-simple-mutator and define-form",
           shown(sx_is_pair(form) ? form->items[0] : form));
}

static size_t datum_count(const sx_node *form) {
    size_t count = 1;
    for (size_t i = 0; has_items(form) && i < slot_count(form); i++)
        count += datum_count(form->items[i]);
    return count;
}

typedef struct {
    rule_failure_handler *on_failure;
    ARRAY(const sx_mutator *) mutators;
    size_t size;
} loader;

static void check_size(const compiler *c, loader *l, const sx_node *form) {
    size_t size = datum_count(form);
    l->size += size;
    if (size <= RULE_SIZE_LIMIT && l->size <= RULE_FILE_SIZE_LIMIT)
        return;
    error_at(c->error, c->source, form->start,
             "past the limit of %d datums in a definition, and %d in a file", RULE_SIZE_LIMIT,
             RULE_FILE_SIZE_LIMIT);
    c->error->kind = SX_E_LIMIT;
    longjmp(*c->refused, 1);
}

static const char *new_name(const compiler *c, const loader *l, const sx_node *place) {
    const char *name = name_of(c, place), *problem = name_problem(name);
    if (problem)
        refuse(c, place, "%s", problem);
    for (size_t i = 0; i < l->mutators.count; i++)
        if (strcmp(l->mutators.items[i]->name, name) == 0)
            refuse(c, place, "`%s` is defined twice in this file", name);
    return name;
}

/* Takes NAME or (NAME PARAMETER) and any #:type, which is only for the library's log. */
static const sx_node *take_header(parts *in, const definer *definer) {
    const sx_node *header = take(in), *type = take_option(in, "type");
    in->parameter = sx_is(header, SX_LIST) && header->length == 2 ? header->items[1] : NULL;
    if (!header || (definer->has_parameter && !sx_is(in->parameter, SX_SYMBOL)))
        refuse(in->c, header ? header : in->form, "expected %s after %s",
               definer->has_parameter ? "(NAME PARAMETER)" : "a name", definer->head);
    if (type && !sx_is(type, SX_STRING))
        refuse(in->c, type, "expected a string after #:type");
    return definer->has_parameter ? header->items[0] : header;
}

static void add_definition(compiler *c, loader *l, const sx_node *form) {
    const definer *definer = definer_of(c, form);
    check_size(c, l, form);
    parts in = {c, form, .next = 1, .mutator = NEW(sx_mutator), .rule = NEW(rule)};
    /* This also readies the source for sx_place_of, which threads may then share. */
    size_t line = sx_place_of(c->source, form->start).line;
    *in.rule = (rule){c->source, form, .on_failure = l->on_failure};
    *in.mutator = (sx_mutator){.name = new_name(c, l, take_header(&in, definer)),
                               .summary = format("the rule at %s:%zu", c->source->name, line),
                               .mutate = mutate_by_rule,
                               .data = in.rule};
    definer->define(&in);
    in.rule->slot_count = c->variables.count;
    set_trigger(in.mutator, in.rule);
    in.mutator->example = example_for(in.mutator);
    PUSH(l->mutators, in.mutator);
}

static void add_forms(compiler blank, loader *l, rule_file *file) {
    for (size_t i = 0; i < blank.source->forms->length; i++) {
        const sx_node *form = blank.source->forms->items[i];
        compiler c = blank;
        if (sx_is_form(form, "define-form"))
            PUSH(file->form_rows, form);
        else if (!sx_is_form(form, "require") && !sx_is_form(form, "provide"))
            add_definition(&c, l, form);
    }
    file->mutators = (sx_mutators){l->mutators.items, l->mutators.count};
}

bool load_rules(const sx_source *source, rule_failure_handler *on_failure, rule_file *file,
                sx_error *error) {
    jmp_buf refused;
    *file = (rule_file){0};
    if (setjmp(refused))
        return false;
    add_forms((compiler){source, error, .refused = &refused}, &(loader){.on_failure = on_failure},
              file);
    return true;
}

sx_text rule_definition(const sx_mutator *mutator) {
    const rule *rule = mutator->mutate == mutate_by_rule ? mutator->data : NULL;
    return rule ? text_at(rule->source, rule->definition) : text_of("");
}
