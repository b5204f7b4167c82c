#include "project/inventory.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "corpus/files.h"

/* A folder without code that passes one of these sizes is not worth copying. */
enum { LARGE_FOLDER_FILES = 1000, LARGE_FOLDER_BYTES = 256 << 20 };

/* These stop a run in a folder that is no project, such as a home folder. */
enum { MOST_FILES_SEEN = 1000000, MOST_FILES_COPIED = 100000, MOST_GIBIBYTES_COPIED = 2 };

static bool is_elf(const char *path) {
    char magic[4];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool matches = read(file, magic, sizeof magic) == sizeof magic && !memcmp(magic, "\177ELF", 4);
    close(file);
    return matches;
}

/* Guile's .go files are ELF, unlike Go's. Chez's .so files are not, unlike C's. */
static bool is_bytecode(const char *path) {
    return has_extension(path, ".zo .wpo") || text_ends_with(text_of(path), "_rkt.dep") ||
           (has_extension(path, ".go .so") && is_elf(path) == has_extension(path, ".go"));
}

typedef struct {
    const char *root;
    name_list mutated, writable;
    inventory items;
    uint64_t files_seen;
    sx_error *error;
} search;

/* The counts are of what would be copied. */
typedef struct {
    uint64_t files, bytes, stamp;
    bool has_code;
} contents;

static bool refuse(const search *search, const char *limit, const char *path) {
    return set_error(
        search->error, SX_E_LIMIT, search->root,
        "too large for a project: it passes %s at %s; move large folders out, and link "
        "to them",
        limit, path_within(search->root, path));
}

static bool holds_mutated(const search *search, const char *folder) {
    for (size_t i = 0; i < search->mutated.count; i++)
        if (path_within(folder, search->mutated.items[i]))
            return true;
    return false;
}

static bool add_contents(search *search, const char *folder, bool is_hidden, contents *total);

static bool add_folder(search *search, inventory_item folder, bool is_hidden, contents *total) {
    if (access(format("%s/" OUTPUT_MARKER, folder.path), F_OK) == 0)
        return true;
    size_t place = search->items.count;
    contents own = {0};
    PUSH(search->items, folder);
    if (!add_contents(search, folder.path, is_hidden, &own))
        return false;
    if (!own.has_code && (own.files > LARGE_FOLDER_FILES || own.bytes > LARGE_FOLDER_BYTES) &&
        !holds_mutated(search, folder.path)) {
        search->items.items[place] = (inventory_item){folder.path, folder.status, true, own.stamp};
        search->items.count = place + 1;
        own.files = own.bytes = 0;
    }
    *total = (contents){total->files + own.files + 1, total->bytes + own.bytes,
                        hash_add(total->stamp, own.stamp), total->has_code || own.has_code};
    return true;
}

/* Hidden folders are not searched for sources, so what they hold is not the project's code. */
static void add_file(search *search, inventory_item file, bool is_hidden, contents *total) {
    const struct stat *status = &file.status;
    bool is_compiled = S_ISREG(status->st_mode) && is_bytecode(file.path);
    total->has_code |= !is_hidden && (is_compiled || is_source_name(file.path));
    total->stamp = hash_add(hash_add(total->stamp, hash_text(text_of(file.path))),
                            hash_add(status->st_ctim.tv_sec, status->st_ctim.tv_nsec));
    if (is_compiled || !(S_ISREG(status->st_mode) || S_ISLNK(status->st_mode)))
        return;
    PUSH(search->items, file);
    total->files++;
    total->bytes += status->st_size;
}

static bool add_contents(search *search, const char *folder, bool is_hidden, contents *total) {
    name_list names = names_in(folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        inventory_item item = {.path = format("%s/%s", folder, name)};
        if (++search->files_seen > MOST_FILES_SEEN)
            return refuse(search, format("%d files in all", MOST_FILES_SEEN), item.path);
        if (lstat(item.path, &item.status) != 0)
            continue;
        bool is_folder = S_ISDIR(item.status.st_mode);
        item.is_in_place = is_within_any(search->writable, item.path) ||
                           (is_folder && text_is_one_of(text_of(name), ".git .hg .svn"));
        if (item.is_in_place)
            PUSH(search->items, item);
        else if (!is_folder)
            add_file(search, item, is_hidden, total);
        else if (!add_folder(search, item, is_hidden || name[0] == '.', total))
            return false;
    }
    return true;
}

static bool is_small_enough(const search *search) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < search->items.count; i++) {
        const inventory_item *item = &search->items.items[i];
        bytes += item->is_in_place ? 0 : item->status.st_size;
        if (i == MOST_FILES_COPIED)
            return refuse(search, format("%d files to copy", MOST_FILES_COPIED), item->path);
        if (bytes >> 30 >= MOST_GIBIBYTES_COPIED)
            return refuse(search, format("%d GiB to copy", MOST_GIBIBYTES_COPIED), item->path);
    }
    return true;
}

bool take_inventory(const char *root, name_list mutated, name_list writable, inventory *items,
                    sx_error *error) {
    search search = {root, mutated, .error = error};
    for (size_t i = 0; i < writable.count; i++)
        if (!path_within(writable.items[i], root))
            PUSH(search.writable, writable.items[i]);
    if (!add_contents(&search, root, false, &(contents){0}))
        return false;
    *items = search.items;
    return is_small_enough(&search);
}
