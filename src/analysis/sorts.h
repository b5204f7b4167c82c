/* Reduces Typed Racket's types to the sorts of value that they allow. */
#ifndef ANALYSIS_SORTS_H
#define ANALYSIS_SORTS_H

#include "analysis/scope.h"

/* The type has no sort outside `most`, and every sort in `least`. */
typedef struct {
    sorts most, least;
} estimate;

#define ANY_TYPE ((estimate){ALL_SORTS, 0})

static inline bool is_known(estimate type) { return type.most != ALL_SORTS || type.least; }

/* Which part of a type is asked for. */
typedef struct {
    enum { WHOLE, OPERAND, RESULT } of;
    size_t position;        /* of an operand, from 0; or of one of several values, from 1 */
    const sx_node *keyword; /* in place of an operand's position */
} type_part;

/* Gives the part that an operand or a parameter stands for, after the head of its list. */
type_part part_for(const sx_node *item);

estimate type_of_literal(const sx_node *literal);
/* Gives what the source or the table declares of a name. */
estimate type_of_name(const scope *scope, meaning name, type_part part);
/* Gives what the annotation after a node declares: the T of [x : T] or (λ (x) : T ...). */
estimate type_after(const scope *scope, const sx_node *node, type_part part);

/* Finds the name that a definition gives to a function's header, or to the formals of a lambda. */
meaning function_with(const scope *scope, const sx_node *formals);

/* Takes in a (: NAME TYPE) or a (define-type NAME TYPE), once all names are bound. */
void note_declaration(scope *scope, const sx_node *declaration);

#endif
