/* libsxmut: read Racket and Scheme source, number its mutants, and produce any one of them.
 *
 * Memory. Everything the library returns is garbage-collected (Boehm GC); nothing is freed by
 * hand. The collector sees stacks, static data and blocks from sx_alloc, but not malloc'd or
 * thread-local memory. A program with threads defines GC_THREADS and includes <gc.h> where it
 * calls pthread_create.
 *
 * Threads. A source and its nodes belong to one thread at a time. Mutators and plans are shared
 * freely. Register mutators before starting threads.
 *
 * Errors. Bad input comes back as an sx_error; the library never prints or exits. A broken
 * precondition is the programmer's error: it aborts, where it is noticed. So does running out of
 * memory. A pointer that is passed in may be NULL only where that is said. */
#ifndef SXMUT_H
#define SXMUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define SX_VERSION "0.2.0"

/* ---- Basics ------------------------------------------------------------------------------ */

/* Zeroed, collected memory that may hold pointers. Never NULL. */
void *sx_alloc(size_t size) __attribute__((returns_nonnull));

/* Bytes with their length. They may contain NUL, and need not end with one. */
typedef struct {
    const char *bytes;
    size_t length;
} sx_text;

/* Here and below, a later release may add values to an enum, at its end. */
typedef enum {
    SX_E_IO = 1,   /* the file could not be read */
    SX_E_SYNTAX,   /* the text is malformed */
    SX_E_LIMIT,    /* the text is past one of the documented limits */
    SX_E_NOT_SEXP, /* the file is of another kind, such as Scribble or DrRacket's binary format */
    SX_E_NAME      /* there is no such mutator or set */
} sx_error_kind;

typedef struct {
    sx_error_kind kind;
    const char *file;    /* NULL where no file is concerned */
    size_t line, column; /* from 1, columns in characters; 0 where there is no place */
    const char *message; /* for people; has no file:line:column prefix */
} sx_error;

/* ---- Datums ------------------------------------------------------------------------------ */

typedef struct sx_node sx_node;

typedef enum {
    SX_SYMBOL,
    SX_LIST,   /* a proper list, however it is written: (a b), 'a, (a . < . b), (a . (b)) */
    SX_DOTTED, /* an improper list: one item or more, and a tail that is no list */
    SX_KEYWORD,
    SX_BOOLEAN,
    SX_NUMBER,
    SX_CHARACTER,
    SX_STRING,
    SX_BYTES, /* a byte string, or Scheme's bytevector */
    SX_REGEXP,
    SX_VECTOR,
    SX_BOX,
    SX_HASH,   /* its items are key, value, key, value ... */
    SX_PREFAB, /* its items are the key, then the fields */
    SX_OPAQUE  /* known by its spelling alone: an extflonum, #!eof, #nil, a Guile array */
} sx_kind;

typedef enum {
    SX_DETECT, /* when reading: choose by the file's name and header */
    SX_RACKET,
    SX_SCHEME, /* R6RS and R7RS together */
    SX_GUILE
} sx_dialect;

sx_kind sx_kind_of(const sx_node *node);

/* The items of a list, dotted list (less its tail), vector, box, hash or prefab. Others have none.
 * sx_item gives NULL past the end. It and sx_length accept NULL, which has no items. */
size_t sx_length(const sx_node *node);
const sx_node *sx_item(const sx_node *node, size_t index);
const sx_node *const *sx_items(const sx_node *node);

/* The name of a symbol or keyword, or the contents of a string (UTF-8), byte string or regexp;
 * or the spelling of an opaque datum. Empty for the others. */
sx_text sx_text_of(const sx_node *node);

/* The node must be a character. */
uint32_t sx_code_point(const sx_node *character);

/* These tests accept NULL, so that they can be given any sx_item. A NULL `name` or `head`
 * matches any. */
bool sx_is(const sx_node *node, sx_kind kind);
bool sx_is_symbol(const sx_node *node, const char *name);
bool sx_is_keyword(const sx_node *node, const char *name); /* the name has no #: */
bool sx_is_pair(const sx_node *node);                      /* a dotted or non-empty list */
bool sx_is_form(const sx_node *node, const char *head);    /* a proper list led by that symbol */
bool sx_is_one_of(const sx_node *node, const char *names); /* a symbol among "name name ..." */
bool sx_is_false(const sx_node *node);

/* Racket's equal?. */
bool sx_equal(const sx_node *a, const sx_node *b);

/* New datums. A list may hold nodes of a source, which then keep their text in a mutant. */
const sx_node *sx_symbol(const char *name);
const sx_node *sx_keyword(const char *name);
const sx_node *sx_boolean(bool value);
const sx_node *sx_character(uint32_t code_point); /* a Unicode scalar value */
const sx_node *sx_string(sx_text utf8);
const sx_node *sx_bytes(sx_text bytes);
const sx_node *sx_list(const sx_node *const *items, size_t count);

/* The one datum that a text in Racket's notation spells: sx_datum("(if #f #f)"). */
const sx_node *sx_datum(const char *text);

