#include "activity/slow_calls.h"

/* -- Pauses -- */

/* Running sums over pauses that do not overlap give any call's share with two searches. */
typedef struct Stop {
    uint64_t begin, end, paused_before;
} Stop;

typedef ARRAY(Stop) Stops;

static Stops list_stops(const GcTimeline *gc, bool are_for_gc) {
    Stops stops = {0};
    Stop last = {0};
    for (size_t i = 0; i < gc->pauses.count; i++) {
        const Pause *pause = &gc->pauses.items[i];
        if ((pause->cause == CAUSE_GC) != are_for_gc || pause->end < last.end) continue;
        last = (Stop){GREATER(pause->begin, last.end), pause->end,
                      last.paused_before + (last.end - last.begin)};
        ARRAY_PUSH(stops, last);
    }
    return stops;
}

static Sums stops_during(const Stops *stops, const MethodCall *call) {
    if (!stops->count || !call_length(call)) return (Sums){0};
    size_t first = count_keys_up_to(stops->items, stops->count, sizeof(Stop), offsetof(Stop, end),
                                    call->begin);
    size_t end = count_keys_up_to(stops->items, stops->count, sizeof(Stop), 0, call->end - 1);
    if (first >= end) return (Sums){0};
    const Stop *head = &stops->items[first], *tail = &stops->items[end - 1];
    uint64_t before = head->paused_before + (GREATER(head->begin, call->begin) - head->begin);
    uint64_t after = tail->paused_before + (LESSER(tail->end, call->end) - tail->begin);
    return (Sums){end - first, after - before, 0};
}

/* -- Events of a call's own thread -- */

static SlowCall *call_at(const SlowCalls *slow, uint64_t thread, uint64_t time) {
    const CallStarts *starts = KEYED_FIND(slow->threads, thread);
    size_t begun =
        starts ? count_keys_up_to(starts->items, starts->count, sizeof(CallStart), 0, time) : 0;
    SlowCall *call = begun ? &slow->slowest.items[starts->items[begun - 1].rank] : NULL;
    return call && time <= call->call->end ? call : NULL;
}

static void add_ended_waits(SlowCalls *slow) {
    for (size_t i = 0; i < slow->spans.ended.count; i++) {
        const Span *wait = &slow->spans.ended.items[i];
        SlowCall *call = call_at(slow, wait->thread->id, wait->begin);
        if (call)
            sums_add(&call->delays[DELAY_LOCK],
                     (Sums){1, LESSER(wait->end, call->call->end) - wait->begin, 0});
    }
}

/* Waiting is as good a reason for being slow as work, so idle samples count too. */
static void add_sample(SlowCalls *slow, SlowCall *call, const mlpd_event *event) {
    StackId stack = stack_of_sample(slow->samples, &slow->spans.stacks, event);
    Frame top = stack_top(&slow->spans.stacks, stack);
    call->samples++;
    call->idle_samples += is_idle_sample(slow->samples, event);
    tally_add(&slow->details[DETAIL_SAMPLES], call->call->serial, top.method, (Sums){1, 1, 0});
    if (top.own)
        tally_add(&slow->details[DETAIL_OWN_SAMPLES], call->call->serial, top.own, (Sums){1, 1, 0});
}

static void add(void *self, const mlpd_event *event) {
    SlowCalls *slow = self;
    if (is_among(event, KIND(MONITOR) | KIND(THREAD_END))) {
        spans_follow(&slow->spans, event);
        add_ended_waits(slow);
        return;
    }
    uint64_t thread = event->kind == MLPD_SAMPLE ? event->as.sample.sampled_thread : event->thread;
    SlowCall *call = call_at(slow, thread, event->time);
    if (!call) return;
    if (event->kind == MLPD_SAMPLE) add_sample(slow, call, event);
    call->exceptions += event->kind == MLPD_THROW;
    if (event->kind != MLPD_ALLOC) return;
    call->allocated_bytes = add_capped(call->allocated_bytes, event->as.alloc.size);
    tally_add(&slow->details[DETAIL_CLASSES], call->call->serial,
              label_of_type(slow->recording->labels, event->as.alloc.type, event->time),
              (Sums){1, event->as.alloc.size, 0});
}

static int compare_details(const void *left, const void *right) {
    const TallyRow *a = left, *b = right;
    return a->key != b->key ? COMPARE(a->key, b->key) : compare_sums(a->sums, b->sums, BY_AMOUNT);
}

static bool finish(void *self) {
    SlowCalls *slow = self;
    spans_end(&slow->spans);
    add_ended_waits(slow);
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++)
        ARRAY_SORT(slow->details[detail].rows, compare_details);
    return false;
}

/* -- The analysis -- */

/* Of calls that begin in one tick of a coarse clock, the slowest has to be the one found. */
static int compare_starts(const void *left, const void *right) {
    const CallStart *a = left, *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(b->rank, a->rank);
}

