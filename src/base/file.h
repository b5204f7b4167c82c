/* Whole files in and out. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/text.h"

/* Reads all of a file of at most `limit` bytes. A NUL follows the contents. */
bool read_file(const char *path, size_t limit, sx_text *contents, sx_error *error);
bool read_stream(int descriptor, const char *name, size_t limit, sx_text *contents,
                 sx_error *error);

/* Sets errno on failure. */
bool write_all(int descriptor, sx_text text);

bool write_file(const char *path, sx_text contents, sx_error *error);

/* Makes a folder and those above it, where they are missing. */
bool make_folders(const char *path, sx_error *error);

/* Fills in an error from errno, and gives false. */
bool io_error(sx_error *error, const char *path);

const char *file_name_of(const char *path);

/* Whether the path ends with one of the endings in ".a .b". */
bool has_extension(const char *path, const char *extensions);

#endif
