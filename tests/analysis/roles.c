/* What each node is. */
#include "support/marked.h"

static const char *const role_names[] = {"?",    "expr",    "message", "definition", "macro",
                                         "word", "name",    "binder",  "binding",    "formals",
                                         "",     "pattern", "type",    "data",       "interface"};

static void put_roles(buffer *out, const sx_node *node) {
    put_string(out, role_names[role_of(node)]);
    if (!has_items(node))
        return;
    put_byte(out, '(');
    for (size_t i = 0; i < slot_count(node); i++) {
        put_string(out, i > 0 ? " " : "");
        put_roles(out, node->items[i]);
    }
    put_byte(out, ')');
}

/* Each node of the marked part is written as its role, and a clause as its brackets alone. */
static void assert_roles(const char *program, const char *expected) {
    buffer out = {0};
    put_roles(&out, find_marked(program).node);
    require(text_is(buffer_text(&out), expected), "%s\n  has %s\n  not %s", program,
            buffer_text(&out).bytes, expected);
}

TEST(core_forms) {
    assert_roles("<<(let ([x 1]) x)>>", "expr(word (binding(binder expr)) expr)");
    assert_roles("<<(define (f x [y 1] . z) y)>>",
                 "definition(word formals(binder binder (binder expr) binder) expr)");
    assert_roles("<<(cond [1 => car] [else 2])>>", "expr(word (expr word expr) (word expr))");
    assert_roles("<<(case 1 [(a 2) 3])>>", "expr(word expr ((data data) expr))");
    assert_roles("(define x 1) <<(set! x 2)>>", "expr(word name expr)");
    assert_roles("<<(sort '() < #:key car)>>", "expr(expr expr(word data()) expr word expr)");
    assert_roles("<<(error 'f \"no\" (car 1))>>",
                 "expr(word message(word data) message message(message message))");
}

TEST(quoted_data) {
    assert_roles("<<'(if a b)>>", "expr(word data(data data data))");
    assert_roles("<<#((+ 1))>>", "expr(data(data data))");
    assert_roles("<<`(a ,(- 1))>>", "expr(word data(data data(word expr(expr expr))))");
    assert_roles("`(`(<<,(- ,1)>>))", "data(data data(data data(word expr)))");
}

TEST(loops_and_patterns) {
    assert_roles("<<(for/fold ([a 0]) ([i 3] #:when i) a)>>",
                 "expr(word (binding(binder expr)) (binding(binder expr) word expr) expr)");
    assert_roles("(match 1 <<[(list a 2 ...) #:when a 3]>>)",
                 "(pattern(name binder data word) word expr expr)");
    assert_roles("(match 1 [<<`(a ,b)>> b])", "pattern(word data(data data(word binder)))");
}

TEST(structures_classes_and_contracts) {
    assert_roles("<<(struct p (x) #:transparent)>>", "definition(word binder (binder) word)");
    assert_roles("(class object% <<(define/public (m) 1)>>)",
                 "definition(word formals(binder) expr)");
    assert_roles("<<(send 1 m 2)>>", "expr(word expr name expr)");
    assert_roles("<<(new object% [a 1])>>", "expr(word expr binding(name expr))");
    assert_roles("<<(-> integer? any)>>", "expr(word expr word)");
    assert_roles("<<(provide a (rename-out [b c]))>>",
                 "interface(word interface interface(interface interface(interface interface)))");
}

TEST(other_languages) {
    assert_roles("#lang typed/racket\n<<(: f (-> Real))>>", "type(word type type(type type))");
    assert_roles("#lang typed/racket\n<<(λ ([x : Real]) : Real x)>>",
                 "expr(word formals(formals(binder word type)) word type expr)");
    assert_roles("#lang htdp/bsl\n<<(define-struct p (x))>>", "definition(word binder (binder))");
    assert_roles("(library (a) (export) (import (rnrs)) <<(if 1 2)>>)", "expr(word expr expr)");
    assert_roles("(define-library (a) (import (scheme base)) (begin <<(define x 1)>>))",
                 "definition(word binder expr)");
    assert_roles("(define-module (a)) <<(lambda* (#:key (x 1)) x)>>",
                 "expr(word formals(word formals(binder expr)) expr)");
}

TEST(what_the_table_cannot_tell_is_unknown) {
    assert_roles("(define-syntax-rule (m a) 'a) (list <<(m (+ 1 2))>>)", "expr(? ?(? ? ?))");
    assert_roles("(require \"m.rkt\") (list <<(m (+ 1 2))>>)", "expr(? ?(? ? ?))");
    assert_roles("(define-syntax-rule (m a) <<(if a 1 2)>>)", "?(? ? ? ?)");
    assert_roles("#'<<(if a 1 2)>>", "?(? ? ? ?)");
    assert_roles("#lang lazy\n<<(if 1 2 3)>>", "?(? ? ? ?)");
    assert_roles("(module m lazy <<(if 1 2 3)>>) 1", "?(? ? ? ?)");
    assert_roles("#lang racket/base\n(list <<(match 1 [a 2])>>)", "expr(? ? ?(? ?))");
    assert_roles("(list <<(let ([x]) 1)>>)", "expr(? ?(?(?)) ?)");
}

TEST(a_form_whose_name_is_bound_is_a_call) {
    assert_roles("(λ (if) <<(if 1 2 3)>>)", "expr(expr expr expr expr)");
    assert_roles("(define (f) <<(quote x)>>) (define (quote x) x)", "expr(expr expr)");
    assert_roles("(λ (else) (cond <<[else 1]>>))", "(expr expr)");
    assert_roles("(λ (if) 1) <<(if 1 2 3)>>", "expr(word expr expr expr)");
    assert_roles("(require (only-in racket [let bind])) <<(bind ([x 1]) x)>>",
                 "expr(word (binding(binder expr)) expr)");
}

static void assert_switches(const char *program, const char *expected) {
    marked_node marked = find_marked(program);
    const sx_node *found = switchable_around(marked.node);
    assert_text(found ? text_at(marked.source, found) : text_of("nothing"), expected);
}

TEST(only_what_may_stand_in_an_if_is_switchable) {
    assert_switches("(+ <<1>> 2)", "1");
    assert_switches("(list '(a <<1>>))", "'(a 1)");
    assert_switches("(<<and>> 1 2)", "(and 1 2)");
    assert_switches("(match 1 [<<2>> 3])", "(match 1 [2 3])");
    assert_switches("(for ([i <<(in-range 3)>>]) i)", "(for ([i (in-range 3)]) i)");
    assert_switches("(<<sort>> '() < #:key car)", "(sort '() < #:key car)");
    assert_switches("(class object% (define/public m <<(λ () 1)>>))",
                    "(class object% (define/public m (λ () 1)))");
    assert_switches("(define-syntax (m stx) <<1>>)", "nothing");
    assert_switches("(require \"m.rkt\") (m <<1>>)", "nothing");
}
