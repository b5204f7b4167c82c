#include "support/shell.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *home; /* holds the scratch folder and the captured output */

static int run_bash(const char *script) {
    char *arguments[] = {"bash", "-c", (char *)script, NULL};
    pid_t child;
    int status;
    require(posix_spawnp(&child, "bash", NULL, NULL, arguments, environ) == 0, "no bash");
    require(waitpid(child, &status, 0) == child, "lost bash");
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void remove_home(void) { run_bash("chmod -R u+rwX \"$TEST_HOME\"; rm -rf \"$TEST_HOME\""); }

static void prepare(void) {
    if (home)
        return;
    home = mkdtemp(format("%s/sxmut-test-XXXXXX", P_tmpdir));
    const char *root = getcwd(alloc_bytes(4096), 4096);
    require(home && root, "no scratch folder");
    setenv("TEST_HOME", home, 1);
    setenv("ROOT", root, 1);
    setenv("PATH", format("%s/%s:%s", root, BUILD_FOLDER, getenv("PATH")), 1);
    run_bash("mkdir \"$TEST_HOME/scratch\"");
    atexit(remove_home);
}

sx_text read_whole(const char *path) {
    FILE *file = fopen(path, "rb");
    require(file, "cannot open %s", path);
    buffer contents = {0};
    for (size_t got; (got = fread(buffer_room(&contents, BUFSIZ), 1, BUFSIZ, file)) > 0;)
        contents.length += got;
    fclose(file);
    return buffer_text(&contents);
}

static outcome run(const char *command) {
    prepare();
    int status = run_bash(
        format("cd \"$TEST_HOME/scratch\" && exec </dev/null >../out 2>../err\n%s", command));
    return (outcome){status, read_whole(format("%s/out", home)).bytes,
                     read_whole(format("%s/err", home)).bytes};
}

outcome shell(const char *template, ...) {
    va_list arguments;
    va_start(arguments, template);
    const char *command = format_list(template, arguments);
    va_end(arguments);
    return run(command);
}

const char *output_of(const char *template, ...) {
    va_list arguments;
    va_start(arguments, template);
    const char *command = format_list(template, arguments);
    va_end(arguments);
    outcome result = run(command);
    require(result.status == 0, "status %d from: %s\n%.1200s\n%.1200s", result.status, command,
            result.err, result.out);
    return result.out;
}

const char *write_scratch_bytes(const char *name, sx_text contents) {
    prepare();
    const char *path = format("%s/scratch/%s", home, name);
    if (strchr(name, '/')) {
        setenv("TEST_FILE", path, 1);
        run_bash("mkdir -p \"${TEST_FILE%/*}\"");
    }
    FILE *file = fopen(path, "wb");
    require(file, "cannot write %s", path);
    fwrite(contents.bytes, 1, contents.length, file);
    require(fclose(file) == 0, "cannot write %s", path);
    return path;
}

const char *write_scratch(const char *name, const char *contents) {
    return write_scratch_bytes(name, text_of(contents));
}
