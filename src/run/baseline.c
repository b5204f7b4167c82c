#include "run/baseline.h"

#include <errno.h>
#include <sys/statvfs.h>

#include "report/listing.h"
#include "report/quote.h"
#include "run/crew.h"
#include "run/progress.h"

static const char *culprit(const verdict *verdict) {
    return verdict->killed_by.count > 0 ? format(" (%s)", test_title(verdict->killed_by.items[0]))
                                        : "";
}

static const char *way_around(const run_setting *setting, const verdict *verdict) {
    buffer advice = {0};
    if (setting->snapshot->isolation.method != UNCONFINED &&
        (text_contains(verdict->log, strerror(EACCES)) ||
         text_contains(verdict->log, strerror(EROFS))))
        put_string(&advice,
                   "The tests are confined. To let them write somewhere: --allow-write PATH\n");
    if (setting->tests.count > 1 && verdict->killed_by.count > 0) {
        put_string(&advice, "To go on without that file: --exclude-test ");
        put_shell_word(&advice, verdict->killed_by.items[0].file);
        put_byte(&advice, '\n');
    }
    return buffer_text(&advice).bytes;
}

run_ending cannot_judge(const run_setting *setting, const char *problem, const verdict *verdict) {
    sx_text log = with_real_paths(setting->snapshot, verdict->log);
    const char *last_newline = log.length > 0 && !text_ends_with(log, "\n") ? "\n" : "";
    return (run_ending){RUN_CANNOT_JUDGE, format("%s%s", problem, culprit(verdict)),
                        format("%s%s%s", log.bytes, last_newline, way_around(setting, verdict)),
                        false};
}

run_ending ending_for(const run_setting *setting, const verdict *verdict) {
    if (verdict->status == MUTANT_PENDING)
        return (run_ending){.kind = RUN_BROKEN, .problem = string_of(verdict->log)};
    if (text_starts_with(verdict->log, "cannot run `"))
        return (run_ending){
            .kind = RUN_CANNOT_JUDGE,
            .problem = format("%.*s", (int)strcspn(verdict->log.bytes, "\n"), verdict->log.bytes)};
    const char *problem = verdict->status == MUTANT_TIMEOUT
                              ? "the tests run out of time without any mutant; see --timeout"
                          : verdict->status == MUTANT_OUT_OF_MEMORY
                              ? "the tests run out of memory without any mutant; see --memory"
                              : "the tests fail without any mutant";
    return cannot_judge(setting, problem, verdict);
}

typedef struct {
    chain *chain;
    verdict verdicts[2];
} second_opinions;

static bool run_again(void *context, size_t worker, size_t item) {
    second_opinions *again = context;
    judge_trial(again->chain, worker, (trial){0}, &again->verdicts[item]);
    return true;
}

/* Runs the unmutated tests on so many workers at once. Returns NULL if they pass on each. */
static const verdict *failure_among(chain *chain, size_t count) {
    second_opinions *again = NEW(second_opinions);
    again->chain = chain;
    share_out(run_again, again, count, count);
    for (size_t i = 0; i < count; i++)
        if (again->verdicts[i].status != MUTANT_SURVIVED)
            return &again->verdicts[i];
    return NULL;
}

#define FLAKY "the tests are flaky: without any mutant they pass once and fail once"

run_ending check_unmutated(chain *chain, const run_setting *setting, verdict *first) {
    verdict again;
    show_stage("Running the tests unmutated");
    if (!judge_trial(chain, 0, (trial){0}, first)) {
        bool is_flaky = first->status == MUTANT_KILLED && retry_unmutated(chain, &again) &&
                        again.status == MUTANT_SURVIVED;
        return is_flaky ? cannot_judge(setting, FLAKY, first) : ending_for(setting, first);
    }
    plan_memory(chain, first);
    size_t count = setting->subjects.count == 0                          ? 0
                   : setting->workers > 1 && setting->subjects.count > 1 ? 2
                                                                         : 1;
    show_stage("Running the tests unmutated again");
    const verdict *failure = failure_among(chain, count);
    if (failure && failure->status != MUTANT_PENDING && count > 1 && !takes_turns(chain)) {
        take_turns(chain, "the tests fail side by side");
        failure = failure_among(chain, count);
    }
    if (!failure)
        return (run_ending){.kind = RUN_FINISHED};
    return failure->status == MUTANT_PENDING ? ending_for(setting, failure)
                                             : cannot_judge(setting, FLAKY, failure);
}

static bool may_lack_room(const run_setting *setting, const verdict *verdict) {
    enum { LITTLE_ROOM = 1 << 20 };
    struct statvfs disk;
    return text_contains(verdict->log, "No space left on device") ||
           text_contains(verdict->log, "Disk quota exceeded") ||
           (statvfs(setting->snapshot->scratch, &disk) == 0 && disk.f_blocks > 0 &&
            disk.f_bavail * disk.f_frsize < LITTLE_ROOM);
}

bool judge_with_room(chain *chain, const run_setting *setting, size_t worker, trial mutant,
                     verdict *verdict) {
    bool is_judged = judge_trial(chain, worker, mutant, verdict);
    if (!is_judged || verdict->status == MUTANT_PENDING || is_undetected(verdict->status) ||
        !may_lack_room(setting, verdict))
        return is_judged;
    /* The mutant itself may have filled the disk, or another worker's for a moment. */
    if (judge_trial(chain, worker, (trial){0}, verdict) && verdict->status == MUTANT_SURVIVED)
        return judge_trial(chain, worker, mutant, verdict);
    verdict->status = MUTANT_PENDING;
    verdict->log = text_of(format("%s: this disk is too full for the tests to pass; make room, or "
                                  "set TMPDIR, and the same command goes on",
                                  folder_of(setting->snapshot->scratch)));
    return true;
}

bool judge_planted(chain *chain, size_t worker, const char *path, verdict *verdict) {
    /* No reader takes it, and a Scheme that reads form by form meets it first. */
    sx_text planted = text_of("#<a failure that sxmut planted, to see whether tests load this>\n");
    return judge_trial(chain, worker, (trial){.path = path, .text = planted}, verdict);
}
