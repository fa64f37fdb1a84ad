#include "model/topics.h"

#include "base/writers.h"
#include "model/options.h"

typedef struct TopicFacts {
    const char *events;
    uint64_t kinds; /* any of these will do */
    uint8_t first_format;
    /* From format 14: the option to advise, and others that switch it on too. */
    const char *option, *also_by[3];
    /* Before it: likewise, or NULL if it is always on. */
    const char *old_option;
} TopicFacts;

static const TopicFacts topics[TOPIC_COUNT] = {
    [TOPIC_PAUSES] = {"GC events", KIND(GC), 1, "gc", {"alloc", "heapshot", "legacy"}, NULL},
    [TOPIC_HEAP] = {"heapshots with objects", KIND(HEAP_OBJECT), 1, "heapshot", {0}, "heapshot"},
    [TOPIC_ROOTS] = {"roots", KIND(HEAP_ROOTS), 3, "gcroot", {"alloc", "heapshot", "legacy"}, NULL},
    [TOPIC_MOVES] =
        {"moves", KIND(GC_MOVES), 1, "gcmove", {"alloc", "heapshot", "legacy"}, "alloc"},
    [TOPIC_ALLOCATIONS] = {"allocations", KIND(ALLOC), 1, "alloc", {"gcalloc"}, "alloc"},
    [TOPIC_CPU] = {"samples or calls",
                   KIND(SAMPLE) | KIND(METHOD_ENTER),
                   1,
                   "sample",
                   {"sample-real", "calls"},
                   "sample"},
    [TOPIC_SAMPLES] = {"samples", KIND(SAMPLE), 4, "sample", {"sample-real"}, "sample"},
    [TOPIC_CALLS] = {"calls", KIND(METHOD_ENTER), 1, "calls", {0}, "calls"},
    [TOPIC_LOCKS] = {"lock waits", KIND(MONITOR), 1, "monitor", {"legacy"}, NULL},
    [TOPIC_EXCEPTIONS] = {"exceptions", KIND(THROW), 1, "exception", {"legacy"}, NULL},
    [TOPIC_FINALIZERS] = {"finalizers",
                          KIND(FINALIZERS_BEGIN) | KIND(FINALIZE_BEGIN),
                          13,
                          "finalization",
                          {"legacy"},
                          NULL},
    [TOPIC_HANDLES] =
        {"GC handles", KIND(HANDLE_CREATE) | KIND(HANDLE_DESTROY), 1, "gchandle", {"legacy"}, NULL},
    [TOPIC_COUNTERS] =
        {"counter values", KIND(COUNTER), 5, "counter", {"counters", "legacy"}, "counters"},
    [TOPIC_COMPILATION] = {"compiled methods", KIND(METHOD_JIT), 1, "jit", {0}, NULL},
};

bool has_events_of(const Recording *recording, Topic topic) {
    return recording->kinds & topics[topic].kinds;
}

Coverage coverage_of(const Recording *recording, Topic topic) {
    const TopicFacts *facts = &topics[topic];
    const mlpd_header *header = &recording->header;
    bool is_old = header->format < 14;
    Coverage coverage = {PRESENT, facts->events, is_old ? facts->old_option : facts->option, NULL};
    if (has_events_of(recording, topic)) return coverage;
    bool is_on = is_old && !facts->old_option;
    is_on |= coverage.option && recording_has_option(header, coverage.option);
    coverage.presence = is_on ? NOTHING_HAPPENED : NOT_SWITCHED_ON;
    return coverage;
}

bool was_recorded(const Recording *recording, Topic topic) {
    return coverage_of(recording, topic).presence <= NOTHING_HAPPENED;
}
