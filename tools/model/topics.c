/* The rules for options are those of Mono 4.8, 5.14 and 6.12. */
#include "model/topics.h"

#include "base/writers.h"
#include "model/options.h"

/* From format 14, these options each stand for several. */
enum { BY_ALLOC = 1, BY_HEAPSHOT = 2, BY_LEGACY = 4, BY_DEFAULT = 8, BY_ANY_GC = 7 };

typedef struct TopicFacts {
    const char *events;
    Purpose purpose;
    unsigned first_format;
    uint64_t kinds; /* any of these will do */
    /* From format 14: its own option, or NULL if it is always on; another spelling; and what else
       switches it on. */
    const char *option, *synonym;
    unsigned also_by;
    /* Before that: its own option, or NULL if it is always on; and what to advise, since
       allocations and calls are on by default there. */
    const char *old_option, *old_advice;
} TopicFacts;

#define QUIET "noalloc,nocalls"

static const TopicFacts topics[TOPIC_COUNT] = {
    [TOPIC_PAUSES] = {"GC events", FOR_GC, 1, KIND(GC), "gc", NULL, BY_ANY_GC, NULL, QUIET},
    [TOPIC_HEAP] = {"heapshots with objects", FOR_LEAKS, 1, KIND(HEAP_OBJECT), "heapshot", "hsmode",
                    0, "heapshot", "heapshot,alloc,nocalls"},
    [TOPIC_ROOTS] = {"roots", FOR_LEAKS, 3, KIND(HEAP_ROOTS), "gcroot", NULL, BY_ANY_GC, NULL,
                     "heapshot,alloc,nocalls"},
    [TOPIC_MOVES] = {"moves", FOR_LEAKS, 1, KIND(GC_MOVES), "gcmove", NULL, BY_ANY_GC, "alloc",
                     "alloc,nocalls"},
    [TOPIC_ALLOCATIONS] = {"allocations", FOR_ALLOC, 1, KIND(ALLOC), "alloc", "gcalloc", 0, "alloc",
                           "alloc,nocalls"},
    [TOPIC_CPU] = {"samples or calls", FOR_CPU, 1, KIND(SAMPLE) | KIND(METHOD_ENTER), NULL, NULL, 0,
                   NULL, NULL},
    [TOPIC_SAMPLES] = {"samples", FOR_CPU, 4, KIND(SAMPLE), "sample", "sample-real", 0, "sample",
                       "sample"},
    [TOPIC_CALLS] = {"calls", FOR_CALLS, 1, KIND(METHOD_ENTER), "calls", NULL, 0, "calls", "calls"},
    [TOPIC_LOCKS] = {"lock waits", FOR_WAITS, 1, KIND(MONITOR), "monitor", NULL, BY_LEGACY, NULL,
                     QUIET},
    [TOPIC_EXCEPTIONS] = {"exceptions", FOR_EXCEPTIONS, 1, KIND(THROW), "exception", NULL,
                          BY_LEGACY | BY_DEFAULT, NULL, QUIET},
    [TOPIC_FINALIZERS] = {"finalizers", FOR_ALLOC, 13,
                          KIND(FINALIZERS_BEGIN) | KIND(FINALIZE_BEGIN), "finalization", NULL,
                          BY_LEGACY, NULL, QUIET},
    [TOPIC_HANDLES] = {"GC handles", FOR_GC, 1, KIND(HANDLE_CREATE) | KIND(HANDLE_DESTROY),
                       "gchandle", NULL, BY_LEGACY, NULL, QUIET},
    [TOPIC_COUNTERS] = {"counter values", FOR_GC, 5, KIND(COUNTER), "counter", "counters",
                        BY_LEGACY | BY_DEFAULT, "counters", "counters," QUIET},
    [TOPIC_COMPILATION] = {"compiled methods", FOR_CPU, 1, KIND(METHOD_JIT), NULL, NULL, 0, NULL,
                           QUIET},
};

static bool has(const mlpd_header *header, const char *option) {
    return option && recording_has_option(header, option);
}