static int compare_lengths(const void *left, const void *right) {
    return COMPARE(call_length(((const SlowCall *)right)->call),
                   call_length(((const SlowCall *)left)->call));
}

/* Only the chosen ones are sorted. Of those as long as the shortest of them, the first are taken.
 */
static void choose_calls(SlowCalls *slow, SlowCallSources sources, uint64_t most) {
    const uint64_t *lengths = sources.calls->durations.each.items;
    size_t count = sources.calls->calls.count, passed_over = count - (size_t)LESSER(most, count);
    uint64_t least = lengths[passed_over];
    size_t ties = count_keys_up_to(lengths, count, sizeof least, 0, least) - passed_over;
    Stops for_gc = list_stops(sources.gc, true), for_profiler = list_stops(sources.gc, false);
    for (size_t i = 0; i < count; i++) {
        const MethodCall *call = &sources.calls->calls.items[i];
        Sums paused = stops_during(&for_gc, call);
        sums_add(&slow->paused, (Sums){paused.count > 0, paused.amount, 0});
        if (call_length(call) < least || (call_length(call) == least && !ties)) continue;
        ties -= call_length(call) == least;
        SlowCall chosen = {.call = call,
                           .delays[DELAY_GC] = paused,
                           .delays[DELAY_PROFILER] = stops_during(&for_profiler, call),
                           .compiled_methods = compiled_before(sources.compilation, call->end) -
                                               compiled_before(sources.compilation, call->begin)};
        ARRAY_PUSH(slow->slowest, chosen);
    }
    ARRAY_SORT(slow->slowest, compare_lengths);
    release(for_gc.items);
    release(for_profiler.items);
}

/* Also keeps the pass to the part of the log that has these calls. */
static void index_calls(SlowCalls *slow) {
    Extent *extent = &slow->analysis.extent;
    extent->begin = UINT64_MAX;
    for (size_t rank = 0; rank < slow->slowest.count; rank++) {
        const MethodCall *call = slow->slowest.items[rank].call;
        CallStarts *starts = KEYED_ITEM(slow->threads, call->thread, (CallStarts){0});
        ARRAY_PUSH(*starts, (CallStart){call->begin, rank});
        extent->begin = LESSER(extent->begin, call->begin);
        extent->end = GREATER(extent->end, call->end);
    }
    for (size_t i = 0; i < slow->threads.count; i++)
        ARRAY_SORT(slow->threads.items[i], compare_starts);
}

void slow_calls_init(SlowCalls *slow, SlowCallSources sources, uint64_t most) {
    uint64_t kinds = KIND(MONITOR) | KIND(THREAD_END) | KIND(SAMPLE) | KIND(ALLOC) | KIND(THROW);
    *slow =
        (SlowCalls){.analysis = {.kinds = kinds, .order = TIME_ORDER, .add = add, .finish = finish},
                    .recording = sources.calls->recording,
                    .of_method = sources.calls,
                    .machine = sources.machine,
                    .samples = sources.samples,
                    .details[DETAIL_CALLEES] = sources.calls->callees};

    subjects_init(&slow->subjects, slow->recording); /* never run: no lock's class is needed */
    spans_init(&slow->spans, &slow->subjects, AS_FAR_AS_SITES);
    choose_calls(slow, sources, most);
    if (!are_awaited(slow)) index_calls(slow);
}

/* -- Results -- */

bool slow_calls_know(const SlowCalls *slow, Topic topic) {
    if (are_awaited(slow) && topic != TOPIC_PAUSES && topic != TOPIC_COMPILATION) return false;
    if (topic == TOPIC_SAMPLES) return slow->samples->name_their_threads;
    return topic == TOPIC_ALLOCATIONS ? has_events_of(slow->recording, topic)
                                      : was_recorded(slow->recording, topic);
}

static size_t count_rows_before(const Tally *tally, uint64_t key) {
    size_t low = 0, high = tally->rows.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (tally->rows.items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Rows details_of(const SlowCalls *slow, const SlowCall *call, Detail detail) {
    const Tally *tally = &slow->details[detail];
    size_t first = count_rows_before(tally, call->call->serial);
    size_t count = count_rows_before(tally, (uint64_t)call->call->serial + 1) - first;
    return (Rows){count ? &tally->rows.items[first] : NULL, count};
}

/* It has to be a quarter of the call, and half of what the call took beyond the median. */
Delay main_delay(const SlowCalls *slow, const SlowCall *call) {
    Delay longest = DELAY_GC;
    for (Delay delay = 0; delay < DELAY_COUNT; delay++)
        if (call->delays[delay].amount > call->delays[longest].amount) longest = delay;
    uint64_t delayed = call->delays[longest].amount, length = call_length(call->call);
    uint64_t excess = length - LESSER(length, percentile(&slow->of_method->durations, 50));
    return delayed && delayed >= length / 4 && delayed >= excess / 2 ? longest : DELAY_COUNT;
}
