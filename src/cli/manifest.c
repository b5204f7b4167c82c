#include "cli/manifest.h"

#include <inttypes.h>

#include "base/hash.h"
#include "base/unicode.h"
#include "engine/plan.h"
#include "report/json.h"

const char *source_hash_of(const sx_source *source) {
    return format("xxh3:%016" PRIx64, hash_text(source->text));
}

void put_name_bytes(buffer *out, const char *key, const char *name) {
    if (is_utf8(text_of(name)))
        return;
    put_json(out, "%s:[", key);
    for (const char *at = name; *at; at++)
        put_json(out, "%u", (uint8_t)*at);
    put_json(out, "]");
}

const char *recipe_fields(const manifest_writer *writer, const sx_source *source) {
    const choice *choice = writer->choice;
    const sx_plan *plan = choice->plan;
    buffer out = {0};
    put_name_bytes(&out, "file_bytes", source->name);
    put_json(&out, "format:%u,version:%s,toolchain:%s,seed:%s,filters:%s,mutators:[",
             MANIFEST_FORMAT, SX_VERSION, writer->toolchains[sx_source_dialect(source)],
             choice->seed, choice->filter_words);
    for (size_t i = 0; i < plan->mutators.count; i++)
        put_json(&out, "%s", plan->mutators.items[i]->name);
    put_json(&out, "],top_level:%s,expressions:%s,dialect:%s,source_hash:%s",
             choice_name(writer->call, "top-level", plan->top_level),
             choice_name(writer->call, "expressions", plan->expressions),
             choice_name(writer->call, "dialect", source->notation.dialect),
             source_hash_of(source));
    return buffer_text(&out).bytes;
}

void end_manifest_line(buffer *out, const manifest_writer *writer, const char *recipe,
                       const chosen *mutant) {
    const node_map_entry *size =
        mutant->stratum ? node_map_find(&writer->sizes, sx_bytes(text_of(mutant->stratum))) : NULL;
    if (mutant->stratum)
        put_json(out, "stratum:%s,stratum_size:%ju", mutant->stratum,
                 size ? (uint64_t)size->number : writer->choice->population);
    put_format(out, ",%s", recipe);
    end_json_line(out);
}

/* Either Scheme may run a file that is written for no particular one. */
manifest_writer start_manifest(const invocation *call, const choice *choice,
                               const language *const *languages) {
    manifest_writer made = {.call = call, .choice = choice};
    for (size_t i = 0; i < choice->strata.count; i++)
        node_map_add(&made.sizes, sx_bytes(text_of(choice->strata.items[i].name)))->number =
            choice->strata.items[i].size;
    for (; *languages; languages++)
        made.toolchains[(*languages)->dialect] = toolchain_of(*languages, NULL);
    const char *guile = made.toolchains[SX_GUILE], *other = made.toolchains[SX_SCHEME];
    made.toolchains[SX_SCHEME] = guile && other ? format("%s; %s", guile, other)
                                 : guile        ? guile
                                                : other;
    return made;
}
