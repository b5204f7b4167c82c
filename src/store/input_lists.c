#include "store/input_lists.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"
#include "os/walk.h"

#define INPUTS_FOLDER "inputs"
#define HEADER "sxmut inputs 1\n"

static const char *folder_in(const char *output) { return format("%s/" INPUTS_FOLDER, output); }

static const char *path_of(const char *output, uint64_t name) {
    return format("%s/%016" PRIx64, folder_in(output), name);
}

bool load_input_list(const char *output, uint64_t name, sx_text *list) {
    enum { LIMIT = 1 << 28 };
    sx_text file;
    if (!read_file(path_of(output, name), LIMIT, &file, &(sx_error){0}) ||
        !text_starts_with(file, HEADER))
        return false;
    *list = (sx_text){file.bytes + strlen(HEADER), file.length - strlen(HEADER)};
    return hash_text(*list) == name;
}

/* The folder hides itself from git, as an earlier run's .gitignore may not name it. */
void save_input_list(const char *output, sx_text list) {
    sx_error ignored;
    buffer file = {0};
    put_string(&file, HEADER);
    put_text(&file, list);
    if (make_folders(folder_in(output), &ignored) &&
        write_file(format("%s/.gitignore", folder_in(output)), text_of("*\n"), &ignored))
        write_file(path_of(output, hash_text(list)), buffer_text(&file), &ignored);
}

bool is_input_list(const char *path) {
    const char *name = file_name_of(path);
    return strcmp(file_name_of(folder_of(path)), INPUTS_FOLDER) == 0 &&
           (strcmp(name, ".gitignore") == 0 ||
            (strlen(name) == 16 && strspn(name, "0123456789abcdef") == 16));
}

bool is_listed_input(const char *output, const char *path) {
    name_list names = names_in(folder_in(output));
    const char *entry = format("./%s", path);
    sx_text list;
    for (size_t i = 0; i < names.count; i++)
        if (load_input_list(output, strtoull(names.items[i], NULL, 16), &list) &&
            memmem(list.bytes, list.length, entry, strlen(entry) + 1))
            return true;
    return false;
}

void copy_input_lists(const char *from, const char *to) {
    name_list names = names_in(folder_in(from));
    for (size_t i = 0; i < names.count; i++) {
        sx_text list;
        if (load_input_list(from, strtoull(names.items[i], NULL, 16), &list))
            save_input_list(to, list);
    }
}

void remove_unused_input_lists(const char *output, const char *keys) {
    const char *folder = folder_in(output);
    name_list names = names_in(folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = format("%s/%s", folder, names.items[i]);
        if (is_input_list(path) &&
            (!*keys || (*names.items[i] != '.' && !strstr(keys, names.items[i]))))
            unlink(path);
    }
    rmdir(folder);
}
