#include "activity/activity.h"

#include "activity/wait_kinds.h"
#include "profile/samples.h"

static void credit(Activity *activity, const Thread *thread, Topic topic, Sums sums) {
    if (thread)
        sums_add(
            &activity->of_thread[thread - activity->recording->threads.threads.items].of[topic],
            sums);
}

static const Thread *thread_at(const Activity *activity, uint64_t id, uint64_t time) {
    return thread_table_find(&activity->recording->threads, id, time);
}

/* The collection at exit is the runtime's doing, whichever thread runs it. */
static void credit_collections(Activity *activity, const Collection *collections, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (collections[i].cause != CAUSE_SHUTDOWN)
            credit(activity, thread_at(activity, collections[i].thread, collections[i].begin),
                   TOPIC_PAUSES, (Sums){.count = 1});
}

/* A runtime that exits first aborts its background threads. */
static bool may_be_abort(const Recording *recording, const Thread *thread, uint64_t time) {
    enum { ABORT_NS = 250000000 };
    uint64_t exit = recording->ending.exit_begin;
    return thread && thread->has_end && !is_main_thread(thread) &&
           GREATER(time, exit) - LESSER(time, exit) <= ABORT_NS;
}

/* An abort fails a wait, and frees the locks of that thread for the others. */
static bool is_stuck(const Activity *activity, const Span *span) {
    bool is_broken_off = span->is_unfinished || span->has_failed;
    if (span->end - span->begin < STUCK_NS) return false;
    if (is_broken_off && span->end >= activity->recording->span.end) return true;
    return may_be_abort(activity->recording, span->thread, span->end) &&
           (is_broken_off || activity->stuck.count);
}

static void add_wait(Activity *activity, const Span *span, Sums wait) {
    Lock *lock =
        KEYED_ITEM(activity->locks, span->subject.number,
                   (Lock){.address = span->subject.object, .class_name = span->subject.class_name});
    sums_add(&lock->waits, wait);
    lock->longest_wait = GREATER(lock->longest_wait, wait.amount);
    lock->failed_waits += span->has_failed;
    lock->unfinished_waits += span->is_unfinished;
    tally_add(&lock->stacks, span->subject.stack, NO_LABEL, wait);
    if (is_stuck(activity, span)) return;
    ARRAY_PUSH(activity->lock_waits,
               (Wait){{span->begin, span->end},
                      (uint32_t)(span->thread - activity->recording->threads.threads.items),
                      method_of_wait(&activity->spans, span),
                      span->subject.stack,
                      .has_failed = span->has_failed});
}

static void add_ended_spans(Activity *activity) {
    for (size_t i = 0; i < activity->spans.ended.count; i++) {
        const Span *span = &activity->spans.ended.items[i];
        Sums sums = {1, span->end - span->begin, span->subject.is_at_calldepth};
        const Filter *filter = activity->filter;
        const Recording *recording = activity->recording;
        if (span->kind == SPAN_FINALIZER_PASS ||
            recording_elapsed(recording, span->begin) > filter->range.to ||
            !filter_has_thread(filter, recording, span->thread->id, span->begin))
            continue;
        /* What was stuck before the range is so within it too. */
        if (is_stuck(activity, span)) ARRAY_PUSH(activity->stuck, *span);
        if (!filter_has_time(filter, recording, span->begin)) continue;
        credit(activity, span->thread,
               span->kind == SPAN_LOCK_WAIT ? TOPIC_LOCKS : TOPIC_FINALIZERS, sums);
        if (span->kind == SPAN_LOCK_WAIT) {
            add_wait(activity, span, sums);
        } else {
            tally_add(&activity->finalizers, span->subject.class_name, 0, sums);
            activity->unfinished_finalizers += span->is_unfinished;
        }
    }
}