/* The datum as `write` prints it in that dialect. The bytes end with a NUL. */
sx_text sx_write(const sx_node *node, sx_dialect dialect);

/* Racket's numbers: integers of any size, rationals, flonums and complex numbers. The predicates
 * are false of other datums; the operations take numbers only. */
const sx_node *sx_integer(int64_t value);
bool sx_is_integer(const sx_node *node); /* true of 2.0 too */
bool sx_is_real(const sx_node *node);
bool sx_is_exact(const sx_node *node);
bool sx_is_zero(const sx_node *node);
const sx_node *sx_add(const sx_node *a, const sx_node *b);
const sx_node *sx_subtract(const sx_node *a, const sx_node *b);
const sx_node *sx_multiply(const sx_node *a, const sx_node *b);
const sx_node *sx_negate(const sx_node *number);
const sx_node *sx_inexact(const sx_node *number);

/* ---- Reading ----------------------------------------------------------------------------- */

typedef struct sx_source sx_source;

/* Both give NULL and fill `error` on failure. The name stands in messages and goes into ids. */
sx_source *sx_read_file(const char *path, sx_dialect dialect, sx_error *error);
sx_source *sx_read_text(const char *name, sx_text text, sx_dialect dialect, sx_error *error);

sx_text sx_source_text(const sx_source *source);
sx_dialect sx_source_dialect(const sx_source *source);

/* The top-level forms, as a list: what follows a #lang line, or the body of a lone module. */
const sx_node *sx_source_forms(const sx_source *source);

/* The half-open byte range that a node of a source was read from. */
typedef struct {
    size_t start, end;
} sx_span;
sx_span sx_span_of(const sx_node *node);

typedef struct {
    size_t line, column; /* from 1, columns in characters */
} sx_place;
sx_place sx_place_of(const sx_source *source, size_t offset);

/* ---- Mutations --------------------------------------------------------------------------- */

typedef enum { SX_REPLACE, SX_WRAP, SX_EXCHANGE, SX_DELETE, SX_INSERT } sx_operation;

/* One change, as a value. `node` and `other` are items of lists in a source. */
typedef struct {
    sx_operation operation;
    const sx_node *node, *other, *datum;
} sx_mutation;

sx_mutation sx_replace(const sx_node *node, const sx_node *datum);
/* One datum in place of the items of a list from `first` to `last`. */
sx_mutation sx_replace_items(const sx_node *first, const sx_node *last, const sx_node *datum);
/* node => (head node). */
sx_mutation sx_wrap(const sx_node *node, const sx_node *head);
/* Neither node may hold the other. */
sx_mutation sx_exchange(const sx_node *a, const sx_node *b);
sx_mutation sx_delete(const sx_node *node);
sx_mutation sx_insert_after(const sx_node *node, const sx_node *datum);

/* sx_apply changes the live tree, and sx_revert restores exactly what was there. In between, the
 * tree is for inspecting, comparing and writing only. */
typedef struct sx_undo sx_undo;
sx_undo *sx_apply(sx_mutation mutation);
void sx_revert(sx_undo *undo);

/* The same change as text. Edits are sorted and disjoint, and reading the edited text gives the
 * applied tree. */
typedef struct {
    size_t start, end;
    sx_text text;
} sx_edit;
const sx_edit *sx_edits(const sx_source *source, sx_mutation mutation, size_t *count);
sx_text sx_edited_text(const sx_source *source, sx_mutation mutation);

/* One short line, such as "< -> <=". */
const char *sx_describe(const sx_source *source, sx_mutation mutation);

/* ---- Mutators ---------------------------------------------------------------------------- */

/* Where a mutator offers its mutations. The engine numbers them in the order of the offers, and
 * drops those that change nothing. */
typedef struct sx_sink sx_sink;

/* The dialect of the file, and the `data` of the mutator that is being asked. */
sx_dialect sx_sink_dialect(const sx_sink *out);
const void *sx_sink_data(const sx_sink *out);

void sx_offer(sx_sink *out, sx_mutation mutation);

/* A family is counted and indexed without being listed. This one exchanges every pair i < k,
 * ordered by i and then k. The array is not copied: it comes from sx_items or sx_alloc. */
void sx_offer_exchanges(sx_sink *out, const sx_node *const *nodes, size_t count);

/* This family replaces a node by each datum of a pool in turn. */
typedef struct sx_pool sx_pool;
const sx_pool *sx_pool_new(const sx_node *const *datums, size_t count);
bool sx_pool_has(const sx_pool *pool, const sx_node *datum);
void sx_offer_each(sx_sink *out, const sx_node *node, const sx_pool *pool);

typedef struct {
    const char *from, *to;
} sx_swap;

#define SX_KIND(kind) (1u << (kind))

/* A mutator keeps no state about a tree, so one instance serves every file and thread. Write it
 * with designated initialisers: it needs a name, a summary, and `mutate` or `swaps`. */
