#include "project/inventory.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "select/files.h"

/* A folder without code that passes one of these sizes is not worth copying. */
enum { LARGE_FOLDER_FILES = 1000, LARGE_FOLDER_BYTES = 256 << 20 };

/* Nor is a much smaller one, in a project that would still have so many files to copy. */
enum { SMALL_FOLDER_FILES = 10, LARGE_PROJECT_FILES = 5000 };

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

/* A folder that the walk is in. The counts are of what would be copied. */
typedef struct {
    size_t item;
    uint64_t files, bytes;
    bool is_hidden, has_code;
} open_folder;

static bool refuse(const char *root, const char *limit, const char *path, sx_error *error) {
    return set_error(
        error, SX_E_LIMIT, root,
        "too large for a project: it passes %s at %s; move large folders out, and link to them",
        limit, path_within(root, path));
}

/* Hidden folders are not searched for sources, so what they hold is not the project's code. */
static void add_file(inventory *items, inventory_item file, open_folder *folder) {
    const struct stat *status = &file.status;
    bool is_compiled = S_ISREG(status->st_mode) && is_bytecode(file.path);
    folder->has_code |= !folder->is_hidden && (is_compiled || is_source_name(file.path));
    if (is_compiled || !(S_ISREG(status->st_mode) || S_ISLNK(status->st_mode)))
        return;
    PUSH(*items, file);
    folder->files++;
    folder->bytes += status->st_size;
}

static void close_folder(inventory *items, open_folder folder, open_folder *above,
                         name_list mutated) {
    inventory_item *item = &items->items[folder.item];
    if (!folder.has_code && !holds_any(item->path, mutated)) {
        item->is_in_place = folder.files > LARGE_FOLDER_FILES || folder.bytes > LARGE_FOLDER_BYTES;
        items->count = item->is_in_place ? folder.item + 1 : items->count;
        item->inner_items = items->count - folder.item - 1;
    }
    above->files += item->is_in_place ? 1 : 1 + folder.files;
    above->bytes += item->is_in_place ? 0 : folder.bytes;
    above->has_code |= folder.has_code;
}

/* One source in node_modules would otherwise have all the packages beside it copied. */
static void leave_small_folders_too(inventory *items) {
    size_t kept = 0;
    for (size_t i = 0; i < items->count; i++) {
        inventory_item item = items->items[i];
        item.is_in_place |= item.inner_items >= SMALL_FOLDER_FILES;
        i += item.is_in_place ? item.inner_items : 0;
        items->items[kept++] = item;
    }
    items->count = kept;
}

static bool is_small_enough(const char *root, inventory items, sx_error *error) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < items.count; i++) {
        const inventory_item *item = &items.items[i];
        bytes += item->is_in_place ? 0 : item->status.st_size;
        if (i == MOST_FILES_COPIED)
            return refuse(root, format("%d files to copy", MOST_FILES_COPIED), item->path, error);
        if (bytes >> 30 >= MOST_GIBIBYTES_COPIED)
            return refuse(root, format("%d GiB to copy", MOST_GIBIBYTES_COPIED), item->path, error);
    }
    return true;
}

static bool stays_in_place(walk_entry at, name_list writable) {
    bool is_repository = at.type == DT_DIR && text_is_one_of(text_of(at.name), ".git .hg .svn");
    return is_repository || at.type == DT_SOCK || has_name(writable, at.path);
}

bool take_inventory(const char *root, name_list mutated, name_list writable, inventory *items,
                    sx_error *error) {
    ARRAY(open_folder) open = {0};
    PUSH(open, (open_folder){0});
    folder_walk walk = start_walk(root);
    next_in_walk(&walk);
    for (uint64_t seen = 0; next_in_walk(&walk) && walk.at.path != root;) {
        open_folder *folder = &open.items[open.count - 1];
        inventory_item item = {walk.at.path, .is_in_place = stays_in_place(walk.at, writable)};
        if (walk.at.is_leaving) {
            close_folder(items, open.items[--open.count], folder - 1, mutated);
        } else if (++seen > MOST_FILES_SEEN) {
            return refuse(root, format("%d files in all", MOST_FILES_SEEN), item.path, error);
        } else if (lstat(item.path, &item.status) != 0 ||
                   (walk.at.type == DT_DIR && is_output_folder(item.path))) {
            skip_folder(&walk);
        } else if (item.is_in_place) {
            PUSH(*items, item);
            skip_folder(&walk);
        } else if (walk.at.type == DT_DIR) {
            open_folder inner = {items->count,
                                 .is_hidden = folder->is_hidden || walk.at.name[0] == '.'};
            PUSH(open, inner);
            PUSH(*items, item);
        } else {
            add_file(items, item, folder);
        }
    }
    if (items->count > LARGE_PROJECT_FILES)
        leave_small_folders_too(items);
    return is_small_enough(root, *items, error);
}