static void add(void *self, const mlpd_event *event) {
    Activity *activity = self;
    spans_follow(&activity->spans, event);
    if (activity->spans.ended.count) add_ended_spans(activity);
    if (!is_among(event, KIND(ALLOC) | KIND(THROW) | KIND(SAMPLE))) return;
    const Thread *thread = event->kind == MLPD_SAMPLE
                               ? sampled_thread(&activity->recording->threads, event)
                               : thread_at(activity, event->thread, event->time);
    activity->samples_name_threads |= event->kind == MLPD_SAMPLE && thread;
    if (!filter_has_event(activity->filter, activity->recording, event)) return;
    if (event->kind == MLPD_ALLOC)
        credit(activity, thread, TOPIC_ALLOCATIONS, (Sums){1, event->as.alloc.size, 0});
    if (event->kind == MLPD_SAMPLE) credit(activity, thread, TOPIC_SAMPLES, (Sums){.count = 1});
    if (event->kind != MLPD_THROW) return;
    Subject subject = describe_subject(&activity->spans, event);
    Sums one = {1, !may_be_abort(activity->recording, thread, event->time),
                subject.is_at_calldepth};
    tally_add(&activity->exceptions, subject.stack, subject.class_name, one);
    credit(activity, thread, TOPIC_EXCEPTIONS, one);
}

static int compare_wait_times(const void *left, const void *right) {
    return compare_sums(((const Lock *)left)->waits, ((const Lock *)right)->waits, BY_AMOUNT);
}

static int compare_wait_counts(const void *left, const void *right) {
    return compare_sums(((const Lock *)left)->waits, ((const Lock *)right)->waits, BY_COUNT);
}

static int compare_beginnings(const void *left, const void *right) {
    return COMPARE(((const Span *)left)->begin, ((const Span *)right)->begin);
}

/* With matches, a Lock keeps its sums, and only its list of sites is narrowed. */
static bool finish(void *self) {
    Activity *activity = self;
    const Filter *filter = activity->filter;
    Sums unmatched = {0};
    spans_end(&activity->spans);
    add_ended_spans(activity);
    credit_collections(activity, activity->gc->collections.items, activity->gc->collections.count);
    credit_collections(activity, activity->gc->open_collections.items,
                       activity->gc->open_collections.count);
    StackId *trimmed = trim_to_matches(&activity->spans.stacks, filter, IS_WRAPPER);
    for (size_t i = 0; i < activity->locks.count; i++)
        charge_matches(&activity->locks.items[i].stacks, trimmed, filter, &unmatched);
    charge_matches(&activity->exceptions, trimmed, filter, &unmatched);
    size_t kept = 0;
    for (size_t i = 0; i < activity->lock_waits.count; i++)
        if (!filter->matches.count || trimmed[activity->lock_waits.items[i].stack])
            activity->lock_waits.items[kept++] = activity->lock_waits.items[i];
    activity->lock_waits.count = kept;
    tally_rank(&activity->finalizers, ranking_of(filter));
    ARRAY_SORT(activity->locks, filter->by_count ? compare_wait_counts : compare_wait_times);
    ARRAY_SORT(activity->stuck, compare_beginnings);
    return false;
}

void activity_init(Activity *activity, Subjects *subjects, const GcTimeline *gc,
                   const Filter *filter) {
    const Recording *recording = subjects->recording;
    *activity =
        (Activity){.analysis = {.order = TIME_ORDER, .add = add, .finish = finish},
                   .recording = recording,
                   .filter = filter,
                   .gc = gc,
                   .of_thread = allocate(recording->threads.threads.count, sizeof(ThreadActivity))};
    activity->analysis.kinds =
        spans_init(&activity->spans, subjects, depth_of(filter)) | KIND(THROW) | KIND(SAMPLE);
    if (filter_has_range(filter)) {
        activity->analysis.kinds |= KIND(ALLOC);
        return;
    }
    for (size_t i = 0; i < recording->threads.threads.count; i++)
        activity->of_thread[i].of[TOPIC_ALLOCATIONS] =
            recording->threads.threads.items[i].allocated;
}

bool activity_knows(const Activity *activity, Topic topic) {
    if (topic == TOPIC_SAMPLES) return activity->samples_name_threads;
    return topic == TOPIC_ALLOCATIONS ? has_events_of(activity->recording, topic)
                                      : was_recorded(activity->recording, topic);
}
