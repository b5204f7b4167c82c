#include "analysis/table.h"

#include <assert.h>

#include "base/embed.h"

EMBED(core_rows, "src/analysis/table/core.rktd")
EMBED(racket_rows, "src/analysis/table/racket.rktd")
EMBED(library_rows, "src/analysis/table/racket-libraries.rktd")
EMBED(scheme_rows, "src/analysis/table/scheme.rktd")
EMBED(teaching_rows, "src/analysis/table/teaching.rktd")
EMBED(typed_rows, "src/analysis/table/typed.rktd")
EMBED(procedure_rows, "src/analysis/table/procedures.rktd")
EMBED(racket_exports, "src/analysis/table/racket-exports.rktd")
EMBED(teaching_exports, "src/analysis/table/teaching-exports.rktd")
EMBED(scheme_exports, "src/analysis/table/scheme-exports.rktd")

static const struct {
    sx_text (*text)(void);
    family family;
} files[] = {
    {core_rows, FOR_ALL},      {racket_rows, FOR_RACKET},     {library_rows, FOR_RACKET},
    {scheme_rows, FOR_SCHEME}, {teaching_rows, FOR_TEACHING}, {procedure_rows, FOR_ALL},
    {racket_exports, FOR_ALL}, {teaching_exports, FOR_ALL},   {scheme_exports, FOR_SCHEME},
    {typed_rows, FOR_TYPED},
};

static node_map names, shapes, libraries; /* of known_name, shape, and places in library_sets */
static library_set library_sets[8 * sizeof(library_set)];
static size_t library_count;
static library_set of_schemes;

static known_name *name_entry(const sx_node *symbol) {
    static arena entries;
    node_map_entry *entry = node_map_add(&names, symbol);
    if (!entry->pointer) {
        entry->pointer = arena_alloc(&entries, sizeof(known_name));
        ((known_name *)entry->pointer)->symbol = symbol;
    }
    return entry->pointer;
}

static bool refuse(const shape_reader *reader, const sx_node *node, const char *problem) {
    return error_at(reader->error, reader->source, node->start, "%s", problem);
}

static const struct {
    const char *keyword;
    form adds;
} row_options[] = {
    {"definition", {.role = ROLE_DEFINITION}},
    {"macro", {.role = ROLE_MACRO}},
    {"type", {.role = ROLE_TYPE}},
    {"interface", {.role = ROLE_INTERFACE}},
    {"test", {.is_test = true}},
    {"splicing", {.is_splicing = true}},
};

static bool read_option(const shape_reader *reader, const sx_node *option, form *row) {
    for (size_t i = 0; i < COUNT_OF(row_options); i++) {
        const form *adds = &row_options[i].adds;
        if (!sx_is_keyword(option, row_options[i].keyword))
            continue;
        row->role = adds->role ? adds->role : row->role;
        row->is_test |= adds->is_test;
        row->is_splicing |= adds->is_splicing;
        return true;
    }
    return refuse(reader, option,
                  "expected #:definition, #:macro, #:type, #:interface, #:test or #:splicing");
}

static bool read_model(const shape_reader *reader, const sx_node *name, form *row) {
    static const family preferred[] = {FOR_USER, FOR_RACKET, FOR_ALL, FOR_SCHEME, FOR_TEACHING};
    const node_map_entry *entry = node_map_find(&names, name);
    for (size_t i = 0; entry && i < COUNT_OF(preferred); i++) {
        const form *model = ((const known_name *)entry->pointer)->rows[preferred[i]];
        if (model) {
            *row = *model;
            return true;
        }
    }
    return refuse(reader, name, "the table has no form of this name");
}

/* `heads` is a name or (~or name ...). */
static bool name_row(const shape_reader *reader, const sx_node *heads, const form *row,
                     family family) {
    bool are_several = sx_is_form(heads, "~or");
    for (size_t i = are_several; i < (are_several ? heads->length : 1); i++) {
        const sx_node *name = are_several ? heads->items[i] : heads;
        if (name->kind != SX_SYMBOL)
            return refuse(reader, name, "expected the form's name");
        if (name_entry(name)->rows[family])
            return refuse(reader, name, "this form has a row already");
        name_entry(name)->rows[family] = row;
    }
    return true;
}

/* Reads (define-form (HEADS PART ...) OPTION ...) or (define-form HEADS #:like NAME OPTION ...). */
static bool read_row(const shape_reader *reader, const sx_node *datum, family family) {
    const sx_node *pattern = sx_item(datum, 1);
    bool has_model = sx_is_keyword(sx_item(datum, 2), "like") && datum->length > 3;
    if (datum->kind != SX_LIST || !(has_model || sx_is_pair(pattern)))
        return refuse(reader, datum,
                      "expected (define-form (NAME PART ...)) or (define-form NAME #:like FORM)");
    form *row = NEW(form);
    row->role = ROLE_EXPRESSION;
    if (!has_model)
        row->shape = read_list_shape(reader, pattern, 1);
    if (has_model ? !read_model(reader, datum->items[3], row) : !row->shape)
        return false;
    for (size_t i = has_model ? 4 : 2; i < datum->length; i++)
        if (!read_option(reader, datum->items[i], row))
            return false;
    return name_row(reader, has_model ? pattern : pattern->items[0], row, family);
}

