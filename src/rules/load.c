#include "rules/rules.h"

bool load_rules(const sx_source *source, rule_file *file, sx_error *error) {
    *file = (rule_file){.source = source};
    for (size_t i = 0; i < source->forms->length; i++) {
        const sx_node *form = source->forms->items[i];
        if (sx_is_form(form, "define-form"))
            PUSH(file->form_rows, form);
        else if (!sx_is_form(form, "require"))
            return error_at(error, source, form->start, "a rule file cannot hold this form");
    }
    return true;
}
