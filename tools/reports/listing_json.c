#include "formats/fields.h"
#include "reports/listing.h"

static void write_counter_value(Json *json, const char *key, const mlpd_event *event) {
    const mlpd_counter *counter = &event->as.counter;
    switch (counter->value_type) {
    case MLPD_VALUE_TYPE_UINT32:
    case MLPD_VALUE_TYPE_UINT64: json_unsigned(json, key, counter->value.u); break;
    case MLPD_VALUE_TYPE_DOUBLE: json_double(json, key, counter->value.f); break;
    case MLPD_VALUE_TYPE_STRING:
        json_string(json, key, event->has & MLPD_HAS_VALUE ? counter->text.data : NULL);
        break;
    default: json_signed(json, key, counter->value.i);
    }
}

static void write_root(Json *json, const mlpd_root *root, bool has_slot) {
    json_begin_object(json, NULL);
    json_address(json, "object", root->object);
    if (has_slot) {
        json_address(json, "slot", root->slot);
    } else {
        json_unsigned(json, "flags", root->flags);
        json_unsigned(json, "extra", root->extra);
    }
    json_end_object(json);
}

static void write_list(Json *json, const Field *field, const mlpd_event *event) {
    uint32_t count;
    const void *items = field_list(field, event, &count);
    json_begin_array(json, field->key);
    for (uint32_t i = 0; i < count; i++) {
        if (field->type == FIELD_ROOTS) {
            write_root(json, (const mlpd_root *)items + i, event->has & MLPD_HAS_SLOTS);
        } else if (field->type == FIELD_MOVES) {
            json_begin_array(json, NULL);
            json_address(json, NULL, event->as.gc_moves.moves[i].from);
            json_address(json, NULL, event->as.gc_moves.moves[i].to);
            json_end_array(json);
        } else if (field->type == FIELD_REFS) {
            json_begin_array(json, NULL);
            json_unsigned(json, NULL, event->as.heap_object.refs[i].offset);
            json_address(json, NULL, event->as.heap_object.refs[i].target);
            json_end_array(json);
        } else {
            json_address(json, NULL, ((const uint64_t *)items)[i]);
        }
    }
    json_end_array(json);
}

static void write_field(Json *json, const Field *field, const mlpd_event *event) {
    const void *value = field_in(field, event);
    const char *word = field->word ? field->word(*(const uint32_t *)value) : NULL;
    if (word)
        json_word(json, field->key, word);
    else if (field->type == FIELD_U32 || field->type == FIELD_WORD)
        json_unsigned(json, field->key, *(const uint32_t *)value);
    else if (field->type == FIELD_I32)
        json_signed(json, field->key, *(const int32_t *)value);
    else if (field->type == FIELD_U64)
        json_unsigned(json, field->key, *(const uint64_t *)value);
    else if (field->type == FIELD_STRING)
        json_string(json, field->key, ((const mlpd_string *)value)->data);
    else if (field->type == FIELD_COUNTER_VALUE)
        write_counter_value(json, field->key, event);
    else if (field->count_offset)
        write_list(json, field, event);
    else
        json_address(json, field->key, *(const uint64_t *)value);
}

void list_as_json(Json *json, const mlpd_event *event, uint64_t logged_time) {
    bool is_cut = event->kind == MLPD_COUNTER && event->as.counter.text.cut;
    json_begin_object(json, NULL);
    json_word(json, "kind", name_of_kind(event->kind));
    json_unsigned(json, "time", logged_time);
    json_address(json, "thread", event->thread);
    for (const Field *field = fields_of(event->kind); field->key; field++) {
        if (field_is_present(field, event)) write_field(json, field, event);
        if (field->type == FIELD_STRING)
            is_cut |= ((const mlpd_string *)field_in(field, event))->cut;
    }
    if (is_cut) json_bool(json, "cut", true);
    json_end_object(json);
}
