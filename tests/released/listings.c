/* The mutant that each index names, which no release may change. The files beside this one are
 * never rewritten, so neither are the programs of corpus/ that they list. */
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

#include "base/hash.h"
#include "support/shell.h"

#define PROGRAMS                                                                                   \
    "corpus/{account,algorithms,grades,intervals,inventory,lists,numbers,patterns,queue,teaching," \
    "typed} tests/released/tables.rkt"

static const char *string_at(const json_t *record, const char *key) {
    return json_string_value(json_object_get(record, key));
}

/* Only what is promised: records may gain fields, and descriptions may be reworded. */
static void put_promised(buffer *out, const char *line) {
    json_t *record = json_loads(line, 0, NULL);
    require(record, "no JSON: %s", line);
    put_format(out, "%s %lld %s %s", string_at(record, "file"),
               json_integer_value(json_object_get(record, "index")), string_at(record, "id"),
               string_at(record, "mutator"));
    size_t i;
    json_t *edit;
    json_array_foreach(json_object_get(record, "edits"), i, edit) {
        char *text = json_dumps(json_object_get(edit, "text"), JSON_ENCODE_ANY);
        put_format(out, " %lld-%lld %s", json_integer_value(json_object_get(edit, "start")),
                   json_integer_value(json_object_get(edit, "end")), text);
        free(text);
    }
    put_byte(out, '\n');
    json_decref(record);
}

static sx_text listing(const char *options, size_t *count) {
    char *rest = (char *)output_of("cd \"$ROOT\"; sxmut list --format jsonl %s " PROGRAMS, options);
    buffer out = {0};
    for (*count = 0; *rest; ++*count)
        put_promised(&out, strsep(&rest, "\n"));
    return buffer_text(&out);
}

TEST(the_default_set_lists_as_it_did) {
    size_t count;
    write_scratch_bytes("now", listing("-m default", &count));
    ck_assert_str_eq(output_of("diff \"$ROOT/tests/released/default.txt\" now | head -20"), "");
}

TEST(without_a_list_new_mutants_come_after_a_file_s_released_ones) {
    size_t count;
    write_scratch_bytes("now", listing("", &count));
    ck_assert_str_eq(output_of("grep -vxFf now \"$ROOT/tests/released/default.txt\" | head"), "");
    ck_assert_str_ne(output_of("grep -vxFf \"$ROOT/tests/released/default.txt\" now | head"), "");
}

/* Each line is the hash of a listing, its length, and its options. Those that name no mutators
 * were made with the set `default`. */
TEST(every_set_selector_sample_and_shard_lists_as_it_did) {
    char *rest = (char *)output_of("cat \"$ROOT\"/tests/released/digests*.txt");
    ck_assert_str_ne(rest, "");
    while (*rest) {
        const char *line = strsep(&rest, "\n"), *options = strstr(line, " -") + 1;
        size_t count;
        uint64_t hash = hash_text(
            listing(format("%s %s", options[1] == 'm' ? "" : "-m default", options), &count));
        ck_assert_str_eq(format("%016" PRIx64 " %zu %s", hash, count, options), line);
    }
}

TEST(every_line_of_a_stored_manifest_replays) {
    ck_assert_str_eq(output_of("cd \"$ROOT\"; stored=tests/released/manifest-1\n"
                               "sed 's/.*\"id\":\"\\([^\"]*\\)\".*/\\1/' $stored.jsonl |\n"
                               "  xargs -n 1 sxmut show --diff --manifest $stored.jsonl |\n"
                               "  diff $stored.diff - && wc -l <$stored.jsonl"),
                     "12\n");
}
