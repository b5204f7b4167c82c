/* Taking a folder for a run's results, so that nothing of the user's is written over. */
#ifndef STORE_OUTPUT_FOLDER_H
#define STORE_OUTPUT_FOLDER_H

#include "os/tree.h"

#define STORE_NAME "results.db"
#define PAGE_NAME "report.html"
#define MODULES_FOLDER "build"

typedef struct {
    const char *path;
    int lock;
    name_list made; /* These files and folders were missing, and the deepest come first. */
} output_folder;

/* Makes the folder if need be, and keeps other writers out. It refuses one with other files. */
output_folder *claim_output_folder(const char *path, sx_error *error);

/* Unless `has_results`, a folder that was not sxmut's is left as it was found. */
void release_output_folder(output_folder *folder, bool has_results);

#endif
