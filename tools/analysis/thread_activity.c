#include "analysis/thread_activity.h"

#include <stdlib.h>

#include "analysis/idle_samples.h"
#include "model/object_map.h"
#include "analysis/pauses.h"
#include "model/options.h"

#define BIT(kind) MLPD_KIND_BIT(MLPD_##kind)
#define FINALIZER_KINDS                                                                            \
    (BIT(FINALIZERS_BEGIN) | BIT(FINALIZERS_END) | BIT(FINALIZE_BEGIN) | BIT(FINALIZE_END))

/* What a thread has begun and not yet ended. */
typedef struct Pending {
    size_t lock_number; /* from 1, or 0 if it is not waiting */
    Label wait_site, finalized_class;
    uint64_t wait_begin, finalizer_begin;
    bool wait_is_at_calldepth, is_finalizing;
} Pending;

typedef struct Reader {
    Activity *activity;
    Pending *pending; /* for each thread */
    ObjectMap classes, lock_numbers;
} Reader;

static size_t index_of(const Activity *activity, const Thread *thread) {
    return (size_t)(thread - activity->threads.threads.items);
}

static void credit(Activity *activity, const Thread *thread, Topic topic, Sums sums) {
    if (thread) sums_add(&activity->of_thread[index_of(activity, thread)].of[topic], sums);
}

static uint64_t time_since(uint64_t begin, uint64_t now) {
    return now > begin ? now - begin : 0;
}

/* -- What was recorded -- */

/* Collections, lock waits and exceptions are always on before format 14. From then on each has an
   option, `legacy` gives all three, and "no" before a name overrules the rest. */
static bool is_switched_on(const mlpd_header *header, const char *name, const char *negation,
                           bool by_default) {
    if (header->format < 14)
        return !recording_has_option(header, "onlycounters") &&
               !recording_has_option(header, "onlycoverage");
    if (recording_has_option(header, negation) || recording_has_option(header, "nolegacy"))
        return false;
    return by_default || recording_has_option(header, name) ||
           recording_has_option(header, "legacy");
}

/* Every program allocates, but many never wait, throw or collect: for those the options decide. */
static void note_what_is_recorded(Activity *activity, const mlpd_header *header, uint64_t seen) {
    bool *is_recorded = activity->is_recorded;
    bool has_defaults = header->format >= 17 && header->options.length &&
                        !recording_has_option(header, "nodefaults");
    bool implies_gc = header->format >= 17 && recording_has_option(header, "alloc");
    is_recorded[TOPIC_ALLOCATIONS] = seen & BIT(ALLOC);
    is_recorded[TOPIC_COLLECTIONS] =
        seen & BIT(GC) || is_switched_on(header, "gc", "nogc", implies_gc);
    is_recorded[TOPIC_LOCKS] =
        seen & BIT(MONITOR) || is_switched_on(header, "monitor", "nomonitor", false);
    is_recorded[TOPIC_EXCEPTIONS] =
        seen & BIT(THROW) || is_switched_on(header, "exception", "noexception", has_defaults);
    is_recorded[TOPIC_FINALIZERS] = seen & FINALIZER_KINDS || header->format == 13 ||
                                    (recording_has_option(header, "finalization") &&
                                     !recording_has_option(header, "nofinalization"));
    activity->has_samples = seen & BIT(SAMPLE);
    bool may_have_collected = seen & BIT(GC) || !is_recorded[TOPIC_COLLECTIONS];
    activity->lacks_moves = may_have_collected && !(seen & BIT(GC_MOVES));
}

/* -- The first pass: threads and collections -- */

/* The collection at exit is the runtime's doing, whichever thread runs it. */
static void credit_collection(Activity *activity, const GcTimeline *gc, Collection collection) {
    uint64_t id = gc->initiators.items[collection.initiator].id;
    if (collection.cause == CAUSE_SHUTDOWN) return;
    credit(activity, thread_table_find(&activity->threads, id, collection.begin), TOPIC_COLLECTIONS,
           (Sums){.count = 1});
}

