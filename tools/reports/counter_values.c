#include "reports/counter_values.h"

#include "base/units.h"

static bool is_negative_integer(CounterValue value) {
    return value.kind == VALUE_SIGNED && value.as.i < 0;
}

static uint64_t magnitude_of(CounterValue integer) {
    return is_negative_integer(integer) ? 0 - integer.as.u : integer.as.u;
}

static Formatted format_magnitude(const Counter *counter, uint64_t magnitude) {
    uint64_t tick = counter_tick(counter);
    if (tick && magnitude <= UINT64_MAX / tick) return format_duration(magnitude * tick);
    if (counter->has_unit && counter->unit == MLPD_UNIT_BYTES) return format_bytes(magnitude);
    return format_count(magnitude);
}

static const char *counter_text(const Counter *counter, CounterValue value) {
    double real = value_as_double(value);
    if (!is_number(value)) return value.kind == VALUE_TEXT ? value.as.text : "-";
    if (counter->has_unit && counter->unit == MLPD_UNIT_PERCENTAGE)
        return format_text("%.4g%%", 100 * real);
    if (value.kind == VALUE_REAL && counter_tick(counter))
        return format_text("%.6g ms", real * (double)counter_tick(counter) / 1e6);
    if (value.kind == VALUE_REAL)
        return format_text(counter->unit == MLPD_UNIT_BYTES ? "%.6g B" : "%.6g", real);
    return format_text("%s%s", is_negative_integer(value) ? "-" : "",
                       format_magnitude(counter, magnitude_of(value)).text);
}

void out_counter_value(Out *out, const char *key, const char *heading, const Counter *counter,
                       CounterValue value) {
    double scale = (double)GREATER(counter_tick(counter), 1);
    if (out->json)
        json_counter_value(out_json(out), key, counter, value);
    else
        out_figure(out, heading, counter_text(counter, value),
                   is_number(value) ? value_as_double(value) * scale : 0);
}

void json_counter_value(Json *json, const char *key, const Counter *counter, CounterValue value) {
    uint64_t scale = counter_tick(counter) ? counter_tick(counter) : 1;
    if (!is_number(value))
        json_string(json, key, value.kind == VALUE_TEXT ? value.as.text : NULL);
    else if (value.kind == VALUE_REAL || (scale > 1 && magnitude_of(value) > INT64_MAX / scale))
        json_double(json, key, value_as_double(value) * (double)scale);
    else if (value.kind == VALUE_SIGNED)
        json_signed(json, key, value.as.i * (int64_t)scale);
    else
        json_unsigned(json, key, value.as.u * scale);
}

const char *counter_unit_word(const Counter *counter) {
    if (counter_tick(counter)) return "ns";
    if (!counter->has_unit) return NULL;
    return counter->unit == MLPD_UNIT_PERCENTAGE ? "fraction" : mlpd_unit_name(counter->unit);
}
