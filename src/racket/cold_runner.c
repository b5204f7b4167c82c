/* Starts a new Racket for a test file, or to compile a mutant. */
#include "racket/racket.h"
#include "runner/events.h"

static program driver_with(const cold_trial *t, const char *mode, const char *path,
                           name_list test_arguments) {
    const char *root = t->workspace->root, *file = path_in(root, path);
    name_list words = {0};
    PUSH(words, mode);
    PUSH(words, file);
    PUSH(words, path_in(root, t->trial->path ? t->trial->path : ""));
    for (size_t i = 0; i < test_arguments.count; i++)
        PUSH(words, test_arguments.items[i]);
    program driver = worker_module_in(t->workspace, "drive.rkt", words);
    driver.folder = folder_of(file);
    return driver;
}

program test_driver(const cold_trial *t, const char *path) {
    return driver_with(t, "test", path, settings_of(&t->setting->tests, path).arguments);
}

const char *compile_error(cold_trial *t) {
    listener heard = {.file = ""};
    listen_to(t, driver_with(t, "compile", t->trial->path, (name_list){0}), &heard);
    name_list messages = details_of(&heard, "compile-error");
    return messages.count > 0 ? messages.items[0] : NULL;
}
