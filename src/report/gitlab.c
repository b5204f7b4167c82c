/* Writes the Code Quality report that GitLab shows in a merge request. */
#include "report/findings.h"
#include "report/formats.h"
#include "report/json.h"

void put_gitlab_report(buffer *out, const results *results) {
    finding_list findings = findings_of(results);
    put_json(out, "[");
    for (size_t i = 0; i < findings.count; i++) {
        const finding *next = &findings.items[i];
        const record *record = &next->mutant->record;
        put_json(out, "\n{description:%s,check_name:%.*s,fingerprint:%s,severity:%s",
                 format("%s: %s", status_name(next->mutant->status), next->message),
                 JSON_TEXT(record->mutator), next->fingerprint, next->is_lead ? "major" : "minor");
        put_json(out, "location:{path:%s,lines:{begin:%zu}}}", next->file->path,
                 record->place.line);
    }
    put_json(out, "]\n");
}
