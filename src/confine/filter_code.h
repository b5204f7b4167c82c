/* Writes the instructions of a seccomp filter. An answer is a SECCOMP_RET_ value. */
#ifndef CONFINE_FILTER_CODE_H
#define CONFINE_FILTER_CODE_H

#include <linux/filter.h>
#include <linux/seccomp.h>

#include "base/memory.h"
#include "base/text.h"

/* These are newer than some headers, and have the same number on every architecture. */
enum {
    CALL_CLONE3 = 435,
    CALL_OPENAT2 = 437,
    CALL_FACCESSAT2 = 439,
    CALL_FCHMODAT2 = 452,
    CALL_SETXATTRAT = 463,
    CALL_REMOVEXATTRAT = 466
};

typedef ARRAY(struct sock_filter) filter_code;

/* Ends a process of any other architecture. */
void add_architecture_check(filter_code *code, uint32_t architecture);

/* This must come before the answers. */
void load_call_number(filter_code *code);

void add_answer(filter_code *code, int call, uint32_t answer);
/* The answer depends on whether this argument, counted from 0, has any of the flags. */
void add_flag_answers(filter_code *code, int call, int argument, uint32_t flags, uint32_t with_flag,
                      uint32_t without);

/* This ends the filter. */
void allow_other_calls(filter_code *code);

sx_text filter_bytes(const filter_code *code);

#endif
