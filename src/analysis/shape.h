/* Reads the patterns of the table of forms, whose notation docs/pruning.md explains. */
#ifndef ANALYSIS_SHAPE_H
#define ANALYSIS_SHAPE_H

#include "analysis/mark.h"
#include "datum/node_map.h"

/* Where a bound name can be seen. Its scope is the nearest list around it that has a body. */
typedef enum {
    REACH_NONE,
    REACH_BODY,     /* in the scope's body */
    REACH_ONWARDS,  /* in the rest of the scope, after its own binding clause */
    REACH_ALL,      /* in the whole scope */
    REACH_OUTSIDE,  /* in the body that the form stands in */
    REACH_IMPORT,   /* it is no name, but a module to import */
    REACH_LANGUAGE, /* it is no name, but a submodule's language */
} reach;

typedef enum {
    BINDS_VARIABLE,
    BINDS_MACRO,
    BINDS_STRUCTURE, /* its constructor and predicate too */
    BINDS_FIELD,     /* the accessor and mutator of the structure before it */
    BINDS_ACCESSOR,  /* a function without effects */
    BINDS_UNKNOWN    /* an import, or what a macro without a row defines */
} binding_kind;

/* What may stand at one place of a form, and what it is there. */
typedef struct {
    const char *name;
    enum {
        TAKES_ANY,
        TAKES_CODE,
        TAKES_NO_KEYWORD,
        TAKES_SYMBOL,
        TAKES_KEYWORD,
        TAKES_LITERAL,
        TAKES_STRING,
        TAKES_REST
    } takes;
    unsigned mark;
    reach reach;
    binding_kind binds;
} slot;

typedef struct shape shape;
struct shape {
    enum {
        SHAPE_SLOT,
        SHAPE_WORD,
        SHAPE_LIST,
        SHAPE_SEQUENCE,
        SHAPE_CHOICE,
        SHAPE_REPEAT,
        SHAPE_OPTIONAL,
        SHAPE_AS,
        SHAPE_QUASI
    } kind;
    const slot *slot;
    const sx_node *word;
    ARRAY(const shape *) parts; /* the last four kinds have one */
    const shape *tail;          /* of a list that may be dotted */
    node_role role;             /* the role that SHAPE_AS gives */
    size_t repeats;             /* the fewest repeats that SHAPE_REPEAT takes */
    size_t fewest;              /* items that it takes; for a list, see `inner_fewest` */
    size_t inner_fewest;        /* items that the parts of a list or sequence take */
};

typedef struct {
    const sx_source *source;
    const node_map *named; /* maps names to shapes */
    sx_error *error;
} shape_reader;

/* Both give NULL and fill the error on failure. The second reads a list from item `first` on. */
shape *read_shape(const shape_reader *reader, const sx_node *datum);
shape *read_list_shape(const shape_reader *reader, const sx_node *list, size_t first);

#endif
