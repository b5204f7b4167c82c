#include "cli/diff_path.h"

#include "os/path.h"
#include "select/changes.h"

diff_path diff_path_of(const sx_source *source) {
    const char *real = real_path(source->name), *folders[] = {real_path("."), work_tree(), "/"};
    for (size_t i = 0; real && i < COUNT_OF(folders); i++) {
        const char *path = folders[i] ? path_within(folders[i], real) : NULL;
        if (path)
            return (diff_path){path, i > 0 ? folders[i] : NULL};
    }
    return (diff_path){source->name + (source->name[0] == '/'), NULL}; /* It came from a pipe. */
}
