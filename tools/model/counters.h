/* Counters, with their changes summed. Memory grows with their number, not with their samples. */
#ifndef MODEL_COUNTERS_H
#define MODEL_COUNTERS_H

#include "model/recording.h"

#define COUNTER_KINDS (KIND(COUNTER_INFO) | KIND(COUNTER))

typedef enum ValueKind {
    VALUE_NONE, /* no sample yet, a null string, or a double that is not finite */
    VALUE_SIGNED,
    VALUE_UNSIGNED,
    VALUE_REAL,
    VALUE_TEXT
} ValueKind;

typedef struct CounterValue {
    ValueKind kind;
    union {
        int64_t i;
        uint64_t u;
        double f;
        char *text;
    } as;
} CounterValue;

typedef struct Counter {
    uint32_t index, section, value_type;
    char *name;     /* NULL if its description was lost */
    char *category; /* of a user counter; else NULL */
    uint32_t unit;
    bool has_unit;
    bool unit_is_inferred;              /* from the name, in the formats that lose units */
    CounterValue last, least, greatest; /* a text lasts until the counter's next sample */
    uint64_t samples;
    uint64_t sum; /* private: of its changes, modulo 2^64 */
} Counter;

/* Starts as all zero. */
typedef struct CounterTable {
    KEYED(Counter) counters; /* in order of appearance */
    uint64_t samples;
} CounterTable;

/* Takes events of any kind, in file order or time order. For a sample it returns the counter, which
   lasts until the next call; otherwise NULL. */
Counter *counter_table_add(CounterTable *table, const Recording *recording,
                           const mlpd_event *event);
void counter_table_free(CounterTable *table);

bool is_number(CounterValue value);
double value_as_double(CounterValue value); /* 0 unless it is a number */

bool is_working_set(const Counter *counter);
bool is_always_zero(const Counter *counter);

/* A user counter's category, a word such as "gc" for Mono's own, or NULL for an unknown section. */
const char *counter_section_name(const Counter *counter);

/* The nanoseconds in one step of a counter of time, or 0 for any other. */
uint64_t counter_tick(const Counter *counter);

#endif
