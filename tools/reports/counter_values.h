/* A counter's value, for people and for programs. */
#ifndef REPORTS_COUNTER_VALUES_H
#define REPORTS_COUNTER_VALUES_H

#include "model/counters.h"
#include "formats/out.h"

/* A document has it with the counter's unit, where there is one. */
void out_counter_value(Out *out, const char *key, const char *heading, const Counter *counter,
                       CounterValue value);

/* Exact, and a time in nanoseconds. */
void json_counter_value(Json *json, const char *key, const Counter *counter, CounterValue value);

/* The unit of what json_counter_value writes, or NULL if the log does not give it. */
const char *counter_unit_word(const Counter *counter);

#endif