static bool is_switched_on(const mlpd_header *header, const TopicFacts *facts) {
    if (header->format < 14) return !facts->old_option || has(header, facts->old_option);
    unsigned given = (has(header, "alloc") && header->format >= 16 ? BY_ALLOC : 0u) |
                     (has(header, "heapshot") ? BY_HEAPSHOT : 0u) |
                     (has(header, "legacy") ? BY_LEGACY : 0u);
    if (header->format >= 16 && header->options.length && !has(header, "nodefaults"))
        given |= BY_DEFAULT;
    return !facts->option || has(header, facts->option) || has(header, facts->synonym) ||
           (facts->also_by & given);
}

/* An option that disables beats any that enables, whatever their order. But from format 14, nocalls
   does nothing. */
static Veto find_veto(const mlpd_header *header, const TopicFacts *facts) {
    bool is_old = header->format < 14;
    if (!is_old && facts == &topics[TOPIC_CALLS]) return (Veto){0};
    const char *negated[] = {is_old ? facts->old_option : facts->option,
                             header->format >= 16 && (facts->also_by & BY_ALLOC) ? "alloc" : NULL,
                             !is_old && (facts->also_by & BY_LEGACY) ? "legacy" : NULL};
    for (size_t i = 0; i < COUNT_OF(negated); i++)
        if (negated[i] && recording_negates_option(header, negated[i]))
            return (Veto){"no", negated[i]};
    if (is_old && has(header, "onlycoverage")) return (Veto){"only", "coverage"};
    bool is_counters = facts == &topics[TOPIC_COUNTERS];
    return is_old && has(header, "onlycounters") && !is_counters ? (Veto){"only", "counters"}
                                                                 : (Veto){0};
}

static Presence find_presence(const Recording *recording, Topic topic, bool is_vetoed) {
    const mlpd_header *header = &recording->header;
    bool needs_threads = topic == TOPIC_SAMPLES || topic == TOPIC_COUNTERS;
    if (has_events_of(recording, topic)) return PRESENT;
    if (header->format < topics[topic].first_format ||
        (needs_threads && is_from_webassembly(header)))
        return UNSUPPORTED;
    if (is_vetoed) return SWITCHED_OFF;
    if (!is_switched_on(header, &topics[topic]))
        return header->options.length ? NOT_SWITCHED_ON : UNKNOWN;
    /* The profiler's own threads write these late, and every program has some. */
    return needs_threads && !recording->ending.saw_shutdown ? LOST : NOTHING_HAPPENED;
}

/* Samples are the better answer to where the time goes, unless calls were asked for or are all
   that can be had. */
static Topic source_of_cpu(const Recording *recording) {
    const mlpd_header *header = &recording->header;
    bool can_sample = find_presence(recording, TOPIC_SAMPLES, false) != UNSUPPORTED;
    return can_sample && (is_switched_on(header, &topics[TOPIC_SAMPLES]) ||
                          !(has(header, "calls") || has(header, "callspec")))
               ? TOPIC_SAMPLES
               : TOPIC_CALLS;
}

const char *option_of(Topic topic) {
    return topics[topic].option;
}

bool has_events_of(const Recording *recording, Topic topic) {
    return recording->kinds & topics[topic].kinds;
}

Coverage coverage_of(const Recording *recording, Topic topic) {
    Topic source = topic == TOPIC_CPU ? source_of_cpu(recording) : topic;
    const TopicFacts *facts = &topics[source];
    Coverage coverage = {.topic = source,
                         .events = topics[topic].events,
                         .purpose = facts->purpose,
                         .veto = find_veto(&recording->header, facts)};
    coverage.is_given = is_switched_on(&recording->header, facts);
    coverage.presence = has_events_of(recording, topic)
                            ? PRESENT
                            : find_presence(recording, source, coverage.veto.name != NULL);
    coverage.option = recording->header.format < 14 ? facts->old_advice
                      : facts->option               ? facts->option
                                                    : "jit";
    return coverage;
}

bool was_recorded(const Recording *recording, Topic topic) {
    return coverage_of(recording, topic).presence <= NOTHING_HAPPENED;
}