/* Returns the kinds that it saw. */
static uint64_t survey(Activity *activity, Log *log) {
    GcTimeline gc = {0};
    uint64_t seen = 0;
    log_begin_pass(log, ALL_KINDS & ~(BIT(HEAP_OBJECT) | BIT(METHOD_LEAVE)), FILE_ORDER);
    for (mlpd_event event; log_next(log, &event);) {
        seen |= MLPD_KIND_BIT(event.kind);
        thread_table_add(&activity->threads, &event);
        gc_timeline_add(&gc, log, &event);
    }
    thread_table_finish(&activity->threads);
    gc_timeline_finish(&gc, log);
    activity->of_thread = allocate(activity->threads.threads.count, sizeof *activity->of_thread);
    for (size_t i = 0; i < gc.collections.count; i++)
        credit_collection(activity, &gc, gc.collections.items[i]);
    for (size_t i = 0; i < gc.open_collections.count; i++)
        credit_collection(activity, &gc, gc.open_collections.items[i]);
    gc_timeline_free(&gc);
    return seen;
}

/* -- Locks -- */

/* The site of a wait is the caller of Monitor's own methods, of which few are ever on a stack. */
static Label site_of_wait(Stacks *stacks, const mlpd_event *event) {
    enum { MOST_MONITOR_FRAMES = 8 };
    StackId stack = stack_of_event(stacks, event);
    for (int i = 0; i < MOST_MONITOR_FRAMES; i++) {
        if (!starts_with(stack_site_text(stacks, stack), "System.Threading.Monitor:")) break;
        stack = stack_top(stacks, stack).caller;
    }
    return stack_top(stacks, stack).site;
}

/* Returns the lock, or NULL if the thread was not waiting. */
static Lock *end_wait(Reader *reader, const Thread *thread, uint64_t time) {
    Pending *pending = &reader->pending[index_of(reader->activity, thread)];
    if (!pending->lock_number) return NULL;
    Lock *lock = &reader->activity->locks.items[pending->lock_number - 1];
    Sums wait = {1, time_since(pending->wait_begin, time), pending->wait_is_at_calldepth};
    pending->lock_number = 0;
    sums_add(&lock->waits, wait);
    if (wait.amount > lock->longest_wait) lock->longest_wait = wait.amount;
    tally_add(&lock->sites, pending->wait_site, 0, wait);
    credit(reader->activity, thread, TOPIC_LOCKS, wait);
    return lock;
}

static void begin_wait(Reader *reader, const Thread *thread, const mlpd_event *event) {
    Activity *activity = reader->activity;
    Pending *pending = &reader->pending[index_of(activity, thread)];
    uint64_t object = event->as.monitor.object;
    end_wait(reader, thread, pending->wait_begin); /* one whose end was lost counts for no time */
    if (!object_map_get(&reader->lock_numbers, object)) {
        Label class_name = (Label)object_map_get(&reader->classes, object);
        ARRAY_PUSH(activity->locks, (Lock){.address = object, .class_name = class_name});
        object_map_set(&reader->lock_numbers, object, activity->locks.count);
    }
    pending->lock_number = (size_t)object_map_get(&reader->lock_numbers, object);
    pending->wait_site = site_of_wait(&activity->stacks, event);
    pending->wait_is_at_calldepth = stack_may_be_cut(&activity->stacks, event);
    pending->wait_begin = event->time;
}

static void add_monitor_event(Reader *reader, const Thread *thread, const mlpd_event *event) {
    uint32_t action = event->as.monitor.action;
    if (action == MLPD_ACTION_CONTENTION) begin_wait(reader, thread, event);
    if (action != MLPD_ACTION_DONE && action != MLPD_ACTION_FAIL) return;
    Lock *lock = end_wait(reader, thread, event->time);
    if (lock && action == MLPD_ACTION_FAIL) lock->failed_waits++;
}

static int compare_locks(const void *left, const void *right) {
    return COMPARE(((const Lock *)right)->waits.amount, ((const Lock *)left)->waits.amount);
}

static void finish_locks(Reader *reader, const Log *log) {
    Activity *activity = reader->activity;
    for (size_t i = 0; i < activity->threads.threads.count; i++) {
        const Thread *thread = &activity->threads.threads.items[i];
        Lock *lock = end_wait(reader, thread, thread->has_end ? thread->end : log->span.end);
        if (lock) lock->unfinished_waits++;
    }
    for (size_t i = 0; i < activity->locks.count; i++) tally_rank(&activity->locks.items[i].sites);
    ARRAY_SORT(activity->locks, compare_locks);
}

/* -- Finalizers -- */

static void end_finalizer(Reader *reader, const Thread *thread, uint64_t time) {
    Pending *pending = &reader->pending[index_of(reader->activity, thread)];
    if (!pending->is_finalizing) return;
    Sums run = {1, time_since(pending->finalizer_begin, time), 0};
    pending->is_finalizing = false;
    tally_add(&reader->activity->finalizers, pending->finalized_class, 0, run);
    credit(reader->activity, thread, TOPIC_FINALIZERS, run);
}

