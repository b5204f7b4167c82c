#include "confine/filter_code.h"

#include <endian.h>

static void add_load(filter_code *code, uint32_t offset) {
    PUSH(*code, (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset));
}

static void add_jump(filter_code *code, uint16_t test, uint32_t operand, uint8_t skip_if_true,
                     uint8_t skip_if_false) {
    PUSH(*code, (struct sock_filter)BPF_JUMP(BPF_JMP | test | BPF_K, operand, skip_if_true,
                                             skip_if_false));
}

static void add_return(filter_code *code, uint32_t answer) {
    PUSH(*code, (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, answer));
}

void add_architecture_check(filter_code *code, uint32_t architecture) {
    add_load(code, offsetof(struct seccomp_data, arch));
    add_jump(code, BPF_JEQ, architecture, 1, 0);
    add_return(code, SECCOMP_RET_KILL_PROCESS);
}

void load_call_number(filter_code *code) { add_load(code, offsetof(struct seccomp_data, nr)); }

void add_answer(filter_code *code, int call, uint32_t answer) {
    add_jump(code, BPF_JEQ, call, 0, 1);
    add_return(code, answer);
}

void add_flag_answers(filter_code *code, int call, int argument, uint32_t flags, uint32_t with_flag,
                      uint32_t without) {
    uint32_t low_half = BYTE_ORDER == BIG_ENDIAN ? sizeof(uint32_t) : 0;
    add_jump(code, BPF_JEQ, call, 0, 4);
    add_load(code, offsetof(struct seccomp_data, args[argument]) + low_half);
    add_jump(code, BPF_JSET, flags, 0, 1);
    add_return(code, with_flag);
    add_return(code, without);
}

void allow_other_calls(filter_code *code) { add_return(code, SECCOMP_RET_ALLOW); }

sx_text filter_bytes(const filter_code *code) {
    return (sx_text){(const char *)code->items, code->count * sizeof *code->items};
}
