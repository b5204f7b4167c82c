/* Running the project's Makefile from a test. */
#ifndef INSTALL_MAKE_H
#define INSTALL_MAKE_H

#include "support/shell.h"

/* `-o all` takes the build as it is, while other suites are using it. An empty RACO
 * leaves Racket alone. */
#define MAKE "MAKEFLAGS= make -s -C \"$ROOT\" -o all RACO= BUILD=" BUILD_FOLDER " "

#endif
