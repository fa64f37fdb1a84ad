/* The calls of one method. Of recursive calls only the outermost counts. */
#ifndef ACTIVITY_METHOD_CALLS_H
#define ACTIVITY_METHOD_CALLS_H

#include "model/analysis.h"
#include "model/distortion.h"
#include "model/durations.h"
#include "model/sites.h"

typedef struct MethodCall {
    uint64_t begin, end, thread;
    uint32_t index;  /* from 0, in order of time, among all in the log whatever the filter */
    uint32_t serial; /* its key in MethodCalls.callees */
    bool is_unwound, is_unfinished;
    uint32_t steps;    /* these two are from join_steps */
    uint64_t in_steps; /* nanoseconds */
} MethodCall;

typedef struct MethodCalls {
    Analysis analysis;
    const Recording *recording;
    const char *wanted;
    ARRAY(Label) names;      /* of the methods that answer to `wanted` */
    ARRAY(MethodCall) calls; /* in order of time */
    Durations durations;     /* these two are from select_calls */
    uint64_t unfinished;
    Distortion distortion; /* of all calls, whatever the filter */
    uint64_t at_calldepth; /* other calls, unfiltered, that may have made unrecorded ones */
    Tally callees; /* the recorded calls that each made itself, by its serial and their method */
    Stacks stacks;

    /* Private. */
    bool is_lenient;
    ARRAY(uint8_t) places; /* by StackId */
    Map verdicts, open_serials;
    uint32_t serial_count;
    uint64_t events_inside[MLPD_KIND_LIMIT];
} MethodCalls;

/* `wanted` is a name such as "Shop.Game:Frame (int)", with or without its signature, and perhaps
   with callspec's "M:" in front. If no method has that name, it may lack its namespace or class. */
void method_calls_init(MethodCalls *calls, const Recording *recording, const char *wanted);

/* Once it has run: keeps only the calls that begin within the filter. */
void select_calls(MethodCalls *calls, const Filter *filter);

/* The methods that were called, without their signatures.   */
Texts called_methods(const MethodCalls *calls);

static inline uint64_t call_length(const MethodCall *call) {
    return call->end - call->begin;
}

#endif
