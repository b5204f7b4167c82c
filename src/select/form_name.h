/* Names a top-level form by what it defines, else by its head; with neither, the name is empty. */
#ifndef SELECT_FORM_NAME_H
#define SELECT_FORM_NAME_H

#include "sxmut.h"

sx_text form_name(const sx_node *form);

#endif
