#include "cli/git.h"

#include <stdio.h>

#include "base/error.h"
#include "cli/command.h"
#include "report/quote.h"
#include "store/input_lists.h"

#define SOURCE_PATTERNS "'*.rkt' '*.rktl' '*.scm' '*.ss' '*.sls' '*.sld' '*.sps'"

/* git's own complaints go to standard error. Returns false unless it succeeds. */
static bool try_git(const char *arguments, sx_text *output) {
    enum { OUTPUT_LIMIT = 256 << 20 };
    sx_error error;
    FILE *git = popen(format("git %s", arguments), "re");
    if (!git)
        quit_with_errno("git");
    if (!read_stream(fileno(git), "git", OUTPUT_LIMIT, output, &error))
        quit_with(&error);
    return pclose(git) == 0;
}

static sx_text ask_git(const char *arguments) {
    sx_text output;
    if (!try_git(arguments, &output))
        quit_with(&(sx_error){.message = "--since needs git, and a work tree that it can read"});
    return output;
}

static const char *one_line(sx_text output) {
    return string_of((sx_text){output.bytes, output.length - (output.length > 0)});
}

static name_list listed_names(sx_text output) {
    name_list names = {0};
    for (const char *at = output.bytes; at < output.bytes + output.length; at += strlen(at) + 1)
        PUSH(names, at);
    return names;
}

static const char *work_tree_top(void) { return one_line(ask_git("rev-parse --show-toplevel")); }

const char *merge_base_with(const char *ref) {
    bool is_shallow = text_is(ask_git("rev-parse --is-shallow-repository"), "true\n");
    sx_text commit, base;
    bool is_known = try_git(format("rev-parse --quiet --verify --end-of-options %s",
                                   shell_word(format("%s^{commit}", ref))),
                            &commit);
    if (is_known && try_git(format("merge-base HEAD %s", one_line(commit)), &base))
        return one_line(base);
    const char *problem = is_known ? "has no commit in common with HEAD" : "is not known to git";
    const char *cure = is_shallow ? ", as this clone is shallow.\nFetch its history: `git fetch "
                                    "--unshallow origin '+refs/heads/*:refs/remotes/origin/*'`, "
                                    "or set `fetch-depth: 0` on GitHub and `GIT_DEPTH: 0` on GitLab"
                       : is_known ? ""
                                  : "; fetch it, or name it as in `origin/main`";
    quit_with(&(sx_error){.message = format("--since: `%s` %s%s", ref, problem, cure)});
}

/* Each option overrides a setting of the user's that would hide a change. */
patch patch_since(const char *commit, source_files files) {
    const char *top = work_tree_top();
    buffer paths = {0};
    sx_error error;
    patch found;
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i].path, *within = real_path_within(top, path);
        if (!within && real_path(path) && !link_target(path))
            quit_with(&(sx_error){.file = path,
                                  .message = format("--since knows only the work tree %s", top)});
        if (within && !is_source_name(within))
            put_format(&paths, " %s", shell_word(format(":(literal)%s", within)));
    }
    sx_text text = ask_git(format("-C %s diff --unified=0 --inter-hunk-context=0 --find-renames "
                                  "--text --no-color --no-ext-diff --no-textconv --src-prefix=a/ "
                                  "--dst-prefix=b/ %s -- " SOURCE_PATTERNS "%s",
                                  shell_word(top), commit, buffer_text(&paths).bytes));
    if (!read_patch("git diff", text, &found, &error))
        quit_with(&error);
    return found;
}

name_list untracked_files(void) {
    const char *top = work_tree_top();
    name_list files = listed_names(
        ask_git(format("-C %s ls-files -z --others --exclude-standard", shell_word(top))));
    for (size_t i = 0; i < files.count; i++)
        files.items[i] = joined_path(top, text_of(files.items[i]));
    return files;
}

old_files changed_since(const char *commit, const char *root, const char *out) {
    name_list paths =
        listed_names(ask_git(format("-C %s diff -z --name-only --relative --no-renames "
                                    "--ignore-submodules --diff-filter=a %s --",
                                    shell_word(root), commit)));
    old_files files = {0};
    for (size_t i = 0; i < paths.count; i++) {
        if (!is_code_name(paths.items[i]) && !is_listed_input(out, paths.items[i]))
            continue;
        const char *object = shell_word(format("%s:./%s", commit, paths.items[i]));
        PUSH(files, (old_file){paths.items[i], ask_git(format("-C %s cat-file blob %s",
                                                              shell_word(root), object))});
    }
    return files;
}
