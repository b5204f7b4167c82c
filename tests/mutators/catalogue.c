/* What every built-in mutator owes its users. */
#include "support/mutants.h"
#include "support/shell.h"

TEST(each_mutator_mutates_its_example_and_explains_a_survivor) {
    sx_mutators all = sx_mutators_all();
    ck_assert_uint_ge(all.count, 61);
    for (size_t i = 0; i < all.count; i++) {
        const sx_mutator *mutator = all.items[i];
        require(mutator->summary && mutator->survivor && mutator->example, "%s", mutator->name);
        require(sx_count(plan_with(mutator->name), source_named("a.rkt", mutator->example)) > 0,
                "%s leaves its example alone", mutator->name);
    }
}

TEST(the_reference_page_is_current) {
    output_of("sxmut mutators --format markdown | diff - \"$ROOT/docs/mutators.md\" || "
              "{ echo 'run make reference'; false; }");
}
