/* What a log recorded: for each topic, whether it has the events, and if not, why not. */
#ifndef MODEL_TOPICS_H
#define MODEL_TOPICS_H

#include "model/recipes.h"
#include "model/recording.h"

typedef enum Topic {
    TOPIC_PAUSES,
    TOPIC_HEAP, /* heapshots with objects */
    TOPIC_ROOTS,
    TOPIC_MOVES,
    TOPIC_ALLOCATIONS,
    TOPIC_CPU, /* samples or calls */
    TOPIC_SAMPLES,
    TOPIC_CALLS,
    TOPIC_LOCKS,
    TOPIC_EXCEPTIONS,
    TOPIC_FINALIZERS,
    TOPIC_HANDLES,
    TOPIC_COUNTERS,
    TOPIC_COMPILATION,
    TOPIC_COUNT
} Topic;

typedef enum Presence {
    PRESENT,          /* the log has such events */
    NOTHING_HAPPENED, /* they were being recorded, and there were none */
    LOST,             /* they were being recorded, and are lost with the log's end */
    NOT_SWITCHED_ON,
    SWITCHED_OFF, /* by another option, which overrules */
    UNSUPPORTED,  /* the runtime that wrote this log cannot record them */
    UNKNOWN       /* the header does not hold the options */
} Presence;

/* An option in two parts, such as "no" and "alloc". */
typedef struct Veto {
    const char *prefix, *name;
} Veto;

typedef struct Coverage {
    Topic topic; /* for TOPIC_CPU, which of samples and calls the rest is about */
    Presence presence;
    const char *events; /* what they are called, in the plural */
    Purpose purpose;    /* of the recipe that records them */
    const char *option; /* what records them in the runtime that wrote this log */
    bool is_given;      /* that option, or one that includes it, is in the header */
    Veto veto;          /* with SWITCHED_OFF: the option that did it */
} Coverage;

/* Of a streamed log, only for a topic whose kinds were asked for. */
Coverage coverage_of(const Recording *recording, Topic topic);

/* The profiler's option that switches on this topic alone, such as "monitor". */
const char *option_of(Topic topic);

bool has_events_of(const Recording *recording, Topic topic);

/* Whether a count of such events is the truth, even if it is 0. */
bool was_recorded(const Recording *recording, Topic topic);

#endif
