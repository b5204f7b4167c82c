#include "select/survey.h"

#include <stdlib.h>

#include "os/pool.h"
#include "os/progress.h"

typedef struct {
    choice choice;
    surveyor *count;
    surveyed_file *files;
} survey;

static bool survey_file(void *context, size_t worker, size_t number) {
    (void)worker;
    survey *s = context;
    source_file *file = &s->choice.files.items[number];
    if (file->is_named)
        keep_source(file, s->choice.dialect);
    const sx_source *source = read_found(file, s->choice.dialect, &(sx_error){0});
    s->files[number] = (surveyed_file){file, .is_read = source != NULL};
    if (source)
        s->count(&s->choice, source, choose_in(&s->choice, file, source), &s->files[number]);
    advance_bar(0, 0);
    return true;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const surveyed_file *)a)->file->path, ((const surveyed_file *)b)->file->path);
}

surveyed_file *survey_files(const choice *choice, surveyor *count, size_t jobs) {
    survey s = {*choice, count, NEW_ARRAY(surveyed_file, choice->files.count)};
    s.choice.filters.explains = false;
    show_file_bar("counting", choice->files.count);
    run_tasks(survey_file, &s, choice->files.count, jobs);
    hide_progress();
    qsort(s.files, choice->files.count, sizeof *s.files, by_path);
    return s.files;
}
