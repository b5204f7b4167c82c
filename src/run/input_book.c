#include "run/input_book.h"

#include "base/hash.h"
#include "store/input_lists.h"

typedef struct {
    uint64_t name, state;
    sx_text text;
    bool is_known, is_used;
} input_list;

struct input_book {
    dependencies *dependencies;
    const char *output;
    node_map lists;
    ARRAY(sx_text) used;
    input_list *common; /* The common inputs seldom change, and are many. */
    sx_text common_text;
};

input_book *open_input_book(dependencies *dependencies, const char *output) {
    input_book *book = NEW(input_book);
    *book = (input_book){dependencies, .output = output};
    return book;
}

static input_list *stored_list(input_book *book, uint64_t name) {
    node_map_entry *entry = node_map_add(&book->lists, sx_integer((int64_t)name));
    if (!entry->pointer) {
        input_list *list = entry->pointer = NEW(input_list);
        *list = (input_list){name, .text = text_of("")};
        list->is_known = (name == 0 || load_input_list(book->output, name, &list->text)) &&
                         state_of_inputs(book->dependencies, list->text, &list->state);
    }
    return entry->pointer;
}

/* An empty list is named 0, and needs no file. */
static input_list *saved_list(input_book *book, sx_text text) {
    input_list *list = stored_list(book, text.length > 0 ? hash_text(text) : 0);
    if (!list->is_known && state_of_inputs(book->dependencies, text, &list->state)) {
        save_input_list(book->output, text);
        list->text = text;
        list->is_known = true;
    }
    return list;
}

static void use_list(input_book *book, input_list *list) {
    if (!list->is_used)
        PUSH(book->used, list->text);
    list->is_used = true;
}

static bool record_lists(input_book *book, input_list *common, input_list *own,
                         input_record *record) {
    *record = (input_record){common->name, own->name, hash_add(common->state, own->state)};
    use_list(book, common);
    use_list(book, own);
    return common->is_known && own->is_known;
}

static input_list *common_list(input_book *book) {
    sx_text text = common_inputs(book->dependencies);
    if (text.bytes != book->common_text.bytes)
        book->common = saved_list(book, book->common_text = text);
    return book->common;
}

/* The trial's own come first: the common ones only grow, so none is then missed. */
bool record_inputs(input_book *book, name_list observed, const input_record *earlier,
                   input_record *record) {
    sx_text own = other_inputs(book->dependencies, observed);
    if (earlier) {
        bool is_common = earlier->common == common_list(book)->name;
        sx_text lists[] = {own, stored_list(book, earlier->own)->text,
                           stored_list(book, is_common ? 0 : earlier->common)->text};
        own = joined_inputs(book->dependencies, lists, COUNT_OF(lists));
    }
    return record_lists(book, common_list(book), saved_list(book, own), record);
}

bool inputs_hold(input_book *book, input_record record) {
    input_list *common = stored_list(book, record.common), *own = stored_list(book, record.own);
    return common->is_known && own->is_known &&
           hash_add(common->state, own->state) == record.state &&
           record_lists(book, common, own, &record);
}

bool record_all_inputs(input_book *book, input_record *record) {
    PUSH(book->used, common_inputs(book->dependencies));
    sx_text all = inputs_before_study(book->dependencies, book->used.items, book->used.count);
    return record_lists(book, saved_list(book, all), stored_list(book, 0), record);
}
