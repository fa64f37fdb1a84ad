#include "model/counters.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool is_number(CounterValue value) {
    return value.kind != VALUE_NONE && value.kind != VALUE_TEXT;
}

double value_as_double(CounterValue value) {
    switch (value.kind) {
    case VALUE_SIGNED: return (double)value.as.i;
    case VALUE_UNSIGNED: return (double)value.as.u;
    case VALUE_REAL: return value.as.f;
    default: return 0;
    }
}

static bool is_less(CounterValue a, CounterValue b) {
    if (a.kind == b.kind && a.kind == VALUE_SIGNED) return a.as.i < b.as.i;
    if (a.kind == b.kind && a.kind == VALUE_UNSIGNED) return a.as.u < b.as.u;
    return value_as_double(a) < value_as_double(b);
}

/* The system counters have the same units in the formats before and after those that lose them. */
static void infer_unit(Counter *counter) {
    static const struct {
        const char *name;
        uint32_t unit;
    } known[] = {{"User Time", MLPD_UNIT_TIME},        {"System Time", MLPD_UNIT_TIME},
                 {"Total Time", MLPD_UNIT_TIME},       {"Working Set", MLPD_UNIT_BYTES},
                 {"Private Bytes", MLPD_UNIT_BYTES},   {"Virtual Bytes", MLPD_UNIT_BYTES},
                 {"Page File Bytes", MLPD_UNIT_BYTES}, {"Page Faults", MLPD_UNIT_COUNT}};
    for (size_t i = 0; i < COUNT_OF(known) && counter->section == MLPD_SECTION_SYSTEM; i++) {
        if (strcmp(counter->name, known[i].name) != 0) continue;
        counter->unit = known[i].unit;
        counter->has_unit = counter->unit_is_inferred = true;
    }
}

static void describe(Counter *counter, const mlpd_event *event) {
    const mlpd_counter_info *info = &event->as.counter_info;
    if (counter->name) return;
    counter->name = copy_string(info->name.data);
    if (event->has & MLPD_HAS_SECTION_NAME)
        counter->category = copy_string(info->section_name.data);
    counter->section = info->section;
    counter->value_type = info->value_type;
    counter->unit = info->unit;
    counter->has_unit = event->has & MLPD_HAS_UNIT;
    if (!counter->has_unit) infer_unit(counter);
}

static CounterValue wrap_signed(uint64_t sum, bool is_32_bits) {
    const uint64_t sign = (uint64_t)1 << 31;
    if (is_32_bits) sum = ((sum & UINT32_MAX) ^ sign) - sign;
    return (CounterValue){VALUE_SIGNED, {.u = sum}};
}

static CounterValue next_value(Counter *counter, const Recording *recording,
                               const mlpd_event *event) {
    const mlpd_counter *sample = &event->as.counter;
    uint32_t type = sample->value_type;
    if (type == MLPD_VALUE_TYPE_DOUBLE)
        return (CounterValue){isfinite(sample->value.f) ? VALUE_REAL : VALUE_NONE,
                              {.f = sample->value.f}};
    if (type == MLPD_VALUE_TYPE_STRING && !(event->has & MLPD_HAS_VALUE))
        return (CounterValue){VALUE_NONE, {0}};
    if (type == MLPD_VALUE_TYPE_STRING)
        return (CounterValue){VALUE_TEXT, {.text = copy_string(sample->text.data)}};
    counter->sum = sample->value.u + (counter->section == MLPD_SECTION_USER ? 0 : counter->sum);
    if (type == MLPD_VALUE_TYPE_UINT32)
        return (CounterValue){VALUE_UNSIGNED, {.u = counter->sum & UINT32_MAX}};
    if (type == MLPD_VALUE_TYPE_UINT64) return (CounterValue){VALUE_UNSIGNED, {.u = counter->sum}};
    bool is_short_word = type == MLPD_VALUE_TYPE_WORD && recording->header.pointer_size == 4;
    return wrap_signed(counter->sum, type == MLPD_VALUE_TYPE_INT32 || is_short_word);
}

static void take_sample(Counter *counter, const Recording *recording, const mlpd_event *event) {
    if (counter->last.kind == VALUE_TEXT) release(counter->last.as.text);
    CounterValue value = counter->last = next_value(counter, recording, event);
    counter->value_type = event->as.counter.value_type;
    counter->samples++;
    if (!is_number(value)) return;
    if (!is_number(counter->least) || is_less(value, counter->least)) counter->least = value;
    if (!is_number(counter->greatest) || is_less(counter->greatest, value))
        counter->greatest = value;
}

static Counter *find_counter(CounterTable *table, uint32_t index) {
    return KEYED_ITEM(table->counters, index, (Counter){.index = index});
}

Counter *counter_table_add(CounterTable *table, const Recording *recording,
                           const mlpd_event *event) {
    if (event->kind == MLPD_COUNTER_INFO)
        describe(find_counter(table, event->as.counter_info.index), event);
    if (event->kind != MLPD_COUNTER) return NULL;
    Counter *counter = find_counter(table, event->as.counter.index);
    take_sample(counter, recording, event);
    table->samples++;
    return counter;
}

void counter_table_free(CounterTable *table) {
    for (size_t i = 0; i < table->counters.count; i++) {
        Counter *counter = &table->counters.items[i];
        if (counter->last.kind == VALUE_TEXT) release(counter->last.as.text);
        release(counter->name);
        release(counter->category);
    }
    KEYED_FREE(table->counters);
}

bool is_working_set(const Counter *counter) {
    return counter->section == MLPD_SECTION_SYSTEM && strcmp(counter->name, "Working Set") == 0;
}

bool is_always_zero(const Counter *counter) {
    return is_number(counter->last) && value_as_double(counter->least) == 0 &&
           value_as_double(counter->greatest) == 0;
}

const char *counter_section_name(const Counter *counter) {
    switch (counter->section) {
    case MLPD_SECTION_JIT: return "jit";
    case MLPD_SECTION_GC: return "gc";
    case MLPD_SECTION_METADATA: return "metadata";
    case MLPD_SECTION_GENERICS: return "generics";
    case MLPD_SECTION_SECURITY: return "security";
    case MLPD_SECTION_RUNTIME: return "runtime";
    case MLPD_SECTION_SYSTEM: return "system";
    case MLPD_SECTION_PROFILER: return "profiler";
    case MLPD_SECTION_INTERPRETER: return "interpreter";
    case MLPD_SECTION_TIERED: return "tiered";
    default: return counter->category;
    }
}

uint64_t counter_tick(const Counter *counter) {
    if (counter->value_type == MLPD_VALUE_TYPE_INTERVAL) return 1000;
    return counter->has_unit && counter->unit == MLPD_UNIT_TIME ? 100 : 0;
}
