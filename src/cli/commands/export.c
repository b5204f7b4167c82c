/* `sxmut export` writes a file for each mutant, and a manifest. */
#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/batch.h"
#include "cli/manifest.h"
#include "cli/request.h"
#include "os/tree.h"
#include "report/json.h"

static const option options[] = {
    {"out", "DIR", .help = "a new or empty folder to write into", .letter = 'o'},
    {0},
};

typedef struct {
    manifest_writer writer;
    const char *folder;
} exporting;

/* Mutant 7 of lib/a.rkt is lib/a.7.rkt. */
static const char *mutant_path(const char *path, const char *index) {
    const char *dot = strrchr(path, '.');
    const char *extension = dot && !strchr(dot, '/') ? dot : "";
    return format("%.*s.%s%s", (int)(strlen(path) - strlen(extension)), path, index, extension);
}

static void write_mutant(const char *path, const sx_source *source, const record *record,
                         bool is_first) {
    buffer text = {0};
    sx_error error;
    put_edited(&text, source, whole_text(source), &record->edits);
    if ((is_first && !make_folders(folder_of(path), &error)) ||
        !write_file(path, buffer_text(&text), &error))
        quit_with(&error);
}

static void visit(task *task, const sx_source *source, chooser *chooser, void *context) {
    const exporting *export = context;
    const char *base = path_kept_below(source->name, "_root", "_up");
    recorder recorder = {.splicer.source = source};
    const char *recipe = recipe_fields(&export->writer, source);
    bool is_first = true;
    for (chosen next; next_chosen(chooser, &next); is_first = false) {
        const record *record = record_of_chosen(&recorder, &next, chosen_id(chooser));
        const char *path = mutant_path(base, index_text(record));
        write_mutant(format("%s/%s", export->folder, path), source, record, is_first);
        put_record_json(&task->out, record);
        put_name_bytes(&task->out, "path_bytes", path);
        put_json(&task->out, "path:%s", path);
        end_manifest_line(&task->out, &export->writer, recipe, &next);
        task_yield(task);
    }
}

static enum status run(const invocation *call) {
    exporting export = {.folder = option_value(call, "out")};
    if (!export.folder || !*export.folder)
        usage_error(call, "expected --out DIR");
    if (names_in(export.folder).count > 0)
        usage_error(call, "%s is not empty; name a new folder, or remove it", export.folder);
    choice choice = operands_choice(call);
    export.writer = start_manifest(call, &choice, languages);
    sx_error error;
    if (!make_output_folder(export.folder, &error))
        quit_with(&error);
    const char *manifest = format("%s/manifest.jsonl", export.folder);
    int descriptor = open(manifest, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor < 0)
        quit_with_errno(manifest);
    enum status status = run_batch(call, &choice, (batch){visit, &export, descriptor, manifest});
    if (close(descriptor) != 0)
        quit_with_errno(manifest);
    return status;
}

const command export_command = {
    "export",
    "PATH... --out DIR",
    "write a file for each mutant, and a manifest",
    1,
    SIZE_MAX,
    {options, BATCH_OPTIONS},
    "sxmut export main.rkt --out mutants\n"
    "sxmut export -m types src/ --out type-mutants",
    run,
};