/* Reads (library (NAME ...) (INCLUDED ...) EXPORT ...). */
static void read_library(const sx_node *datum, family family) {
    const sx_node *aliases = datum->items[1], *included = datum->items[2];
    assert(library_count < COUNT_OF(library_sets));
    library_set own = library_sets[library_count] = (library_set)1 << library_count;
    for (size_t i = 0; i < included->length; i++)
        library_sets[library_count] |=
            library_sets[node_map_find(&libraries, included->items[i])->number];
    for (size_t i = 0; i < aliases->length; i++)
        node_map_add(&libraries, aliases->items[i])->number = library_count;
    for (size_t i = 3; i < datum->length; i++)
        name_entry(datum->items[i])->exporters |= own;
    of_schemes |= family == FOR_SCHEME ? own : 0;
    library_count++;
}

/* Reads (arity N NAME ...), or (FACT NAME ...) for pure, commutative and first-two-commute. */
static void read_facts(const sx_node *datum) {
    bool is_arity = sx_is_form(datum, "arity");
    for (size_t i = 1 + is_arity; i < datum->length; i++) {
        known_name *name = name_entry(datum->items[i]);
        name->is_pure = true;
        if (is_arity)
            name->arity = datum->items[1]->fixnum;
        else if (!sx_is_form(datum, "pure"))
            name->order = sx_is_form(datum, "commutative") ? ALL_COMMUTE : FIRST_TWO_COMMUTE;
    }
}

/* Reads (calls N NAME ...), (alike-operands NAME ...) or (first-operand-apart NAME ...). */
static void read_operands(const sx_node *datum) {
    bool is_calls = sx_is_form(datum, "calls");
    for (size_t i = 1 + is_calls; i < datum->length; i++) {
        known_name *name = name_entry(datum->items[i]);
        if (is_calls)
            name->called_operand = datum->items[1]->fixnum;
        else
            name->operands =
                sx_is_form(datum, "alike-operands") ? OPERANDS_ALIKE : FIRST_OPERAND_APART;
    }
}

/* Reads (sorts (SORT ...) NAME ...) or (typed TYPE NAME ...). */
static void read_types(const sx_node *datum) {
    const char *words = "exact flonum zero negative fraction true false void string symbol list "
                        "vector procedure other";
    const sx_node *given = datum->items[1];
    sorts found = 0, sort = 1;
    for (sx_text word; next_word(&words, &word); sort <<= 1)
        for (size_t i = 0; i < given->length; i++)
            found |= sx_is_symbol(given->items[i], string_of(word)) ? sort : 0;
    for (size_t i = 2; i < datum->length; i++) {
        if (sx_is_form(datum, "sorts"))
            name_entry(datum->items[i])->sorts = found;
        else
            name_entry(datum->items[i])->type = given;
    }
}

static bool read_named_shape(const shape_reader *reader, const sx_node *datum) {
    const shape *made = read_shape(reader, datum->items[2]);
    if (made)
        *(shape *)node_map_find(&shapes, datum->items[1])->pointer = *made;
    return made != NULL;
}

static bool read_datum(const shape_reader *reader, const sx_node *datum, family family) {
    if (sx_is_form(datum, "define-form"))
        return read_row(reader, datum, family);
    if (sx_is_form(datum, "define-shape"))
        return read_named_shape(reader, datum);
    if (sx_is_form(datum, "library"))
        read_library(datum, family);
    else if (sx_is_one_of(datum->items[0], "sorts typed"))
        read_types(datum);
    else if (sx_is_one_of(datum->items[0], "calls alike-operands first-operand-apart"))
        read_operands(datum);
    else
        read_facts(datum);
    return true;
}

/* Shapes may refer to each other, so all of a file's are named before any is read. */
static void name_shapes(const sx_node *forms) {
    for (size_t i = 0; i < forms->length; i++) {
        if (!sx_is_form(forms->items[i], "define-shape"))
            continue;
        shape *named = NEW(shape);
        named->kind = SHAPE_CHOICE;
        named->fewest = 1;
        node_map_add(&shapes, forms->items[i]->items[1])->pointer = named;
    }
}

static void read_table(void) {
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        sx_error error;
        const sx_source *source =
            read_fragment("table", files[i].text(), (notation){.dialect = SX_RACKET}, &error);
        assert(source && "the built-in table reads");
        name_shapes(source->forms);
        for (size_t k = 0; k < source->forms->length; k++) {
            __attribute__((unused)) bool is_read = read_datum(
                &(shape_reader){source, &shapes, &error}, source->forms->items[k], files[i].family);
            assert(is_read && "the built-in rows are well formed");
        }
    }
}

void load_table(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_table);
}

const known_name *find_known(const sx_node *symbol) {
    const node_map_entry *entry = node_map_find(&names, symbol);
    return entry ? entry->pointer : NULL;
}

library_set scheme_libraries(void) { return of_schemes; }

library_set find_library(const sx_node *name) {
    const node_map_entry *entry = node_map_find(&libraries, name);
    return entry ? library_sets[entry->number] : 0;
}

bool add_form_row(const sx_source *rules, const sx_node *row, sx_error *error) {
    load_table();
    return read_row(&(shape_reader){rules, &shapes, error}, row, FOR_USER);
}
