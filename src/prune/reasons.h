/* Declares the checks that decide whether to prune a mutation. Each gives NULL for no, or its
 * reason in words for people. */
#ifndef PRUNE_REASONS_H
#define PRUNE_REASONS_H

#include "analysis/program.h"
#include "prune/prune.h"

/* syntax.c */

/* Gives the innermost form or call that has the node as a part, or NULL. */
const sx_node *owner_of(const sx_node *node);

/* Tells whether the mutation breaks a form or changes no behaviour. `edits_types` says that types
 * are what its mutator is for. */
const char *breaks_syntax(const analysis *a, sx_mutation mutation, bool edits_types);

/* Does those checks of breaks_syntax on an exchange that need only exchange_class. */
const char *breaks_by_class(const sx_node *a, const sx_node *b, bool edits_types);
unsigned exchange_class(const sx_node *node);

/* names.c */

/* Tells whether an expression that is put in a node's place needs a name that is not there. */
const char *lacks_name(const analysis *a, const sx_node *node, const sx_node *datum);
/* Tells whether the compiler refuses a call with this operator and so many operands. */
const char *breaks_arity(const analysis *a, meaning head, size_t operands);
/* Tells whether exchanging two items of a list takes a use of a name out of its scope. */
const char *leaves_scope(const analysis *a, const sx_node *first, const sx_node *second);
bool mentions(const sx_node *user, const sx_node *name);
/* Tells whether `user` may mention a name that `clause` binds. */
bool mentions_bound(const sx_node *user, const sx_node *clause);
bool has_binder(const sx_node *node);

/* dialect.c */

#define LACKS_NAME "the new name is not in this file's language or imports"

/* Tells whether a name that is put in a node's place belongs to another dialect or library. */
const char *lacks_in_dialect(const analysis *a, const sx_node *old, const sx_node *new);
/* Tells whether the mutator took a procedure for another of the same name. */
const char *mistakes_procedure(const analysis *a, sx_mutation mutation);
bool is_docstring(const analysis *a, const sx_node *node);
/* Tells whether a standard name is pure where it stands. A Scheme's `format` may write. */
bool is_pure_operator(const analysis *a, const known_name *known, const sx_node *name);
/* Tells whether the node is the `who` of (error 'who "text"). */
bool names_culprit(const analysis *a, const sx_node *node);

/* sameness.c */

/* Tells whether a call gives the same with the new test of sameness as with the old. */
bool compares_alike(const analysis *a, const sx_node *old, const sx_node *new);
const char *is_unshared_operand(const analysis *a, sx_mutation mutation);

/* types.c */

const char *breaks_types(const analysis *a, sx_mutation mutation);

/* equivalent.c */

const char *is_equivalent(const analysis *a, sx_mutation mutation);

/* Tells whether the list starts with one of these names, and that surely has the table's meaning.
 */
bool is_standard_form(const analysis *a, const sx_node *list, const char *names);
/* Tells whether the node has the same value whenever it is evaluated. */
bool is_constant(const analysis *a, const sx_node *node);
bool is_pure(const analysis *a, const sx_node *node, int levels);

/* effects.c */

bool has_no_effect(const analysis *a, const sx_node *node);
/* Whether code that has no effect still has none under the mutation. */
bool adds_no_effect(const analysis *a, sx_mutation mutation);
/* Tells whether the items from `first` to `last` may be evaluated in any order, unnoticed. */
bool is_order_unseen(const analysis *a, const sx_node *first, const sx_node *last);

/* arithmetic.c */

/* Gives the names of operators that all give the same on this call's operands. */
const char *operators_alike(const analysis *a, const sx_node *call);
/* Tells whether the call is (- x y), in a place where (- y x) would do as well. */
bool is_unsigned_difference(const analysis *a, const sx_node *call);
/* Tells whether a divisor only changes its sign, in a place where that cannot be seen. */
bool negates_divisor(const analysis *a, const sx_node *old, const sx_node *new);

/* orders.c */

#define SET_ORDER "the order of a set's members does not matter"

/* The two are items of one list, and the first comes first. */
const char *is_unordered(const analysis *a, const sx_node *first, const sx_node *second);
bool is_quoted_set(const analysis *a, const sx_node *list);
/* Tells whether the node names a function of one operand that gives a boolean for any value. */
bool is_total_predicate(const analysis *a, const sx_node *name);

/* patterns.c */

bool are_disjoint_patterns(const analysis *a, const sx_node *x, const sx_node *y);

/* options.c */

const char *are_unordered_options(const analysis *a, const sx_node *first, const sx_node *second);

/* redundant.c */

const char *is_left_out_of_table(const sx_node *node);
const char *is_other_hash_code(sx_mutation narrow);
const char *are_spliced_options(const sx_node *first, const sx_node *second);

/* alike.c */

/* Of two items in one list, `x` comes first. */
bool are_alike(const analysis *a, const sx_node *x, const sx_node *y);

/* swaps.c */

const char *is_redundant_swap(const analysis *a, const sx_node *first, const sx_node *second);

/* duplicates.c */

/* Gives the smallest mutation that makes the same program. */
sx_mutation narrowed(sx_mutation mutation);

/* The kept mutants of one top-level form. Starts as {0}. */
typedef struct {
    const sx_node *form;
    ARRAY(struct seen_mutant) mutants;
    uint32_t *chains;
    size_t chain_count, chain_room;
} seen_mutants;

void start_form(seen_mutants *seen, const sx_node *form);
/* Gives the index of the first mutant with the same program, which is this one's if it is new. */
uint64_t first_with_program(seen_mutants *seen, sx_mutation narrow, uint64_t index);

/* comments.c */

typedef struct {
    ARRAY(struct skip) skips; /* sorted by start */
    const sx_error *error;
} skip_list;

skip_list find_skips(const sx_source *source);
const char *is_skipped(const skip_list *comments, const sx_node *node, const sx_mutator *mutator);

#endif
