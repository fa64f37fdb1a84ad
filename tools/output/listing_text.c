#include <inttypes.h>

#include "output/fields.h"
#include "output/listing.h"
#include "base/text.h"
#include "base/units.h"

enum { THREAD_COLUMN = 16 };

static void print_string(const mlpd_string *string) {
    putchar('"');
    text_write(stdout, string->data);
    fputs(string->cut ? "\"..." : "\"", stdout);
}

const char *name_of_thread(Naming naming, uint64_t id, uint64_t time) {
    if (naming.threads) {
        const Thread *thread = thread_table_find(naming.threads, id, time);
        return thread ? thread->name : NULL;
    }
    const char *name = mlpd_names_thread(&naming.log->names, id, time);
    return name && *name ? name : NULL;
}

/* Prints the id's name, or else the id, and returns the columns taken. */
static size_t print_id(Naming naming, FieldType type, uint64_t id, uint64_t time) {
    const char *name = type == FIELD_TYPE     ? mlpd_names_type(&naming.log->names, id, time)
                       : type == FIELD_CLASS  ? mlpd_names_class(&naming.log->names, id, time)
                       : type == FIELD_METHOD ? mlpd_names_method(&naming.log->names, id, time)
                       : type == FIELD_THREAD ? name_of_thread(naming, id, time)
                                              : NULL;
    Formatted address = format_address(id);
    if (!name) name = address.text;
    text_write(stdout, name);
    return type == FIELD_THREAD ? text_width(name) : 0;
}

static void print_counter_value(const mlpd_event *event) {
    const mlpd_counter *counter = &event->as.counter;
    if (!(event->has & MLPD_HAS_VALUE))
        fputs("null", stdout);
    else if (counter->value_type == MLPD_VALUE_TYPE_STRING)
        print_string(&counter->text);
    else if (counter->value_type == MLPD_VALUE_TYPE_DOUBLE)
        printf("%g", counter->value.f);
    else if (counter->value_type == MLPD_VALUE_TYPE_UINT32 ||
             counter->value_type == MLPD_VALUE_TYPE_UINT64)
        printf("%" PRIu64, counter->value.u);
    else
        printf("%" PRId64, counter->value.i);
}

static void print_root(const mlpd_root *root, bool has_slot) {
    if (has_slot)
        printf("0x%" PRIx64 " in 0x%" PRIx64, root->object, root->slot);
    else
        printf("0x%" PRIx64 " flags 0x%" PRIx32, root->object, root->flags);
}

static void print_list(Naming naming, const Field *field, const mlpd_event *event) {
    uint32_t count;
    const void *items = field_list(field, event, &count);
    const mlpd_move *moves = items;
    const mlpd_ref *refs = items;
    putchar('[');
    for (uint32_t i = 0; i < count; i++) {
        if (i) fputs(field->type == FIELD_METHODS ? " < " : ", ", stdout);
        if (field->type == FIELD_ROOTS)
            print_root((const mlpd_root *)items + i, event->has & MLPD_HAS_SLOTS);
        else if (field->type == FIELD_MOVES)
            printf("0x%" PRIx64 " -> 0x%" PRIx64, moves[i].from, moves[i].to);
        else if (field->type == FIELD_REFS)
            printf("+%" PRIu64 " 0x%" PRIx64, refs[i].offset, refs[i].target);
        else
            print_id(naming, field->type == FIELD_METHODS ? FIELD_METHOD : FIELD_ADDRESS,
                     ((const uint64_t *)items)[i], event->time);
    }
    putchar(']');
}

static void print_field(Naming naming, const Field *field, const mlpd_event *event) {
    const void *value = field_in(field, event);
    const char *word = field->word ? field->word(*(const uint32_t *)value) : NULL;
    printf(" %s=", field->key);
    switch (field->type) {
    case FIELD_WORD:
    case FIELD_U32:
        word ? fputs(word, stdout) : printf("%" PRIu32, *(const uint32_t *)value);
        break;
    case FIELD_I32: printf("%" PRId32, *(const int32_t *)value); break;
    case FIELD_U64: printf("%" PRIu64, *(const uint64_t *)value); break;
    case FIELD_STRING: print_string(value); break;
    case FIELD_COUNTER_VALUE: print_counter_value(event); break;
    default:
        if (field->count_offset)
            print_list(naming, field, event);
        else
            print_id(naming, field->type, *(const uint64_t *)value, event->time);
    }
}

void list_as_text(Naming naming, const mlpd_event *event) {
    uint64_t elapsed = log_elapsed(naming.log, event->time);
    printf("%4" PRIu64 ".%06" PRIu64 " s  ", elapsed / 1000000000, elapsed % 1000000000 / 1000);
    size_t width = print_id(naming, FIELD_THREAD, event->thread, event->time);
    printf("%*s  %s", width < THREAD_COLUMN ? (int)(THREAD_COLUMN - width) : 0, "",
           mlpd_kind_name(event->kind));
    for (const Field *field = fields_of(event->kind); field->key; field++)
        if (field_is_present(field, event)) print_field(naming, field, event);
    putchar('\n');
}
