#include "project/workspace.h"
#include "support/shell.h"

/* A worker's copy of the scratch folder's `project`. The files that are named are to be mutated,
 * and held "read" when they were read. */
static workspace *copy_with(const char *mutated) {
    const char *here = output_of("printf %%s \"$(pwd -P)\"");
    sx_error error;
    source_list sources = {0};
    for (sx_text name; next_word(&mutated, &name);)
        PUSH(sources, sx_read_text(string_of(name), text_of("read"), SX_RACKET, &error));
    snapshot *snapshot = take_snapshot(format("%s/project", here), format("%s/copies", here),
                                       sources, (isolation){.method = UNCONFINED}, &error);
    require(snapshot, "%s", error.message);
    workspace *copy = open_workspace(snapshot, "worker", &error);
    require(copy, "%s", error.message);
    return copy;
}

static workspace *copy_of_project(void) { return copy_with(""); }

static const char *listing_of(const workspace *copy) {
    return output_of("cd %s && find . ! -type d -printf '%%P %%m\\n' | sort | grep .", copy->root);
}

TEST(leaves_out_bytecode_and_keeps_modes) {
    output_of("mkdir -p project/{compiled,.git,out}; cd project; umask 022;"
              "touch compiled/a_rkt.{zo,dep} .git/HEAD out/{.sxmut-output,x} chez.so main.go run;"
              "printf '\\177ELF' | tee guile.go >native.so; chmod 750 run; mkfifo pipe");
    ck_assert_str_eq(listing_of(copy_of_project()),
                     ".git 777\nmain.go 644\nnative.so 644\nrun 750\n");
}

TEST(restoring_undoes_every_change) {
    write_scratch("project/a.rkt", "old");
    write_scratch("project/data/b.txt", "data");
    workspace *copy = copy_of_project();
    const char *before = listing_of(copy);
    sx_error error;
    ck_assert(workspace_prepare(copy, "a.rkt", text_of("new"), &error));
    ck_assert_str_eq(output_of("cd %s; cat a.rkt; rm -r data; mkdir x; touch x/y", copy->root),
                     "new");
    ck_assert(workspace_restore(copy, &error));
    ck_assert_str_eq(listing_of(copy), before);
    ck_assert_str_eq(output_of("cd %s; cat a.rkt data/b.txt", copy->root), "olddata");
}

TEST(each_kind_of_change_is_noticed) {
    const char *changes[] = {
        "echo more >>data/deep/b",
        "chmod 600 data/deep/b",
        "mv data/deep .",
        "touch data/deep/c",
        "rm -r data",
        "rm data/deep/b",
        "cp -p data/deep/{b,c}; printf same >data/deep/b; touch -r data/deep/{c,b}",
        "cp -p data/e f; printf same >data/e; touch -r f data/e",
        "chmod 0 data",
        "true"};
    write_scratch("project/data/e", "more");
    write_scratch("project/data/deep/b", "data");
    workspace *copy = copy_of_project();
    const char *before = listing_of(copy);
    sx_error error;
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        ck_assert(workspace_prepare(copy, "data/deep/b", text_of("mine"), &error));
        output_of("cd %s; %s", copy->root, changes[i]);
        ck_assert(workspace_restore(copy, &error));
        ck_assert_str_eq(listing_of(copy), before);
        ck_assert_str_eq(output_of("cat %s/data/{deep/b,e}", copy->root), "datamore");
    }
}

/* The snapshot is changed behind its back, which only a look at each file would show. */
TEST(putting_a_file_costs_no_look_at_the_others) {
    write_scratch("project/a", "old");
    workspace *copy = copy_of_project();
    sx_error error;
    output_of("touch %s/unseen", copy->snapshot->copy);
    ck_assert(workspace_prepare(copy, "a", text_of("new"), &error) &&
              workspace_restore(copy, &error));
    ck_assert_str_eq(output_of("cd %s; cat a; ls", copy->root), "olda\n");
}

TEST(never_writes_through_a_link) {
    output_of("mkdir -p project outside/deep; for f in outside/{a,c,deep/b} project/own; do"
              " printf old >$f; done; cd project; ln -s ../outside/a file; ln -s ../outside folder;"
              "ln -s $PWD/own absolute; ln -s nowhere dangling; ln -s loop loop; ln -s . self");
    workspace *copy = copy_with("file folder/deep/b self/own");
    const char *paths[] = {"file", "folder/deep/b", "self/own"};
    sx_error error;
    const char *seen[] = {"newreadreadoldold", "readnewreadoldold", "readreadnewoldold"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        ck_assert(workspace_prepare(copy, paths[i], text_of("new"), &error));
        ck_assert_str_eq(
            output_of("cd %s; cat file folder/deep/b absolute folder/c ../outside/c", copy->root),
            seen[i]);
    }
    ck_assert_str_eq(output_of("cat outside/{a,deep/b} project/own"), "oldoldold");
}

TEST(the_copy_holds_the_bytes_from_which_the_mutants_were_made) {
    write_scratch("project/a.rkt", "saved since");
    write_scratch("project/test.rkt", "test");
    workspace *copy = copy_with("a.rkt gone/b.rkt");
    sx_error error;
    output_of("echo later | tee project/test.rkt >project/new.rkt; touch %s/x", copy->root);
    ck_assert(workspace_restore(copy, &error));
    ck_assert_str_eq(output_of("cd %s; cat *.rkt gone/b.rkt", copy->root), "readtestread");
}

TEST(a_large_folder_without_code_is_not_copied) {
    output_of(
        "mkdir -p project/{modules/{a,b},.tools,src}; cd project; touch src/a.rkt .tools/a.rkt;"
        "for folder in modules/{a,b} src .tools; do (cd $folder; touch $(seq 600)); done;"
        "touch src/{601..1100} .tools/{601..1100}");
    const snapshot *before = copy_of_project()->snapshot;
    ck_assert_str_eq(output_of("cd %s; find . -type l | sort; ls src | wc -l", before->copy),
                     "./.tools\n./modules\n1101\n");
}

TEST(a_source_among_many_packages_has_only_its_own_copied) {
    output_of("mkdir -p project/modules/{1..300}; cd project/modules; touch {1..300}/{1..20} "
              "7/query.scm");
    ck_assert_str_eq(output_of("find %s -type f | wc -l", copy_of_project()->copy), "21\n");
}
