#include "project/outline.h"

#include "base/hash.h"

outline *whole_outline(const char *path, uint64_t contents) {
    outline *made = NEW(outline);
    uint64_t name = hash_text(text_of(path));
    for (size_t i = 0; i < FIXED_HASHES; i++)
        PUSH(made->hashes, hash_add(hash_add(name, i), i == OF_PATH ? 0 : contents));
    return made;
}

static bool is_idle(sx_text idle, size_t unit) {
    return unit < idle.length && idle.bytes[unit] == '1';
}

/* The steps may have run up to the first idle unit after the last one that ran. */
static size_t steps_reached(const sequence *run, sx_text idle) {
    size_t reached = run->steps.count;
    for (size_t i = reached; i-- > 0;) {
        if (is_idle(idle, run->steps.items[i].unit))
            reached = i;
        else if (run->steps.items[i].unit != NO_UNIT)
            break;
    }
    return reached;
}

static void mark_sequence(const sequence *run, sx_text idle, bool has_failed, bool *flags) {
    size_t reached = steps_reached(run, idle);
    flags[run->end] |= reached == run->steps.count && !has_failed;
    for (size_t i = 0; i < reached; i++) {
        const step *next = &run->steps.items[i];
        bool is_last_unit = i + 1 == reached && next->unit != NO_UNIT;
        flags[next->place] = true;
        for (size_t k = 0; k < next->groups.count; k++)
            mark_sequence(next->groups.items[k], idle, has_failed && is_last_unit, flags);
    }
}

void mark_run_code(const outline *outline, sx_text idle, bool has_failed, bool *flags) {
    flags[OF_SKELETON] = true;
    for (size_t i = 0; i < outline->bodies.count; i++)
        flags[outline->bodies.items[i].place] |= !is_idle(idle, outline->bodies.items[i].unit);
    for (size_t i = 0; i < outline->modules.count; i++) {
        const sequence *module = outline->modules.items[i];
        mark_sequence(module, idle, has_failed && module == outline->last, flags);
    }
}
