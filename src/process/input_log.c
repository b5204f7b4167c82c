#include "process/input_log.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/embed.h"
#include "base/file.h"
#include "datum/node_map.h"
#include "process/helper.h"

EMBED(variables_library, BUILD_FOLDER "/preload.so")

enum { MOST_INPUTS = 100000 };

int open_input_log(void) {
    int log = memfd_create("inputs", MFD_CLOEXEC);
    if (log >= 0)
        fcntl(log, F_SETFL, O_APPEND);
    return log;
}

bool take_inputs(int log, name_list *inputs) {
    off_t size = lseek(log, 0, SEEK_END);
    char *all = alloc_bytes(size + 1);
    if (pread(log, all, size, 0) != size || ftruncate(log, 0) != 0) {
        PUSH(*inputs, format("%c", INPUT_UNKNOWN));
        return true;
    }
    all[size] = '\0';
    bool is_undisturbed = true;
    for (const char *next = all; next < all + size; next += strlen(next) + 1)
        if (*next == HINT_INTERRUPTED)
            is_undisturbed = false;
        else
            PUSH(*inputs, next);
    return is_undisturbed;
}

/* ---- In the supervisor ------------------------------------------------------------------- */

static bool is_compiling, names_variables;

/* An empty log has been taken, so all that comes now is new. */
static void log_input(char kind, const char *name) {
    static node_map logged;
    if (lseek(INPUTS_DESCRIPTOR, 0, SEEK_END) == 0)
        logged = (node_map){0};
    const char *input =
        logged.count < MOST_INPUTS ? format("%c%s", kind, name) : format("%c", INPUT_UNKNOWN);
    if (node_map_add(&logged, sx_bytes(text_of(input)))->number++ == 0)
        write_all(INPUTS_DESCRIPTOR, (sx_text){input, strlen(input) + 1});
}

static void take_note(const char *note) {
    if (*note == HINT_COMPILING || *note == HINT_TESTING)
        is_compiling = *note == HINT_COMPILING;
    else if (*note)
        log_input(*note, note + 1);
    names_variables |= *note == HINT_NAMES_VARIABLES;
}

/* Only the first program notes its variables, so one that it starts may read any. */
void log_access(access_kind kind, const char *path) {
    if (kind == ACCESS_INTERRUPTED || !path) {
        log_input(kind == ACCESS_INTERRUPTED ? HINT_INTERRUPTED : INPUT_UNKNOWN, "");
        return;
    }
    if (text_starts_with(text_of(path), INPUT_NOTE)) {
        take_note(path + strlen(INPUT_NOTE));
        return;
    }
    if (kind == ACCESS_RUNS && names_variables)
        log_input(INPUT_ALL_VARIABLES, "");
    if (kind == ACCESS_LISTS)
        log_input(INPUT_LISTING, path);
    else
        log_input(kind == ACCESS_LOOKS || is_compiling ? INPUT_SOURCE : INPUT_FILE, path);
}

void preload_variable_notes(void) {
    int library = getenv("LD_PRELOAD") ? -1 : memfd_create("variables", 0);
    if (library >= 0 && write_all(library, variables_library()))
        setenv("LD_PRELOAD", format("/proc/self/fd/%d", library), true);
}
