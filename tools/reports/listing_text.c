#include "formats/fields.h"
#include "reports/listing.h"

enum { SECONDS_COLUMN = 4, THREAD_COLUMN = 16 };

static void put_string(Sink *out, const mlpd_string *string) {
    sink_char(out, '"');
    text_put(out, string->data);
    sink_text(out, string->cut ? "\"..." : "\"");
}

static void put_signed(Sink *out, int64_t number) {
    if (number < 0) sink_char(out, '-');
    sink_decimal(out, number < 0 ? 0 - (uint64_t)number : (uint64_t)number, 1);
}

static const char *name_of(const Recording *recording, FieldType type, uint64_t id, uint64_t time) {
    switch (type) {
    case FIELD_TYPE: return mlpd_names_type(&recording->names, id, time);
    case FIELD_CLASS: return mlpd_names_class(&recording->names, id, time);
    case FIELD_METHOD:
    case FIELD_METHODS: {
        Label label =
            recording->is_complete ? lasting_label_of_method(recording->labels, id) : NO_LABEL;
        return label && id ? label_text(recording->labels, label)
                           : mlpd_names_method(&recording->names, id, time);
    }
    case FIELD_THREAD: return thread_name_at(&recording->threads, id, time);
    default: return NULL;
    }
}

static void put_id(Sink *out, const char *name, uint64_t id) {
    if (name)
        text_put(out, name);
    else
        sink_hex(out, "0x", id, 1);
}

static void put_counter_value(Sink *out, const mlpd_event *event) {
    const mlpd_counter *counter = &event->as.counter;
    Formatted real;
    if (!(event->has & MLPD_HAS_VALUE)) {
        sink_text(out, "null");
    } else if (counter->value_type == MLPD_VALUE_TYPE_STRING) {
        put_string(out, &counter->text);
    } else if (counter->value_type == MLPD_VALUE_TYPE_DOUBLE) {
        snprintf(real.text, sizeof real.text, "%g", counter->value.f);
        sink_text(out, real.text);
    } else if (counter->value_type == MLPD_VALUE_TYPE_UINT32 ||
               counter->value_type == MLPD_VALUE_TYPE_UINT64) {
        sink_decimal(out, counter->value.u, 1);
    } else {
        put_signed(out, counter->value.i);
    }
}

static void put_root(Sink *out, const mlpd_root *root, bool has_slot) {
    sink_hex(out, "0x", root->object, 1);
    sink_hex(out, has_slot ? " in 0x" : " flags 0x", has_slot ? root->slot : root->flags, 1);
}

static void put_list(Sink *out, const Recording *recording, const Field *field,
                     const mlpd_event *event) {
    uint32_t count;
    const void *items = field_list(field, event, &count);
    const mlpd_move *moves = items;
    const mlpd_ref *refs = items;
    const uint64_t *ids = items;
    sink_char(out, '[');
    for (uint32_t i = 0; i < count; i++) {
        if (i) sink_text(out, field->type == FIELD_METHODS ? " < " : ", ");
        if (field->type == FIELD_ROOTS) {
            put_root(out, (const mlpd_root *)items + i, event->has & MLPD_HAS_SLOTS);
        } else if (field->type == FIELD_MOVES) {
            sink_hex(out, "0x", moves[i].from, 1);
            sink_hex(out, " -> 0x", moves[i].to, 1);
        } else if (field->type == FIELD_REFS) {
            sink_char(out, '+');
            sink_decimal(out, refs[i].offset, 1);
            sink_hex(out, " 0x", refs[i].target, 1);
        } else {
            put_id(out, name_of(recording, field->type, ids[i], event->time), ids[i]);
        }
    }
    sink_char(out, ']');
}

static void put_field(Sink *out, const Recording *recording, const Field *field,
                      const mlpd_event *event) {
    const void *value = field_in(field, event);
    const char *word = field->word ? field->word(*(const uint32_t *)value) : NULL;
    const uint64_t *id = value;
    sink_char(out, ' ');
    sink_text(out, field->key);
    sink_char(out, '=');
    switch (field->type) {
    case FIELD_WORD:
    case FIELD_U32:
        word ? sink_text(out, word) : sink_decimal(out, *(const uint32_t *)value, 1);
        break;
    case FIELD_I32: put_signed(out, *(const int32_t *)value); break;
    case FIELD_U64: sink_decimal(out, *(const uint64_t *)value, 1); break;
    case FIELD_STRING: put_string(out, value); break;
    case FIELD_COUNTER_VALUE: put_counter_value(out, event); break;
    default:
        if (field->count_offset)
            put_list(out, recording, field, event);
        else
            put_id(out, name_of(recording, field->type, *id, event->time), *id);
    }
}

static void put_moment(Sink *out, uint64_t elapsed) {
    uint64_t seconds = elapsed / 1000000000;
    size_t digits = 1;
    for (uint64_t rest = seconds; rest >= 10; rest /= 10) digits++;
    sink_spaces(out, SECONDS_COLUMN - LESSER(digits, SECONDS_COLUMN));
    sink_decimal(out, seconds, 1);
    sink_char(out, '.');
    sink_decimal(out, elapsed % 1000000000 / 1000, 6);
    sink_text(out, " s  ");
}

void list_as_text(Sink *out, const Recording *recording, const mlpd_event *event) {
    const char *thread = thread_name_at(&recording->threads, event->thread, event->time);
    size_t width = text_width(thread ? thread : format_address(event->thread).text);
    put_moment(out, recording_elapsed(recording, event->time));
    put_id(out, thread, event->thread);
    sink_spaces(out, THREAD_COLUMN - LESSER(width, THREAD_COLUMN) + 2);
    sink_text(out, name_of_kind(event->kind));
    for (const Field *field = fields_of(event->kind); field->key; field++)
        if (field_is_present(field, event)) put_field(out, recording, field, event);
    sink_char(out, '\n');
    sink_flush(out);
}
