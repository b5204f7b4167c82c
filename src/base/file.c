#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

bool io_error(sx_error *error, const char *path) {
    return set_error(error, SX_E_IO, path, "%s", strerror(errno));
}

bool read_stream(int descriptor, const char *name, size_t limit, sx_text *contents,
                 sx_error *error) {
    enum { SMALL_READ = 500 }; /* A process's status fits, which each trial reads many times. */
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return io_error(error, name);
    size_t size = S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    buffer all = {0};
    while (size <= limit && all.length <= limit) {
        size_t guess = all.length < SMALL_READ ? SMALL_READ : 1 << 16;
        size_t wanted = size > all.length ? size - all.length : guess;
        ssize_t got = read(descriptor, buffer_room(&all, wanted), wanted);
        if (got < 0 && errno != EINTR)
            return io_error(error, name);
        all.length += got > 0 ? (size_t)got : 0;
        if (got == 0 || (size > 0 && all.length == size)) {
            *contents = buffer_text(&all);
            return true;
        }
    }
    return set_error(error, SX_E_LIMIT, name, "larger than the limit of %zu MiB", limit >> 20);
}

bool read_file(const char *path, size_t limit, sx_text *contents, sx_error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return io_error(error, path);
    bool is_read = read_stream(descriptor, path, limit, contents, error);
    close(descriptor);
    return is_read;
}

bool write_all(int descriptor, sx_text text) {
    for (size_t done = 0; done < text.length;) {
        ssize_t written = write(descriptor, text.bytes + done, text.length - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool write_file(const char *path, sx_text contents, sx_error *error) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return io_error(error, path);
    bool is_written = write_all(descriptor, contents) || io_error(error, path);
    return close(descriptor) == 0 ? is_written : io_error(error, path);
}

bool make_folders(const char *path, sx_error *error) {
    for (const char *end = path; *end;) {
        end = strchrnul(end + 1, '/');
        const char *folder = string_of(text_between(path, end));
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            return io_error(error, folder);
    }
    return true;
}

bool has_extension(const char *path, const char *extensions) {
    const char *dot = strrchr(path, '.');
    return dot && text_is_one_of(text_of(dot), extensions);
}

const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
