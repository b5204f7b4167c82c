#include "select/wxme.h"

#include "base/embed.h"
#include "base/error.h"
#include "datum/write.h"
#include "process/sandbox.h"

EMBED(decoder, "src/select/wxme.rkt")

bool is_wxme(sx_text contents) {
    return text_starts_with(contents, "#reader(lib\"read.ss\"\"wxme\")WXME01") ||
           text_starts_with(contents, "WXME01");
}

/* The file names the libraries that decode its parts, so Racket is confined where it can be. */
bool text_of_wxme(const char *path, sx_text *text, sx_error *error) {
    const caps limits = {.seconds = 60, .megabytes = 2048};
    const char *literal =
        sx_write(sx_bytes(text_of(path_in(real_path("."), path))), SX_RACKET).bytes;
    const char *words[] = {"racket",
                           "-l",
                           "racket/base",
                           "-e",
                           format("%s (decode %s)", strchr(decoder().bytes, '\n'), literal),
                           NULL};
    sandbox box;
    process_outcome outcome;
    buffer said = {0};
    confinement_method method;
    if (!find_confinement(&method, error))
        method = UNCONFINED;
    if (!open_sandbox(method, (view_plan){.megabytes = 64, .is_offline = true}, &box, error))
        return false;
    bool has_run =
        run_program(&(program){words, "/", .talks = true, .confinement = box.confinement}, limits,
                    &outcome, &said, error);
    close_sandbox(&box);
    *text = buffer_text(&said);
    return has_run && ((outcome.ending == PROCESS_EXITED && outcome.status == 0) ||
                       set_error(error, SX_E_IO, path, "cannot decode DrRacket's WXME format: %.*s",
                                 (int)strcspn(outcome.log.bytes, "\n"), outcome.log.bytes));
}
