/* Words the errors that end a run, with advice where the tests are at fault. */
#include "runner/language.h"

#include <errno.h>

#include "base/error.h"
#include "report/formats.h"
#include "report/quote.h"

bool fail_run(run_error *error, const sx_error *cause) {
    *error = (run_error){.message = error_text(cause)};
    return false;
}

static void put_advice(buffer *out, const run_setting *setting, const verdict *verdict) {
    if (setting->snapshot->isolation.method != UNCONFINED &&
        (text_contains(verdict->log, strerror(EACCES)) ||
         text_contains(verdict->log, strerror(EROFS))))
        put_string(out,
                   "The tests are confined. To let them write somewhere: --allow-write PATH\n");
    if (verdict->missing.count > 0)
        put_string(out, setting->tests.language->advice_to_install(setting->tests.project,
                                                                   verdict->missing));
    name_list failing = {0};
    for (size_t i = 0; i < verdict->killed_by.count; i++)
        if (!has_name(failing, verdict->killed_by.items[i].file))
            PUSH(failing, verdict->killed_by.items[i].file);
    if (failing.count == 0 || setting->tests.files.count <= 1)
        return;
    bool has_others = failing.count < setting->tests.files.count;
    put_string(out, !has_others         ? "Every test file fails:"
                    : failing.count > 1 ? "To go on without those files:"
                                        : "To go on without that file:");
    for (size_t i = 0; i < failing.count; i++)
        put_format(out, " %s%s", has_others ? "--exclude-test " : "", shell_word(failing.items[i]));
    put_byte(out, '\n');
}

static const char *problem_of(mutant_status status) {
    return status == MUTANT_TIMEOUT ? "the tests run out of time without any mutant; see --timeout"
           : status == MUTANT_OUT_OF_MEMORY
               ? "the tests run out of memory without any mutant; see --memory"
               : "the tests fail without any mutant";
}

bool fail_tests(run_error *error, const run_setting *setting, const char *problem,
                const verdict *verdict) {
    sx_text log = with_real_paths(setting->snapshot, verdict->log);
    if (text_starts_with(log, "cannot run `")) {
        *error = (run_error){first_line(log.bytes), .is_in_tests = true};
        return false;
    }
    buffer details = {0};
    put_format(&details, "%s%s", log.bytes,
               log.length > 0 && !text_ends_with(log, "\n") ? "\n" : "");
    put_advice(&details, setting, verdict);
    const char *test =
        verdict->killed_by.count ? format(" (%s)", test_title(verdict->killed_by.items[0])) : "";
    *error = (run_error){
        format("%s%s", problem ? problem : problem_of(verdict->status), test),
        buffer_text(&details).bytes, true,
        !problem && (text_contains(log, strerror(EXDEV)) || text_contains(log, strerror(EBUSY)) ||
                     text_contains(log, strerror(ECONNREFUSED))),
        problem ? NULL : memcpy(sx_alloc(sizeof *verdict), verdict, sizeof *verdict)};
    return false;
}
