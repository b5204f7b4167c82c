/* A verdict's basis is what the store keeps to tell whether it still holds: its cache key, with the
 * names of two lists of observed inputs and a hash of their state after the key's own hash. */
#ifndef RUN_BASIS_H
#define RUN_BASIS_H

#include "project/dependencies.h"

typedef struct basis_book basis_book;

/* The lists are kept in this output folder. One thread at a time may use the result. */
basis_book *open_bases(dependencies *dependencies, const char *output);

/* Gives what a basis says of the common inputs and of a trial's own. Returns NULL if their state is
 * not known. */
const char *observed_part(basis_book *book, name_list inputs);

/* With no observed part it gives "", which never holds. */
const char *basis_of(const char *cache_key, const char *observed);

/* Takes a stored basis apart. Returns false unless its observed inputs are as they were. */
bool inputs_hold(basis_book *book, const char *basis, const char **cache_key,
                 const char **observed);

#endif