/* Mono 5.8 to 5.14 do not report a finalizer's end, so whatever comes next ends it, unless that is
   the start of another round, which can be much later. */
static void add_finalizer_event(Reader *reader, const Thread *thread, const mlpd_event *event) {
    Pending *pending = &reader->pending[index_of(reader->activity, thread)];
    end_finalizer(reader, thread, event->kind == MLPD_FINALIZERS_BEGIN ? 0 : event->time);
    if (event->kind != MLPD_FINALIZE_BEGIN) return;
    pending->is_finalizing = true;
    pending->finalizer_begin = event->time;
    pending->finalized_class = (Label)object_map_get(&reader->classes, event->as.finalize.object);
}

/* -- The second pass -- */

static void add_allocation(Reader *reader, const Thread *thread, const mlpd_event *event) {
    const mlpd_alloc *alloc = &event->as.alloc;
    credit(reader->activity, thread, TOPIC_ALLOCATIONS, (Sums){1, alloc->size, 0});
    object_map_set(&reader->classes, alloc->object,
                   label_of_type(reader->activity->stacks.labels, alloc->type, event->time));
}

static void add_exception(Reader *reader, const Thread *thread, const mlpd_event *event) {
    Stacks *stacks = &reader->activity->stacks;
    Label class_name = (Label)object_map_get(&reader->classes, event->as.exception.object);
    Label site = stack_top(stacks, stack_of_event(stacks, event)).site;
    Sums one = {1, 0, stack_may_be_cut(stacks, event)};
    tally_add(&reader->activity->exceptions, class_name, site, one);
    credit(reader->activity, thread, TOPIC_EXCEPTIONS, one);
}

static void add_sample(Activity *activity, const mlpd_event *event) {
    const Thread *thread = sampled_thread(&activity->threads, event);
    if (thread) activity->is_recorded[TOPIC_SAMPLES] = true;
    credit(activity, thread, TOPIC_SAMPLES, (Sums){.count = 1});
}

static void add_event(Reader *reader, const mlpd_event *event) {
    stacks_follow(&reader->activity->stacks, event);
    if (STACK_KINDS & MLPD_KIND_BIT(event->kind)) return;
    object_map_follow(&reader->classes, event);
    object_map_follow(&reader->lock_numbers, event);
    const Thread *thread =
        thread_table_find(&reader->activity->threads, event->thread, event->time);
    if (!thread) return;
    if (event->kind == MLPD_ALLOC) add_allocation(reader, thread, event);
    if (event->kind == MLPD_THROW) add_exception(reader, thread, event);
    if (event->kind == MLPD_MONITOR) add_monitor_event(reader, thread, event);
    if (event->kind == MLPD_SAMPLE) add_sample(reader->activity, event);
    if (FINALIZER_KINDS & MLPD_KIND_BIT(event->kind)) add_finalizer_event(reader, thread, event);
}

void activity_read(Activity *activity, Log *log) {
    *activity = (Activity){0};
    uint64_t seen = survey(activity, log);
    note_what_is_recorded(activity, &log->header, seen);
    stacks_init(&activity->stacks, log_recording(log));

    size_t thread_count = activity->threads.threads.count;
    Reader reader = {.activity = activity, .pending = allocate(thread_count, sizeof(Pending))};
    uint64_t kinds = OBJECT_MAP_KINDS | FINALIZER_KINDS | BIT(THROW) | BIT(MONITOR) | BIT(SAMPLE);
    if (seen & (BIT(THROW) | BIT(MONITOR))) kinds |= STACK_KINDS;
    log_begin_pass(log, kinds, TIME_ORDER);
    for (mlpd_event event; log_next(log, &event);) add_event(&reader, &event);

    finish_locks(&reader, log);
    for (size_t i = 0; i < thread_count; i++)
        end_finalizer(&reader, &activity->threads.threads.items[i], 0);
    tally_rank(&activity->exceptions);
    tally_rank(&activity->finalizers);
    object_map_free(&reader.classes);
    object_map_free(&reader.lock_numbers);
    free(reader.pending);
}

void activity_free(Activity *activity) {
    for (size_t i = 0; i < activity->locks.count; i++) tally_free(&activity->locks.items[i].sites);
    free(activity->locks.items);
    free(activity->of_thread);
    tally_free(&activity->exceptions);
    tally_free(&activity->finalizers);
    stacks_free(&activity->stacks);
    thread_table_free(&activity->threads);
}
