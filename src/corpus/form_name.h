#ifndef CORPUS_FORM_NAME_H
#define CORPUS_FORM_NAME_H

#include "sxmut.h"

/* The name that a top-level form defines, else its head; empty if it has neither. */
sx_text form_name(const sx_node *form);

#endif