typedef struct sx_mutator sx_mutator;
struct sx_mutator {
    const char *name;
    const char *summary;  /* one line: what it does */
    const char *example;  /* Racket source that it mutates */
    const char *survivor; /* one sentence: what a surviving mutant says about the tests */

    /* The nodes it is shown: those that match any of the first three, or all if none is given.
     * The engine looks these up in one table, which is far quicker than asking each mutator. */
    unsigned kinds;           /* SX_KIND(SX_NUMBER) | ... */
    const char *symbols;      /* "name name ...": these symbols */
    const char *heads;        /* proper and dotted lists led by these symbols */
    const char *except_heads; /* but never lists led by these */

    /* Optional. Narrows those nodes further; is cheap, and allocates and changes nothing. */
    bool (*applies)(const sx_node *node);
    /* Called only where the mutator applies. Edits the node or something inside it. */
    void (*mutate)(const sx_node *node, sx_sink *out);
    /* Instead of the six fields above: symbols to replace, up to a {0} row. */
    const sx_swap *swaps;

    /* Optional. Gives a copy bound to a file's top-level forms, differing only in `data`. */
    const sx_mutator *(*with_scope)(const sx_mutator *self, const sx_node *forms);
    const void *data;

    /* A file's mutants are numbered round by round, each in a walk of its own. So a mutator of a
     * later round can join a list, and leave the indexes of the others as they were. */
    size_t round;

    void *reserved[3];
};

/* Whether the engine would ask this mutator for mutations of this node. */
bool sx_applies(const sx_mutator *mutator, const sx_node *node);

/* ---- The registry ------------------------------------------------------------------------ */

/* Aborts on a name that is taken, or that could not stand in a list of names, and on a mutator with
 * neither `mutate` nor `swaps`. The mutator is not copied: it is static, or from sx_alloc. */
void sx_register(const sx_mutator *mutator);

/* Registers a static mutator when the program starts. */
#define SX_REGISTER(mutator)                                                                       \
    __attribute__((constructor)) static void sx_register_##mutator(void) {                         \
        sx_register(&(mutator));                                                                   \
    }

/* What a plug-in defines: it registers the plug-in's mutators. */
void sx_plugin(void);

typedef struct {
    const sx_mutator *const *items;
    size_t count;
} sx_mutators;

/* The registered names, sorted by bytes, up to a NULL. */
const char *const *sx_mutator_names(void);
/* A fresh copy of a registered mutator. For an unknown name, the error gives the nearest. */
sx_mutator *sx_mutator_new(const char *name, sx_error *error);
/* Every registered mutator, by name. */
sx_mutators sx_mutators_all(void);
/* Names and sets, comma-separated and in order, as in "code,ids,-begin-drop". */
bool sx_mutators_parse(const char *list, sx_mutators *mutators, sx_error *error);

/* ---- Enumeration ------------------------------------------------------------------------- */

/* The two selectors, which the manual's page on numbering explains. */
typedef enum {
    SX_ALL_FORMS,
    SX_DEFINE_BODY,
    SX_DEFINE_CONTRACT_BODY,
    SX_ANY_DEFINE_BODY
} sx_top_level;

typedef enum { SX_ANY_EXPRESSION, SX_UNTYPED } sx_expressions;

/* An ordered list of mutators and two selectors: all that fixes the numbering. */
typedef struct sx_plan sx_plan;
const sx_plan *sx_plan_new(sx_mutators mutators, sx_top_level top_level,
                           sx_expressions expressions);

typedef struct {
    uint64_t index;
    const sx_mutator *mutator; /* the plan's, or what its `with_scope` gave */
    const sx_node *form;       /* the top-level form that it changes */
    sx_mutation mutation;
} sx_mutant;

uint64_t sx_count(const sx_plan *plan, const sx_source *source);

/* A cursor gives a source's mutants in order. sx_seek moves it forward, so that the next is the
 * first at or after `index`, without producing those in between. */
typedef struct sx_cursor sx_cursor;
sx_cursor *sx_mutants(const sx_plan *plan, const sx_source *source);
bool sx_next(sx_cursor *cursor, sx_mutant *mutant);
void sx_seek(sx_cursor *cursor, uint64_t index);

/* The id of the mutant that sx_next gave last. It outlasts edits to other top-level forms, a change
 * of line ends and a change of mutator list. */
uint64_t sx_mutant_id(sx_cursor *cursor);

/* The datum (mutated stx n): the program with mutant `index`, and index + 1; or, past the last
 * mutant, the program as it is and the number of mutants. The source is left unchanged. */
const sx_node *sx_mutated(const sx_plan *plan, const sx_source *source, uint64_t index);

/* ---- The Racket package ------------------------------------------------------------------ */

/* Only for the package of the same release, as its requests may change. Gives a block from malloc:
 * a size_t, and that many bytes. The collector knows the calling thread only during the call, so
 * that thread must use nothing else in this header. */
void *sx_answer(const char *words, size_t words_length, const char *text, size_t text_length);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
