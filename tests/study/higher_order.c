/* Mutants that are made together. */
#include "support/runs.h"

#define SOURCE "#lang racket/base\n(define (f x) (< (car x) 1))\n(define (g x) (> x 2))\n"
#define SIGNS " -m comparison-op-swap,data-accessor-swap,function-body-constant "

static const char *index_of(const char *change) {
    return output_of("sxmut list a.rkt" SIGNS
                     "| grep -F -m1 -- '%s' | sed 's/.*#\\([0-9]*\\) .*/\\1/' | tr -d '\\n'",
                     change);
}

TEST(every_command_takes_them_in_place_of_an_index) {
    write_scratch("a.rkt", SOURCE);
    const char *car = index_of("car ->"), *more = index_of("> -> >="),
               *both = format("%s+%s", car, more);
    const char *mutated =
        "#lang racket/base\n(define (f x) (< (cdr x) 1))\n(define (g x) (>= x 2))\n";
    ck_assert_str_eq(output_of("sxmut show a.rkt %s+%s" SIGNS, more, car), mutated);
    ck_assert_str_eq(
        output_of("sxmut list a.rkt --index %s,%s" SIGNS, both, both),
        format("a.rkt:2:19: #%s data-accessor-swap+comparison-op-swap: car -> cdr; > -> >=\n",
               both));
    ck_assert_str_eq(output_of("sxmut count a.rkt --index 0,%s,0+999" SIGNS, both), "2\n");
    assert_contains(output_of("sxmut enumerate a.rkt --index %s" SIGNS, both),
                    "(< (cdr x) 1)) (define (g x) (>= x 2))");
    ck_assert_str_eq(
        output_of("sxmut export a.rkt --index %s --out out" SIGNS "; cat out/a.%s.rkt", both, both),
        mutated);
    ck_assert_str_eq(output_of("sxmut show --manifest out/manifest.jsonl a.rkt %s", both), mutated);
    const char *overlapping = format("%s+%s", index_of("function-body-constant"), car);
    assert_contains(notes_of(1, "sxmut show a.rkt %s" SIGNS, overlapping), "overlap");
    assert_contains(notes_of(2, "sxmut list a.rkt --index %s" SIGNS, overlapping), "overlap");
    assert_contains(notes_of(2, "sxmut show a.rkt 1+1"), "expected different indexes");
}

/* Every pair is tried by name, so the draw is judged by what `show` accepts. */
TEST(a_large_sample_has_every_pair_that_does_not_overlap_once) {
    write_scratch("a.rkt", SOURCE);
    const char *drawn = "sxmut list a.rkt" SIGNS "--order 2 --format csv";
    const char *all = output_of("%s --sample 999 | tail -n +2 | cut -d, -f2", drawn);
    ck_assert_str_eq(all,
                     output_of("n=$(sxmut count a.rkt" SIGNS "); for ((a = 0; a < n; a++)); do "
                               "for ((b = a + 1; b < n; b++)); do ! sxmut show a.rkt $a+$b" SIGNS
                               ">/dev/null 2>&1 || echo $a+$b; done; done"));
    ck_assert_uint_gt(strlen(all), 40);
    ck_assert_str_eq(
        output_of("comm -12 <(%s --sample 5 | sort) <(%s --sample 9 | sort) | wc -l", drawn, drawn),
        "6\n");
}

/* The judge is the cold runner, which takes only a mutant's text. */
SLOW_TEST(their_verdicts_are_those_of_their_texts) {
    const char *projects[] = {"grades --sample 5", "intervals --sample 40"};
    for (size_t i = 0; i < COUNT_OF(projects); i++) {
        const char *run =
            format("set -- %s; [ -d $1 ] || cp -r \"$ROOT/corpus/$1\" .; cd $1; shift;"
                   "sxmut run --no-suggest --order 2 \"$@\"",
                   projects[i]);
        const char *classes = ">/dev/null; sxmut report --format jsonl | grep -o "
                              "'\"index\":\"[0-9+]*\"\\|\"status\":\"[a-z-]*' |"
                              "sed 's/no-coverage/survived/; s/timeout\\|out-of-memory/killed/'";
        const char *fast = output_of("%s %s", run, classes);
        assert_contains(fast, "killed");
        ck_assert_str_eq(output_of("%s >/dev/null; sxmut retest %s", run, classes), fast);
        ck_assert_str_eq(output_of("%s --runner command %s", run, classes), fast);
    }
}
