/* The entries of --each and --each-test: where their files and results are, and what each must not
 * see. An entry's page is in each/NAME. So are its results, unless they hold a solution. */
#ifndef GRADING_STUDENTS_H
#define GRADING_STUDENTS_H

#include "runner/grader.h"
#include "store/store.h"

typedef struct {
    const char *path; /* The user gave this. */
    /* This real path holds all that is its own: the entry, or a folder that it has to itself. It is
     * NULL if the entry is missing. */
    const char *home;
    const char *folder; /* This holds its results. It is named from the output folder. */
    submission outcome; /* It is current once it has been graded. */
} student;

typedef ARRAY(student) student_list;

/* Each outcome starts as the model. No home holds one of the teacher's paths, which are real. */
student_list students_at(name_list paths, submission model, name_list teacher);

/* Gives the homes of all the others. With NULL, it gives all. */
name_list other_homes(student_list students, const student *own);

/* Gives the folder of an entry's page, from the output folder. */
const char *page_folder(const char *name);

entry_list entries_of(student_list students);

/* Removes its old pages, and keeps its old results from passing for new ones. */
bool begin_grading(const char *out, const student *student, sx_error *error);

/* Makes its outcome current. `store` is its own, and `run` may replace what that holds. */
void save_outcome(store *store, student *student, const results *run);

/* Gives its sources, each read. */
source_files own_sources(const student *student);

/* Gives the lines of the top-level expressions that check something without a framework. */
line_numbers assertion_lines(const sx_source *source);

/* Marks the sources that are named, or in a teaching language, as programs to grade with. */
void mark_as_graded(source_files sources, bool are_students);

#endif
