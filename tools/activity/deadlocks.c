#include "activity/deadlocks.h"

static int compare_queues(const void *left, const void *right) {
    const Queue *a = left, *b = right;
    return a->is_in_cycle != b->is_in_cycle ? COMPARE(b->is_in_cycle, a->is_in_cycle)
                                            : COMPARE(a->threads, b->threads);
}

/* The queue that a thread is in, or NULL. Only until they are sorted. */
static Queue *queue_of(const Deadlocks *deadlocks, const Thread *thread) {
    const uint64_t *index = map_find(&deadlocks->queue_of_thread, (uintptr_t)thread);
    return index ? &deadlocks->queues.items[*index] : NULL;
}

/* -- The heapshot -- */

/* The memory of a stack is used again, so only threads that live at the shot count. */
static void add_region(void *self, const mlpd_event *event) {
    Deadlocks *deadlocks = self;
    const mlpd_root_region *region = &event->as.root_region;
    uint64_t time = deadlocks->shot->begin;
    const Thread *thread =
        thread_table_find(&deadlocks->activity->recording->threads, region->key, time);
    if (region->source == MLPD_SOURCE_STACK && event->time <= time && thread &&
        !(thread->has_end && thread->end < time))
        ARRAY_PUSH(deadlocks->stacks, (StackRegion){region->address, region->size, region->key});
}

/* Of several threads that refer to a lock, one that is stuck too is the likelier holder. */
static void add_root(Deadlocks *deadlocks, const mlpd_root *root) {
    StuckLock *lock = KEYED_FIND(deadlocks->locks, root->object);
    if (!lock) return;
    size_t below = count_keys_up_to(deadlocks->stacks.items, deadlocks->stacks.count,
                                    sizeof(StackRegion), 0, root->slot);
    const StackRegion *stack = below ? &deadlocks->stacks.items[below - 1] : NULL;
    if (!stack || root->slot - stack->address >= stack->size) return;
    const Thread *thread = thread_table_find(&deadlocks->activity->recording->threads,
                                             stack->thread, deadlocks->shot->begin);
    const Queue *queue = queue_of(deadlocks, thread);
    size_t index = (size_t)(lock - deadlocks->locks.items);
    if ((queue && queue->lock == index) ||
        (*map_insert(&deadlocks->references, (uint64_t)index << 32 | below))++)
        return;
    if (!lock->referrers++ || (queue && !queue_of(deadlocks, lock->holder))) lock->holder = thread;
}

static void add_from_shot(void *self, const mlpd_event *event) {
    Deadlocks *deadlocks = self;
    if (!heapshot_holds(deadlocks->shot, event)) return;
    if (event->kind == MLPD_HEAP_ROOTS) {
        for (uint32_t i = 0; i < event->as.heap_roots.root_count; i++)
            add_root(deadlocks, &event->as.heap_roots.roots[i]);
        return;
    }
    StuckLock *lock = KEYED_FIND(deadlocks->locks, event->as.heap_object.object);
    if (lock && !lock->class_name)
        lock->class_name = label_of_type(deadlocks->activity->recording->labels,
                                         event->as.heap_object.type, event->time);
}

/* -- Cycles -- */

/* Each lock leads to at most one other: that which its holder waits for. */
static void find_cycles(Deadlocks *deadlocks) {
    StuckLock *locks = deadlocks->locks.items;
    size_t *reached_from = allocate(deadlocks->locks.count, sizeof *reached_from);
    for (size_t start = 0; start < deadlocks->locks.count; start++) {
        size_t at = start;
        for (; !reached_from[at] && queue_of(deadlocks, locks[at].holder);
             at = queue_of(deadlocks, locks[at].holder)->lock)
            reached_from[at] = start + 1;
        while (reached_from[at] == start + 1 && !locks[at].is_in_cycle) {
            Queue *queue = queue_of(deadlocks, locks[at].holder);
            queue->thread = locks[at].holder;
            queue->is_in_cycle = locks[at].is_in_cycle = true;
            at = queue->lock;
        }
    }
}

/* -- The analysis -- */

static bool finish(void *self) {
    Deadlocks *deadlocks = self;
    if (deadlocks->analysis.add == add_from_shot) {
        find_cycles(deadlocks);
        ARRAY_SORT(deadlocks->queues, compare_queues);
        return false;
    }
    ARRAY_SORT(deadlocks->stacks, compare_numbers);
    deadlocks->analysis.add = add_from_shot;
    deadlocks->analysis.kinds = KIND(HEAP_ROOTS) | KIND(HEAP_OBJECT);
    deadlocks->analysis.extent = heapshot_extent(deadlocks->shot);
    return true;
}

static void add_waiter(Deadlocks *deadlocks, const Span *wait) {
    const Subject *subject = &wait->subject;
    const Activity *activity = deadlocks->activity;
    uint64_t end = LESSER(wait->end, filter_span(activity->filter, activity->recording).end);
    (void)KEYED_ITEM(deadlocks->locks, subject->object,
                     (StuckLock){.address = subject->object, .class_name = subject->class_name});
    size_t lock = deadlocks->locks.at;
    Queue *queue =
        KEYED_ITEM(deadlocks->queues, (uint64_t)lock << 32 | subject->stack,
                   (Queue){lock, method_of_wait(&activity->spans, wait), subject->stack,
                           wait->thread, .span = {wait->begin, GREATER(end, wait->begin)}});
    queue->threads++;
    deadlocks->threads++;
    *map_insert(&deadlocks->queue_of_thread, (uintptr_t)wait->thread) = deadlocks->queues.at;
}

/* Only from format 15 does a root say whose stack it is on. A thread that joins a queue after the
   shot changes nothing, so the shot need only follow the first wait for each lock. */
static const Heapshot *choose_shot(const Deadlocks *deadlocks) {
    const Recording *recording = deadlocks->activity->recording;
    const Heapshot *shot = default_heapshot(&recording->heapshots);
    Map awaited = {0};
    if (!shot || shot->is_at_exit || recording->header.format < 15) return NULL;
    for (size_t i = 0; i < deadlocks->queues.count; i++) {
        const Queue *queue = &deadlocks->queues.items[i];
        if (queue->span.begin < shot->begin) map_insert(&awaited, queue->lock);
    }
    return awaited.count == deadlocks->locks.count ? shot : NULL;
}

bool deadlocks_init(Deadlocks *deadlocks, const Activity *activity) {
    *deadlocks =
        (Deadlocks){.analysis = {.kinds = KIND(ROOT_REGISTER), .add = add_region, .finish = finish},
                    .activity = activity};
    for (size_t i = 0; i < activity->stuck.count; i++)
        if (activity->stuck.items[i].kind == SPAN_LOCK_WAIT)
            add_waiter(deadlocks, &activity->stuck.items[i]);
    if (deadlocks->threads) deadlocks->shot = choose_shot(deadlocks);
    if (!deadlocks->shot) ARRAY_SORT(deadlocks->queues, compare_queues);
    return deadlocks->shot != NULL;
}
